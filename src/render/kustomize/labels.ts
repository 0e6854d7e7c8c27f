import { cached } from "../../source/cached.js";
import { identityOf } from "../../source/workspace.js";
import { booleanAt, copyOfEntries, isNull, itemsAt, mapAt, type MapNode, mapNode, type Node } from "../../yaml/node.js";
import type { Build, Site } from "./build.js";
import type { FieldSpecTable } from "./default-field-specs.js";
import { editFields, type FieldSpec, fieldSpec, mergeFieldSpecs, readFieldSpec } from "./field-specs.js";
import { linkedCopy, withOverwrites } from "./linked-labels.js";
import { type BuildObject, changed, remembered } from "./objects.js";
import { refuse } from "./refusal.js";
import { KIND_NAMES } from "./values.js";

/** Adds labels or annotations to every map that the specs name. */
export function addPairs(build: Build, pairs: MapNode | undefined, specs: readonly FieldSpec[]): void {
  if (!pairs || pairs.entries.size === 0) return;
  const linked = new Map(Array.from(pairs.entries, ([key, value]) => [key, linkedCopy(value)]));
  const edit = cached((field: Node): Node => {
    if (isNull(field)) return field;
    if (field.kind !== "map")
      refuse(field.origin, `kustomize adds labels or annotations here, so this must be a map, not ${KIND_NAMES[field.kind]}.`);
    const entries = copyOfEntries(field);
    pairs.entries.forEach((value, key) => entries.set(key, entries.has(key) ? value : (linked.get(key) ?? value)));
    return mapNode(entries, field.origin);
  });
  const change = { edit, blank: { kind: "map", cause: pairs.origin } } as const;
  const label = (object: BuildObject): BuildObject =>
    changed(withOverwrites(object, editFields(object.manifest.node, object.id, specs, change)), { hasLinkedLabels: true });
  build.objects.editAll(remembered(pairs, `pairs:${identityOf(specs)}`, label));
}

/** An entry of `labels`. */
export function addLabels({ context, build }: Site, entry: Node, table: FieldSpecTable): void {
  const specs = context.workspace.memo(`kustomize-labels:${identityOf(entry)}:${identityOf(table)}`, () => {
    const own = mergeFieldSpecs(itemsAt(entry, "fields").map(readFieldSpec), table.labels);
    if (booleanAt(entry, "includeSelectors")) return mergeFieldSpecs(own, table.commonLabels);
    const templates = booleanAt(entry, "includeTemplates") ? table.templateLabels : [];
    return mergeFieldSpecs(own, [...templates, fieldSpec({ group: "", version: "", kind: "" }, "metadata/labels", true)]);
  });
  addPairs(build, mapAt(entry, "pairs"), specs);
}
