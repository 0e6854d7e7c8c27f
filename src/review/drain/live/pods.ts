import type { LiveCluster } from "../../../model/live/cluster.js";
import { isGuarded, type LivePod } from "../../../model/live/pods.js";
import { KARPENTER_POOL } from "../../../model/nodes/listed.js";
import type { ClusterNode } from "../../../model/nodes/pool.js";
import { DO_NOT_DISRUPT, karpenterDeadline, podAnnotation } from "../../../model/pod-holds.js";
import { whyPending } from "../../../rules/room/wording.js";
import { nameOf } from "../../../rules/wording.js";
import type { LiveOutcome } from "../../../simulate/live-drain.js";
import { itemsAt, textAt } from "../../../yaml/node.js";
import { code } from "../../../yaml/prose.js";
import type { Obstacle } from "../../types/drain.js";
import { byOwner, obstacle } from "./wording.js";

// What stands in the way of a live node's drain, apart from budgets.

/** The Job controller takes it off as soon as the pod has stopped. */
const JOB_FINALIZER = "batch.kubernetes.io/job-tracking";

export function unmanagedPods(cluster: LiveCluster, { name }: ClusterNode): Obstacle[] {
  return byOwner(cluster.podsOn(name).filter((pod) => cluster.isUnmanaged(pod))).map((pods) => {
    const [{ owner, controller }] = pods;
    return obstacle(owner, pods, {
      effect: "blocks",
      rule: "pod-holds-node",
      title: controller
        ? `The DaemonSet ${nameOf(owner)} is gone, but its pod is not`
        : `The Pod ${nameOf(owner)} has no controller`,
      message: "`kubectl drain` refuses a node with such a pod, and evicts nothing.",
      fix: "Delete the pod, or drain with `--force`, which deletes it for good",
    });
  });
}

/** A drain waits until each pod is gone, and only the kubelet says that a pod has stopped. */
export function silentNode(cluster: LiveCluster, node: ClusterNode, evicted: readonly LivePod[]): Obstacle[] {
  const readiness = cluster.readinessOf(node);
  if (readiness === "True" || evicted.length === 0) return [];
  const isSilent = readiness === "Unknown";
  return [
    obstacle({ kind: "Node", namespace: "", name: node.name }, evicted, {
      effect: isSilent ? "blocks" : "may block",
      title: `The node ${code(node.name)} ${isSilent ? "does not answer" : "is not Ready"}`,
      message: "Evicted pods stay Terminating until its kubelet has stopped them, and the drain waits for that.",
      fix: "Bring the node back, or, once it is certainly off, delete the Node",
    }),
  ];
}

export function finalizedPods(evicted: readonly LivePod[]): Obstacle[] {
  const finalizerOf = ({ resource }: LivePod): string | undefined =>
    itemsAt(resource.node, "metadata", "finalizers")
      .map((finalizer) => textAt(finalizer))
      .find((finalizer) => finalizer !== JOB_FINALIZER);
  return byOwner(evicted.filter(finalizerOf)).map((pods) =>
    obstacle(pods[0].owner, pods, {
      effect: "may block",
      title: `A finalizer may keep the pods of ${nameOf(pods[0].owner)}`,
      message: `The drain waits until whatever added ${code(finalizerOf(pods[0]) ?? "")} takes it off.`,
      fix: "Check that its controller runs",
    }),
  );
}

/** `kubectl drain` does not read the annotation, but on a node of Karpenter's it is Karpenter that drains. */
export function undisruptedPods(cluster: LiveCluster, node: ClusterNode): Obstacle[] {
  const poolName = node.shape.labels.get(KARPENTER_POOL);
  const pool = cluster.model.objects.named("karpenter.sh", "NodePool", "", poolName);
  if (poolName === undefined || karpenterDeadline(pool?.node)) return [];
  const pods = cluster
    .podsOn(node.name)
    .filter((pod) => isGuarded(pod) && podAnnotation(pod.workload, DO_NOT_DISRUPT).value === "true");
  return byOwner(pods).map((group) => {
    const [{ owner }] = group;
    const ends = owner.kind === "Job";
    const deadline = pool ? `${code(poolName)} sets no` : `the dump lacks the NodePool ${code(poolName)}, which may set a`;
    return obstacle(owner, group, {
      effect: pool && !ends ? "blocks" : "may block",
      rule: "pod-holds-node",
      title: `Karpenter does not replace a node that runs ${nameOf(owner)}`,
      message: `The pod has ${code(DO_NOT_DISRUPT)}, and ${deadline} \`terminationGracePeriod\` to end the wait.`,
      fix: `${ends ? "Wait for the Job" : "Remove the annotation"}, or drain with \`kubectl drain\`, which does not read it`,
    });
  });
}

/** Evicted pods that stay Pending. Those whose budget then holds another pod are reported with that budget instead. */
export function strandedPods(cluster: LiveCluster, { pending, held }: LiveOutcome): Obstacle[] {
  const holding = new Set([...held].flatMap((pod) => cluster.budgetsOver(pod)));
  const untold = [...pending.keys()].filter((pod) => !cluster.budgetsOver(pod).some((budget) => holding.has(budget)));
  return byOwner(untold).map((pods) =>
    obstacle(pods[0].owner, pods, {
      effect: "risk",
      title: `Evicted pods of ${nameOf(pods[0].owner)} stay Pending`,
      message: `No node takes them, as ${whyPending(pending.get(pods[0]) ?? [])}.${cluster.budgetsOver(pods[0]).length > 0 ? " They count against their budget in the next drain too." : ""}`,
      fix: "Add a node that takes them, or uncordon this one before you drain the next",
    }),
  );
}
