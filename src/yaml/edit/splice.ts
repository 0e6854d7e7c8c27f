import { changedNode, changesByKey, insertedValues } from "../apply.js";
import type { FieldChange } from "../change.js";
import { childOf, fromJson, type Json, type ListNode, type MapNode, type Node, sameValue, toJson } from "../node.js";
import { fileSource, lineAt, sourceTextOf } from "../origin.js";
import { type Collection, spliceBlock, spliceFlow } from "./collections.js";
import { Layout, type Splice } from "./layout.js";
import { parseAsWritten } from "./written.js";

/** Lines where an edit is most welcome, such as those that a pull request's diff shows. */
export type LinePreference = (line: number) => boolean;

/** A new key goes above an entry of this many lines rather than below it, where nobody would see it. */
const LONG_ENTRY_LINES = 8;

/** The smallest text changes that make the changes in a written document. Undefined unless the new text reads back as intended. */
export function spliceDocument(document: Node, changes: readonly FieldChange[], prefers?: LinePreference): Splice[] | undefined {
  if (document.kind === "scalar") return undefined;
  const layout = new Layout(document);
  const splices = new DocumentEditor(layout, prefers).editCollection(document, changes);
  const { source, start, end } = document.origin;
  const from = Math.min(start, ...splices.map((splice) => splice.start));
  const edited = applySplices(source.text, splices, from, Math.max(end, ...splices.map((splice) => splice.end)));
  // A `|` string at the very end holds a line break only if one follows it.
  const isOpenEnded = end === source.text.length && splices.every((splice) => splice.end < end);
  const lineEnd = isOpenEnded || edited?.endsWith("\n") ? "" : "\n";
  const [reread, ...extra] =
    edited === undefined ? [] : parseAsWritten(fileSource(source.path, " ".repeat(layout.column(from)) + edited + lineEnd));
  return extra.length === 0 && sameValue(reread, changedNode(document, changes, document.origin)) ? splices : undefined;
}

/** The text between two offsets with the splices made. Undefined when they overlap. */
export function applySplices(text: string, splices: readonly Splice[], from: number, to: number): string | undefined {
  let result = "";
  let position = from;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < position) return undefined;
    result += text.slice(position, splice.start) + splice.text;
    position = splice.end;
  }
  return result + text.slice(position, to);
}

class DocumentEditor {
  constructor(
    private readonly layout: Layout,
    private readonly prefers?: LinePreference,
  ) {}

  editCollection(node: MapNode | ListNode, changes: readonly FieldChange[]): Splice[] {
    const keys = node.kind === "map" ? [...node.entries.keys()] : [];
    const inner: Splice[] = [];
    const removed = new Set<number>();
    const added = new Map<number, Collection>();
    const newEntries: [string, Json][] = [];
    const edited: number[] = [];
    for (const [key, group] of changesByKey(changes)) {
      const index = node.kind === "map" ? keys.indexOf(String(key)) : Math.min(Number(key), node.items.length);
      const child = childOf(node, key);
      const after = changedNode(child, group, node.origin);
      const items = insertedValues(group);
      if (child && !after) removed.add(index);
      else if (after && !child) {
        if (node.kind === "map") newEntries.push([String(key), toJson(after)]);
        else items.push(toJson(after));
      } else if (child && after && !sameValue(child, after)) {
        edited.push(index);
        inner.push(...this.editChild(node, child, after, group));
      }
      if (items.length > 0) added.set(index, [...((added.get(index) as Json[] | undefined) ?? []), ...items]);
    }
    const renaming = this.renaming(node, removed, newEntries);
    if (renaming) return [...inner, renaming];
    if (newEntries.length > 0) added.set(this.placeForNewKeys(node, removed, edited), Object.fromEntries(newEntries));
    // Inner splices come first, as text added to the end of a child goes before text added after it.
    return [...inner, ...(node.origin.style === "flow" ? spliceFlow : spliceBlock)(this.layout, node, { removed, added })];
  }

  /** A value that only moves to another key keeps its text, with its comments and quotes. */
  private renaming(node: Node, removed: ReadonlySet<number>, added: readonly [string, Json][]): Splice | undefined {
    const [[index], [entry]] = [removed, added];
    if (node.kind !== "map" || index === undefined || !entry || removed.size + added.length > 2) return undefined;
    const [key, child] = [...node.entries][index] ?? [];
    if (key === undefined || !child || !sameValue(child, fromJson(entry[1], child.origin))) return undefined;
    const { anchor } = child.origin;
    return this.layout.text.startsWith(key, anchor)
      ? { start: anchor, end: anchor + key.length, text: this.layout.flow(entry[0]) }
      : undefined;
  }

  private editChild(parent: MapNode | ListNode, child: Node, after: Node, changes: readonly FieldChange[]): Splice[] {
    const below = changes.every((change) => change.path.length > 0 || change.op === "insert")
      ? changes
      : differences(child, after);
    // `key: {}` grows as a block, and a block cannot be empty.
    const keepsForm = sizeOf(after) > 0 && (sizeOf(child) > 0 || parent.origin.style === "flow");
    if (child.kind !== "scalar" && child.kind === after.kind && keepsForm) return this.editCollection(child, below);
    return this.replaceValue(parent, child, after);
  }

  private replaceValue(parent: MapNode | ListNode, child: Node, after: Node): Splice[] {
    const { layout } = this;
    const { start, end, anchor, style } = child.origin;
    const value = toJson(after);
    const onOwnLines = style === "block" || style === "literal" || style === "folded";
    if (onOwnLines) {
      const index = parent.kind === "map" ? [...parent.entries.values()].indexOf(child) : parent.items.indexOf(child);
      const replacement = parent.kind === "map" ? { [[...parent.entries.keys()][index] ?? ""]: value } : [value];
      return spliceBlock(layout, parent, { removed: new Set([index]), added: new Map([[index, replacement]]) });
    }
    if (sizeOf(after) === 0 || parent.origin.style === "flow" || parent.kind === "list") {
      const quote =
        style === "quoted" && typeof value === "string" && !/['"\\\n]/.test(value) ? sourceTextOf(child.origin).charAt(0) : "";
      return [
        { start, end, text: (start === end ? " " : "") + (quote ? quote + (value as string) + quote : layout.flow(value)) },
      ];
    }
    const lineEnd = layout.lineEnd(end);
    const body = layout.block({ key: value }, layout.column(anchor)).slice("key:".length);
    const keyEnd = anchor + layout.text.slice(anchor, start).trimEnd().length;
    return [
      { start: keyEnd, end, text: "" },
      { start: lineEnd, end: lineEnd, text: body },
    ];
  }

  /** The index that new keys go before. */
  private placeForNewKeys(node: MapNode | ListNode, removed: ReadonlySet<number>, edited: readonly number[]): number {
    if (removed.size > 0) return Math.min(...removed);
    const slots = this.layout.slots(node);
    if (node.origin.style === "flow") return slots.length;
    const lines = slots.map(({ start, end }) => ({
      first: lineAt(node.origin.source, start),
      last: lineAt(node.origin.source, end),
    }));
    const firstLong = lines.findIndex(({ first, last }) => last - first + 1 >= LONG_ENTRY_LINES);
    const lastEdited = Math.max(-1, ...edited);
    if (lastEdited >= 0) return lastEdited === firstLong ? lastEdited : lastEdited + 1;
    const usual = firstLong < 0 ? slots.length : firstLong;
    const isPreferred = (index: number): boolean => {
      const above = lines[index - 1]?.last ?? (lines[0]?.first ?? 1) - 1;
      return this.prefers?.(above) === true || this.prefers?.(above + 1) === true;
    };
    return (
      [...Array(slots.length + 1).keys()].sort((a, b) => Math.abs(a - usual) - Math.abs(b - usual) || b - a).find(isPreferred) ??
      usual
    );
  }
}

function sizeOf(node: Node): number {
  if (node.kind === "scalar") return 0;
  return node.kind === "map" ? node.entries.size : node.items.length;
}

/** Setting a whole map or list changes only the parts that differ, which keeps the comments on the rest. */
function differences(before: Node, after: Node): FieldChange[] {
  const keysOf = (node: Node): (string | number)[] =>
    node.kind === "scalar" ? [] : [...(node.kind === "map" ? node.entries : node.items).keys()];
  return [...new Set([...keysOf(before), ...keysOf(after)])].map((key) => {
    const value = childOf(after, key);
    return value ? { op: "set", path: [key], value: toJson(value) } : { op: "remove", path: [key] };
  });
}
