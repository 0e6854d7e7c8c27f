import type { ClusterModel } from "../../model/cluster.js";
import { isExclusive } from "../../model/storage.js";
import { hasCanarySteps, type Strategy } from "../../model/strategy.js";
import type { Workload } from "../../model/workloads.js";
import type { FieldChange } from "../../yaml/change.js";
import { numberAt, textAt } from "../../yaml/node.js";
import type { Remedy } from "../rule.js";

// Every rule that wants a change of strategy gets it here, so that findings on one workload share one suggestion.

const LARGEST_FIXED_GROUP = 3;

/** A deadline a third above the longest wait that would trip the present one. */
export function longerDeadline({ pod }: Workload, { deadline }: Strategy): FieldChange & { value: number } {
  const grace = pod.gracePeriod.value ?? 0;
  const wait = Math.max(grace >= (deadline.value ?? Infinity) ? grace : 0, pod.startupAllowance?.seconds ?? 0);
  return { op: "set", path: ["spec", "progressDeadlineSeconds"], value: Math.ceil((wait * 4) / 3) };
}

/** `maxSurge: 0` with `maxUnavailable: 1`, or with 10% for a pool, so that it still rolls briskly when it is large. */
export function oldPodFirst(workload: Workload, cluster: ClusterModel): Remedy[] {
  const { resource, strategy, ceiling, pod } = workload;
  if (!strategy || strategy.type.value === "Staged" || hasCanarySteps(resource)) return [];
  const holdsVolume = cluster.mountsOf(workload).some(({ claim }) => isExclusive(claim));
  const isPool = workload.lifecycle === "replicated" && !holdsVolume && (ceiling.value ?? 0) > LARGEST_FIXED_GROUP;
  const unavailable = isPool ? "10%" : 1;
  const wanted: [string, string | number][] = [
    ["maxSurge", 0],
    ["maxUnavailable", unavailable],
  ];
  const fields = wanted
    .map(([field, value]) => ({ op: "set" as const, path: [...strategy.rollingPath, field], value }))
    .filter(
      ({ path, value }) =>
        (typeof value === "number" ? numberAt(resource.node, ...path) : textAt(resource.node, ...path)) !== value,
    );
  const graceTripsDeadline = (pod.gracePeriod.value ?? 0) >= (strategy.deadline.value ?? Infinity);
  const note = [
    costOf(workload),
    holdsVolume && "On one node the new pod can start while the old one is still stopping, so both may have the volume open.",
    graceTripsDeadline && "The longer deadline covers the old pod's termination grace period.",
  ];
  return [
    {
      title: `Stop an old pod first, with \`maxSurge: 0\` and \`maxUnavailable: ${unavailable}\``,
      note: note.filter(Boolean).join(" "),
      changes: [{ resource, fields: graceTripsDeadline ? [...fields, longerDeadline(workload, strategy)] : fields }],
    },
  ];
}

/** For a `maxSurge` that cannot be edited. The surge pod still starts, but no longer holds the old one in place. */
export function oldPodMayGo(workload: Workload): Remedy[] {
  const { resource, strategy } = workload;
  if (strategy?.type.value !== "RollingUpdate" || hasCanarySteps(resource)) return [];
  const fields: FieldChange[] = [{ op: "set", path: [...strategy.rollingPath, "maxUnavailable"], value: 1 }];
  return [
    { title: "Let an old pod go at once, with `maxUnavailable: 1`", note: costOf(workload), changes: [{ resource, fields }] },
  ];
}

function costOf({ floor, lifecycle }: Workload): string {
  if (lifecycle === "daemon") return "Each node is without the pod while it is replaced.";
  if (floor.value !== 1) return "Each rollout runs with one pod fewer.";
  return "With one replica, each rollout is a short outage, and the `Available` condition stays true while no pod is Ready.";
}
