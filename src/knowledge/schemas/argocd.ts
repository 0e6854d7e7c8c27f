import { type Api, OBJECT_METADATA, type Schema } from "./schema.js";

// No package holds Argo CD's definitions, so these are only the names of the fields that decide what it syncs.
// Each map lists all its keys, or else a real one could pass for a near miss of another.

function mapOf(names: string, known: Record<string, Schema> = {}): Schema {
  return { type: "object", properties: { ...Object.fromEntries(names.split(" ").map((name) => [name, {}])), ...known } };
}

const listOf = (items: Schema): Schema => ({ type: "array", items });

const SOURCE = mapOf("chart name path plugin ref repoURL tagPrefix targetRevision", {
  directory: mapOf("disableExtensionFilter exclude include jsonnet recurse"),
  helm: mapOf(
    "apiVersions fileParameters ignoreMissingValueFiles kubeVersion namespace parameters passCredentials releaseName " +
      "skipCrds skipSchemaValidation skipTests valueFiles values valuesObject version",
  ),
  kustomize: mapOf(
    "apiVersions commonAnnotations commonAnnotationsEnvsubst commonLabels components forceCommonAnnotations forceCommonLabels " +
      "ignoreMissingComponents images kubeVersion labelIncludeTemplates labelWithoutSelector namePrefix nameSuffix namespace " +
      "patches replicas version",
  ),
});

const APPLICATION = mapOf("ignoreDifferences info project revisionHistoryLimit sourceHydrator", {
  destination: mapOf("name namespace server"),
  source: SOURCE,
  sources: listOf(SOURCE),
  syncPolicy: mapOf("managedNamespaceMetadata retry syncOptions", { automated: mapOf("allowEmpty enabled prune selfHeal") }),
});

const GENERATOR = mapOf("clusterDecisionResource plugin pullRequest scmProvider selector", {
  clusters: mapOf("flatList selector template values"),
  git: mapOf("directories files pathParamPrefix repoURL requeueAfterSeconds revision template values"),
  list: mapOf("elements elementsYaml template"),
  matrix: mapOf("generators template"),
  merge: mapOf("generators mergeKeys template"),
});

const APPLICATION_SET = mapOf(
  "applyNestedSelectors goTemplate goTemplateOptions ignoreApplicationDifferences preservedFields strategy templatePatch",
  {
    generators: listOf(GENERATOR),
    syncPolicy: mapOf("applicationsSync preserveResourcesOnDeletion"),
    template: mapOf("metadata", { spec: APPLICATION }),
  },
);

export const ARGO_CD_APIS: readonly Api[] = Object.entries({
  Application: APPLICATION,
  ApplicationSet: APPLICATION_SET,
  AppProject: {},
}).map(([kind, spec]) => ({
  group: "argoproj.io",
  version: "v1alpha1",
  kind,
  schema: mapOf("apiVersion kind operation", { metadata: { $ref: OBJECT_METADATA }, spec }),
}));
