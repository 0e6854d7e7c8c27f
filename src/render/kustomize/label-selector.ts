import type { Node } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { refuse } from "./refusal.js";
import { writtenText } from "./values.js";

export interface Requirement {
  readonly key: string;
  /** Set when only this value will do. */
  readonly only?: string;
  accepts(value: string | undefined): boolean;
}

const NAME = /^[A-Za-z\d]([\w.-]{0,61}[A-Za-z\d])?$/;
const DOMAIN_LABEL = /^[a-z\d]([a-z\d-]*[a-z\d])?$/;

/** Parses Kubernetes' selector syntax, such as `app=web,tier in (a,b),!canary`. */
export function parseLabelSelector(selector: Node): Requirement[] {
  const text = writtenText(selector);
  const invalid = (): never =>
    refuse(selector.origin, `${code(text)} is not a valid selector. Write it like ${code("app=web,tier in (a,b)")}.`);
  const terms: string[][] = [[]];
  let inSet = false;
  for (const token of text.match(/[!=]=|[!=(),<>]|[^\s!=(),<>]+/g) ?? []) {
    if (token === "(" || token === ")") inSet = token === "(";
    if (token === "," && !inSet) terms.push([]);
    else terms.at(-1)?.push(token);
  }
  return text.trim() === "" ? [] : terms.map((term) => parseRequirement(term) ?? invalid());
}

function parseRequirement([key = "", operator, ...operands]: string[]): Requirement | undefined {
  if (key === "!")
    return operator && isKey(operator) && operands.length === 0
      ? { key: operator, accepts: (value) => value === undefined }
      : undefined;
  if (!isKey(key)) return undefined;
  if (operator === undefined) return { key, accepts: (value) => value !== undefined };
  const operand = operands.join(" ");
  if (operator === "<" || operator === ">") {
    const sign = operator === "<" ? -1 : 1;
    return /^\d+$/.test(operand)
      ? { key, accepts: (value) => /^[-+]?\d+$/.test(value ?? "") && Math.sign(Number(value) - Number(operand)) === sign }
      : undefined;
  }
  const isSet = (operator === "in" || operator === "notin") && operands[0] === "(" && operands.at(-1) === ")";
  const values = isSet
    ? operand
        .slice(1, -1)
        .split(",")
        .map((value) => value.trim())
    : [operand];
  if ((!isSet && !["=", "==", "!="].includes(operator)) || !values.every((value) => value === "" || NAME.test(value)))
    return undefined;
  const wanted = operator !== "notin" && operator !== "!=";
  return {
    key,
    only: wanted && values.length === 1 ? values[0] : undefined,
    accepts: (value) => (value !== undefined && values.includes(value)) === wanted,
  };
}

function isKey(key: string): boolean {
  const slash = key.indexOf("/");
  return (
    NAME.test(key.slice(slash + 1)) &&
    (slash < 0 ||
      (slash <= 253 &&
        key
          .slice(0, slash)
          .split(".")
          .every((label) => DOMAIN_LABEL.test(label))))
  );
}
