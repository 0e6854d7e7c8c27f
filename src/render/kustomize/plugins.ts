import { baseName } from "../../source/paths.js";
import {
  booleanAt,
  childOf,
  itemsAt,
  mapAt,
  type MapNode,
  mapNode,
  type Node,
  numberAt,
  scalarAt,
  textAt,
} from "../../yaml/node.js";
import { HELM_YAML } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";
import type { Site } from "./build.js";
import { inflateChart } from "./charts.js";
import { editPath } from "./field-path.js";
import { checkDepth, expectScalar, type FieldSpec, readFieldSpec, splitPath } from "./field-specs.js";
import {
  FIELD_SPEC,
  GENERATOR,
  HELM_CHART,
  HELM_GLOBALS,
  IMAGE,
  METADATA,
  PATCH,
  REPLACEMENT,
  REPLICA,
  SELECTOR,
} from "./fields.js";
import { readSettings } from "./files.js";
import { generate, generateServiceAccount } from "./generators.js";
import { setImages } from "./images.js";
import { addPairs } from "./labels.js";
import { withNameHash } from "./name-hash.js";
import { addAffix, inNamespace, setNamespace } from "./names.js";
import { withNode } from "./objects.js";
import { applyJson6902Entry, applyMergePatchEntries, applyPatch } from "./patches.js";
import { refuse } from "./refusal.js";
import { applyReplacements } from "./replacements.js";
import { setReplicas } from "./replicas.js";
import { selectTargets } from "./selector.js";
import { conform, type Fields } from "./shape.js";
import { derivedText, writtenText } from "./values.js";

interface Plugin {
  readonly fields: Fields;
  run(site: Site, settings: MapNode, specs: readonly FieldSpec[]): void;
}

const VALUE_TARGETS: Fields = { targets: [{ selector: SELECTOR, fieldPath: "string", filePathPosition: "integer" }] };

const GENERATORS: Record<string, Plugin> = {
  ConfigMapGenerator: {
    fields: GENERATOR,
    run: (site, settings) => generate(site, "ConfigMap", namedByMetadata(settings), undefined),
  },
  SecretGenerator: {
    fields: { ...GENERATOR, type: "string" },
    run: (site, settings) => generate(site, "Secret", namedByMetadata(settings), undefined),
  },
  IAMPolicyGenerator: {
    fields: { cloud: "string", kubernetesService: METADATA, serviceAccount: { name: "string", projectId: "string" } },
    run: ({ build }, settings) => generateServiceAccount(build, settings),
  },
  HelmChartInflationGenerator: {
    fields: { ...HELM_CHART, ...HELM_GLOBALS },
    run: (site, settings) => inflateChart(site, settings, settings),
  },
};

const TRANSFORMERS: Record<string, Plugin> = {
  AnnotationsTransformer: {
    fields: { annotations: "strings" },
    run: ({ build }, settings, specs) => addPairs(build, mapAt(settings, "annotations"), specs),
  },
  LabelTransformer: {
    fields: { labels: "strings" },
    run: ({ build }, settings, specs) => addPairs(build, mapAt(settings, "labels"), specs),
  },
  ImageTagTransformer: {
    fields: { imageTag: IMAGE },
    run: ({ build }, settings, specs) => setImages(build, [childOf(settings, "imageTag") ?? settings], specs),
  },
  ReplicaCountTransformer: {
    fields: { replica: REPLICA },
    run: ({ build }, settings, specs) => setReplicas(build, childOf(settings, "replica") ?? settings, specs),
  },
  NamespaceTransformer: { fields: { unsetOnly: "boolean", setRoleBindingSubjects: "string" }, run: runNamespace },
  PrefixTransformer: { fields: { prefix: "string" }, run: runAffixes },
  SuffixTransformer: { fields: { suffix: "string" }, run: runAffixes },
  PrefixSuffixTransformer: { fields: { prefix: "string", suffix: "string" }, run: runAffixes },
  PatchTransformer: { fields: PATCH, run: applyPatch },
  PatchJson6902Transformer: {
    fields: { target: SELECTOR, path: "string", jsonOp: "string" },
    run: (site, settings) => applyJson6902Entry(site, settings, "jsonOp"),
  },
  PatchStrategicMergeTransformer: { fields: { paths: ["string"], patches: "string" }, run: runMergePatches },
  ReplacementTransformer: {
    fields: { replacements: [REPLACEMENT] },
    run: (site, settings) => itemsAt(settings, "replacements").forEach((entry) => applyReplacements(site, entry)),
  },
  HashTransformer: { fields: {}, run: ({ build }) => build.objects.editAll(withNameHash) },
  ValueAddTransformer: { fields: { ...VALUE_TARGETS, value: "string", targetFilePath: "string" }, run: runValueAdd },
};

/** Runs one object of `generators`, `transformers` or `validators`. Only kustomize's built-in plugins are ever run. */
export function runPlugin(site: Site, role: "generator" | "transformer", node: MapNode): void {
  const kind = textAt(node, "kind") ?? "";
  if (textAt(node, "apiVersion") !== "builtin") {
    if (!site.context.charts)
      refuse(
        node.origin,
        `Flux runs kustomize without plugins, so it cannot run the ${role} ${code(kind)}. Commit its output instead.`,
      );
    const problem = {
      origin: node.origin,
      reason: `The ${role} ${code(kind)} is a plugin, and plugins are never run. What it makes or changes was not checked.`,
    };
    return role === "generator" ? site.build.missObjects(problem) : site.build.missEdits(problem, node);
  }
  const plugins = role === "generator" ? GENERATORS : TRANSFORMERS;
  const plugin =
    (Object.hasOwn(plugins, kind) ? plugins[kind] : undefined) ??
    refuse(node.origin, `kustomize has no built-in ${role} ${code(kind)}.`);
  const settings = conform(node, { ...plugin.fields, metadata: METADATA, fieldSpecs: [FIELD_SPEC] }, "lenient", kind);
  plugin.run(site, settings, itemsAt(settings, "fieldSpecs").map(readFieldSpec));
}

function namedByMetadata(settings: MapNode): MapNode {
  return mapNode(new Map([...(mapAt(settings, "metadata")?.entries ?? []), ...settings.entries]), settings.origin);
}

function runNamespace({ build }: Site, settings: MapNode, specs: readonly FieldSpec[]): void {
  const subjects = textAt(settings, "setRoleBindingSubjects") || "defaultOnly";
  if (!["defaultOnly", "allServiceAccounts", "none"].includes(subjects)) {
    refuse(settings.origin, `${code("setRoleBindingSubjects")} must be defaultOnly, allServiceAccounts or none.`);
  }
  const namespace = scalarAt(settings, "metadata", "namespace");
  if (namespace?.value) setNamespace(build, namespace, specs, { unsetOnly: booleanAt(settings, "unsetOnly"), subjects });
}

function runAffixes({ build }: Site, settings: MapNode, specs: readonly FieldSpec[]): void {
  if (!childOf(settings, "fieldSpecs"))
    refuse(settings.origin, `This transformer needs ${code("fieldSpecs")}, such as ${code("path: metadata/name")}.`);
  const [prefix, suffix] = [scalarAt(settings, "prefix"), scalarAt(settings, "suffix")];
  if (prefix) addAffix(build, "prefixes", prefix, specs);
  if (suffix) addAffix(build, "suffixes", suffix, specs);
}

function runMergePatches(site: Site, settings: MapNode): void {
  const inline = scalarAt(settings, "patches");
  const entries = [...itemsAt(settings, "paths"), ...(inline?.value ? [inline] : [])];
  if (entries.length === 0) refuse(settings.origin, `This transformer needs ${code("paths")} or ${code("patches")}.`);
  applyMergePatchEntries(site, entries);
}

function runValueAdd(site: Site, settings: MapNode): void {
  const { objects } = site.build;
  const value = derivedText(
    textAt(settings, "value")?.trim() || baseName(site.directory),
    (childOf(settings, "value") ?? settings).origin,
  );
  const file = scalarAt(settings, "targetFilePath");
  const documents = file?.value ? readSettings(site, file, () => HELM_YAML) : [];
  const targets = [settings, ...(documents ?? []).slice(0, 1)].flatMap((node) =>
    itemsAt(conform(node, VALUE_TARGETS, "lenient", "targets"), "targets"),
  );
  if (documents && targets.length === 0) refuse(settings.origin, `This transformer needs ${code("targets")}.`);
  for (const target of targets) {
    const [text, position] = [textAt(target, "fieldPath"), numberAt(target, "filePathPosition") ?? 0];
    if (!text || position < 0)
      refuse(target.origin, `This target needs a ${code("fieldPath")}, and no negative ${code("filePathPosition")}.`);
    const path = { text, steps: checkDepth(splitPath(text, "/"), target.origin), origin: target.origin };
    const edit = (field: Node | undefined): Node => {
      const old = field ? writtenText(expectScalar(field, "a value")) : "";
      const parts = splitPath(old, "/")
        .filter(Boolean)
        .toSpliced(position - 1, 0, writtenText(value));
      return position === 0 ? value : derivedText((old.startsWith("/") ? "/" : "") + parts.join("/"), value.origin);
    };
    const selector = childOf(target, "selector");
    objects.edit(selector ? selectTargets(objects, selector) : objects.find([], () => true), (object) =>
      withNode(
        object,
        text === "metadata/namespace"
          ? inNamespace(object, value, [], {})
          : (editPath(object.manifest.node, path, { edit, create: true }) as MapNode),
      ),
    );
  }
}
