import { cached } from "../../../source/cached.js";
import { decodeText } from "../../../source/text.js";
import {
  childOf,
  type FieldPath,
  listNode,
  type MapNode,
  mapNode,
  type Node,
  nodeAt,
  sameValue,
  textAt,
} from "../../../yaml/node.js";
import type { Origin } from "../../../yaml/origin.js";
import type { ChartFile } from "../chart/chart.js";
import { withOrigins } from "../values.js";
import { originIn, type Outline, type OutlineEntry, outlineOf, writtenValue } from "./outline.js";

/** The part of a template that writes one object. */
export interface TemplateDocument {
  readonly outline: Outline;
  readonly root: OutlineEntry;
  /** It is in the repository, so it can be shown and edited. */
  readonly isLocal: boolean;
}

const outlineOfFile = cached((template: ChartFile) => outlineOf(template.path ?? "", decodeText(template.bytes)));

export function documentFor(template: ChartFile, object: MapNode): TemplateDocument {
  const outline = outlineOfFile(template);
  const isLocal = template.path !== undefined;
  const fit = (root: OutlineEntry, ...path: string[]): number => {
    const { entry, rest } = findEntry({ outline, root, isLocal }, object, path);
    const written = rest.length === 0 ? textAt(writtenValue(outline, entry)) : undefined;
    const actual = textAt(object, ...path) ?? "";
    if (written === undefined) return path.length === 1 ? -Infinity : 0;
    // Each action has become a run of x; the words between them must appear in the actual value.
    const words = written.split(/x{4,}/);
    return (words.length === 1 ? written === actual : words.every((word) => actual.includes(word)))
      ? words.join("").length + 1
      : -Infinity;
  };
  const fits = outline.documents.map((root) => ({ root, fit: fit(root, "kind") + fit(root, "metadata", "name") }));
  const best = fits.filter(({ fit }) => fit > 0).sort((a, b) => b.fit - a.fit)[0];
  // An object that a named template writes has no lines here.
  return { outline, isLocal, root: best?.root ?? { key: "", indent: -1, start: 0, end: 0, depth: 0, children: [] } };
}

/** Of the branches of an `if` that write one key, the one that shows this value. */
function entryFor(
  outline: Outline,
  parent: OutlineEntry,
  key: string | number,
  actual: Node | undefined,
): OutlineEntry | undefined {
  const entries = parent.children.filter((entry) => entry.key === key);
  return (
    (entries.length > 1 ? entries.find((entry) => sameValue(writtenValue(outline, entry), actual)) : undefined) ?? entries[0]
  );
}

/** The deepest entry on a path, the entry that holds it, and what is left of the path. */
export function findEntry(
  document: TemplateDocument,
  object: MapNode,
  path: FieldPath,
): { parent: OutlineEntry; entry: OutlineEntry; rest: FieldPath } {
  let [parent, entry] = [document.root, document.root];
  for (const [index, key] of path.entries()) {
    const actual = nodeAt(object, ...path.slice(0, index + 1));
    // A key in a branch that was not taken is not the object's.
    const child = actual && entryFor(document.outline, entry, key, actual);
    if (!child) return { parent, entry, rest: path.slice(index) };
    [parent, entry] = [entry, child];
  }
  return { parent, entry, rest: [] };
}

/** True when the template spells the field out, so that no value has a say in it. */
export function isLiteral(document: TemplateDocument, object: MapNode, path: FieldPath): boolean {
  const { entry, rest } = findEntry(document, object, path);
  const actual = nodeAt(object, ...path);
  return (
    actual !== undefined && entry !== document.root && sameValue(nodeAt(writtenValue(document.outline, entry), ...rest), actual)
  );
}

/** The object with each field at the line that writes it, or else at the nearest key above that the template has. */
export function atTemplateLines({ outline, root }: TemplateDocument, object: MapNode): MapNode {
  const atWritten = (node: Node, written: Node | undefined, around: Origin): Node => {
    if (!written || written.kind !== node.kind) return withOrigins(node, () => around);
    const origin = originIn(outline, written.origin.anchor, written.origin.end);
    if (node.kind === "scalar") return { ...node, origin };
    if (node.kind === "map")
      return mapNode(
        new Map([...node.entries].map(([key, child]) => [key, atWritten(child, childOf(written, key), origin)])),
        origin,
      );
    const items = written.kind === "list" ? written.items : [];
    const twinOf = (item: Node, index: number): Node | undefined =>
      items.length === node.items.length ? items[index] : items.find((other) => sameValue(other, item));
    return listNode(
      node.items.map((item, index) => atWritten(item, twinOf(item, index), origin)),
      origin,
    );
  };
  const atEntry = (node: Node, entry: OutlineEntry): Node => {
    const origin = originIn(outline, entry.start + Math.max(0, entry.indent), entry.end);
    if (node.kind === "list") return { ...atWritten(node, writtenValue(outline, entry), origin), origin };
    if (node.kind === "scalar" || node.deferred || entry.children.length === 0) return withOrigins(node, () => origin);
    const atChild = ([key, child]: [string, Node]): [string, Node] => {
      const below = entryFor(outline, entry, key, child);
      return [key, below ? atEntry(child, below) : withOrigins(child, () => origin)];
    };
    return mapNode(new Map([...node.entries].map(atChild)), origin);
  };
  return atEntry(object, root) as MapNode;
}
