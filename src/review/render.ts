import type { ClusterPlan } from "../render/context.js";
import { ChartRenderer } from "../render/helm/chart-renderer.js";
import type { RenderedCluster } from "../render/output.js";
import { Workspace } from "../source/workspace.js";
import type { ReviewRequest } from "./request.js";
import { loadConfig } from "./settings.js";
import { openSide, selectPlans } from "./side.js";

export async function renderClusters(request: ReviewRequest): Promise<{ plan: ClusterPlan; cluster: RenderedCluster }[]> {
  return withCharts(request, async (charts) => {
    const workspace = new Workspace(request.head);
    const side = await openSide(workspace, loadConfig(workspace, request), charts, request.entry);
    const plans = selectPlans(side, request.cluster);
    return charts.settle(() => plans.map((plan) => ({ plan, cluster: plan.render(side) })));
  });
}

/** Runs the work with a chart renderer, and removes its temporary files afterwards. */
export async function withCharts<T>(request: ReviewRequest, work: (charts: ChartRenderer) => Promise<T>): Promise<T> {
  const charts = new ChartRenderer({ fetch: request.fetchCharts ?? false, onProgress: request.onProgress });
  try {
    return await work(charts);
  } finally {
    charts.dispose();
  }
}
