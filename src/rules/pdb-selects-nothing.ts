import type { Slip } from "../model/budgets.js";
import { isInferred } from "../model/objects.js";
import type { Resource } from "../render/core/output.js";
import type { FieldChange } from "../yaml/change.js";
import { presentAt } from "../yaml/node.js";
import { code } from "../yaml/prose.js";
import { defineRule, type Remedy } from "./rule.js";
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
        slip &&
        `It asks for ${code(slip.typed.join(": "))}, but the pods of ${code(slip.workload.resource.name)} have ${code(slip.meant.join(": "))}`;
      const why = mistyped ?? (selector ? "No pod in its namespace has these labels" : unusable);
      yield {
        severity: "notice",
        subject: resource,
        title: `The budget ${nameOf(resource)} protects nothing`,
        message: `${why}, so a drain can take every replica at once. Copy the selector from the workload, or remove the budget.`,
        at: selectorNode.origin,
        evidence: [],
        remedies: slip && corrections(resource, slip),
      };
    }
  },
});

function corrections(budget: Resource, { typed: [typedKey], meant: [key, value] }: Slip): Remedy[] {
  const labels = ["spec", "selector", "matchLabels"];
  if (!presentAt(budget.node, ...labels, typedKey)) return [];
  const fields: FieldChange[] = [{ op: "set", path: [...labels, key], value }];
  if (key !== typedKey) fields.push({ op: "remove", path: [...labels, typedKey] });
  const note = "Drains then have to wait for this budget.";
  return [{ title: `Select ${code(`${key}: ${value}`)}`, note, changes: [{ resource: budget, fields }] }];
}
