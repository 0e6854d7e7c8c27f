import { diffArrays } from "diff";
import type { Workspace } from "../source/workspace.js";
import type { Edit } from "../yaml/edit/lines.js";
import { lineAt, type Location, type Origin } from "../yaml/origin.js";

interface FileDiff {
  /** Head lines that are new, and for each run of deleted lines the head line nearest to it. In order. */
  readonly touched: readonly number[];
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

/** Past this many changed lines a file counts as rewritten, which bounds the time that a diff takes. */
const MOST_EDITS = 2000;
/** The context that GitHub shows, and takes comments on, around a changed line. */
const CONTEXT_LINES = 3;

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
    return this.diffOf(path).touched.find((line) => first <= line && line <= last);
  }

  /** The first changed line of a value, or just its own first line if that changed. */
  firstIn(origin: Origin, wholeValue: boolean): Location | undefined {
    const { path } = origin.source;
    if (!this.changed.has(path)) return undefined;
    const first = lineAt(origin.source, origin.anchor);
    const line = this.firstBetween(path, first, wholeValue ? lineAt(origin.source, Math.max(origin.anchor, origin.end - 1)) : first);
    return line === undefined ? undefined : { path, line };
  }

  isInDiff(path: string, line: number): boolean {
    return this.firstBetween(path, line - CONTEXT_LINES, line + CONTEXT_LINES) !== undefined;
  }

  /** True when the edit takes out only lines that the change added, and puts back exactly the lines that it took out. */
  isUndoneBy(edit: Edit): boolean {
    const change = this.diffOf(edit.path);
    const fix = diffLines(edit.replaces.split("\n"), edit.text === "" ? [] : edit.text.split("\n"));
    const restores = fix.added.length > 0 ? fix.added.every((line) => change.removed.includes(line)) : change.removed.length === 0 && change.added.length === fix.removed.length;
    return restores && fix.removed.every((line) => change.added.includes(line));
  }

  private diffOf(path: string): FileDiff {
    if (!this.changed.has(path)) return { touched: [], added: [], removed: [] };
    const linesIn = (workspace: Workspace): string[] => workspace.text(path).content?.replace(/\r?\n$/, "").split(/\r?\n/) ?? [];
    const diff = this.diffs.get(path) ?? diffLines(linesIn(this.base), linesIn(this.head));
    this.diffs.set(path, diff);
    return diff;
  }
}

function diffLines(before: string[], after: string[]): FileDiff {
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return { touched: after.map((_, index) => index + 1), added: after, removed: before };
  const touched: number[] = [];
  let line = 1;
  for (const [index, part] of parts.entries()) {
    if (part.removed && !parts[index + 1]?.added && after.length > 0) touched.push(Math.max(1, line - 1));
    if (part.added) touched.push(...part.value.map((_, offset) => line + offset));
    if (!part.removed) line += part.value.length;
  }
  return { touched, added: parts.flatMap((part) => (part.added ? part.value : [])), removed: parts.flatMap((part) => (part.removed ? part.value : [])) };
}
