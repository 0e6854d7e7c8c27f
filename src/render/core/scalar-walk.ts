import { type FieldPath, listNode, type MapNode, mapNode, type Node, type ScalarNode } from "../../yaml/node.js";

export interface WalkHooks {
  /** False for a value that is left as it is, unvisited. */
  enters?(node: Node): boolean;
  /** Renames a key. The path is that of the map which holds it. */
  key?(key: string, value: Node, path: FieldPath): string;
  /** Stands in for a deferred map. Without it, or when it gives nothing, the map is opened. */
  deferred?(node: MapNode): MapNode | undefined;
}

/** Replaces scalars. Whatever holds no change stays the same node. The path is reused between calls: copy it to keep it. */
export function mapScalars(
  root: MapNode,
  replace: (scalar: ScalarNode, path: FieldPath) => Node,
  hooks: WalkHooks = {},
): MapNode {
  const path: (string | number)[] = [];

  const visit = (node: Node, key: string | number): Node => {
    if (hooks.enters?.(node) === false) return node;
    path.push(key);
    let result = node;
    if (node.kind === "scalar") result = replace(node, path);
    else if (node.kind === "map") result = (node.deferred ? hooks.deferred?.(node) : undefined) ?? visitMap(node);
    else {
      const items = node.items.map(visit);
      if (items.some((item, index) => item !== node.items[index])) result = listNode(items, node.origin);
    }
    path.pop();
    return result;
  };

  const visitMap = (node: MapNode): MapNode => {
    let entries: Map<string, Node> | undefined;
    node.entries.forEach((value, key) => {
      const newKey = hooks.key?.(key, value, path) ?? key;
      const newValue = visit(value, newKey);
      if (!entries && (newKey !== key || newValue !== value)) entries = entriesBefore(node, key);
      entries?.set(newKey, newValue);
    });
    return entries ? mapNode(entries, node.origin) : node;
  };

  return visitMap(root);
}

function entriesBefore(map: MapNode, end: string): Map<string, Node> {
  const entries = new Map<string, Node>();
  let isBefore = true;
  map.entries.forEach((value, key) => (isBefore &&= key !== end) && entries.set(key, value));
  return entries;
}
