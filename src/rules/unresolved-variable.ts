import { isJudgedField } from "../model/field-types.js";
import type { UnresolvedVariable } from "../render/output.js";
import { code } from "../yaml/prose.js";
import { defineRule, type Hazard } from "./rule.js";
import { fieldName, nameOf } from "./wording.js";

// The keys of a release's values that stand for fields which rules read.
const JUDGED_VALUES = /^(replicas|replicaCount|minReplicas|instances|minAvailable|maxUnavailable|maxSurge|accessModes?|existingClaim)$/;
// Where `${name}` is as likely meant for a shell or for the program as for Flux.
const PROGRAM_TEXT = new Set(["command", "args", "data", "stringData", "env", "script", "json"]);

export const unresolvedVariable = defineRule({
  id: "unresolved-variable",
  summary: "A Flux variable has no value in a cluster",
  impact: "apply",
  *check(cluster) {
    const hazards = new Map<string, Hazard>();
    for (const variable of cluster.rendered.unresolvedVariables) {
      const hazard = hazardOf(variable);
      const { kind, namespace, name } = variable.resource;
      const key = [kind, namespace, name, variable.name].join(" ");
      const other = hazards.get(key);
      if (hazard && (!other || (other.severity !== "error" && hazard.severity === "error"))) hazards.set(key, hazard);
    }
    yield* hazards.values();
  },
});

function isJudged({ resource, path }: UnresolvedVariable): boolean {
  if (resource.kind !== "HelmRelease") return isJudgedField(resource, path);
  return path[1] === "values" && JUDGED_VALUES.test(String(path.findLast((key) => typeof key === "string")));
}

function hazardOf(variable: UnresolvedVariable): Hazard | undefined {
  const { name, resource, path, origin, outcome, hasDefault } = variable;
  const judged = isJudged(variable);
  // Where Flux substitutes nothing, only a default shows that it was meant to.
  if (outcome === "literal" && !judged && (!hasDefault || path.some((key) => PROGRAM_TEXT.has(String(key))))) return undefined;
  const where = `${fieldName(path)} of the ${resource.kind} ${nameOf(resource)}`;
  const advice = `Define it, give it a default, or write ${code(`$\${${name}}`)} if it is not meant for Flux.`;
  const messages = {
    empty: `Flux puts an empty string in its place, in ${where}. ${advice}`,
    strict: `It is used in ${where}, and strict substitution fails the whole Kustomization. ${advice}`,
    literal:
      `The Kustomization defines no variable, so Flux substitutes nothing${hasDefault ? ", not even the default," : ""} and ${where} keeps the text as written. ` +
      "Define at least one variable in `postBuild`.",
  };
  return {
    severity: judged || outcome === "strict" ? "error" : "warning",
    subject: resource,
    variant: name,
    title: outcome === "literal" ? `The variable ${code(name)} is not substituted` : `The variable ${code(name)} has no value`,
    message: messages[outcome],
    at: origin,
    evidence: [],
  };
}
