import { identityOf } from "../../source/workspace.js";
import { childOf, isNull, type MapNode, type Node, type ScalarNode, textAt, withValue } from "../../yaml/node.js";
import { derivedFrom } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import type { Build } from "./build.js";
import { editFields, expectScalar, type FieldSpec } from "./field-specs.js";
import { CLUSTER_SCOPE, isOfType } from "./identity.js";
import { type BuildObject, firstId, remembered, rememberId, withNode } from "./objects.js";
import { refuse } from "./refusal.js";
import { editItems, writtenText } from "./values.js";

export interface NamespaceOptions {
  readonly unsetOnly?: boolean;
  /** Which subjects of role bindings move too: "defaultOnly", "allServiceAccounts" or "none". */
  readonly subjects?: string;
}

export function setNamespace(
  build: Build,
  namespace: ScalarNode,
  specs: readonly FieldSpec[],
  options: NamespaceOptions = {},
): void {
  const edit = (object: BuildObject): BuildObject =>
    object.inflated ? object : withNode(rememberId(object), inNamespace(object, namespace, specs, options));
  build.objects.editAll(remembered(namespace, `namespace:${identityOf(specs)}:${options.unsetOnly}:${options.subjects}`, edit));
  build.objects.checkAllUnique(namespace.origin);
  if (!options.unsetOnly)
    build.gaps = new Set(
      Array.from(build.gaps, (gap) => (gap.hides === undefined ? gap : { ...gap, hides: writtenText(namespace) })),
    );
}

export function inNamespace(
  { manifest, id }: BuildObject,
  namespace: ScalarNode,
  specs: readonly FieldSpec[],
  options: NamespaceOptions,
): MapNode {
  const edit = (field: Node | undefined): Node => {
    const current = field && !isNull(field) ? expectScalar(field, "a namespace") : undefined;
    return current && options.unsetOnly && current.value !== "" ? current : namespace;
  };
  const moved = (map: MapNode): MapNode => withValue(map, ["namespace"], edit(childOf(map, "namespace")));
  let { node } = manifest;
  const [metadata, subjects] = [childOf(node, "metadata"), childOf(node, "subjects")];
  if (id.scope !== CLUSTER_SCOPE && metadata?.kind === "map") node = withValue(node, ["metadata"], moved(metadata));
  const isBinding = id.kind === "RoleBinding" || id.kind === "ClusterRoleBinding";
  if (isBinding && subjects && !isNull(subjects) && options.subjects !== "none") {
    if (subjects.kind !== "list") refuse(subjects.origin, `${code("subjects")} must be a list.`);
    const [field, wanted] = options.subjects === "allServiceAccounts" ? ["kind", "ServiceAccount"] : ["name", "default"];
    node = withValue(
      node,
      ["subjects"],
      editItems(subjects, (subject) => (subject.kind === "map" && textAt(subject, field) === wanted ? moved(subject) : subject)),
    );
  }
  const isHandled = ({ path, kind }: FieldSpec): boolean =>
    path === "metadata/namespace" ||
    (path === "metadata/name" && (id.group !== "" || id.version !== "v1")) ||
    (isBinding && kind !== "" && path === "subjects/namespace");
  return editFields(
    node,
    id,
    specs.filter((spec) => !isHandled(spec)),
    { edit, blank: { kind: "scalar", cause: namespace.origin } },
  );
}

export function addAffix(build: Build, side: "prefixes" | "suffixes", affix: ScalarNode, specs: readonly FieldSpec[]): void {
  const text = writtenText(affix);
  const edit = (field: Node): Node => {
    const name = expectScalar(field, "a name");
    const value = side === "prefixes" ? text + writtenText(name) : writtenText(name) + text;
    return { kind: "scalar", value, origin: derivedFrom(affix.origin), unknown: name.unknown ?? affix.unknown };
  };
  const rename = (original: BuildObject): BuildObject => {
    const first = firstId(original);
    if (
      first.kind === "CustomResourceDefinition" ||
      first.kind === "Namespace" ||
      (first.kind === "APIService" && first.group === "apiregistration.k8s.io")
    )
      return original;
    let object = original;
    for (const spec of specs.filter((candidate) => isOfType(first, candidate))) {
      if (spec.path === "metadata/name") object = { ...rememberId(object), [side]: [...object[side], text] };
      object = withNode(
        object,
        editFields(object.manifest.node, object.id, [spec], { edit, blank: { kind: "scalar", cause: affix.origin } }),
      );
    }
    return object;
  };
  if (text !== "") build.objects.editAll(remembered(affix, `${side}:${identityOf(specs)}`, rename));
}
