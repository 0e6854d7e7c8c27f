import { isInferred } from "../model/objects.js";
import { presentAt } from "../yaml/node.js";
import { code } from "../yaml/prose.js";
import { defineRule } from "./rule.js";
import { nameOf } from "./wording.js";

export const pdbSelectsNothing = defineRule({
  id: "pdb-selects-nothing",
  summary: "A disruption budget matches no pod, so it protects nothing",
  impact: "drain",
  *check(cluster) {
    for (const { resource, selector, selectorNode, selected, maySelectMore, slip } of cluster.budgets) {
      if (isInferred(resource) || selected.length > 0 || maySelectMore) continue;
      const hasSelector = presentAt(resource.node, "spec", "selector") !== undefined;
      const unusable = hasSelector ? "This selector matches no pod" : "A budget with no selector matches no pod";
      const mistyped =
        slip && `It asks for ${code(slip.typed)}, but the pods of ${code(slip.workload.resource.name)} have ${code(slip.meant)}`;
      const why = mistyped ?? (selector ? "No pod in its namespace has these labels" : unusable);
      yield {
        severity: "notice",
        subject: resource,
        title: `The budget ${nameOf(resource)} protects nothing`,
        message: `${why}, so a drain can take every replica at once. Copy the selector from the workload, or remove the budget.`,
        at: selectorNode.origin,
        evidence: [],
      };
    }
  },
});
