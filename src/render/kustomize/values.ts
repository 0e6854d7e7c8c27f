import { cached } from "../../source/cached.js";
import { LIMITS } from "../../source/limits.js";
import {
  copyOfEntries,
  itemsAt,
  type ListNode,
  listNode,
  type MapNode,
  mapNode,
  type Node,
  type ScalarNode,
  scalarNode,
} from "../../yaml/node.js";
import { derivedFrom, type Origin } from "../../yaml/origin.js";
import { refuse } from "./refusal.js";

export const KIND_NAMES = { scalar: "a single value", map: "a map", list: "a list" } as const;

/** A scalar as it was written. kustomize reads a map, a list or nothing as empty text. */
export function writtenText(node: Node | undefined): string {
  return node?.kind === "scalar" ? (node.spelling ?? String(node.value)) : "";
}

export function derivedText(text: string, cause: Origin): ScalarNode {
  return scalarNode(text, derivedFrom(cause));
}

export function emptyNode(kind: Node["kind"], cause: Origin): Node {
  if (kind === "scalar") return derivedText("", cause);
  return kind === "map" ? emptyMap(cause) : listNode([], derivedFrom(cause));
}

/** One for all objects, so that those which get the same labels share them. */
const emptyMap = cached((cause: Origin) => mapNode(new Map(), derivedFrom(cause)));

export function asString(node: Node): ScalarNode {
  if (node.kind !== "scalar") return derivedText("", node.origin);
  return typeof node.value === "string" ? node : { ...node, value: writtenText(node), spelling: undefined };
}

/** The list with each item edited: the same list when none changes. */
export function editItems(list: ListNode, edit: (item: Node, index: number) => Node): ListNode {
  const items = list.items.map(edit);
  return items.every((item, index) => item === list.items[index]) ? list : listNode(items, list.origin);
}

/** The map with each value edited or, for undefined, removed: the same map when none changes. */
export function editEntries(map: MapNode, edit: (value: Node, key: string) => Node | undefined): MapNode {
  let entries: Map<string, Node> | undefined;
  map.entries.forEach((value, key) => {
    const edited = edit(value, key);
    if (edited === value) return;
    entries ??= copyOfEntries(map);
    if (edited) entries.set(key, edited);
    else entries.delete(key);
  });
  return entries ? mapNode(entries, map.origin) : map;
}

/** The map with every scalar below it edited, but for those in a deferred part. */
export function editScalars(root: MapNode, edit: (value: ScalarNode) => Node): MapNode {
  const visit = (node: Node): Node =>
    node.kind === "scalar" ? edit(node) : node.kind === "list" ? editItems(node, visit) : editScalars(node, edit);
  return root.deferred ? root : editEntries(root, visit);
}

const extents = new WeakMap<Node, { size: number; depth: number }>();

function extentOf(node: Node): { size: number; depth: number } {
  if (node.kind === "scalar" || (node.kind === "map" && node.deferred)) return { size: 1, depth: 0 };
  let extent = extents.get(node);
  if (!extent) {
    extent = { size: 1, depth: 1 };
    for (const child of node.kind === "list" ? node.items : node.entries.values()) {
      const { size, depth } = extentOf(child);
      extent.size += size;
      extent.depth = Math.max(extent.depth, depth + 1);
    }
    extents.set(node, extent);
  }
  return extent;
}

/** Copies can double an object at each step. */
export function checkGrowth(node: Node, cause: Origin): void {
  const { size, depth } = extentOf(node);
  if (size > LIMITS.valuesPerFile)
    refuse(cause, `This grows an object past the limit of ${LIMITS.valuesPerFile.toLocaleString("en")} values.`);
  if (depth > LIMITS.nesting) refuse(cause, `This nests an object deeper than the limit of ${LIMITS.nesting} levels.`);
}

/** Lets a fix see that it would move other items under a patch or a replacement. */
export function asIndexed(edited: Node, { items, origin }: ListNode, path: string): Node {
  return listNode(itemsAt(edited), { ...origin, indexed: [...(origin.indexed ?? []), { path, length: items.length }] });
}
