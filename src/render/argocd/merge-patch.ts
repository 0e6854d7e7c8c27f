import { isNull, type MapNode, mapNode } from "../../yaml/node.js";

/** A JSON merge patch that keeps origins: maps merge, null removes, and anything else replaces. */
export function mergePatch(target: MapNode, patch: MapNode): MapNode {
  const entries = new Map(target.entries);
  for (const [key, value] of patch.entries) {
    const old = entries.get(key);
    if (isNull(value)) entries.delete(key);
    else entries.set(key, old?.kind === "map" && value.kind === "map" ? mergePatch(old, value) : value);
  }
  return mapNode(entries, target.origin);
}
