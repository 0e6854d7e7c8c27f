import { cached } from "../../source/cached.js";
import { identityOf } from "../../source/workspace.js";
import { itemsAt, type MapNode, type Node, toJson } from "../../yaml/node.js";
import { HELM_YAML } from "../../yaml/parse.js";
import type { Site } from "./build.js";
import { defaultFieldSpecs, type FieldSpecTable, type ReferenceSpec } from "./default-field-specs.js";
import { type FieldSpec, mergeFieldSpecs, readFieldSpec } from "./field-specs.js";
import { CONFIGURATION } from "./fields.js";
import { readSettings } from "./files.js";
import { typeFilterOf } from "./identity.js";
import { conform } from "./shape.js";
import { sortByType } from "./sort.js";

export function addConfiguration(site: Site, name: Node): void {
  const [document] = readSettings(site, name, () => HELM_YAML) ?? [];
  if (!document) return;
  const [key, configuration] = site.context.workspace.memo(`kustomize-configuration:${identityOf(document)}`, () => {
    const node = conform(document, CONFIGURATION, "known fields", "configurations");
    return [JSON.stringify(toJson(node)), node] as const;
  });
  site.build.configurations.set(key, configuration);
}

/** kustomize's own field specs, with those of every `configurations` file in the build so far. */
export function fieldSpecsOf({ context, build }: Site): FieldSpecTable {
  if (build.configurations.size === 0) return defaultFieldSpecs();
  const files = [...build.configurations.values()];
  return context.workspace.memo(`kustomize-field-specs:${files.map(identityOf).join()}`, () =>
    extend(defaultFieldSpecs(), files),
  );
}

/** kustomize merges a second time after sorting, so a spec for one kind pushes out its own spec for that path in every kind. */
const mergedAgain = cached((specs: readonly FieldSpec[]) =>
  mergeFieldSpecs(
    [],
    sortByType(specs, (spec) => spec),
  ),
);

function extend({ nameReference, ...transformers }: FieldSpecTable, files: readonly MapNode[]): FieldSpecTable {
  const listed = (field: string): Node[] => files.flatMap((file) => itemsAt(file, field));
  const extended = Object.entries(transformers).map(([field, specs]) => [
    field,
    mergedAgain(mergeFieldSpecs(specs, listed(field).map(readFieldSpec))),
  ]);
  const references = listed("nameReference").flatMap((target) =>
    itemsAt(target, "fieldSpecs").map((spec) => ({ ...readFieldSpec(spec), target: typeFilterOf(target) })),
  );
  const keyOf = ({ target, path }: ReferenceSpec): string => [target.group, target.version, target.kind, path].join("\0");
  return {
    ...(Object.fromEntries(extended) as typeof transformers),
    nameReference: mergeFieldSpecs(nameReference, references, keyOf),
  };
}
