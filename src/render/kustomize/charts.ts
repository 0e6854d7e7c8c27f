import { childOf, itemsAt, mapAt, type MapNode, mapNode, type Node, textAt, withValue } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { Site } from "./build.js";
import { absorb } from "./generators.js";
import { track } from "./objects.js";
import { refuse } from "./refusal.js";

const OLD_CHART_FIELDS = {
  chartName: "name",
  chartVersion: "version",
  chartRepoUrl: "repo",
  values: "valuesFile",
  valuesLocal: "valuesInline",
  valuesMerge: "valuesMerge",
  releaseName: "releaseName",
};

/** Runs `helmCharts`, and its deprecated spelling `helmChartInflationGenerator`. */
export function inflateCharts(site: Site, kustomization: MapNode): void {
  const old = itemsAt(kustomization, "helmChartInflationGenerator");
  const oldHome = old.findLast((entry) => textAt(entry, "chartHome"));
  const globals = mapAt(kustomization, "helmGlobals") ?? (oldHome && renameFields(oldHome, { chartHome: "chartHome" }));
  for (const chart of [...itemsAt(kustomization, "helmCharts"), ...old.map((entry) => renameFields(entry, OLD_CHART_FIELDS))]) {
    if (chart.kind !== "map") continue;
    const inherits = !textAt(chart, "namespace") && site.namespace;
    site.build.attempt(() => inflateChart(site, inherits ? withValue(chart, ["namespace"], site.namespace) : chart, globals));
  }
}

function renameFields(node: Node, names: Record<string, string>): MapNode {
  const entries = Object.entries(names).flatMap(([from, to]) => {
    const value = childOf(node, from);
    return value ? [[to, value] as const] : [];
  });
  return mapNode(new Map(entries), node.origin);
}

export function inflateChart({ context, build, directory }: Site, chart: MapNode, globals: MapNode | undefined): void {
  if (!context.charts)
    refuse(chart.origin, `Flux runs kustomize without Helm, so it cannot inflate this chart. Use a ${code("HelmRelease")}.`);
  if (!textAt(chart, "name")) refuse(chart.origin, `This chart needs a ${code("name")}.`);
  const output = context.charts.inflate(chart, globals, directory, context.artifact);
  for (const gap of output.gaps) build.chartGaps.add(gap);
  for (const failure of output.failures) build.failures.add(failure);
  for (const release of output.releases) build.releases.add(release);
  build.lacksObjects ||=
    output.gaps.some((gap) => gap.hides !== undefined) || output.releases.some((release) => release.basis === "inferred");
  for (const manifest of output.manifests)
    absorb(build, { ...track(manifest), generated: true, inflated: true }, undefined, chart.origin);
}
