import type { LiveCluster } from "../../../model/live/cluster.js";
import type { LivePod } from "../../../model/live/pods.js";
import { roundsFor, slowestOf } from "../../../simulate/drain-time.js";
import type { LiveOutcome } from "../../../simulate/live-drain.js";
import type { DrainTime, Outage } from "../../types/drain.js";
import { byOwner } from "./wording.js";

const isReady = ({ state }: LivePod): boolean => state === "ready";

/** The workloads whose every Ready pod may be evicted at once. A Job is left out, since it only starts again. */
export function liveOutages(cluster: LiveCluster, evicted: readonly LivePod[], { held, moved, pending }: LiveOutcome): Outage[] {
  return byOwner(evicted.filter((pod) => isReady(pod) && !held.has(pod))).flatMap((pods): Outage[] => {
    const [first] = pods;
    const isGuarded = cluster.budgetsOver(first).some(({ healthy, kept }) => healthy - kept < pods.length);
    if (isGuarded || first.owner.kind === "Job" || cluster.siblingsOf(first).filter(isReady).length > pods.length) return [];
    const resource = first.owner;
    if (pods.some((pod) => moved.has(pod))) return [{ resource, until: "its replacement is Ready" }];
    const rejections = pending.get(first);
    if (!rejections) return [{ resource, until: "it is created again" }];
    const lacksRoom = rejections.some(({ filter }) => filter === "resource" || filter === "host port");
    return [{ resource, until: lacksRoom ? "a node has room" : "the node is back" }];
  });
}

export function liveTime(cluster: LiveCluster, evicted: readonly LivePod[]): DrainTime {
  const ready = evicted.filter(isReady);
  const { departure, seconds, waits } = slowestOf(
    evicted.map((pod) => {
      const [budget] = isReady(pod) ? cluster.budgetsOver(pod) : [];
      const sharing = ready.filter((other) => cluster.budgetsOver(other)[0] === budget);
      const rounds = budget ? roundsFor(sharing.length, budget.healthy - budget.kept) : 1;
      return { pod, workload: pod.workload, rounds, keepsName: pod.controller?.kind === "StatefulSet" };
    }),
  );
  return { seconds, waits, slowest: departure?.pod.owner };
}
