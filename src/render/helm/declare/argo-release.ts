import type { ClusterSettings } from "../../../config/config.js";
import { baseName, joinPath } from "../../../source/paths.js";
import { identityOf, type Workspace } from "../../../source/workspace.js";
import {
  booleanAt,
  itemsAt,
  mapAt,
  type MapNode,
  nearestNode,
  type Node,
  nodeAt,
  presentAt,
  scalarAt,
  textAt,
} from "../../../yaml/node.js";
import { code } from "../../../yaml/prose.js";
import type { Resource } from "../../core/output.js";
import { localChartName } from "../chart/local-chart.js";
import { stemsFromStandaloneChart } from "../lineage.js";
import { withNullsAsParameters } from "./lost-nulls.js";
import type { ChartSource, DeclaredRelease } from "./declared-release.js";
import { parseSetValue } from "./set-syntax.js";
import { type InlineValues, ValueSources } from "./value-sources.js";

/** A file that a source names: its workspace path, or else why it cannot be read. */
export interface NamedFile {
  readonly node: Node;
  readonly path?: string;
  readonly whyUnread?: string;
}

export interface ArgoHelmSource {
  readonly application: Resource;
  readonly source: MapNode;
  /** The chart's workspace path, if its files are at hand. */
  readonly chartPath?: string;
  readonly within?: ChartSource["within"];
  readonly hasLogin?: boolean;
  readonly namespace: string;
  readonly settings: ClusterSettings;
  readonly valueFiles: readonly NamedFile[];
  locateFile(name: Node): NamedFile;
}

export function declareArgoRelease(workspace: Workspace, input: ArgoHelmSource): DeclaredRelease {
  const { application, source, chartPath, settings, valueFiles: files } = input;
  const helm = mapAt(source, "helm");
  const fileParameters = itemsAt(helm, "fileParameters").map((node) => ({
    ...input.locateFile(nearestNode(node, "path")),
    node,
  }));
  const paths = [...files, ...fileParameters].map(({ path, whyUnread }) => [path, whyUnread]);
  const inputs = [
    identityOf(application.node),
    identityOf(source),
    application.namespace,
    input.namespace,
    settings.kubernetes,
    chartPath,
    input.within,
    input.hasLogin,
    paths,
  ];
  return workspace.memo(`helm:argo:${JSON.stringify(inputs)}`, () => {
    const sources = new ValueSources(workspace, source.origin);
    for (const { node, path, whyUnread = "" } of files) {
      const name = textAt(node) ?? "";
      if (path === undefined) {
        // A remote chart's own values.yaml is read in any case.
        if (name !== "values.yaml") sources.cannotRead(node.origin, code(name), whyUnread);
      } else if (workspace.kind(path) !== "missing" || !booleanAt(helm, "ignoreMissingValueFiles"))
        sources.addFile(path, node.origin);
    }
    const chart = argoChart(workspace, source, chartPath);
    // An ApplicationSet that picks the chart by a parameter hands its inline values to all its other charts too.
    const isPicked = chart.origin.via?.some((step) => step.kind === "parameter") === true;
    const ownsDefaults = isPicked && !sources.hasText;
    if (isPicked) sources.shareTheRest();
    const inline = addInlineValues(sources, source);
    for (const parameter of itemsAt(helm, "parameters")) addParameter(sources, parameter);
    for (const { node, path } of fileParameters) {
      const [target, text] = [scalarAt(node, "name"), path === undefined ? undefined : workspace.text(path).content];
      if (target)
        sources.assign(target, text ?? "${unknown}", {
          origin: node.origin,
          unknown: text === undefined ? "comes from a file that cannot be read" : undefined,
        });
    }
    const { kind, namespace, name, node } = application;
    const values = sources.finish(inline);
    return {
      ...values,
      placeValues: (changes) => withNullsAsParameters(values.placeValues(changes), source),
      ownsDefaults,
      owner: { kind, namespace, name, node },
      name: textAt(helm, "releaseName") || name,
      namespace: textAt(helm, "namespace") || input.namespace,
      chart: { ...chart, within: input.within, hasLogin: input.hasLogin },
      deployed: true,
      generated: stemsFromStandaloneChart(application),
      kubeVersion: textAt(helm, "kubeVersion") ?? settings.kubernetes,
      apiVersions: itemsAt(helm, "apiVersions").flatMap((item) => textAt(item) ?? []),
      includeCrds: !booleanAt(helm, "skipCrds"),
      skipSchema: booleanAt(helm, "skipSchemaValidation"),
      onlyTemplated: true,
    };
  });
}

/** `valuesObject` takes the place of `values`; the two are not merged. */
function addInlineValues(sources: ValueSources, source: MapNode): InlineValues {
  const object = presentAt(source, "helm", "valuesObject");
  const text = presentAt(source, "helm", "values");
  if (!object && text?.kind === "scalar") {
    const root = sources.addText(text, code("helm.values"));
    if (root) return { root, path: [] };
  } else sources.add(object ?? text, code("helm.valuesObject"));
  return { root: source, path: ["helm", "valuesObject"] };
}

function addParameter(sources: ValueSources, parameter: Node): void {
  const target = scalarAt(parameter, "name");
  if (!target || parameter.kind !== "map") return;
  const holder = scalarAt(parameter, "value");
  const text = textAt(holder) ?? "";
  const unknown = /\$\{?(ARGOCD|KUBE)_/.test(text) ? "comes from Argo CD's build environment" : holder?.unknown;
  const value = parseSetValue(text, booleanAt(parameter, "forceString") ?? false);
  sources.assign(target, value, { origin: (holder ?? parameter).origin, unknown }, { root: parameter, path: ["value"] });
}

function argoChart(workspace: Workspace, source: MapNode, path: string | undefined): ChartSource {
  // A template often leaves the one that does not apply empty.
  const chart = textAt(source, "chart") || undefined;
  const { origin } = nodeAt(source, chart ? "chart" : "path") ?? source;
  if (path !== undefined) return { name: localChartName(workspace, path) ?? baseName(path), path, origin };
  const repository = (textAt(source, "repoURL") ?? "").replace(/\/$/, "");
  const version = textAt(source, "targetRevision");
  if (repository.startsWith("oci://") && (chart === undefined || baseName(repository) === chart))
    return { name: baseName(repository), version, url: repository, origin };
  if (chart === undefined) return { name: baseName(joinPath(textAt(source, "path") ?? "")) || baseName(repository), origin };
  // A Helm repository with no scheme is an OCI registry.
  const registry = repository.includes("://") ? repository : `oci://${repository}`;
  return { name: baseName(chart), version, url: registry.startsWith("oci://") ? `${registry}/${chart}` : registry, origin };
}
