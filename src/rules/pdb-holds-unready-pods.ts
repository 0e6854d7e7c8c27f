import { blocksDrain, unscalableUnder } from "../model/budgets.js";
import { objectsBehind, summedFloor } from "../model/workloads.js";
import { ALWAYS_ALLOW, FEATURE_GATE_NOTE } from "./remedies/budget.js";
import { defineRule } from "./rule.js";
import { aside, cite, floorsEvidence, nameOf, namesOf, selectionEvidence, undecided } from "./wording.js";

export const pdbHoldsUnreadyPods = defineRule({
  id: "pdb-holds-unready-pods",
  summary: "A disruption budget keeps a pod that is not Ready from being evicted",
  impact: "drain",
  *check(cluster) {
    for (const budget of cluster.budgets) {
      const { resource, unhealthyPolicy, limit, counted, maySelectMore } = budget;
      const support = cluster.unhealthyPolicySupport(budget);
      if (support === "no" || unhealthyPolicy.value !== undefined) continue;
      if (counted.length === 0 ? !maySelectMore : counted.every(({ lifecycle }) => lifecycle === "daemon")) continue;
      // The fix for a budget that blocks, or that the API server refuses, sets the policy too.
      if (blocksDrain(budget) || unscalableUnder(budget).length > 0 || (!limit.value && limit.unknown === undefined)) continue;
      const isLone = summedFloor(counted) === 1 && !maySelectMore && !counted.some(({ onTrial }) => onTrial);
      if (unhealthyPolicy.unknown !== undefined) {
        if (isLone)
          yield* undecided(resource, `the budget ${nameOf(resource)} holds pods that are not Ready`, {
            "its eviction policy": unhealthyPolicy,
          });
        continue;
      }

      const pods = counted.length > 0 ? `of ${namesOf(counted)}` : `under ${nameOf(resource)}`;
      const why = isLone
        ? "If the only pod is running but not Ready, such as in a crash loop, the budget refuses to evict it and the drain hangs."
        : "While too few pods are Ready, the budget refuses to evict even the broken ones, and the drain hangs.";
      yield {
        severity: isLone ? "warning" : "notice",
        subject: resource,
        title: isLone ? `One unready pod ${pods} blocks a drain` : `Unready pods ${pods} can block a drain`,
        message: `${why} Let such pods be evicted: they serve nothing.${support === "gated" ? ` ${FEATURE_GATE_NOTE}` : ""}`,
        at: limit.node.origin,
        evidence: [
          ...floorsEvidence(counted),
          aside(cite(unhealthyPolicy, "the budget has no `unhealthyPodEvictionPolicy`")),
          ...selectionEvidence(budget, counted),
        ],
        related: counted.flatMap(objectsBehind),
        remedies: [
          {
            title: "Set `unhealthyPodEvictionPolicy: AlwaysAllow`",
            note: "A pod that is still starting can then be evicted too.",
            changes: [{ resource, fields: [ALWAYS_ALLOW] }],
          },
        ],
      };
    }
  },
});
