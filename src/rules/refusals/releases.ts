import type { ClusterModel } from "../../model/cluster.js";
import { mapAt } from "../../yaml/node.js";
import type { Hazard } from "../rule.js";
import { objectedTo } from "./constraints.js";

/** A patch that sets `chartRef` leaves the base's `chart` in place. The definition forbids that in a CEL rule. */
export function* refusedForTwoCharts(cluster: ClusterModel): Generator<Hazard> {
  for (const release of cluster.objects.all("HelmRelease")) {
    const node = mapAt(release.node, "spec", "chartRef");
    if (!node || !mapAt(release.node, "spec", "chart")) continue;
    const why = "`spec.chartRef` cannot be set beside `spec.chart`.";
    yield* objectedTo(release, { path: ["spec", "chartRef"], node, why, remedies: [], given: ["spec", "chart"] }, cluster);
  }
}
