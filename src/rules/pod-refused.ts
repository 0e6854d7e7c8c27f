import { ENFORCE, refusalsOf } from "../model/admission/admission.js";
import { isOpenShift, mutatorOf } from "../model/admission/mutators.js";
import type { Refusal } from "../model/admission/refusal.js";
import type { ClusterModel } from "../model/cluster.js";
import { isHook, keyOf, scopeOf } from "../model/objects.js";
import { idOf, inventoriesOf, objectsIn } from "../model/pruning/inventories.js";
import type { Workload } from "../model/workloads.js";
import { cached } from "../source/cached.js";
import { addTo } from "../source/groups.js";
import { sameValue, textAt } from "../yaml/node.js";
import { code, listOf, plural } from "../yaml/prose.js";
import { because, defineRule, type Hazard, type Remedy } from "./rule.js";
import { aside, nameOf, namesOf, showingFew } from "./wording.js";

/** One workload and all that one kind of policy has against it. */
interface Refused {
  readonly workload: Workload;
  readonly refusals: readonly [Refusal, ...Refusal[]];
  readonly condition?: string;
}

const ADVICE: Readonly<Record<Refusal["by"], string>> = {
  "Pod Security": "Make the pods comply, or enforce a lower level.",
  LimitRange: "Give the containers requests and limits within the range, or widen it.",
  ResourceQuota: "Give each container requests and limits that fit the quota, or add a LimitRange with defaults.",
};

export const podRefused = defineRule({
  id: "pod-refused",
  summary: "Pod Security, a quota or a LimitRange refuses a workload's pods",
  impact: "rollout",
  *check(cluster) {
    const byPolicy = new Map<string, Refused[]>();
    for (const workload of cluster.workloads) {
      const all = refusalsOf(workload, cluster);
      if (all.length === 0) continue;
      for (const by of new Set(all.map((refusal) => refusal.by))) {
        const [first, ...others] = all.filter((refusal) => refusal.by === by);
        if (!first) continue;
        const refusals = [first, ...others] as const;
        const refused = { workload, refusals, condition: conditionOf(workload, refusals, cluster) };
        if (isRefusedByNewPolicy(refused, cluster)) addTo(byPolicy, keyOf(first.policy), refused);
        yield hazardOf(refused);
      }
    }
    for (const [first, ...others] of byPolicy.values())
      if (first && others.length > 0) yield sharedHazard(first, [first, ...others]);
  },
});

const workloadsByKey = cached(({ workloads }: ClusterModel) => new Map(workloads.map((one) => [keyOf(one.resource), one])));

/** The workload as the base has it, when the change leaves its pods as they are. */
function unchanged({ resource, pod }: Workload, { before }: ClusterModel): Workload | undefined {
  const old = before && workloadsByKey(before).get(keyOf(resource));
  return old && sameValue(old.pod.spec, pod.spec) ? old : undefined;
}

function isRefusedByNewPolicy({ workload, refusals }: Refused, cluster: ClusterModel): boolean {
  const old = unchanged(workload, cluster);
  return !!old && !!cluster.before && !refusalsOf(old, cluster.before).some(({ by }) => by === refusals[0].by);
}

/** What could undo the refusal, as the end of a sentence. */
function conditionOf(workload: Workload, refusals: Refused["refusals"], cluster: ClusterModel): string | undefined {
  const { resource } = workload;
  const [refusal] = refusals;
  const mutator = mutatorOf(workload, refusal, cluster);
  if (mutator) return `unless the ${mutator.kind} ${nameOf(mutator)} changes them first`;
  if (["Job", "Pod"].includes(resource.kind) && !isHook(resource) && unchanged(workload, cluster))
    return `if the ${resource.kind} is ever created again`;
  if (resource.chart?.lacksValues) return "unless the values that cannot be read change them";
  if (resource.namespace === "") return "if they are applied to the namespace `default`";
  if (refusal.by === "Pod Security") return securityCondition(refusal, resource.namespace, cluster);
  const mayHideRange =
    refusals.every(({ lacksDefault }) => lacksDefault) &&
    hiddenNamespaces(cluster).some((name) => name === "*" || name === resource.namespace);
  return mayHideRange ? "unless a LimitRange in what was not reviewed has defaults" : undefined;
}

function securityCondition({ policy, node, objections }: Refusal, namespace: string, cluster: ClusterModel): string | undefined {
  if (namespace === "kube-system") return "unless the API server exempts `kube-system`, as many do";
  if (isOpenShift(cluster)) return "unless OpenShift's security context constraints fill in what is missing";
  const versions = inventoriesOf(cluster.rendered)
    .holding(policy)
    .map((inventory) => textAt(objectsIn(inventory).get(idOf(policy))?.node, "metadata", "labels", ENFORCE));
  if (policy.kind === "Namespace" && versions.some((level) => level !== textAt(node)))
    return "while this is the last of the appliers that disagree on the namespace";
  const since = Math.min(...objections.map((objection) => objection.since ?? 0));
  return since > 0 ? `from Kubernetes 1.${since} on` : undefined;
}

/** Where a build that was not seen may put objects. A chart seldom brings a LimitRange, so releases are left out. */
const hiddenNamespaces = cached(({ rendered }: ClusterModel): string[] => {
  const gaps = rendered.builds.flatMap((build) => (build.releases.length > 0 ? [] : build.gaps));
  return [...new Set(gaps.flatMap(({ hides }) => (hides === undefined ? [] : [scopeOf(hides)])))];
});

function demandOf({ policy, demand }: Refusal): string {
  return `${policy.kind === "Application" ? "namespace of Application" : policy.kind} ${nameOf(policy)} ${demand}`;
}

function demandsOf(refusals: readonly Refusal[]): string {
  const [first] = refusals;
  const own = refusals.filter(({ policy }) => policy === first?.policy).map(({ demand }) => demand);
  return first ? demandOf({ ...first, demand: listOf([...new Set(own)]) }) : "";
}

function hazardOf(refused: Refused): Hazard {
  const { workload, refusals, condition } = refused;
  const [{ by, node }] = refusals;
  const objections = refusals.flatMap((refusal) => refusal.objections);
  const outcome = workload.lifecycle === "bare" ? "The pod is refused" : "The workload applies, but its new pods are refused";
  return {
    severity: condition ? "warning" : "error",
    subject: workload.resource,
    variant: by,
    title: `Admission ${condition ? "may refuse" : "refuses"} the pods of ${nameOf(workload.resource)}`,
    message: `The ${demandsOf(refusals)}, and ${listOf([...new Set(objections.map(({ text }) => text))], 6)}. ${outcome}${condition ? `, ${condition}` : ""}. ${ADVICE[by]}`,
    at: (objections[0]?.node ?? node).origin,
    evidence: [
      ...refusals.map((refusal) => because(refusal.node, `the ${demandOf(refusal)}`)),
      ...objections.map((objection) => aside(because(objection.node, objection.text))),
    ],
    related: refusals.map(({ policy }) => policy),
    remedies: remediesFor([refused]),
  };
}

/** A new policy that refuses several workloads is one finding, on its own line. */
function sharedHazard({ refusals }: Refused, all: readonly Refused[]): Hazard {
  const [{ by, policy, node }] = refusals;
  const certain = all.filter(({ condition }) => !condition);
  const condition = certain.length > 0 ? undefined : all[0]?.condition;
  const workloads = [...new Set([...certain, ...all])].map(({ workload }) => workload);
  return {
    severity: condition ? "warning" : "error",
    subject: policy,
    variant: by,
    title: `${policy.kind} ${nameOf(policy)} ${condition ? "may refuse" : "refuses"} the pods of ${plural(all.length, "workload")}`,
    message: `The ${demandsOf(refusals)}, which ${namesOf(workloads)} do not meet. Their pods keep running, but one that is evicted or rolled is not replaced${condition ? `, ${condition}` : ""}. ${ADVICE[by]}`,
    at: node.origin,
    evidence: showingFew(
      all.map(({ workload: { resource }, refusals: [{ objections }] }) =>
        because(objections[0]?.node ?? resource.node, `in ${code(resource.name)}, ${listOf(objections.map(({ text }) => text))}`),
      ),
    ),
    related: workloads.map(({ resource }) => resource),
    explains: ({ subject, variant }) => variant === by && workloads.some(({ resource }) => resource === subject),
    isSummary: true,
    remedies: remediesFor(all),
  };
}

function remediesFor(all: readonly Refused[]): Remedy[] {
  const changes = [];
  for (const { workload, refusals } of all) {
    const mends = refusals.flatMap(({ objections }) => objections.map(({ mend }) => mend));
    if (!mends.every((mend) => mend !== undefined)) return [];
    const { resource, path } = workload.template;
    changes.push({ resource, fields: mends.map((mend) => ({ ...mend, path: [...path, "spec", ...mend.path] })) });
  }
  return all[0]?.refusals[0].by === "Pod Security"
    ? [
        {
          title: "Add the security settings that the level asks for",
          note: "Check that the program needs no capability and no setuid binary.",
          changes,
        },
      ]
    : [{ title: "Set the limit to the request", note: "The container can then use no more than it requests.", changes }];
}
