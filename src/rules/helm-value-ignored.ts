import { code } from "../yaml/prose.js";
import { because, defineRule } from "./rule.js";
import { aside, nameOf } from "./wording.js";

export const helmValueIgnored = defineRule({
  id: "helm-value-ignored",
  summary: "A release sets replicas, a strategy, a budget or tolerations under a key that its chart does not read",
  impact: "rollout",
  *check(cluster) {
    for (const { owner, chartName, ignoredValues } of cluster.rendered.releases) {
      for (const { key, node, readKey, placement } of ignoredValues) {
        const advice =
          readKey === undefined ? "Look up the key in the chart's values, or remove it." : `It reads ${code(readKey)}.`;
        const note = "The value takes effect with this change, so check that it is still the one you want.";
        yield {
          severity: "warning",
          subject: owner,
          variant: key,
          title: `${code(key)} has no effect on ${nameOf(owner)}`,
          message: `The chart ${code(chartName)} does not read ${code(key)}, so what runs is not what the values say. ${advice}`,
          at: node.origin,
          evidence: [aside(because(node, "the chart renders the same without this"))],
          remedies:
            placement && readKey !== undefined
              ? [{ title: `Move the value to ${code(readKey)}`, note, changes: [], placement }]
              : [],
        };
      }
    }
  },
});
