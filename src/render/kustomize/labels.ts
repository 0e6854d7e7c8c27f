import { identityOf } from "../../source/workspace.js";
import { booleanAt, isNull, itemsAt, mapAt, type MapNode, mapNode, type Node } from "../../yaml/node.js";
import type { Build, Site } from "./build.js";
import type { FieldSpecTable } from "./default-field-specs.js";
import { editFields, type FieldSpec, fieldSpec, mergeFieldSpecs, readFieldSpec } from "./field-specs.js";
import { remembered, withNode } from "./objects.js";
import { refuse } from "./refusal.js";
import { KIND_NAMES } from "./values.js";

/** Adds labels or annotations to every map that the specs name. */
export function addPairs(build: Build, pairs: MapNode | undefined, specs: readonly FieldSpec[]): void {
  if (!pairs || pairs.entries.size === 0) return;
  const edit = (field: Node): Node => {
    if (isNull(field)) return field;
    if (field.kind !== "map") refuse(field.origin, `kustomize adds labels or annotations here, so this must be a map, not ${KIND_NAMES[field.kind]}.`);
    return mapNode(new Map([...field.entries, ...pairs.entries]), field.origin);
  };
  const change = { edit, blank: { kind: "map", cause: pairs.origin } } as const;
  build.objects.editAll(remembered(pairs, `pairs:${identityOf(specs)}`, (object) => withNode(object, editFields(object.manifest.node, object.id, specs, change))));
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
