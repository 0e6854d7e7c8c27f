/** Replaces whole lines, as a GitHub suggestion does. */
export interface LineEdit {
  readonly path: string;
  readonly startLine: number;
  readonly endLine: number;
  /** The new lines joined by LF, with no line end after the last. Empty deletes the lines. */
  readonly text: string;
}

/** Whether the edit shares a line with one of the others. */
export function overlaps(others: readonly LineEdit[], edit: LineEdit): boolean {
  return others.some((other) => other.path === edit.path && other.startLine <= edit.endLine && edit.startLine <= other.endLine);
}

/** Applies disjoint edits of one file, keeping its line ends and a missing final newline. */
export function applyLineEdits(text: string, edits: readonly LineEdit[]): string {
  const lines = text.split(/(?<=\n)/);
  const usualEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  for (const edit of edits.toSorted((a, b) => b.startLine - a.startLine)) {
    const lastEnd = /\r?\n$/.exec(lines[edit.endLine - 1] ?? "")?.[0] ?? "";
    const replacement = edit.text === "" ? "" : edit.text.replaceAll("\n", lastEnd || usualEnd) + lastEnd;
    lines.splice(edit.startLine - 1, edit.endLine - edit.startLine + 1, replacement);
  }
  return lines.join("");
}
