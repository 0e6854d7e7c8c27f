import { code } from "../yaml/prose.js";
import { defineRule } from "./rule.js";

export const buildFails = defineRule({
  id: "build-fails",
  summary: "Flux, kustomize or helm would refuse to build this, so nothing in it is applied",
  impact: "apply",
  *check(cluster) {
    for (const { origin, reason } of cluster.rendered.failures) {
      yield {
        severity: "error",
        variant: reason,
        title: `The build fails at ${code(origin.source.path)}`,
        message: reason,
        at: origin,
        evidence: [],
      };
    }
  },
});
