import type { Step } from "../../yaml/origin.js";
import { applyOperator, checkLength } from "./operators.js";
import type { Part } from "./template.js";
import type { Variable } from "./variables.js";

/** A template with its variables filled in, and what went into it. */
export interface SubstitutedText {
  /** An expression whose result cannot be known stays as written. */
  readonly text: string;
  readonly steps: readonly Step[];
  readonly unknown: string | undefined;
  readonly assumed: boolean;
  /** Names that have neither a value nor a default. */
  readonly unset: readonly string[];
  /** A source that cannot be read matters to the result. */
  readonly hasUnread: boolean;
}

/** Throws SubstitutionError for a template that Flux would refuse. */
export function expand(parts: readonly Part[], lookUp: (name: string) => Variable, strict: boolean): SubstitutedText {
  const steps = new Map<string, Step>();
  let unset: Set<string> | undefined;
  let hasUnread = false;
  let unknown: string | undefined;
  let assumed = false;

  const evaluate = (part: Part): string | undefined => {
    if (typeof part === "string") return part;
    const { name, operator } = part;
    const variable = lookUp(name);
    const { value, secret } = variable;
    const usesDefault = operator === "default" && !value && variable.unknown === undefined;
    steps.set(name, {
      kind: "variable",
      name,
      origin: usesDefault ? undefined : variable.origin,
      value: usesDefault || secret || variable.unknown !== undefined ? undefined : value,
      secret: secret && value ? true : undefined,
    });
    hasUnread ||= variable.mayComeFrom !== undefined;
    const whyUnknown = variable.unknown ?? (value === undefined && !usesDefault ? unsetReason(name, variable) : undefined);
    if (whyUnknown !== undefined) {
      unknown ??= whyUnknown;
      return undefined;
    }
    assumed ||= variable.assumed === true;
    if (operator === "default" && !usesDefault) {
      if (strict) part.operands.forEach(noteUnset);
      return value;
    }
    const operands = part.operands.map(evaluate);
    return operands.every((operand) => operand !== undefined) ? applyOperator(operator, value ?? "", operands) : undefined;
  };

  const unsetReason = (name: string, variable: Variable): string | undefined => {
    if (variable.mayComeFrom) return variable.mayComeFrom.whyUnread;
    (unset ??= new Set()).add(name);
    return strict ? "the variable is not set, so Flux would not apply it" : undefined;
  };

  // Flux evaluates a default even when it does not need it.
  const noteUnset = (part: Part): void => {
    if (typeof part === "string") return;
    const variable = lookUp(part.name);
    if (part.operator !== "default" && variable.value === undefined && variable.unknown === undefined && !variable.mayComeFrom)
      (unset ??= new Set()).add(part.name);
    part.operands.forEach(noteUnset);
  };

  let text = "";
  for (const part of parts) {
    text += typeof part === "string" ? part : (evaluate(part) ?? part.text);
    checkLength(text.length);
  }
  return { text, steps: [...steps.values()], unknown, assumed, unset: unset ? [...unset] : [], hasUnread };
}
