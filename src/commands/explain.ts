import { suggestName } from "../config/suggest.js";
import { RULE_SUMMARIES } from "../rules/index.js";
import { rulePage } from "../rules/pages.js";
import { UserError } from "../source/errors.js";
import { code } from "../yaml/prose.js";
import { EXIT } from "./terminal.js";

export function requireRule(id: string): void {
  const ids = RULE_SUMMARIES.map((rule) => rule.id);
  if (!ids.includes(id)) throw new UserError(`There is no rule ${code(id)}. ${suggestName(id, ids)}`);
}

/** Prints a rule's page, or lists the rules. */
export function explain(id: string | undefined): number {
  if (id !== undefined) requireRule(id);
  const width = Math.max(...RULE_SUMMARIES.map((rule) => rule.id.length));
  const page = id === undefined ? undefined : rulePage(id);
  process.stdout.write(page ?? RULE_SUMMARIES.map((rule) => `${rule.id.padEnd(width)}  ${rule.summary}\n`).join(""));
  return EXIT.passed;
}
