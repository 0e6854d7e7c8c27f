import type { Fields } from "./shape.js";

// The fields that kustomize accepts in a kustomization and in the files that it names.

const TYPE: Fields = { group: "string", version: "string", kind: "string" };
const ID: Fields = { ...TYPE, name: "string", namespace: "string" };
const FIELD_OPTIONS: Fields = { delimiter: "string", index: "integer", encoding: "string", create: "boolean" };
const GENERATOR_OPTIONS: Fields = {
  labels: "strings",
  annotations: "strings",
  disableNameSuffixHash: "boolean",
  immutable: "boolean",
};

export const METADATA: Fields = { name: "string", namespace: "string", labels: "strings", annotations: "strings" };
export const SELECTOR: Fields = { ...ID, annotationSelector: "string", labelSelector: "string" };
export const FIELD_SPEC: Fields = { ...TYPE, path: "string", create: "boolean" };
export const PATCH: Fields = {
  path: "string",
  patch: "string",
  target: SELECTOR,
  options: { allowNameChange: "boolean", allowKindChange: "boolean" },
};
export const IMAGE: Fields = { name: "string", newName: "string", tagSuffix: "string", newTag: "string", digest: "string" };
export const REPLICA: Fields = { name: "string", count: "integer" };

export const REPLACEMENT: Fields = {
  path: "string",
  source: { ...ID, fieldPath: "string", options: FIELD_OPTIONS },
  sourceValue: "string",
  targets: [{ select: SELECTOR, reject: [SELECTOR], fieldPaths: ["string"], options: FIELD_OPTIONS }],
};

export const GENERATOR: Fields = {
  name: "string",
  namespace: "string",
  behavior: "string",
  literals: ["string"],
  files: ["string"],
  envs: ["string"],
  env: "string",
  options: GENERATOR_OPTIONS,
};

export const HELM_GLOBALS: Fields = { chartHome: "string", configHome: "string" };

export const HELM_CHART: Fields = {
  ...all("string", "name version repo releaseName namespace valuesFile valuesMerge kubeVersion nameTemplate"),
  ...all("boolean", "includeCRDs skipHooks skipTests debug devel"),
  additionalValuesFiles: ["string"],
  apiVersions: ["string"],
  valuesInline: "values",
};

const OLD_HELM_CHART: Fields = {
  ...all(
    "string",
    "chartName chartVersion chartRepoUrl chartHome chartRepoName helmBin helmHome values valuesMerge releaseName releaseNamespace",
  ),
  valuesLocal: "values",
  extraArgs: ["string"],
};

export const KUSTOMIZATION: Fields = {
  ...all("string", "apiVersion kind namespace namePrefix nameSuffix"),
  ...all(
    ["string"],
    "resources bases components crds configurations generators transformers validators buildMetadata patchesStrategicMerge",
  ),
  ...all("strings", "openapi commonLabels commonAnnotations"),
  metadata: METADATA,
  labels: [{ pairs: "strings", includeSelectors: "boolean", includeTemplates: "boolean", fields: [FIELD_SPEC] }],
  patches: [PATCH],
  patchesJson6902: [PATCH],
  images: [IMAGE],
  imageTags: [IMAGE],
  replacements: [REPLACEMENT],
  replicas: [REPLICA],
  vars: [{ name: "string", objref: { ...ID, apiVersion: "string" }, fieldref: { fieldPath: "string" } }],
  sortOptions: { order: "string", legacySortOptions: { orderFirst: ["string"], orderLast: ["string"] } },
  configMapGenerator: [GENERATOR],
  secretGenerator: [{ ...GENERATOR, type: "string" }],
  generatorOptions: GENERATOR_OPTIONS,
  helmGlobals: HELM_GLOBALS,
  helmCharts: [HELM_CHART],
  helmChartInflationGenerator: [OLD_HELM_CHART],
};

export const CONFIGURATION: Fields = {
  ...all(
    [FIELD_SPEC],
    "namePrefix nameSuffix namespace commonLabels labels templateLabels commonAnnotations varReference images replicas",
  ),
  nameReference: [{ ...TYPE, fieldSpecs: [FIELD_SPEC] }],
};

function all(shape: Fields[string], names: string): Fields {
  return Object.fromEntries(names.split(" ").map((name) => [name, shape]));
}
