import { fieldPath } from "../knowledge/operator.js";
import { allowsNoEviction, blocksDrain, podsKept, refusesEviction, unscalableUnder, type Budget } from "../model/budgets.js";
import type { ClusterModel } from "../model/cluster.js";
import { isHook, isInferred } from "../model/objects.js";
import type { OperatorBudget } from "../model/operators.js";
import { objectsBehind, summedFloor, type Workload } from "../model/workloads.js";
import type { FieldChange } from "../yaml/change.js";
import { presentAt } from "../yaml/node.js";
import { code, plural } from "../yaml/prose.js";
import { allowOneEviction, keepWholeNumber } from "./remedies/budget.js";
import { defineRule, type Hazard, type Remedy, type Undecided } from "./rule.js";
import {
  aside,
  cite,
  floorsEvidence,
  nameOf,
  namesOf,
  selectionEvidence,
  settingOf,
  switchEvidence,
  undecided,
} from "./wording.js";

export const pdbBlocksDrain = defineRule({
  id: "pdb-blocks-drain",
  summary: "A disruption budget lets no pod be evicted, so node drains hang",
  impact: "drain",
  *check(cluster) {
    for (const budget of cluster.budgets) {
      // pdb-unscalable-pods has the fix for a budget that cannot be computed at all.
      if (!budget.selector || unscalableUnder(budget).length > 0) continue;
      if (blocksDrain(budget)) yield blocked(budget, cluster);
      else yield* doubts(budget);
    }
    for (const budget of cluster.operatorBudgets) {
      const { owner, isCertain, switches } = budget;
      const isBlocking = blocksDrain(budget);
      if (isBlocking && isCertain) yield blockedByOperator(budget);
      else if (!isBlocking) yield* doubts(budget);
      else {
        const values = Object.entries(switches).map(([field, reading]) => [code(field), reading] as const);
        yield* undecided(owner.resource, `${nameOf(owner.resource)} blocks drains`, Object.fromEntries(values));
      }
    }
  },
});

function doubts({ resource, field, limit, counted, maySelectMore, selectorNode }: Budget): Undecided[] {
  const isSeen = counted.length > 0 && counted.every(({ floor }) => floor.unknown === undefined);
  if (limit.value && isSeen) return [];
  const question = `the budget ${nameOf(resource)} blocks drains`;
  if (!limit.value) return undecided(resource, question, { "its limit": limit });
  if (field !== "minAvailable" || limit.value.number === 0 || isInferred(resource)) return [];
  if (counted.length === 0 && maySelectMore)
    return [
      { gap: `Cannot tell whether ${question}, because the pods that it selects cannot be seen.`, at: selectorNode.origin },
    ];
  return counted
    .flatMap((workload) =>
      undecided(resource, question, { [`the replica count of ${code(workload.resource.name)}`]: workload.floor }),
    )
    .slice(0, 1);
}

function isPlainJob({ resource }: Workload): boolean {
  return resource.kind === "Job" && !isHook(resource);
}

/** What must also be true for the budget to block, when the repository cannot confirm it. */
function conditionOf(budget: Budget): string | undefined {
  const { counted, selected, maySelectMore } = budget;
  if (counted.length === 0) return "if it selects any pod; none can be seen";
  if (counted.every(({ lifecycle }) => lifecycle === "daemon"))
    return "in tools that evict DaemonSet pods; `kubectl drain` skips them";
  if (counted.every(({ onTrial }) => onTrial)) return "while Flagger runs an analysis";
  if (counted.every((workload) => workload.lifecycle === "batch" && !isPlainJob(workload))) return "while a job runs";
  if (maySelectMore && !allowsNoEviction(budget)) return "unless it also selects pods that cannot be seen";
  return refusesEviction(budget, [...new Set([...counted, ...selected.filter(isPlainJob)])])
    ? undefined
    : "once the Job that it also selects has finished";
}

function reasonOf(budget: Budget, floor: number | undefined): string {
  const { field, limit, counted } = budget;
  if (!field) return "This budget sets neither `minAvailable` nor `maxUnavailable`, so no pod may ever be evicted.";
  const setting = settingOf(field, limit);
  if (allowsNoEviction(budget) || floor === undefined) return `With ${setting}, no pod may ever be evicted.`;
  const kept = plural(podsKept(budget, counted) ?? 0, "pod");
  const keeps = limit.value?.percent ? `${setting} rounds up to ${kept}` : `This budget keeps ${kept} available`;
  if (floor === 0)
    return `${keeps} and the replica count is 0. Nothing blocks until a pod runs, but then that pod cannot be evicted.`;
  const runs = counted.some(({ autoscaler }) => autoscaler && !autoscaler.pause)
    ? `the autoscaler can go down to ${floor}, where`
    : `only ${floor} ${floor === 1 ? "runs" : "run"}, so`;
  return `${keeps} and ${runs} no pod may be evicted.`;
}

function blocked(budget: Budget, cluster: ClusterModel): Hazard {
  const { resource, field, limit, counted } = budget;
  const floor = summedFloor(counted);
  const condition = conditionOf(budget);
  const countMatters = !allowsNoEviction(budget);
  const advice = countMatters ? "Allow one eviction, or run more replicas than the budget keeps." : "Allow one eviction.";
  return {
    severity: condition ? "warning" : "error",
    subject: resource,
    partial: floor === 0,
    title:
      counted.length > 0
        ? `Nodes running ${namesOf(counted)} cannot be drained`
        : `The budget ${nameOf(resource)} allows no eviction`,
    message: `${reasonOf(budget, floor)} Drains and node upgrades will hang${condition ? ` ${condition}` : ""}. ${advice}`,
    at: limit.node.origin,
    evidence: [
      ...(countMatters ? floorsEvidence(counted) : []),
      aside(cite(limit, field ? `the budget has ${settingOf(field, limit)}` : "the budget sets no limit")),
      ...selectionEvidence(budget, counted),
    ],
    related: counted.flatMap(objectsBehind),
    remedies: remediesFor(budget, floor, cluster),
  };
}

function remediesFor(budget: Budget, floor: number | undefined, cluster: ClusterModel): Remedy[] {
  const { resource, selected, limit } = budget;
  const keepFewer = keepWholeNumber(budget, cluster, Math.max((floor ?? 1) - 1, 0));
  if (selected.every(({ lifecycle }) => lifecycle === "replicated" || lifecycle === "operated")) {
    // A release's values may show no key for `maxUnavailable`, and a variable can change only the number.
    const keepsField = isInferred(resource) || limit.node.origin.via?.some(({ kind }) => kind === "variable");
    return [...allowOneEviction(budget, cluster, floor), ...(keepsField && floor !== undefined ? keepFewer : [])];
  }
  // A budget over jobs alone is there to hold a drain until they finish, and any fix would undo that.
  return selected.every(({ lifecycle }) => lifecycle === "batch") ? [] : keepFewer;
}

function blockedByOperator(budget: OperatorBudget): Hazard {
  const { owner, known, field, limit, counted } = budget;
  const { resource, operator } = owner;
  const { why = `${operator.name} keeps a budget over its pods. ${reasonOf(budget, summedFloor(counted))}`, unless, fix } = known;
  const countMatters = !allowsNoEviction(budget);
  const fields = Object.entries(fix?.set ?? {}).flatMap(([name, value]): FieldChange[] => {
    const path = fieldPath(name);
    return value !== null ? [{ op: "set", path, value }] : presentAt(resource.node, ...path) ? [{ op: "remove", path }] : [];
  });
  return {
    severity: unless ? "warning" : "error",
    subject: resource,
    title: `Nodes running ${nameOf(resource)} cannot be drained`,
    message: `${why} Drains and node upgrades will hang${unless ? `, unless ${unless}` : ""}. ${known.advice ?? "Allow one eviction."}`,
    at: ((countMatters && counted[0]?.floor) || limit).node.origin,
    evidence: [
      ...(countMatters ? floorsEvidence([...new Set([...counted, ...owner.workloads])]) : []),
      aside(cite(limit, `the budget has ${settingOf(field ?? "no limit", limit)}`)),
      ...switchEvidence(budget),
    ],
    related: counted.flatMap(objectsBehind),
    remedies: fix ? [{ title: fix.title, note: fix.note, changes: [{ resource, fields }] }] : [],
  };
}
