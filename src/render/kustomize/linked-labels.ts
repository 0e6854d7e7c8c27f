import { childOf, type MapNode, type Node } from "../../yaml/node.js";
import { type BuildObject, withNode } from "./objects.js";
import { editEntries, editItems, editScalars } from "./values.js";

// When kustomize adds a label in several places of an object, they all hold one value in its memory. Whatever later overwrites one
// changes them all: an overlay's plain `labels` entry can change a selector that a base's `commonLabels` made.

const linked = new WeakSet<Node>();

/** A copy of a value, whose places in an object change together. */
export function linkedCopy(value: Node): Node {
  const copy = { ...value };
  linked.add(copy);
  return copy;
}

/** Like `withNode`, for the edits that overwrite values where they are. Of two changes to one linked value, the last wins. */
export function withOverwrites(object: BuildObject, node: MapNode): BuildObject {
  if (!object.hasLinkedLabels) return withNode(object, node);
  const written = new Map<Node, Node>();
  const compare = (before: Node | undefined, after: Node): Node => {
    if (!before || before === after) return after;
    if (after.kind === "list") return editItems(after, (item, index) => compare(childOf(before, index), item));
    if (after.kind === "map") return editEntries(after, (value, key) => compare(childOf(before, key), value));
    if (!linked.has(before) || linked.has(after)) return after;
    written.set(before, linkedCopy(after));
    return before;
  };
  const restored = compare(object.manifest.node, node);
  return withNode(object, written.size > 0 ? editScalars(restored as MapNode, (value) => written.get(value) ?? value) : node);
}

export function isLinked(value: Node): boolean {
  return linked.has(value);
}
