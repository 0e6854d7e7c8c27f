import type { FieldChange, NodeChanges } from "../../../yaml/change.js";
import { type FieldPath, follow, itemsAt, type MapNode, nearestNode, type Node, nodeAt } from "../../../yaml/node.js";
import type { Placement } from "../../core/output.js";

/**
 * Argo CD updates an Application with a merge patch, in which a null deletes its key. So one in `valuesObject` never reaches helm,
 * and the chart's default stays. This gives it as a parameter instead.
 */
export function* withNullsAsParameters(placements: Iterable<Placement>, source: MapNode): Generator<Placement> {
  for (const placement of placements) {
    const lost: FieldPath[] = [];
    const targets = placement.targets.map((target): NodeChanges => {
      const changes = target.changes.flatMap((change): FieldChange[] => {
        const key =
          change.op === "set" && change.value === null ? keyInValuesObject(source, target.root, change.path) : undefined;
        if (!key) return [change];
        lost.push(key);
        return follow(target.root, change.path) ? [{ op: "remove", path: change.path }] : [];
      });
      return { ...target, changes };
    });
    const path = ["helm", "parameters", itemsAt(source, "helm", "parameters").length];
    const changes = lost.map((key): FieldChange => ({ op: "insert", path, value: { name: setSyntaxOf(key), value: "null" } }));
    yield lost.length === 0 ? placement : { ...placement, targets: [...targets, { root: source, changes }] };
  }
}

/** Undefined when a change at this path is written somewhere else. */
function keyInValuesObject(source: MapNode, root: Node, path: FieldPath): FieldPath | undefined {
  if (root === source) return path[1] === "valuesObject" ? path.slice(2) : undefined;
  const object = nodeAt(source, "helm", "valuesObject");
  return object && nearestNode(object, ...path).origin === nearestNode(root, ...path).origin ? path : undefined;
}

function setSyntaxOf(key: FieldPath): string {
  const parts = key.map((part) => (typeof part === "number" ? `[${part}]` : `.${part.replace(/[\\.,=[]/g, "\\$&")}`));
  return parts.join("").slice(1);
}
