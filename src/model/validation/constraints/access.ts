import { childOf, itemsAt } from "../../../yaml/node.js";
import { type Constraint, type Constraints, isSet, isUnset, required, settledAt } from "./constraint.js";

const accountsHaveNamespaces: Constraint = (binding, report) =>
  itemsAt(binding, "subjects").forEach((subject, index) => {
    if (settledAt(subject, "kind") === "ServiceAccount" && isUnset(subject, "namespace"))
      report({ at: ["subjects", index, "namespace"], demand: "must be set for a service account" });
  });

const bindsClusterRole: Constraint = (binding, report) => {
  if (settledAt(childOf(binding, "roleRef"), "kind") === "Role")
    report({ at: ["roleRef", "kind"], demand: "must be `ClusterRole`" });
};

const accountHasNoGroup: Constraint = (subject, report) => {
  if (settledAt(subject, "kind") === "ServiceAccount" && isSet(subject, "apiGroup"))
    report({ at: ["apiGroup"], demand: "must be empty for a service account", given: ["kind"], meant: "" });
};

const ofResources = required("apiGroups", "resources");
const namesResources: Constraint = (rule, report) => {
  if (isUnset(rule, "nonResourceURLs")) ofResources(rule, report);
};

export const ACCESS_CONSTRAINTS: Constraints = {
  "rbac.v1.ClusterRoleBinding": [accountsHaveNamespaces, bindsClusterRole],
  "rbac.v1.Subject": [accountHasNoGroup],
  "rbac.v1.PolicyRule": [required("verbs"), namesResources],
};
