import type { MapNode, Node } from "../../yaml/node.js";
import { typePlainScalar } from "../../yaml/scalars.js";

// A key such as `9000` or `true` is a string only in quotes, and kustomize prints no other keys. Keys have no origin of their own,
// so the text in front of the value is read. A patch parts a value from its key, and then the answer is kept with the value.

const afterPatch = new WeakMap<Node, boolean>();

export function isBareKey(map: MapNode, key: string, value: Node): boolean {
  if (typePlainScalar(key, "kustomize") === key) return false;
  const { source, anchor } = value.origin;
  const isWrittenBare = (): boolean => source.text.startsWith(`${key}:`, anchor) || source.text.startsWith(`${key} `, anchor);
  return afterPatch.get(value) ?? (source === map.origin.source && isWrittenBare());
}

/** The value that a patch gave to a key of `map`. The key stays as `map` spells it. */
export function underKeyOf(map: MapNode, key: string, patched: Node | undefined): Node | undefined {
  const before = typePlainScalar(key, "kustomize") === key ? undefined : map.entries.get(key);
  if (!patched || !before || (patched.kind === "map" && patched.deferred)) return patched;
  // A copy, as one patch may serve many objects.
  const value = { ...patched };
  afterPatch.set(value, isBareKey(map, key, before));
  return value;
}
