import type { ClusterSettings } from "../../../config/config.js";
import { baseName, childPath } from "../../../source/paths.js";
import type { Workspace } from "../../../source/workspace.js";
import { nodeAt } from "../../../yaml/node.js";
import { fileOrigin } from "../../../yaml/origin.js";
import { localChartMetadata, localChartName } from "../chart/local-chart.js";
import { noValues } from "../values.js";
import type { DeclaredRelease } from "./declared-release.js";
import { ValueSources } from "./value-sources.js";

/** The workspace paths of a chart's `values-*.yaml` files. */
export function standaloneValuesFiles(workspace: Workspace, chartPath: string): string[] {
  const paths = workspace
    .list(chartPath)
    .filter((name) => /^values-.+\.ya?ml$/.test(name))
    .map((name) => childPath(chartPath, name));
  return paths.filter((path) => workspace.kind(path) === "file");
}

export interface StandaloneChart {
  readonly path: string;
  readonly valuesFile?: string;
  /** A release that could not be followed may install it, with values of its own. */
  readonly mayHaveValues?: boolean;
}

/** A chart that nothing in the repository deploys, as `helm install` would under the chart's own name. */
export function declareStandaloneRelease(
  workspace: Workspace,
  { path, valuesFile, mayHaveValues }: StandaloneChart,
  settings: ClusterSettings,
): DeclaredRelease {
  return workspace.memo(`helm:standalone:${JSON.stringify([path, valuesFile, mayHaveValues, settings.kubernetes])}`, () => {
    const node = localChartMetadata(workspace, path) ?? noValues(fileOrigin(childPath(path, "Chart.yaml")));
    const chartName = localChartName(workspace, path) ?? baseName(path);
    const sources = new ValueSources(workspace, node.origin);
    if (valuesFile !== undefined) sources.addFile(valuesFile, node.origin);
    return {
      ...sources.finish(),
      ...(mayHaveValues && { valuesComplete: false }),
      owner: { kind: "HelmChart", namespace: "default", name: chartName, node },
      name:
        chartName
          .toLowerCase()
          .match(/[a-z0-9]+/g)
          ?.join("-")
          .slice(0, 53)
          .replace(/-$/, "") ?? "release-name",
      namespace: "default",
      chart: { name: chartName, path, origin: (nodeAt(node, "name") ?? node).origin },
      deployed: false,
      kubeVersion: settings.kubernetes,
    };
  });
}
