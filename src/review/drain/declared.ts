import { podsKept } from "../../model/budgets.js";
import type { ClusterModel } from "../../model/cluster.js";
import { HOSTNAME } from "../../model/placement.js";
import { summedFloor, type Workload } from "../../model/workloads.js";
import type { Resource } from "../../render/core/output.js";
import { roundsFor, type Departure } from "../../simulate/drain-time.js";
import { selects } from "../../model/nodes/terms.js";
import { addTo } from "../../source/groups.js";
import type { Outage } from "../types/drain.js";

// What a drain costs by the repository alone, which does not say where the pods are.

export interface DeclaredOutage extends Omit<Outage, "resource"> {
  readonly workload: Workload;
}

/** The workloads whose pods are all on one node in any placement. */
export function declaredOutages(cluster: ClusterModel): DeclaredOutage[] {
  const roles = new Map<Workload, string>();
  for (const { backends } of cluster.authGates) for (const backend of backends) roles.set(backend, "external authentication");
  for (const { backends, failurePolicy } of cluster.webhooks)
    if (failurePolicy.value === "Fail") for (const backend of backends) roles.set(backend, "a webhook that fails closed");
  const byObject = new Map<Resource, Workload[]>();
  for (const workload of cluster.workloads)
    if (workload.lifecycle === "replicated" || workload.lifecycle === "operated") addTo(byObject, workload.resource, workload);
  const isAlone = cluster.nodes?.isComplete === true && cluster.nodes.pools.reduce((sum, { max }) => sum + max, 0) === 1;

  return [...byObject.values()].flatMap((parts) => {
    const workload = parts.find(({ floor }) => floor.value && !floor.assumed);
    if (!workload) return [];
    const isPinned = isAlone || workload.pod.pin !== undefined;
    if (summedFloor(parts) !== 1 && !isPinned) return [];
    const isTied = isPinned || cluster.needsOf(workload).ties.some(({ topologyKey }) => topologyKey === HOSTNAME);
    return {
      workload,
      until: isTied ? "the node is back" : "its replacement is Ready",
      serves: roles.get(workload),
      basis: workload.resource.chart?.basis,
    };
  });
}

/** A drain skips a DaemonSet's pods, and a workload that is scaled to zero has none. */
export function isEvicted({ lifecycle, ceiling }: Workload): boolean {
  return lifecycle !== "daemon" && ceiling.value !== 0;
}

/** Each workload with as many of its pods on one node as it allows. */
export function declaredDepartures(cluster: ClusterModel): Departure[] {
  const allowed = new Map<Workload, number>();
  for (const budget of [...cluster.budgets, ...cluster.operatorBudgets]) {
    const spare = (summedFloor(budget.counted) ?? 0) - (podsKept(budget, budget.counted) ?? 0);
    for (const workload of budget.counted) allowed.set(workload, spare);
  }
  return cluster.workloads.filter(isEvicted).map((workload) => ({
    workload,
    rounds: roundsFor(mostOnOneNode(workload, cluster), allowed.get(workload) ?? Infinity),
    keepsName: workload.resource.kind === "StatefulSet" || workload.lifecycle === "operated",
  }));
}

function mostOnOneNode(workload: Workload, cluster: ClusterModel): number {
  const needs = cluster.needsOf(workload);
  const keepsApart = needs.hostPorts.length > 0 || needs.antiAffinity.some((term) => selects(term, needs));
  return keepsApart ? 1 : (workload.floor.value ?? 1);
}
