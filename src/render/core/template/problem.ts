import type { ScalarNode } from "../../../yaml/node.js";
import type { Origin } from "../../../yaml/origin.js";
import type { ParseError } from "../../../yaml/parse.js";

/**
 * "fails": Go would stop too. "unsupported": it may well be valid, but we failed to evaluate it.
 * "unknown": the result depends on a value that Git does not show.
 */
export type Outcome = "fails" | "unsupported" | "unknown";

/** The message is a phrase that follows "its template", such as "has an `if` with no `end`". */
export class TemplateProblem extends Error {
  /** Where in the template's text, once that is known. */
  offset?: number;

  constructor(
    message: string,
    public outcome: Outcome,
    public origin?: Origin,
  ) {
    super(message);
  }
}

export const TEMPLATE_LIMITS = { textLength: 1 << 20, listLength: 100_000, steps: 2_000_000 } as const;

/** For YAML that cannot be read. When `holder`, the string that it came from, is not known, the real one may well be sound. */
export function outcomeOf({ overLimit }: ParseError, holder?: ScalarNode): Outcome {
  return overLimit ? "unsupported" : holder?.unknown === undefined ? "fails" : "unknown";
}

export function fail(message: string): never {
  throw new TemplateProblem(message, "fails");
}

export function unsupported(what: string): never {
  throw new TemplateProblem(`uses ${what}, which unwedge does not evaluate; write it another way`, "unsupported");
}

export function overLimit(limit: string): never {
  throw new TemplateProblem(`goes over the limit of ${limit}; split it or make it simpler`, "unsupported");
}

/** Called before a text is built, so that it never takes the memory. */
export function checkTextLength(length: number): void {
  if (length > TEMPLATE_LIMITS.textLength) overLimit("1 MiB of text");
}
