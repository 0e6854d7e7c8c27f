import type { ClusterModel } from "../model/cluster.js";
import { isExclusive, type Claim } from "../model/storage.js";
import { objectsBehind, type Workload } from "../model/workloads.js";
import { addTo } from "../source/groups.js";
import { presentAt, sameValue, type Node } from "../yaml/node.js";
import { code, listOf } from "../yaml/prose.js";
import { because, defineRule, type Evidence, type Hazard } from "./rule.js";
import { aside, cite, nameOf, showingFew } from "./wording.js";

interface User {
  readonly workload: Workload;
  readonly mount: Node;
}

export const rwoSharedClaim = defineRule({
  id: "rwo-shared-claim",
  summary: "Several pods need a volume that only one node can hold",
  impact: "rollout",
  *check(cluster) {
    for (const [claim, users] of usersByClaim(cluster)) {
      const isPerPod = claim.mode.value === "ReadWriteOncePod";
      if (!isPerPod && (claim.reach === "node-local" || claim.reach === "attach-free" || cluster.nodeCount === 1)) continue;
      const lasting = users.filter(({ workload }) => workload.lifecycle === "replicated" || workload.lifecycle === "daemon");
      for (const user of lasting) {
        const { lifecycle, ceiling, pod } = user.workload;
        const isSeveral = lifecycle === "daemon" ? !pod.pin : (ceiling.value ?? 1) > 1;
        if (isSeveral && (isPerPod || (!pod.pin && !pod.colocation))) yield severalReplicas(claim, user);
      }
      const canPart = (group: readonly User[]): boolean => group.length > 1 && (isPerPod || !stayTogether(group));
      if (canPart(lasting)) yield severalWorkloads(claim, lasting);
      else if (lasting.length > 0 && canPart(users)) yield severalWorkloads(claim, users);
    }
  },
});

function usersByClaim(cluster: ClusterModel): Map<Claim, User[]> {
  const users = new Map<Claim, User[]>();
  for (const workload of cluster.workloads) {
    if (workload.ceiling.value === 0) continue;
    for (const { name, claim } of cluster.mountsOf(workload)) {
      if (isExclusive(claim) && users.get(claim)?.at(-1)?.workload !== workload) addTo(users, claim, { workload, mount: name });
    }
  }
  return users;
}

/** Those that follow other pods by affinity aside, they are one workload, or all are pinned to the same node. */
function stayTogether(users: readonly User[]): boolean {
  const leaders = users.map(({ workload }) => workload.pod).filter(({ colocation }) => !colocation);
  return leaders.length < 2 || leaders.every(({ pin }) => pin !== undefined && pin.nodeName === leaders[0]?.pin?.nodeName);
}

/** What could save pods that are not certainly on different nodes. */
function escapeOf(claim: Claim, users: readonly User[]): string | undefined {
  if (claim.mode.value === "ReadWriteOncePod") return undefined;
  if (claim.reach === "unknown") return "the storage class, which cannot be seen, is node-local";
  const [first, ...others] = users.map(({ workload }) => presentAt(workload.pod.spec, "nodeSelector"));
  const narrows = first?.kind === "map" && [...first.entries.keys()].some((key) => !/kubernetes\.io\/(os|arch)$/.test(key));
  return narrows && others.every((selector) => sameValue(first, selector))
    ? "the node selector matches only one node"
    : undefined;
}

function consequence(claim: Claim, escape: string | undefined): string {
  if (claim.mode.value === "ReadWriteOncePod") return "Only one pod can use it, so the others never start.";
  return `Only one node can hold it, so a pod that lands on another never starts${escape ? `, unless ${escape}` : ""}.`;
}

function claimEvidence(claim: Claim, users: readonly User[]): Evidence[] {
  return [
    ...showingFew(users.map(({ workload, mount }) => because(mount, `${code(workload.resource.name)} mounts it`))),
    cite(claim.mode, `${code(claim.resource.name)} is ${claim.mode.value}`),
    ...(claim.storage ? [aside(because(claim.storage, "the volume is attached to one node at a time"))] : []),
  ];
}

function severalReplicas(claim: Claim, user: User): Hazard {
  const { resource, ceiling, autoscaler, lifecycle } = user.workload;
  const escape = escapeOf(claim, [user]);
  const count =
    lifecycle === "daemon" ? "runs a pod on each node" : `${autoscaler ? "can scale up to" : "runs"} ${ceiling.value} replicas`;
  return {
    severity: escape ? "warning" : "error",
    subject: resource,
    title: `Pods of ${nameOf(resource)} compete for one volume`,
    message:
      `It ${count}, all with the ${claim.mode.value} claim ${code(claim.resource.name)}. ${consequence(claim, escape)} ` +
      "No rollout strategy fixes this. Run one replica, use ReadWriteMany storage, or give each pod its own claim in a StatefulSet.",
    at: (lifecycle === "daemon" ? user.mount : ceiling.node).origin,
    evidence: [cite(ceiling, `${code(resource.name)} ${count}`), ...claimEvidence(claim, [user])],
    related: [claim.resource, ...objectsBehind(user.workload)],
  };
}

function severalWorkloads(claim: Claim, users: readonly User[]): Hazard {
  const escape = escapeOf(claim, users);
  const visitor = users.find(({ workload }) => workload.lifecycle === "batch" || workload.lifecycle === "bare");
  const names = listOf(users.map(({ workload: { resource } }) => `the ${resource.kind} ${code(resource.name)}`));
  return {
    severity: escape || visitor ? "warning" : "error",
    subject: claim.resource,
    title: `Several workloads compete for the volume ${nameOf(claim.resource)}`,
    message:
      `This ${claim.mode.value} claim is mounted by ${names}. ${consequence(claim, escape)} ` +
      (claim.mode.value === "ReadWriteOncePod"
        ? "Give each its own claim."
        : "Keep them together with a required pod affinity, or use ReadWriteMany storage."),
    at: ((visitor ?? users.at(-1))?.mount ?? claim.mode.node).origin,
    evidence: [
      ...claimEvidence(claim, users),
      ...users.flatMap(({ workload: { ceiling, resource } }) =>
        ceiling.written ? [aside(cite(ceiling, `${code(resource.name)} has pods`))] : [],
      ),
    ],
    related: users.map(({ workload }) => workload.resource),
  };
}
