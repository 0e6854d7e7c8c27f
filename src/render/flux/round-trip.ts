import { childOf, type Node, type Primitive } from "../../yaml/node.js";
import { HELM_YAML, parseYaml } from "../../yaml/parse.js";
import { typePlainScalar } from "../../yaml/scalars.js";
import { SubstitutionError } from "./template.js";

// Flux prints each object as YAML, substitutes in the text, and reads it again. The quotes in the repository are gone by then,
// so what a scalar becomes depends only on how Go's YAML printer writes it.

export type Quoting = "plain" | "single" | "double" | "literal";

const UNPRINTABLE = /[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const NEEDS_QUOTES = /^[ #,[\]{}&*!|>'"%@`]|^[-?:]( |$)|^(---|\.\.\.)|:( |$)| #| $/;
const ORDINARY_WORD = /^[\w/$][^\s'"#]*(?<!:)$/;

export function quotingOf(text: string): Quoting {
  if (UNPRINTABLE.test(text)) return "double";
  if (text.includes("\n")) return / (\n|$)/.test(text) ? "double" : "literal";
  return NEEDS_QUOTES.test(text) ? "single" : "plain";
}

/** The text as it stands between the printer's quotes. */
export function escapeFor(quoting: Quoting, text: string): string {
  if (quoting === "single") return text.replaceAll("'", "''");
  return quoting === "double" ? JSON.stringify(text).slice(1, -1) : text;
}

/** Reads back the text that a template became. The result is a node when it was parsed in full, and may then be a list or a map. */
export function readBack(template: string, quoting: Quoting, text: string, inList: boolean): Primitive | Node {
  if (quoting === "single" && !text.includes("'")) return text;
  if (quoting === "literal" && /^\S/.test(text) && !text.endsWith(template.endsWith("\n") ? "\n\n" : "\n")) return text;
  if (quoting === "plain" && (text === "" || ORDINARY_WORD.test(text))) return typePlainScalar(text, "helm");
  const printed =
    quoting === "literal" ? block(template, text) : { plain: text, single: `'${text}'`, double: `"${text}"` }[quoting];
  const parsed = parseYaml("", `${inList ? "-" : "value:"} ${printed}\n`, HELM_YAML);
  const node = childOf(parsed.documents[0], inList ? 0 : "value");
  if (!node)
    throw new SubstitutionError("the result is not valid YAML, as Flux drops the quotes around a variable before it fills it in");
  return node;
}

/** The header is chosen for the template, so it may take spaces or line ends off what the variables give. */
function block(template: string, text: string): string {
  const indentation = /^[ \n]/.test(template) ? "2" : "";
  const chomping = template.endsWith("\n\n") ? "+" : template.endsWith("\n") ? "" : "-";
  return `|${indentation}${chomping}\n${(template.endsWith("\n") ? text.slice(0, -1) : text).replace(/^(?=.)/gm, "  ")}`;
}
