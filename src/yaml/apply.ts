import type { FieldChange } from "./change.js";
import {
  childOf,
  type FieldPath,
  fromJson,
  type Json,
  listNode,
  type MapNode,
  mapNode,
  type Node,
  nodeAt,
  presentAt,
  toJson,
} from "./node.js";
import type { Origin } from "./origin.js";

/** The value with the changes made. No text is touched. */
export function applyChanges(root: MapNode, changes: readonly FieldChange[]): MapNode {
  return changedNode(root, changes, root.origin) as MapNode;
}

/** The changes grouped by the first key of their paths, each with that key taken off. */
export function changesByKey(changes: readonly FieldChange[]): Map<string | number, FieldChange[]> {
  const groups = new Map<string | number, FieldChange[]>();
  for (const change of changes) {
    const [key, ...path] = change.path;
    if (key !== undefined) groups.set(key, [...(groups.get(key) ?? []), { ...change, path }]);
  }
  return groups;
}

/** What a value becomes under changes whose paths start at it. Undefined when it is removed or stays absent. */
export function changedNode(node: Node | undefined, changes: readonly FieldChange[], cause: Origin): Node | undefined {
  const whole = changes.findLast((change) => change.path.length === 0 && change.op !== "insert");
  if (whole?.op === "remove") return undefined;
  const current = whole ? fromJson(whole.value, cause) : node;
  const groups = changesByKey(changes);
  if (groups.size === 0) return current;
  if (current?.kind !== "map" && current?.kind !== "list" && changes.every((change) => change.op === "remove")) return current;
  const origin = current?.origin ?? cause;
  if (current?.kind === "list" || (current?.kind !== "map" && typeof [...groups.keys()][0] === "number")) {
    const old = current?.kind === "list" ? current.items : [];
    const items: Node[] = [];
    for (const index of [...new Set([...old.keys(), ...groups.keys()].map(Number))].sort((a, b) => a - b)) {
      const group = groups.get(index) ?? [];
      items.push(...insertedValues(group).map((value) => fromJson(value, origin)));
      const item = changedNode(old[index], group, origin);
      if (item) items.push(item);
    }
    return listNode(items, origin);
  }
  const entries = new Map(current?.kind === "map" ? current.entries : []);
  for (const [key, group] of groups) {
    const child = changedNode(childOf(current, key), group, origin);
    if (child) entries.set(String(key), child);
    else entries.delete(String(key));
  }
  return mapNode(entries, origin);
}

/** Of the changes for one index of a list, the items that go before it. */
export function insertedValues(group: readonly FieldChange[]): Json[] {
  return group.flatMap((change) => (change.op === "insert" && change.path.length === 0 ? [change.value] : []));
}

/** The changes as RFC 6902 operations on this value. */
export function jsonPatchOf(root: MapNode, changes: readonly FieldChange[]): Json[] {
  const after = applyChanges(root, changes);
  const operations: Json[] = [];
  const visit = (path: FieldPath, below: readonly FieldChange[]): void => {
    const parent = nodeAt(root, ...path);
    const groups = [...changesByKey(below)];
    // From the end of a list, so that each index still means what it did.
    if (parent?.kind === "list") groups.sort(([a], [b]) => Number(b) - Number(a));
    for (const [key, group] of groups) {
      const pointer = [...path, key].map((part) => `/${String(part).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
      const old = childOf(parent, key);
      const child = changedNode(old, group, after.origin);
      if (presentAt(old) && old?.kind !== "scalar" && group.every((change) => change.path.length > 0 || change.op === "insert"))
        visit([...path, key], group);
      else if (!child && old) operations.push({ op: "remove", path: pointer });
      else if (child && child !== old) operations.push({ op: old ? "replace" : "add", path: pointer, value: toJson(child) });
      for (const value of insertedValues(group).reverse()) operations.push({ op: "add", path: pointer, value });
    }
  };
  visit([], changes);
  return operations;
}
