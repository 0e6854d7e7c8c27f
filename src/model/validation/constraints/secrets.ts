import { entriesAt, presentAt } from "../../../yaml/node.js";
import { code, listOf } from "../../../yaml/prose.js";
import { type Constraint, isUnfilled, settledAt } from "./constraint.js";

const FIELDS = ["data", "stringData"];
const KEYS_OF_TYPE = new Map([
  ["kubernetes.io/tls", ["tls.crt", "tls.key"]],
  ["kubernetes.io/dockerconfigjson", [".dockerconfigjson"]],
  ["kubernetes.io/dockercfg", [".dockercfg"]],
  ["kubernetes.io/ssh-auth", ["ssh-privatekey"]],
]);

/** A Secret with no data at all may only add metadata to one that a controller makes. */
export const hasKeysOfType: Constraint = (secret, report) => {
  const wanted = KEYS_OF_TYPE.get(settledAt(secret, "type") ?? "");
  if (!wanted || FIELDS.some((field) => presentAt(secret, field)?.kind === "scalar")) return;
  const keys = FIELDS.flatMap((field) => [...entriesAt(secret, field).keys()]);
  const missing = wanted.filter((key) => !keys.includes(key));
  if (missing.length > 0 && keys.length > 0 && !keys.some(isUnfilled))
    report({ at: ["type"], demand: `asks for ${listOf(missing.map(code))} among the data`, isMissing: true });
};
