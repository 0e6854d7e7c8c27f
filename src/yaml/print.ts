import { Scalar, stringify, type ToStringOptions } from "yaml";
import type { Json } from "./node.js";
import { typePlainScalar } from "./scalars.js";

/** One value, with no final line end. Strings that any Kubernetes tool could take for another type are quoted. */
export function printValue(value: Json, options: ToStringOptions = {}): string {
  return stringify(value, quoteAmbiguous, { compat: "yaml-1.1", lineWidth: 0, aliasDuplicateObjects: false, ...options }).replace(
    /\n$/,
    "",
  );
}

export function printYaml(documents: readonly Json[]): string {
  return documents.map((document) => `${printValue(document)}\n`).join("---\n");
}

function quoteAmbiguous(_key: unknown, value: unknown): unknown {
  // A percentage needs no quotes, but that is how people write it.
  const quoted = typeof value === "string" && (typePlainScalar(value, "helm") !== value || /^\d+%$/.test(value));
  return quoted ? Object.assign(new Scalar(value), { type: Scalar.QUOTE_DOUBLE }) : value;
}
