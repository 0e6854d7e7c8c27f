import { cached } from "../../source/cached.js";
import {
  deferredMap,
  type FieldPath,
  fromJson,
  type MapNode,
  type Node,
  type ScalarNode,
  scalarNode,
  textAt,
  toJson,
} from "../../yaml/node.js";
import { type Origin, sourceTextOf, withSteps } from "../../yaml/origin.js";
import { code, listOf } from "../../yaml/prose.js";
import { searchFor } from "../../yaml/search.js";
import type { Problem, UnresolvedVariable } from "../core/output.js";
import { mapScalars } from "../core/scalar-walk.js";
import { expand, type SubstitutedText } from "./expand.js";
import { escapeFor, quotingOf, readBack } from "./round-trip.js";
import { mayHoldVariables, parseTemplate, SubstitutionError } from "./template.js";
import type { UnreadVariable, VariableUse } from "../core/variable-source.js";
import type { Variables } from "./variables.js";

export interface Substitution {
  readonly node: MapNode;
  readonly failures: readonly Problem[];
  readonly unresolved: readonly Omit<UnresolvedVariable, "resource">[];
  readonly uses: readonly VariableUse[];
  readonly unread: readonly UnreadVariable[];
}

const SWITCH = "kustomize.toolkit.fluxcd.io/substitute";

const REFERENCE = /(?<!\$)\$\{#?([\p{L}\p{Nd}_]+)/gu;

const NONE = [] as const;

const holdsVariables = searchFor({
  scalar: ({ value }) => typeof value === "string" && mayHoldVariables(value),
  key: mayHoldVariables,
  deferred: true,
});

const substituterFor = cached((variables: Variables) =>
  cached((object: MapNode) => (variables.runs === "no" ? leaveLiteral(object, variables) : substitute(object, variables))),
);

/** Flux's `postBuild` on one object. Each scalar keeps the origin of its `${...}` text, and gains a step for each variable. */
export function substituteObject(object: MapNode, variables: Variables): Substitution {
  const isDisabledIn = (field: string): boolean => textAt(object, "metadata", field, SWITCH) === "disabled";
  return holdsVariables(object) && !isDisabledIn("labels") && !isDisabledIn("annotations")
    ? substituterFor(variables)(object)
    : { node: object, failures: NONE, unresolved: NONE, uses: NONE, unread: NONE };
}

/** Clusters share their templates, and so the work of reading them. */
const templateIn = cached((scalar: ScalarNode) => {
  const text = String(scalar.value);
  const quoting = quotingOf(text);
  return { quoting, parts: parseTemplate(escapeFor(quoting, text)) };
});

function substitute(object: MapNode, variables: Variables): Substitution {
  const failures: Problem[] = [];
  const unresolved: Omit<UnresolvedVariable, "resource">[] = [];
  const uses: VariableUse[] = [];
  const unread: UnreadVariable[] = [];

  const replace = (scalar: ScalarNode, path: FieldPath): Node => {
    if (typeof scalar.value !== "string" || !mayHoldVariables(scalar.value)) return scalar;
    let unset: readonly string[] = NONE;
    try {
      const { quoting, parts } = templateIn(scalar);
      const expansion = expand(parts, variables.lookUp, variables.strict);
      unset = expansion.unset;
      for (const { name } of expansion.steps) uses.push(useOf(name, object, scalar, path));
      for (const name of expansion.unset) {
        if (!expansion.steps.some((step) => step.name === name)) uses.push(useOf(name, object, scalar, path));
        const outcome = variables.strict ? "strict" : "empty";
        unresolved.push({ name, path: [...path], origin: placeOf(scalar.origin, name), outcome, hasDefault: false });
      }
      for (const { name } of expansion.hasUnread ? expansion.steps : []) {
        const source = variables.lookUp(name).mayComeFrom;
        if (source) unread.push({ name, source });
      }
      // An unknown result cannot be typed, so it stays the string that shows what is missing.
      if (quoting === "plain" && expansion.unknown !== undefined) return rebuild(scalar, expansion.text, expansion);
      return rebuild(scalar, readBack(scalar.value, quoting, expansion.text, typeof path.at(-1) === "number"), expansion);
    } catch (error) {
      if (!(error instanceof SubstitutionError)) throw error;
      if (variables.runs === "yes") failures.push(refusal(object, scalar.origin, path, error, unset));
      return scalar;
    }
  };

  const node = mapScalars(object, replace, {
    enters: holdsVariables,
    key: (key, value, path) =>
      mayHoldVariables(key) ? (textAt(replace(scalarNode(key, value.origin), [...path, key])) ?? "null") : key,
    deferred: (schema) => substituteLater(schema, variables),
  });
  return { node, failures, unresolved, uses, unread };
}

function rebuild(template: ScalarNode, result: ReturnType<typeof readBack>, expansion: SubstitutedText): Node {
  const origin = withSteps(template.origin, expansion.steps);
  if (result !== null && typeof result === "object" && result.kind !== "scalar") return fromJson(toJson(result), origin);
  const value = result !== null && typeof result === "object" ? result.value : result;
  const unknown = template.unknown ?? expansion.unknown;
  const assumed = template.assumed ?? expansion.assumed;
  return unknown === undefined && !assumed ? scalarNode(value, origin) : { kind: "scalar", value, origin, unknown, assumed };
}

/** A schema stays unopened unless its text shows that it could fail the build. */
function substituteLater(schema: MapNode, variables: Variables): MapNode | undefined {
  const content = contentOf(schema);
  if (content === "no variables") return schema;
  if (content === "malformed" || variables.strict) return undefined;
  return deferredMap(schema.origin, undefined, () => substituteObject(schema, variables).node.entries);
}

const contentOf = cached((schema: MapNode): "no variables" | "variables" | "malformed" => {
  const text = sourceTextOf(schema.origin);
  if (!mayHoldVariables(text)) return "no variables";
  try {
    parseTemplate(text);
    return "variables";
  } catch (error) {
    if (error instanceof SubstitutionError) return "malformed";
    throw error;
  }
});

function useOf(name: string, object: MapNode, { value, origin }: ScalarNode, path: FieldPath): VariableUse {
  return { name, object, path: path.slice(), template: String(value), origin: placeOf(origin, name) };
}

/** In a long string, such as a script, points at the line that uses the variable. */
function placeOf(origin: Origin, name: string): Origin {
  const offset = origin.style === "literal" || origin.style === "file" ? firstUsesIn(origin).get(name) : undefined;
  return offset === undefined ? origin : { ...origin, anchor: origin.start + offset };
}

const firstUsesIn = cached((origin: Origin) => {
  const uses = Array.from(sourceTextOf(origin).matchAll(REFERENCE), ({ 1: name, index }) => [name, index] as const);
  return new Map(uses.reverse());
});

function refusal(object: MapNode, origin: Origin, path: FieldPath, error: SubstitutionError, unset: readonly string[]): Problem {
  const subject = `${textAt(object, "kind") ?? ""}/${textAt(object, "metadata", "name") ?? ""}`;
  const cause = unset.length > 0 ? `It lacks a value for ${listOf(unset.map(code))}. ` : "";
  const advice = `${cause}If the text is not meant for Flux, write ${code("$${")} for ${code("${")}, or annotate the object with ${code(`${SWITCH}: disabled`)}.`;
  return {
    origin,
    reason: `Flux cannot substitute variables in ${code(path.join("."))} of ${code(subject)}: ${error.message}. ${advice}`,
  };
}

const ONE_EXPRESSION = /^\$\{(\w+)(:?=|:-|(?=\}))[^}]*\}$/;

/**
 * With no variable defined, Flux does not substitute at all. Applications have `${...}` syntax of their own,
 * so only a whole value counts as meant for Flux, and not where text is handed to a program.
 */
function leaveLiteral(object: MapNode, variables: Variables): Substitution {
  const unresolved: Omit<UnresolvedVariable, "resource">[] = [];
  const uses: VariableUse[] = [];
  const note = (scalar: ScalarNode, path: FieldPath): Node => {
    if (typeof scalar.value !== "string" || !scalar.value.includes("${")) return scalar;
    const names = Array.from(scalar.value.matchAll(REFERENCE), ([, name = ""]) => name);
    for (const name of new Set(names)) uses.push(useOf(name, object, scalar, path));
    const match = ONE_EXPRESSION.exec(scalar.value);
    if (match && (variables.requested || !path.some(holdsProgramText))) {
      const [, name = "", defaultSign] = match;
      unresolved.push({ name, path: [...path], origin: scalar.origin, outcome: "literal", hasDefault: defaultSign !== "" });
    }
    return scalar;
  };
  mapScalars(object, note, { enters: holdsVariables, deferred: (schema) => schema });
  return { node: object, failures: [], unresolved, uses, unread: [] };
}

function holdsProgramText(key: string | number): boolean {
  return key === "data" || key === "stringData" || key === "args" || key === "command";
}
