import { podsKept, unscalableUnder } from "../model/budgets.js";
import { annotationOf, isInferred } from "../model/objects.js";
import { summedFloor, type Workload } from "../model/workloads.js";
import { numberAt } from "../yaml/node.js";
import { code } from "../yaml/prose.js";
import { keepWholeNumber } from "./remedies/budget.js";
import { because, defineRule } from "./rule.js";
import { aside, cite, nameOf, selectionEvidence, settingOf } from "./wording.js";

export const pdbUnscalablePods = defineRule({
  id: "pdb-unscalable-pods",
  summary: "A budget needs a replica count that Job, DaemonSet and bare pods do not have, so it allows no eviction",
  impact: "drain",
  *check(cluster) {
    for (const budget of cluster.budgets) {
      const { resource, field, limit, selected, counted } = budget;
      const unscalable = unscalableUnder(budget);
      const culprit = unscalable.find((workload) => !isCleanedUp(workload) && !isInferred(workload.resource)) ?? unscalable[0];
      if (!culprit || !field) continue;
      const condition = conditionOf(culprit, selected);
      const [floor, kept] = [summedFloor(counted), podsKept(budget, counted)];
      const isMixed = selected.length > unscalable.length;
      yield {
        severity: condition ? "warning" : "error",
        subject: resource,
        title: `The budget ${nameOf(resource)} allows no eviction`,
        message:
          `${settingOf(field, limit)} needs a replica count, and the ${culprit.resource.kind} ${code(culprit.resource.name)} has none. ` +
          `Kubernetes then refuses to evict any pod under the budget. Drains will hang${condition ? ` ${condition}` : ""}. ` +
          `${isMixed ? "Narrow the selector, or use" : "Use"} a whole number in \`minAvailable\`.`,
        at: limit.node.origin,
        evidence: [
          aside(cite(limit, `the budget has ${settingOf(field, limit)}`)),
          because(culprit.pod.labelsNode, `the budget selects the pods of ${code(culprit.resource.name)}`),
          ...selectionEvidence(budget, unscalable),
        ],
        related: [culprit.resource],
        remedies:
          floor === undefined || kept === undefined
            ? []
            : keepWholeNumber(budget, cluster, Math.max(0, Math.min(kept, floor - 1))),
      };
    }
  },
});

/** A finished Job's pod breaks the budget for as long as it is kept. */
function isCleanedUp({ resource }: Workload): boolean {
  const policy =
    annotationOf(resource, "helm.sh/hook-delete-policy") ?? annotationOf(resource, "argocd.argoproj.io/hook-delete-policy") ?? "";
  return /hook-?succeeded/i.test(policy) || numberAt(resource.node, "spec", "ttlSecondsAfterFinished") !== undefined;
}

function conditionOf(culprit: Workload, selected: readonly Workload[]): string | undefined {
  if (selected.every(({ lifecycle }) => lifecycle === "daemon"))
    return "in tools that evict DaemonSet pods; `kubectl drain` skips them";
  if (isInferred(culprit.resource)) return "if the chart labels its pods as it seems to";
  return isCleanedUp(culprit) ? "until the job's pod is deleted" : undefined;
}
