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

const APPLICATION_SET = mapOf(
  "applyNestedSelectors goTemplate goTemplateOptions ignoreApplicationDifferences preservedFields strategy templatePatch",
  {
    generators: listOf(mapOf("clusterDecisionResource clusters git list matrix merge plugin pullRequest scmProvider selector")),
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
