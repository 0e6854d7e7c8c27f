import type { ClusterSettings } from "../../config/config.js";
import { identityOf, type Workspace } from "../../source/workspace.js";
import { booleanAt, entriesAt, itemsAt, type MapNode, mapAt, textAt } from "../../yaml/node.js";
import type { Origin } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import type { Problem, Resource } from "../core/output.js";
import type { ObjectName } from "../core/resources.js";
import type { Definition, VariableSource } from "../core/variable-source.js";
import { definitionOf, readVariableSource } from "./variable-source.js";

/** What is known of one name. With neither `value` nor `unknown`, it is unset. */
export interface Variable extends Partial<Definition> {
  /** A source that cannot be read, and that holds the name or may hold it. */
  readonly mayComeFrom?: VariableSource;
}

/** The variables of one Flux Kustomization. */
export interface Variables {
  /** Flux substitutes only when it has at least one variable. */
  readonly runs: "yes" | "maybe" | "no";
  /** True when there is a `postBuild`. */
  readonly requested: boolean;
  readonly strict: boolean;
  readonly inline: ReadonlyMap<string, Definition>;
  readonly sources: readonly VariableSource[];
  readonly objectOf: (source: VariableSource) => Resource | undefined;
  readonly isConfigured: (name: string) => boolean;
  readonly failures: readonly Problem[];
  readonly lookUp: (name: string) => Variable;
}

export interface VariableScope {
  readonly workspace: Workspace;
  readonly settings: ClusterSettings;
  readonly strict: boolean;
  /** Some of the cluster's objects are hidden, so that an object which is not found may be in Git all the same. */
  readonly incomplete: boolean;
  findVariables(reference: ObjectName): Resource | undefined;
}

const VALID_NAME = /^[A-Za-z_]\w*$/;
const NO_VARIABLES: Variables = {
  runs: "no",
  requested: false,
  strict: false,
  inline: new Map(),
  sources: [],
  objectOf: () => undefined,
  isConfigured: () => false,
  failures: [],
  lookUp: () => ({}),
};

/** The same object for the same inputs, so that substitutions can be shared. */
export function loadVariables(scope: VariableScope, kustomization: Resource): Variables {
  const postBuild = mapAt(kustomization.node, "spec", "postBuild");
  const { workspace, settings, strict } = scope;
  if (!postBuild && !settings.substituteFrom?.length) return NO_VARIABLES;
  const objects = new Map<VariableSource, Resource | undefined>();
  const own = itemsAt(postBuild, "substituteFrom");
  // Later sources win, so a Kustomization's own come after those that reach every one.
  const sources = [...(settings.substituteFrom ?? []), ...own].map((reference) => {
    const namespace = (own.includes(reference) ? undefined : textAt(reference, "namespace")) ?? kustomization.namespace;
    const [kind, name] = [textAt(reference, "kind") ?? "", textAt(reference, "name") ?? ""];
    const object = scope.findVariables({ kind, namespace, name });
    const mayBeAbsent = !object && booleanAt(reference, "optional") === true && !scope.incomplete;
    const label = `${kind} ${namespace ? `${namespace}/` : ""}${name}`;
    const source = workspace.memo(`flux-variable-source:${identityOf(object?.node ?? reference)}:${mayBeAbsent}:${label}`, () =>
      readVariableSource(label, object, reference.origin, mayBeAbsent),
    );
    objects.set(source, object);
    return source;
  });
  const key = [postBuild, settings.variables, ...sources].map(identityOf).join();
  return workspace.memo(`flux-variables:${strict}:${key}`, () => ({
    ...combine(postBuild, sources, settings, strict),
    objectOf: (source: VariableSource) => objects.get(source),
  }));
}

function combine(
  postBuild: MapNode | undefined,
  sources: readonly VariableSource[],
  settings: ClusterSettings,
  strict: boolean,
): Omit<Variables, "objectOf"> {
  const inline = new Map([...entriesAt(postBuild, "substitute")].map(([name, node]) => [name, definitionOf(node, false)]));
  const definitions = [...inline, ...sources.flatMap((source) => [...source.definitions])];
  const supplied = sources.length > 0 && (settings.variables?.size ?? 0) > 0;
  const certain =
    definitions.length > 0 ||
    supplied ||
    sources.some((source) => source.holdsMore === "yes") ||
    textAt(postBuild, "substituteStrategy") === "Always";
  const known = new Map<string, Variable>();
  return {
    runs: certain ? "yes" : sources.some((source) => source.holdsMore === "maybe") ? "maybe" : "no",
    requested: true,
    strict,
    inline,
    sources,
    isConfigured: (name) => settings.variables?.has(name) ?? false,
    failures: definitions.filter(([name]) => !VALID_NAME.test(name)).map(([name, { origin }]) => invalidName(name, origin)),
    lookUp(name) {
      let variable = known.get(name);
      if (!variable) {
        variable = inline.get(name) ?? fromSources(name, sources);
        if (variable.value === undefined || variable.mayComeFrom) variable = settings.variables?.get(name) ?? variable;
        known.set(name, variable);
      }
      return variable;
    },
  };
}

/**
 * Later sources win. A value in Git that a later, unreadable source could override is only assumed,
 * and so is a default when all that could override it is an optional source that Git does not have.
 */
function fromSources(name: string, sources: readonly VariableSource[]): Variable {
  const index = sources.findLastIndex((source) => source.definitions.has(name));
  const later = sources.slice(index + 1);
  const unread = later.findLast((source) => source.holdsMore === "yes");
  const holder = sources[index];
  const definition = holder?.definitions.get(name);
  if (holder && definition) {
    if (definition.unknown !== undefined) return definition;
    if (definition.value === undefined) return { ...definition, unknown: holder.whyUnread, mayComeFrom: holder };
    return unread ? { ...definition, assumed: true, mayComeFrom: unread } : definition;
  }
  if (unread) return { unknown: unread.whyUnread, mayComeFrom: unread };
  const optional = later.findLast((source) => source.holdsMore === "maybe");
  return optional ? { assumed: true, mayComeFrom: optional } : {};
}

function invalidName(name: string, origin: Origin): Problem {
  return {
    origin,
    reason: `Flux refuses the variable name ${code(name)}: it may hold only letters, digits and underscores, and may not start with a digit.`,
  };
}

/** For objects whose Flux Kustomization is not known: any name may have a value, which only the configuration can give. */
export function variablesFromOutside(settings: ClusterSettings, origin: Origin): Variables {
  const source = readVariableSource("postBuild", undefined, origin, false);
  const unread = { ...source, whyUnread: "the Flux Kustomization that applies these objects could not be followed" };
  return { ...NO_VARIABLES, runs: "maybe", lookUp: (name) => settings.variables?.get(name) ?? fromSources(name, [unread]) };
}
