import { diffArrays } from "diff";
import type { Workspace } from "../../source/workspace.js";
import type { Edit } from "../../yaml/edit/lines.js";
import { lineAt, type Location, type Origin } from "../../yaml/origin.js";

interface FileDiff {
  /** Head lines that are new, and for each run of deleted lines the head line nearest to it. In order. */
  readonly touched: readonly number[];
  readonly runs: readonly Run[];
  /** The head lines that part its YAML documents. */
  readonly separators: readonly number[];
}

/** Lines that come or go together, and the head line where they do. */
interface Run {
  readonly line: number;
  readonly isAdded: boolean;
  readonly texts: readonly string[];
}

/** Past this many changed lines a file counts as rewritten, which bounds the time that a diff takes. */
const MOST_EDITS = 2000;
/** The context that GitHub shows, and takes comments on, around a changed line. */
const CONTEXT_LINES = 3;
/** No undo is offered for a longer run of lines, which is likely to be the point of the change. */
const MOST_LINES_UNDONE = 8;

/** What a change does to each file's lines, in the head's numbering. */
export class ChangedLines {
  private readonly diffs = new Map<string, FileDiff>();
  private readonly changed: ReadonlySet<string>;

  constructor(
    private readonly base: Workspace,
    private readonly head: Workspace,
    readonly paths: readonly string[],
  ) {
    this.changed = new Set(paths);
  }

  includes(path: string): boolean {
    return this.changed.has(path);
  }

  firstBetween(path: string, first: number, last: number): number | undefined {
    const { touched } = this.diffOf(path);
    let [low, high] = [0, touched.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((touched[middle] ?? 0) < first) low = middle + 1;
      else high = middle;
    }
    const line = touched[low];
    return line !== undefined && line <= last ? line : undefined;
  }

  /** The first changed line of a value, or just its own first line if that changed. */
  firstIn(origin: Origin, wholeValue: boolean): Location | undefined {
    const { path } = origin.source;
    if (!this.changed.has(path)) return undefined;
    const first = lineAt(origin.source, origin.anchor);
    const last = wholeValue ? lineAt(origin.source, Math.max(origin.anchor, origin.end - 1)) : first;
    const line = this.firstBetween(path, first, last);
    return line === undefined ? undefined : { path, line };
  }

  isInDiff(path: string, line: number): boolean {
    return this.firstBetween(path, line - CONTEXT_LINES, line + CONTEXT_LINES) !== undefined;
  }

  /** True when the edit takes out only lines that the change added to its document, and puts back exactly the lines that it took out. */
  isUndoneBy(edit: Edit): boolean {
    const { runs, separators } = this.diffOf(edit.path);
    const start = separators.findLast((line) => line < edit.startLine) ?? 0;
    const end = separators.find((line) => line > edit.endLine) ?? Infinity;
    const change = textsOf(
      runs.filter(({ line, isAdded, texts }) => line <= end && line + (isAdded ? texts.length - 1 : 0) > start),
    );
    const fix = textsOf(diffLines(edit.replaces.split("\n"), edit.text === "" ? [] : edit.text.split("\n")).runs);
    const restores =
      fix.added.length > 0
        ? fix.added.every((line) => change.removed.includes(line))
        : change.removed.length === 0 && change.added.length === fix.removed.length;
    return restores && fix.removed.every((line) => change.added.includes(line));
  }

  /** Edits that set back the change at a line: that line alone where its key had another value, then its whole run if that is short. */
  undosAt({ path, line }: Location): Edit[] {
    const { runs } = this.diffOf(path);
    const added = runs.find((run) => run.isAdded && run.line <= line && line < run.line + run.texts.length);
    const removed = runs.find((run) => !run.isAdded && (added ? run.line === added.line : Math.max(1, run.line - 1) === line));
    const here = linesIn(this.head, path)[line - 1];
    if (here === undefined || (!added && !removed) || this.base.kind(path) === "missing") return [];
    const edit = (startLine: number, now: readonly string[], before: readonly string[]): Edit => ({
      path,
      startLine,
      endLine: startLine + now.length - 1,
      replaces: now.join("\n"),
      text: before.join("\n"),
    });
    const before = removed?.texts ?? [];
    const isShort = Math.max(before.length, added?.texts.length ?? 0) <= MOST_LINES_UNDONE;
    // Lines that were only removed come back beside one that stayed.
    if (!added) return isShort ? [edit(line, [here], removed?.line === 1 ? [...before, here] : [here, ...before])] : [];
    const key = here.slice(0, here.indexOf(":") + 1);
    const sameKey = before.filter((text) => key !== "" && text.startsWith(key));
    return [
      ...(sameKey.length === 1 && before.length + added.texts.length > 2 ? [edit(line, [here], sameKey)] : []),
      ...(isShort ? [edit(added.line, added.texts, before)] : []),
    ];
  }

  private diffOf(path: string): FileDiff {
    if (!this.changed.has(path)) return { touched: [], runs: [], separators: [] };
    const diff = this.diffs.get(path) ?? diffLines(linesIn(this.base, path), linesIn(this.head, path));
    this.diffs.set(path, diff);
    return diff;
  }
}

function linesIn(workspace: Workspace, path: string): string[] {
  const { content } = workspace.text(path);
  return content?.replace(/\r?\n$/, "").split(/\r?\n/) ?? [];
}

function textsOf(runs: readonly Run[]): { added: readonly string[]; removed: readonly string[] } {
  return {
    added: runs.flatMap((run) => (run.isAdded ? run.texts : [])),
    removed: runs.flatMap((run) => (run.isAdded ? [] : run.texts)),
  };
}

function diffLines(before: string[], after: string[]): FileDiff {
  const separators = after.flatMap((text, index) => (text.startsWith("---") ? [index + 1] : []));
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return { touched: after.map((_, index) => index + 1), runs: [], separators };
  const touched: number[] = [];
  const runs: Run[] = [];
  let line = 1;
  for (const [index, part] of parts.entries()) {
    if (part.removed && !parts[index + 1]?.added && after.length > 0) touched.push(Math.max(1, line - 1));
    if (part.added) touched.push(...part.value.map((_, offset) => line + offset));
    if (part.added || part.removed) runs.push({ line, isAdded: part.added, texts: part.value });
    if (!part.removed) line += part.value.length;
  }
  return { touched, runs, separators };
}
