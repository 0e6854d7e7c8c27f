import type { ClusterModel } from "../model/cluster.js";
import { type LostVariable, lostVariables } from "../model/lost-variables.js";
import { type Shortfall, shortfallsIn } from "../model/sync/certainty.js";
import type { Need } from "../model/sync/needs.js";
import { orderOf, type Syncer, waitsForAll } from "../model/sync/order.js";
import { code, listOf } from "../yaml/prose.js";
import { defineRule, type Hazard } from "./rule.js";
import { behind, holdersOf, shortfallHazard } from "./shortfalls.js";
import { nameOf } from "./wording.js";

export const missingReference = defineRule({
  id: "missing-reference",
  summary:
    "Something needs a source, namespace, ConfigMap, Secret, key, claim, service account or priority class that nothing makes",
  impact: "apply",
  *check(cluster) {
    for (const shortfall of shortfallsIn(cluster)) {
      const { needs, target, key } = shortfall;
      const losses = lostVariablesOf(cluster, shortfall);
      // In doubt, `unresolved-variable` tells of it, with all the readers.
      if (needs[0].role === "dependency" || (losses.length > 0 && shortfall.doubt)) continue;
      const holders = holdersOf(shortfall);
      const what =
        key === undefined ? `a missing ${target.kind}, ${nameOf(target)}` : `a missing key of ${nameOf(target)}, ${code(key)}`;
      const title = `${listOf(holders, 2)} ${holders.length === 1 ? "needs" : "need"} ${what}`;
      const stuck = needs.flatMap((need) => stuckBy(cluster, need) ?? []);
      const hazard = shortfallHazard(cluster, shortfall, title, effectOf(needs[0], listOf(holders)), behind(stuck));
      const explains = (other: Hazard): boolean => losses.some(({ at }) => at === other.at);
      yield losses.length > 0 ? { ...hazard, explains } : hazard;
    }
  },
});

function effectOf({ role, target }: Need, holders: string): string {
  if (role === "namespace") return `the API server refuses ${holders}, and the sync fails`;
  if (role === "health check") return `the health check of ${holders} never passes`;
  if (role !== "pod") return `Flux cannot reconcile ${holders}`;
  if (target.kind === "PersistentVolumeClaim") return `new pods of ${holders} stay Pending`;
  const isRefused = target.kind === "ServiceAccount" || target.kind === "PriorityClass";
  return isRefused ? `the API server refuses new pods of ${holders}` : `new pods of ${holders} cannot start`;
}

/** The Kustomization or release that then never becomes Ready. */
function stuckBy(cluster: ClusterModel, { holder, role }: Need): Syncer | undefined {
  const order = orderOf(cluster);
  const applier = order.applierOf(holder);
  if (role === "namespace") return applier;
  return order.find(holder) ?? (applier && role !== "pod" && waitsForAll(applier.object) ? applier : undefined);
}

/** The variables that go with a source which a change takes away. */
function lostVariablesOf(cluster: ClusterModel, { needs, removed, target }: Shortfall): LostVariable[] {
  if (!removed || !needs.every(({ path }) => path.includes("substituteFrom"))) return [];
  return lostVariables(cluster).filter(({ lostSource }) => lostSource?.endsWith(`/${target.name}`));
}
