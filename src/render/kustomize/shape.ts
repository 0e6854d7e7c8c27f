import { closest, distance } from "fastest-levenshtein";
import { isNull, type MapNode, mapNode, type Node } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { refuse } from "./refusal.js";
import { derivedText, editEntries, editItems, emptyNode } from "./values.js";

/** "strings" is a map of strings, "values" is any map, and `[shape]` is a list. */
export type Shape = "string" | "integer" | "boolean" | "strings" | "values" | readonly [Shape] | Fields;

export interface Fields {
  readonly [field: string]: Shape;
}

/** How Go decodes: a kustomization is "strict", a `configurations` file only refuses unknown fields, and the rest is "lenient". */
export type Strictness = "strict" | "known fields" | "lenient";

/** Checks a map against its fields, and gives it with each field in its usual spelling and none null. */
export function conform(node: Node, fields: Fields, strictness: Strictness, name: string): MapNode {
  if (node.kind !== "map") refuse(node.origin, `${code(name)} must be a map of fields.`);
  const entries = new Map<string, Node>();
  let changed = false;
  for (const [key, value] of node.entries) {
    // Go matches field names without regard to case.
    const field = Object.hasOwn(fields, key)
      ? key
      : Object.keys(fields).find((known) => known.toLowerCase() === key.toLowerCase());
    const shape = field === undefined ? undefined : fields[field];
    if (!shape && strictness !== "lenient") refuseUnknown(key, value, Object.keys(fields));
    if (field && shape && !isNull(value)) entries.set(field, conformValue(value, shape, strictness, field));
    changed ||= entries.get(key) !== value;
  }
  return changed ? mapNode(entries, node.origin) : node;
}

function refuseUnknown(key: string, value: Node, known: string[]): never {
  const nearest = closest(key, known);
  const advice = distance(key, nearest) <= 3 ? `Did you mean ${code(nearest)}?` : "Remove it, or check its indentation.";
  refuse(value.origin, `kustomize has no field ${code(key)} here. ${advice}`);
}

function conformValue(node: Node, shape: Shape, strictness: Strictness, name: string): Node {
  if (shape === "string") return conformString(node, strictness, name);
  if (shape === "integer")
    return node.kind === "scalar" && Number.isInteger(node.value)
      ? node
      : refuse(node.origin, `${code(name)} must be a whole number.`);
  if (shape === "boolean")
    return node.kind === "scalar" && typeof node.value === "boolean"
      ? node
      : refuse(node.origin, `${code(name)} must be true or false.`);
  if (shape === "values" || shape === "strings") {
    if (node.kind !== "map") refuse(node.origin, `${code(name)} must be a map.`);
    return shape === "values" ? node : editEntries(node, (value, key) => conformString(value, strictness, key));
  }
  if (!isListShape(shape)) return conform(isNull(node) ? emptyNode("map", node.origin) : node, shape, strictness, name);
  if (node.kind !== "list") refuse(node.origin, `${code(name)} must be a list.`);
  return editItems(node, (item) => conformValue(item, shape[0], strictness, name));
}

function conformString(node: Node, strictness: Strictness, name: string): Node {
  if (node.kind !== "scalar") refuse(node.origin, `${code(name)} takes text here, not a ${node.kind}.`);
  if (typeof node.value === "string") return node;
  if (node.value !== null && strictness === "strict")
    refuse(node.origin, `${code(name)} takes text, and this is a ${typeof node.value}. Put it in quotes.`);
  return derivedText(String(node.value ?? ""), node.origin);
}

function isListShape(shape: readonly [Shape] | Fields): shape is readonly [Shape] {
  return Array.isArray(shape);
}
