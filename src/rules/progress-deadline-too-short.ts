import type { ClusterModel } from "../model/cluster.js";
import { exhaustedQuota } from "../model/room.js";
import { isExclusive } from "../model/storage.js";
import { paceAt } from "../model/strategy.js";
import type { Workload } from "../model/workloads.js";
import { longerDeadline } from "./remedies/rollout.js";
import { because, defineRule } from "./rule.js";
import { cite, nameOf, undecided } from "./wording.js";

export const progressDeadlineTooShort = defineRule({
  id: "progress-deadline-too-short",
  summary: "A healthy rollout can outlast its progress deadline and be reported as failed",
  impact: "rollout",
  *check(cluster) {
    for (const workload of cluster.workloads) {
      const { resource, strategy, floor, pod } = workload;
      if (!strategy || strategy.deadline.value === Infinity || floor.value === 0) continue;
      const { deadline, maxSurge } = strategy;
      const { gracePeriod, startupAllowance } = pod;
      const waitsForOldPod = paceAt(strategy, floor.value ?? 1)?.surge === 0 && mayNeedOldRoom(workload, cluster);
      if (waitsForOldPod || startupAllowance) {
        const values = { "its progress deadline": deadline, "its grace period": waitsForOldPod ? gracePeriod : undefined };
        yield* undecided(resource, `rollouts of ${nameOf(resource)} meet their deadline`, values);
      }
      if (deadline.value === undefined) continue;
      const stopsSlowly = waitsForOldPod && (gracePeriod.value ?? 0) >= deadline.value;
      const startup = startupAllowance && startupAllowance.seconds >= deadline.value ? startupAllowance : undefined;
      if (!stopsSlowly && !startup) continue;

      const wait = stopsSlowly
        ? `If the new pod needs the old pod's room, it waits up to the ${gracePeriod.value} s that the old one may take to stop`
        : `The startup probe gives the pod ${startup?.seconds} s to start`;
      const change = longerDeadline(workload, strategy);
      yield {
        severity: "warning",
        subject: resource,
        title: `A slow rollout of ${nameOf(resource)} is reported as failed`,
        message: `${wait}, but the rollout counts as failed after ${deadline.value} s without progress. Set a deadline longer than that wait.`,
        at: deadline.node.origin,
        evidence: [
          ...(stopsSlowly
            ? [
                cite(gracePeriod, `a pod may take ${gracePeriod.value} s to stop`),
                cite(maxSurge, "no pod is added before an old one goes"),
              ]
            : []),
          ...(startup ? [because(startup.node, `a pod may take ${startup.seconds} s to start`)] : []),
          cite(deadline, `the deadline is ${deadline.value} s${deadline.written ? "" : " by default"}`),
        ],
        related: [workload.template.resource],
        remedies: [
          {
            title: `Set \`progressDeadlineSeconds: ${change.value}\``,
            note: "A rollout that is really stuck is then reported later.",
            changes: [{ resource, fields: [change] }],
          },
        ],
      };
    }
  },
});

/** Given room, the new pod starts beside the one that is stopping. Spare capacity is no help with a volume or a quota. */
function mayNeedOldRoom(workload: Workload, cluster: ClusterModel): boolean {
  return (
    cluster.settings.spareCapacity !== true ||
    cluster.mountsOf(workload).some(({ claim }) => isExclusive(claim)) ||
    exhaustedQuota(workload, cluster) !== undefined
  );
}
