import type { Resource } from "../../render/core/output.js";
import type { FieldChange } from "../../yaml/change.js";
import { withExpressions, writtenPlaceOf } from "../../yaml/edit/written.js";
import { type FieldPath, follow, type Node, sameValue } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { Remedy } from "../rule.js";

/** Corrects a key where it is written: in the object, or else in the values that its chart passes through. */
export function renameKey(resource: Resource, path: FieldPath, meant: string): Remedy[] {
  const title = `Rename it to ${code(meant)}`;
  const fields = renaming(resource.node, path, meant);
  if (fields) return [{ title, changes: [{ resource, fields }] }];
  const root = resource.chart?.release.owner.node;
  const [place, other] = root ? placesOf(root, path.at(-1), follow(resource.node, path)) : [];
  const changes = root && place && !other ? renaming(root, place, meant) : undefined;
  return root && changes ? [{ title, changes: [], placement: { targets: [{ root, changes }] } }] : [];
}

/** For a slip beside the right key. A patch that holds only the slip was meant to override; in one map, either value may be meant. */
export function renameInPatch(resource: Resource, path: FieldPath, meant: string): Remedy[] {
  const slip = follow(resource.node, path);
  const place = slip && writtenPlaceOf(slip);
  if (!place || follow(place.document, place.path.with(-1, meant))) return [];
  const changes = renaming(place.document, place.path, meant);
  return changes
    ? [{ title: `Rename it to ${code(meant)}`, changes: [], placement: { targets: [{ root: place.document, changes }] } }]
    : [];
}

function renaming(root: Node, path: FieldPath, meant: string): FieldChange[] | undefined {
  const node = follow(root, path);
  const value = node && withExpressions(node);
  if (value === undefined) return undefined;
  return [
    { op: "remove", path },
    { op: "set", path: path.with(-1, meant), value },
  ];
}

function placesOf(node: Node, key: FieldPath[number] | undefined, value: Node | undefined): FieldPath[] {
  if (node.kind === "scalar") return [];
  return [...(node.kind === "map" ? node.entries : node.items.entries())].flatMap(([name, child]) =>
    name === key && sameValue(child, value) ? [[name]] : placesOf(child, key, value).map((below) => [name, ...below]),
  );
}
