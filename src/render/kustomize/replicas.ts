import { identityOf } from "../../source/workspace.js";
import { type Node, scalarAt, scalarNode, textAt } from "../../yaml/node.js";
import { derivedFrom } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import type { Build } from "./build.js";
import { editFields, expectScalar, type FieldSpec } from "./field-specs.js";
import { isOfType } from "./identity.js";
import { allIds, type BuildObject, remembered, withNode } from "./objects.js";
import { overwrite } from "./scalar-style.js";

/** An entry of `replicas`. */
export function setReplicas(build: Build, entry: Node, specs: readonly FieldSpec[]): void {
  const name = textAt(entry, "name") ?? "";
  const count = scalarAt(entry, "count") ?? scalarNode(0, derivedFrom(entry.origin));
  const slots = build.objects.find([["name", name]], (object) =>
    allIds(object).some((id) => id.name === name && specs.some((spec) => isOfType(id, spec))),
  );
  if (slots.length === 0)
    build.missTarget(
      entry.origin,
      `${code("replicas")} names ${code(name)}, and no workload that kustomize can scale has that name. Correct it, or use a patch.`,
    );
  const scale = (object: BuildObject): BuildObject => {
    const edit = (field: Node): Node => overwrite(expectScalar(field, "a replica count"), count);
    return withNode(
      object,
      editFields(object.manifest.node, object.id, specs, { edit, blank: { kind: "scalar", cause: entry.origin } }),
    );
  };
  build.objects.edit(slots, remembered(entry, `replicas:${identityOf(specs)}`, scale));
}
