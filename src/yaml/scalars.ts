import type { Primitive } from "./node.js";

/**
 * How plain scalars are typed. Neither is a stock schema: both follow the Go libraries.
 * "kustomize" keeps `yes` and `on` as strings. "helm", which is also how Flux re-reads substituted text, makes them booleans.
 */
export type Dialect = "kustomize" | "helm";

const WORDS = new Map<string, Primitive>([
  ...["", "~", "null", "Null", "NULL"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
]);
const OLD_BOOLEANS = new Map<string, boolean>([
  ...["y", "Y", "yes", "Yes", "YES", "on", "On", "ON"].map((word) => [word, true] as const),
  ...["n", "N", "no", "No", "NO", "off", "Off", "OFF"].map((word) => [word, false] as const),
]);
const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+)$/;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

export function typePlainScalar(text: string, dialect: Dialect): Primitive {
  if (text.length <= 5) {
    const word = WORDS.has(text) ? WORDS.get(text) : dialect === "helm" ? OLD_BOOLEANS.get(text) : undefined;
    if (word !== undefined) return word;
  }
  // Numbers start with a digit, a sign or a dot, which all sort at or below "9".
  if (text.charCodeAt(0) > 0x39) return text;
  const digits = text.replaceAll("_", "");
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude) return (sign === "-" ? -1 : 1) * Number(magnitude.replace(/^0(?=\d)/, "0o"));
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}
