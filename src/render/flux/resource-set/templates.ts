import { cached } from "../../../source/cached.js";
import {
  childOf,
  entriesAt,
  itemsAt,
  listNode,
  type MapNode,
  mapNode,
  type Node,
  type ScalarNode,
  scalarNode,
  textAt,
} from "../../../yaml/node.js";
import { derivedFrom, type Origin, withSteps } from "../../../yaml/origin.js";
import { mapScalars } from "../../core/scalar-walk.js";
import { fillYaml } from "../../core/template/index.js";
import { outcomeOf, TemplateProblem } from "../../core/template/problem.js";
import { yamlText } from "../../core/template/sprig-collections.js";
import { slug } from "../../core/template/sprig-text.js";
import { onText } from "../../core/template/value.js";
import { escapeFor, quotingOf } from "../round-trip.js";

const OPEN = "<<";
const FUNCTIONS = { toYaml: yamlText, slugify: onText((text) => slug(text, 63, true)) };

/** The objects that a `resourcesTemplate` gives for one input. Throws a TemplateProblem. */
export function fillText(template: ScalarNode, inputs: MapNode): MapNode[] {
  const options = { delimiters: [OPEN, ">>"], constants: { inputs }, missingKey: "error", functions: FUNCTIONS } as const;
  const { documents, error } = fillYaml(template, undefined, options);
  if (error)
    throw new TemplateProblem(`gives YAML that cannot be read: ${error.reason}`, outcomeOf(error, template), error.origin);
  return documents
    .flatMap((document) =>
      textAt(document, "kind")?.endsWith("List") && childOf(document, "items") ? itemsAt(document, "items") : [document],
    )
    .filter((document) => document.kind === "map");
}

/** The same for an item of `resources`. The operator prints it as YAML, fills the text and reads it again. */
export function fillResource(template: MapNode, inputs: MapNode): MapNode[] {
  const text = printedTemplate(template);
  return text ? fillText(text, inputs).map((filled) => withOriginsOf(template, filled, text.origin) as MapNode) : [template];
}

/** Undefined when it holds no action. */
const printedTemplate = cached((template: MapNode): ScalarNode | undefined => {
  const text = printed(template, "").trimStart();
  let unknown: string | undefined;
  mapScalars(template, (scalar) => {
    if (isTemplated(scalar)) unknown ??= scalar.unknown;
    return scalar;
  });
  return text.includes(OPEN) ? { ...scalarNode(`${text}\n`, derivedFrom(template.origin)), unknown } : undefined;
});

function isTemplated({ value }: ScalarNode): boolean {
  return typeof value === "string" && value.includes(OPEN);
}

/** With the order, indentation and quotes of Go's printer, which an action such as `nindent` relies on. */
function printed(node: Node, indent: string): string {
  if (node.kind === "scalar")
    return ` ${typeof node.value === "string" ? printedText(node.value, indent) : JSON.stringify(node.value)}`;
  if (node.kind === "list")
    return node.items.map((item) => `\n${indent}- ${printed(item, `${indent}  `).trimStart()}`).join("") || " []";
  const lines = [...node.entries]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(
      ([key, value]) =>
        `\n${indent}${printedText(key, indent)}:${printed(value, value.kind === "list" ? indent : `${indent}  `)}`,
    );
  return lines.join("") || " {}";
}

function printedText(text: string, indent: string): string {
  const quoting = text.includes(OPEN) ? quotingOf(text) : "double";
  if (quoting === "plain") return text;
  if (quoting !== "literal") return quoting === "single" ? `'${escapeFor(quoting, text)}'` : JSON.stringify(text);
  const header = `|${/^[ \n]/.test(text) ? "2" : ""}${text.endsWith("\n") ? "" : "-"}`;
  return `${header}\n${text.replace(/\n$/, "").replace(/^(?=.)/gm, indent)}`;
}

/** Points each filled value back at the part of the template that wrote it. `whole` is the origin that they got from the printed text. */
function withOriginsOf(template: Node, filled: Node, whole: Origin): Node {
  const origin = template.kind === filled.kind ? template.origin : derivedFrom(template.origin);
  if (filled.kind === "list")
    return listNode(
      filled.items.map((item, index) => withOriginsOf(childOf(template, index) ?? template, item, whole)),
      origin,
    );
  if (filled.kind === "map")
    return mapNode(
      new Map([...filled.entries].map(([key, value]) => [key, withOriginsOf(templateAt(template, key), value, whole)])),
      origin,
    );
  if (template.kind === "scalar" && !isTemplated(template)) return template;
  const isWhole = (other: Origin | undefined): boolean =>
    other?.source === whole.source && other.anchor === whole.anchor && other.style === "derived";
  const written = derivedFrom(template.origin);
  const via = filled.origin.via?.map((step) => (isWhole(step.origin) ? { ...step, origin: written } : step));
  return { ...filled, origin: isWhole(filled.origin) ? withSteps(written, via ?? []) : { ...filled.origin, via } };
}

/** A key may itself have been filled in. */
function templateAt(template: Node, key: string): Node {
  const fits = ([written]: [string, Node]): boolean =>
    written.includes(OPEN) &&
    key.startsWith(written.slice(0, written.indexOf(OPEN))) &&
    key.endsWith(written.slice(written.lastIndexOf(">>") + 2));
  return childOf(template, key) ?? [...entriesAt(template)].find(fits)?.[1] ?? template;
}
