import { listNode, type MapNode, mapNode, type Node, nodeAt, type ScalarNode, textAt, toJson } from "../../yaml/node.js";
import { derivedFrom, type Origin, type Step, withSteps } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import { bounded, type GoValue, UnsupportedTemplate } from "./go-functions.js";
import { renderGoTemplate } from "./go-template.js";

export interface TemplateStyle {
  /** Go templates, rather than plain `{{name}}` tags. */
  readonly go: boolean;
  readonly missingKeyFails: boolean;
}

/** Stops one generator, or one Application of it. It is a gap unless Argo CD itself would fail. */
export class GenerationProblem extends Error {
  constructor(
    readonly origin: Origin,
    reason: string,
    readonly fails = false,
  ) {
    super(reason);
  }
}

/** Fills every string below a node from a generator's parameters. What holds no template keeps its identity. */
export function fillTemplate<T extends Node>(node: T, parameters: MapNode, style: TemplateStyle): T {
  if (node.kind === "scalar") return fillScalar(node, parameters, style) as T;
  if (node.kind === "list") {
    const items = node.items.map((item) => fillTemplate(item, parameters, style));
    return items.every((item, index) => item === node.items[index]) ? node : (listNode(items, node.origin) as T);
  }
  const entries = new Map<string, Node>();
  for (const [key, value] of node.entries) {
    entries.set(
      String(fillScalar({ kind: "scalar", value: key, origin: value.origin }, parameters, style).value),
      fillTemplate(value, parameters, style),
    );
  }
  return [...entries].every(([key, value]) => value === node.entries.get(key)) ? node : (mapNode(entries, node.origin) as T);
}

/** Parameters by their dotted names, as plain tags and selectors know them. */
export function flatParameters(parameters: Node, prefix = "", flat = new Map<string, ScalarNode>()): Map<string, ScalarNode> {
  if (parameters.kind === "scalar") return flat.set(prefix, parameters);
  const children = parameters.kind === "map" ? parameters.entries : parameters.items.entries();
  for (const [key, child] of children) flatParameters(child, prefix === "" ? String(key) : `${prefix}.${key}`, flat);
  return flat;
}

function fillScalar(scalar: ScalarNode, parameters: MapNode, style: TemplateStyle): ScalarNode {
  if (typeof scalar.value !== "string" || !scalar.value.includes("{{")) return scalar;
  const steps = new Map<string, Step>();
  let { unknown } = scalar;
  const read = (path: readonly string[]): Node | undefined => {
    const [name, node] = [path.join("."), nodeAt(parameters, ...path)];
    if (!node && style.missingKeyFails) {
      throw new GenerationProblem(
        scalar.origin,
        `its template reads ${code(`.${name}`)}, which its generator does not give`,
        true,
      );
    }
    if (node?.kind === "scalar") {
      steps.set(name, { kind: "values", name, origin: node.origin });
      unknown ??= node.unknown;
    }
    return node;
  };
  const readJson = (path: readonly string[]): GoValue => {
    const node = read(path);
    return node && toJson(node);
  };
  try {
    const value = style.go ? renderGoTemplate(scalar.value, readJson) : fillTags(scalar.value, (name) => textAt(read([name])));
    // A block of YAML keeps its place, so that what it spells out can still be edited.
    const origin = scalar.origin.style === "literal" ? scalar.origin : derivedFrom(scalar.origin);
    return { kind: "scalar", value, origin: withSteps(origin, [...steps.values()]), unknown };
  } catch (error) {
    throw error instanceof UnsupportedTemplate ? new GenerationProblem(scalar.origin, `its template ${error.message}`) : error;
  }
}

/** A tag that names no parameter stays as it is. */
function fillTags(template: string, read: (name: string) => string | undefined): string {
  let length = 0;
  return template.replace(/\{\{([^{}]*)\}\}/g, (tag, name: string) => {
    const text = read(name.trim()) ?? tag;
    length += text.length;
    return bounded(text, length);
  });
}
