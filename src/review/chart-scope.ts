import type { ChartRenderer } from "../render/helm/chart-renderer.js";
import type { RenderedCluster } from "../render/output.js";

export function renderBothSides(
  charts: ChartRenderer,
  _changedPaths: readonly string[],
  renderBase: () => RenderedCluster[],
  renderHead: () => RenderedCluster[],
): Promise<{ base: RenderedCluster[]; head: RenderedCluster[] }> {
  return charts.settle(() => ({ head: renderHead(), base: renderBase() }));
}
