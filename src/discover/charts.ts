import { baseName, childPath, joinPath } from "../source/paths.js";
import type { Workspace } from "../source/workspace.js";
import { localChartMetadata, localTemplates } from "../render/helm/chart/local-chart.js";
import { standaloneValuesFiles } from "../render/helm/index.js";
import { itemsAt, textAt } from "../yaml/node.js";
import { HELM_YAML, readYaml } from "../yaml/parse.js";
import { ARGO_APPLICATION, FLUX_KUSTOMIZATION, mentions, valuesOnLines, writes } from "./contents.js";
import { namesFor } from "./layout.js";
import type { Candidate } from "./outermost.js";
import type { Survey } from "./survey.js";

const CONTROLLER_TYPES = [FLUX_KUSTOMIZATION, ARGO_APPLICATION, { group: "fluxcd.controlplane.io", kinds: ["FluxInstance"] }];
const HELM_RELEASE = { group: "helm.toolkit.fluxcd.io", kinds: ["HelmRelease"] };
const FILE_SOURCES = ["ExternalArtifact", "GitRepository", "Bucket"];

/** Charts on their own: once for each `values-*.yaml`, or else with the defaults. A library chart deploys nothing. */
export function chartTargets(workspace: Workspace, charts: readonly string[], foundBy: string): Candidate[] {
  const varied = charts.filter((path) => standaloneValuesFiles(workspace, path).length > 0);
  return charts.flatMap((path) => targetsOf(workspace, path, foundBy, varied.length === 1));
}

function targetsOf(workspace: Workspace, path: string, foundBy: string, variantSuffices: boolean): Candidate[] {
  if (textAt(localChartMetadata(workspace, path), "type") === "library") return [];
  const chart: Candidate = { entry: { path, tool: "helm" }, foundBy, marks: [childPath(path, "Chart.yaml")] };
  const variants = standaloneValuesFiles(workspace, path).map((valuesFile): Candidate => {
    const variant = baseName(valuesFile).replace(/^values[-_.]|\.ya?ml$/g, "");
    return {
      ...chart,
      variant,
      entry: { ...chart.entry, valuesFile },
      foundBy: `${foundBy}, with ${baseName(valuesFile)}`,
      names: [...(variantSuffices ? [variant] : []), ...namesFor(path).map((name) => `${name}/${variant}`)],
    };
  });
  return variants.length > 0 ? variants : [chart];
}

/** The charts whose templates write Applications or Flux Kustomizations. */
export function controllerCharts({ workspace, charts }: Survey): Candidate[] {
  const writesController = (file: string): boolean => CONTROLLER_TYPES.some((type) => writes(workspace, file, type));
  const writers = [...charts].filter((chart) => [...localTemplates(workspace, chart)].some(writesController));
  return chartTargets(workspace, writers, "it is a chart that writes Applications or Kustomizations");
}

/** Do a chart's templates write a HelmRelease whose chart comes from files, and so perhaps from this repository? */
export function installsLocalCharts(workspace: Workspace, chart: string): boolean {
  return [...localTemplates(workspace, chart)].some(
    (file) =>
      writes(workspace, file, HELM_RELEASE) && valuesOnLines(workspace, file, "kind").some((kind) => FILE_SOURCES.includes(kind)),
  );
}

/** Where charts install each other from files, the one that gives Flux their source is the platform, and the others are its packages. */
export function platformCharts({ workspace, charts }: Survey): string[] {
  const writesSource = (file: string): boolean =>
    mentions(workspace, file, "source.toolkit.fluxcd.io/v") &&
    !valuesOnLines(workspace, file, "kind").some((kind) => kind.startsWith("Helm"));
  const platforms = [...charts].filter((chart) => [...localTemplates(workspace, chart)].some(writesSource));
  return platforms.length > 0 && [...charts].some((chart) => installsLocalCharts(workspace, chart)) ? platforms : [];
}

/** The charts that a chart takes from other folders, by `file://` or by a symlink. */
export function subchartsOf(workspace: Workspace, chart: string): string[] {
  const addresses = ["Chart.yaml", "requirements.yaml"]
    .flatMap((name) => itemsAt(readYaml(workspace, childPath(chart, name), HELM_YAML).documents[0], "dependencies"))
    .map((dependency) => textAt(dependency, "repository") ?? "");
  return [
    ...addresses.filter((address) => address.startsWith("file://")).map((address) => address.slice("file://".length)),
    ...workspace.list(childPath(chart, "charts")).map((name) => `charts/${name}`),
  ]
    .map((path) => workspace.realPath(joinPath(chart, path)))
    .filter((path) => path !== chart);
}
