import { parseEmbedded } from "../../yaml/embedded.js";
import { entriesAt, type MapNode, type Node, scalarAt, type ScalarNode, textAt, withValue } from "../../yaml/node.js";
import { derivedFrom, type Origin } from "../../yaml/origin.js";
import { HELM_YAML, type ParsedYaml } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";
import type { TemplateOptions } from "../core/template/execute.js";
import { fillScalar, fillStrings, fillYaml } from "../core/template/index.js";
import { computedScalar } from "../core/template/origins.js";
import { checkTextLength, type Outcome, outcomeOf, TemplateProblem } from "../core/template/problem.js";
import { valueOfYaml, yamlText } from "../core/template/sprig-collections.js";
import { slug } from "../core/template/sprig-text.js";
import { asInteger, asText, type FunctionTable, isTruthy, onText } from "../core/template/value.js";

export interface TemplateStyle {
  /** Go templates, rather than plain `{{name}}` tags. */
  readonly go: boolean;
  readonly missingKey?: TemplateOptions["missingKey"];
}

/** Stops one generator, or one Application of it. */
export class GenerationProblem extends Error {
  constructor(
    readonly origin: Origin,
    reason: string,
    readonly outcome: Outcome,
  ) {
    super(reason);
  }
}

/** The document in a string field of the set, such as `templatePatch`. */
export function documentIn(field: string, holder: ScalarNode, { documents, error }: ParsedYaml): Node | undefined {
  if (!error) return documents[0];
  throw new GenerationProblem(error.origin, `its ${code(field)} cannot be read: ${error.reason}`, outcomeOf(error, holder));
}

/** What Argo CD makes of a name so that it can be an object's. */
export function normalizeName(name: string): string {
  const safe = name
    .toLowerCase()
    .replace(/[^-a-z0-9.]/g, "-")
    .slice(0, 253);
  return safe.replace(/^[-.]+|[-.]+$/g, "");
}

const FUNCTIONS: FunctionTable = {
  normalize: onText(normalizeName),
  slugify: (...values) => {
    const [longest = 50, wholeWords = true] = values.slice(0, -1);
    return slug(normalizeName(asText(values.at(-1))), asInteger(longest), isTruthy(wholeWords));
  },
  toYaml: (value) => yamlText(value).slice(0, -1),
  fromYaml: onText((text) => valueOfYaml(text) ?? new Map()),
  fromYamlArray: onText((text) => valueOfYaml(text) ?? []),
};

/** A cluster's labels and annotations. */
function holdsText(path: readonly string[]): boolean {
  return path.at(-2) === "metadata" && (path.at(-1) === "labels" || path.at(-1) === "annotations");
}

/** The parameters by which a merge can name a cluster. */
export const NAMING_KEYS: readonly string[] = ["name", "nameNormalized", "server"];

/** Whether these are the parameters of a cluster that has no Secret in Git. */
export function isPresumed(parameters: MapNode): boolean {
  return NAMING_KEYS.some((key) => scalarAt(parameters, key)?.assumed);
}

/** A presumed cluster may have labels that Git does not show, so a missing key must stop the template, not fill it with nothing. */
function optionsFor(parameters: MapNode, { missingKey }: TemplateStyle): TemplateOptions {
  return { functions: FUNCTIONS, missingKey: isPresumed(parameters) ? "error" : missingKey, holdsText };
}

/** Adds a generator's `values`, which are templates over its other parameters. */
export function withGeneratorValues(parameters: MapNode, generator: MapNode, style: TemplateStyle): MapNode {
  return [...entriesAt(generator, "values")].reduce(
    (result, [key, value]) =>
      withValue(result, style.go ? ["values", key] : [`values.${key}`], fillTemplate(value, parameters, style)),
    parameters,
  );
}

/** Fills every string below a node from a generator's parameters. */
export function fillTemplate<T extends Node>(node: T, parameters: MapNode, style: TemplateStyle): T {
  const options = optionsFor(parameters, style);
  return generating(node, parameters, () =>
    fillStrings(node, (scalar) => (style.go ? fillScalar(scalar, parameters, options) : fillTags(scalar, parameters))),
  );
}

/** Fills a string that holds YAML, and reads it. */
export function fillEmbedded(holder: ScalarNode, parameters: MapNode, style: TemplateStyle): ParsedYaml {
  if (!style.go) return parseEmbedded(fillTemplate(holder, parameters, style), HELM_YAML);
  return generating(holder, parameters, () => fillYaml(holder, parameters, optionsFor(parameters, style)));
}

function generating<T>(template: Node, parameters: MapNode, fill: () => T): T {
  try {
    return fill();
  } catch (error) {
    if (!(error instanceof TemplateProblem)) throw error;
    const origin = error.origin ?? template.origin;
    if (error.outcome !== "fails" || !isPresumed(parameters))
      throw new GenerationProblem(origin, `its template ${error.message}`, error.outcome);
    throw new GenerationProblem(origin, `for a cluster that has no Secret in Git, its template ${error.message}`, "unknown");
  }
}

/** Parameters by their dotted names, as plain tags and selectors know them. */
export function flatParameters(parameters: Node, prefix = "", flat = new Map<string, ScalarNode>()): Map<string, ScalarNode> {
  if (parameters.kind === "scalar") return flat.set(prefix, parameters);
  const children = parameters.kind === "map" ? parameters.entries : parameters.items.entries();
  for (const [key, child] of children) flatParameters(child, prefix === "" ? String(key) : `${prefix}.${key}`, flat);
  return flat;
}

/** A tag that names no parameter stays as it is. */
function fillTags(scalar: ScalarNode, parameters: MapNode): ScalarNode {
  if (typeof scalar.value !== "string" || !scalar.value.includes("{{")) return scalar;
  const used = new Map<string, { path: string[]; node: ScalarNode }>();
  let length = 0;
  const value = scalar.value.replace(/\{\{([^{}]*)\}\}/g, (tag, written: string) => {
    const name = written.trim();
    const node = scalarAt(parameters, name);
    if (node) used.set(name, { path: [name], node });
    const text = textAt(node) ?? tag;
    checkTextLength((length += text.length));
    return text;
  });
  const all = [...used.values()];
  const origin = scalar.origin.style === "literal" ? scalar.origin : derivedFrom(scalar.origin);
  return computedScalar({ ...scalar, value }, origin, all, all[0]);
}
