import { listNode, mapNode, type Node, type ScalarNode, scalarNode } from "../../../yaml/node.js";
import { derivedFrom } from "../../../yaml/origin.js";
import { HELM_YAML, type ParsedYaml, parseYaml } from "../../../yaml/parse.js";
import { code } from "../../../yaml/prose.js";
import { cached } from "../../../source/cached.js";
import { execute, type Execution, type TemplateOptions } from "./execute.js";
import { computedScalar, OutputMap, placeIn } from "./origins.js";
import { parseGoTemplate, type Template } from "./parse.js";
import { TemplateProblem } from "./problem.js";
import type { Delimiters } from "./tokens.js";

// Go's text/template with Sprig's functions, evaluated over nodes so that the results keep their origins.
// Each function here throws a TemplateProblem that has an `origin`.

const BRACES: Delimiters = ["{{", "}}"];
const parsedAs = cached<ScalarNode, Map<string, Template>>(() => new Map());

function run(holder: ScalarNode, data: Node | undefined, options: TemplateOptions): Execution {
  const { delimiters = BRACES } = options;
  try {
    const template = parsedAs(holder).get(delimiters.join()) ?? parseGoTemplate(String(holder.value), delimiters);
    parsedAs(holder).set(delimiters.join(), template);
    return execute(template, data, options);
  } catch (error) {
    if (error instanceof TemplateProblem) {
      error.origin = placeIn(holder, error.offset ?? 0);
      if (holder.unknown !== undefined && error.outcome === "fails") error.outcome = "unknown";
    }
    throw error;
  }
}

/** The string that a template gives. A scalar that holds no template keeps its identity. */
export function fillScalar(holder: ScalarNode, data: Node | undefined, options: TemplateOptions): ScalarNode {
  if (typeof holder.value !== "string" || !holder.value.includes((options.delimiters ?? BRACES)[0])) return holder;
  const { segments, deciding } = run(holder, data, options);
  const used = new Set([...segments.flatMap((segment) => [...(segment.used ?? [])]), ...deciding]);
  const filled = { ...scalarNode(segments.map(({ text }) => text).join(""), holder.origin), unknown: holder.unknown };
  // A block of YAML keeps its place, so that what it spells out can still be edited.
  const origin = holder.origin.style === "literal" ? holder.origin : derivedFrom(holder.origin);
  return computedScalar(filled, origin, [...used], segments.length === 1 ? segments[0]?.copied : undefined);
}

/** Fills every key and string below a node. What holds no template keeps its identity. */
export function fillStrings<T extends Node>(node: T, fill: (scalar: ScalarNode) => ScalarNode): T {
  if (node.kind === "scalar") return fill(node) as T;
  if (node.kind === "list") {
    const items = node.items.map((item) => fillStrings(item, fill));
    return items.every((item, index) => item === node.items[index]) ? node : (listNode(items, node.origin) as T);
  }
  const entries = [...node.entries].map(
    ([key, value]) => [String(fill(scalarNode(key, derivedFrom(value.origin))).value), fillStrings(value, fill)] as const,
  );
  return entries.every(([key, value]) => value === node.entries.get(key)) ? node : (mapNode(new Map(entries), node.origin) as T);
}

/** The YAML documents that a template gives. Each value's origin is its line in the template, or the parameter that it copies. */
export function fillYaml(holder: ScalarNode, data: Node | undefined, options: TemplateOptions): ParsedYaml {
  const { segments, deciding } = run(holder, data, options);
  const doubt = [...deciding].find(({ node }) => node.unknown !== undefined);
  if (doubt) {
    const reason = `branches on ${code(doubt.path.join("."))}, whose value is not in Git`;
    throw new TemplateProblem(reason, "unknown", derivedFrom(holder.origin));
  }
  const { documents, error } = parseYaml("", segments.map(({ text }) => text).join(""), HELM_YAML);
  const map = new OutputMap(holder, segments);
  if (error) return { documents: [], error: { ...error, origin: map.placeOf(error.origin.anchor) } };
  return { documents: documents.map((document) => map.traced(document)) };
}
