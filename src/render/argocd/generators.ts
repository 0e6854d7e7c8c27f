import type { Workspace } from "../../source/workspace.js";
import { parseEmbedded } from "../../yaml/embedded.js";
import {
  entriesAt,
  itemsAt,
  type MapNode,
  mapAt,
  mapNode,
  type Node,
  nodeAt,
  scalarAt,
  textAt,
  toJson,
  withValue,
} from "../../yaml/node.js";
import { HELM_YAML } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";
import {
  clusterParameters,
  clustersNamedBy,
  includesBareInCluster,
  type Isolate,
  isSameCluster,
  presumedCluster,
  selectedClusters,
} from "./cluster-generator.js";
import { IN_CLUSTER, type RegisteredCluster } from "./clusters.js";
import { gitParameters } from "./git-generator.js";
import { mergePatch } from "./merge-patch.js";
import { isSelected } from "./selector.js";
import { documentIn, fillTemplate, flatParameters, GenerationProblem, isPresumed, type TemplateStyle } from "./template.js";

export interface GeneratorContext {
  readonly workspace: Workspace;
  readonly style: TemplateStyle;
  readonly clusters: readonly RegisteredCluster[];
  /** The workspace path of a git generator's repository. Throws a GenerationProblem. */
  readonly rootOf: (git: MapNode) => string;
  /** Collects the cluster generators that may select clusters which Git does not register. */
  readonly unmatched: MapNode[];
  readonly isolate: Isolate;
}

const MOST_APPLICATIONS = 10_000;

/** A generator is a map with one key that says its kind, and perhaps a selector. */
export function kindAndBody(generator: Node): [string, MapNode | undefined] {
  const kind = [...entriesAt(generator).keys()].find((key) => key !== "selector") ?? "empty";
  return [kind, mapAt(generator, kind)];
}

/** The generators of one kind that an ApplicationSet has, at any depth. */
export function generatorsOfKind(set: MapNode, wanted: "git" | "clusters"): MapNode[] {
  const below = (holder: Node | undefined): MapNode[] =>
    itemsAt(holder, "generators")
      .map(kindAndBody)
      .flatMap(([kind, body]) => (kind === wanted && body ? [body] : below(body)));
  return below(mapAt(set, "spec"));
}

/** A set of parameters for each Application that a generator makes. Throws a GenerationProblem. */
export function generateParameters(
  context: GeneratorContext,
  generator: Node,
  named: readonly RegisteredCluster[] = [],
): MapNode[] {
  const selector = mapAt(generator, "selector");
  const all = unfiltered(context, generator, named);
  return selector ? all.filter((parameters) => isSelected(selector, flatParameters(parameters))) : all;
}

function unfiltered(context: GeneratorContext, generator: Node, named: readonly RegisteredCluster[]): MapNode[] {
  const [kind, body] = kindAndBody(generator);
  if (body && kind === "list") return listParameters(body, context.style);
  if (body && kind === "clusters")
    return clusterParameters(clustersOf(context, body, named), body, context.style, context.isolate);
  if (body && kind === "matrix") return matrixParameters(context, body);
  if (body && kind === "merge") return mergedParameters(context, body);
  if (body && kind === "git") return gitParameters(context.workspace, context.rootOf(body), body, context.style);
  const reason =
    kind === "empty" ? "one of its generators is empty" : `its ${code(kind)} generator needs what only a running Argo CD knows`;
  throw new GenerationProblem(generator.origin, reason, "unknown");
}

/** When Git registers no cluster that it selects, those that a merge around it names take their place. */
function clustersOf(context: GeneratorContext, generator: MapNode, named: readonly RegisteredCluster[]): RegisteredCluster[] {
  const registered = selectedClusters(context.clusters, generator);
  if (registered.length === 0) context.unmatched.push(generator);
  const selected =
    registered.length > 0
      ? registered
      : named.filter((cluster) => !context.clusters.some((known) => isSameCluster(known, cluster)));
  if (!includesBareInCluster(selected, generator)) return selected;
  return [...selected, presumedCluster(IN_CLUSTER.name, IN_CLUSTER.server, generator.origin)];
}

function listParameters(list: MapNode, style: TemplateStyle): MapNode[] {
  const text = scalarAt(list, "elementsYaml");
  const embedded = text && documentIn("elementsYaml", text, parseEmbedded(text, HELM_YAML));
  if (!style.go) itemsAt(list, "elements").forEach(requireStrings);
  return [...itemsAt(list, "elements"), ...itemsAt(embedded)].map((element) => {
    if (element.kind !== "map")
      throw new GenerationProblem(element.origin, "an element of its list generator is not a map", "fails");
    return style.go ? element : mapNode(flatParameters(element), element.origin);
  });
}

function requireStrings(element: Node): void {
  const fields = [...entriesAt(element)].flatMap((field) => (field[0] === "values" ? [...entriesAt(field[1])] : [field]));
  // Applying a manifest drops its nulls.
  const [key, value] =
    fields.find(([, node]) => node.kind !== "scalar" || (node.value !== null && typeof node.value !== "string")) ?? [];
  if (key === undefined || !value) return;
  const reason = `${code(key)} in its list generator is not a string, as it must be without \`goTemplate\``;
  throw new GenerationProblem(value.origin, reason, "fails");
}

function matrixParameters(context: GeneratorContext, matrix: MapNode): MapNode[] {
  const [first, second, third] = itemsAt(matrix, "generators");
  if (!first || !second || third) throw new GenerationProblem(matrix.origin, "a matrix takes exactly two generators", "fails");
  const combined: MapNode[] = [];
  for (const outer of generateParameters(context, first)) {
    const generateInner = (): MapNode[] => generateParameters(context, withOuterParameters(second, outer, context.style));
    for (const inner of context.isolate(isPresumed(outer), generateInner)) {
      if (!context.style.go) requireAgreement(inner, outer);
      combined.push(mergePatch(inner, outer));
    }
    if (combined.length > MOST_APPLICATIONS) {
      const reason = `its matrix makes more than the limit of ${MOST_APPLICATIONS} Applications; split it into several ApplicationSets`;
      throw new GenerationProblem(matrix.origin, reason, "unsupported");
    }
  }
  return combined;
}

function requireAgreement(inner: MapNode, outer: MapNode): void {
  for (const [key, node] of inner.entries) {
    const [own, other] = [scalarAt(node), scalarAt(outer, key)];
    if (!own || !other || textAt(own) === textAt(other)) continue;
    const isCertain = own.unknown === undefined && other.unknown === undefined && !isPresumed(inner) && !isPresumed(outer);
    const reason = `the two generators of its matrix give ${code(key)} different values, which needs \`goTemplate\``;
    throw new GenerationProblem(node.origin, reason, isCertain ? "fails" : "unknown");
  }
}

/** A matrix's second generator may use the first one's parameters. Those of its `values` that need its own are filled later. */
function withOuterParameters(generator: Node, outer: MapNode, style: TemplateStyle): Node {
  if (generator.kind !== "map") return generator;
  const [kind, body] = kindAndBody(generator);
  const nested = itemsAt(body, "generators").map(
    (item, index) => [["generators", index], withOuterParameters(item, outer, style)] as const,
  );
  const values = [...entriesAt(body, "values")].map(([key, value]) => {
    try {
      return [["values", key], fillTemplate(value, outer, { ...style, missingKey: "error" })] as const;
    } catch (error) {
      if (!(error instanceof GenerationProblem)) throw error;
      return [["values", key], value] as const;
    }
  });
  const rest = withValue(withValue(generator, [kind, "values"], undefined), [kind, "generators"], undefined);
  const filled = withValue(fillTemplate(rest, outer, style), [kind, "generators"], nodeAt(body, "generators"));
  return [...nested, ...values].reduce((result, [path, node]) => withValue(result, [kind, ...path], node), filled);
}

function mergedParameters(context: GeneratorContext, merge: MapNode): MapNode[] {
  const keys = itemsAt(merge, "mergeKeys").map((key) => textAt(key) ?? "");
  const [first, ...later] = itemsAt(merge, "generators");
  if (!first || later.length === 0 || keys.length === 0)
    throw new GenerationProblem(merge.origin, "a merge takes at least two generators and one of `mergeKeys`", "fails");
  // A later generator only overrides, so one that selects no cluster leaves nothing out.
  const overrides = later.flatMap((generator) => [
    ...byMergeKeys(generateParameters({ ...context, unmatched: [] }, generator), keys),
  ]);
  const named = clustersNamedBy(
    overrides.map(([, override]) => override),
    keys,
  );
  const merged = byMergeKeys(generateParameters(context, first, named), keys);
  const hidden = keys.find((key) =>
    [...merged.values()].some((set) => !isPresumed(set) && scalarAt(set, key)?.unknown !== undefined),
  );
  for (const [identity, override] of overrides) {
    const under = merged.get(identity);
    if (under) merged.set(identity, mergePatch(mergePatch(under, override), pick(under, keys)));
    else if (hidden !== undefined && !isPresumed(override))
      throw new GenerationProblem(merge.origin, `it merges by ${code(hidden)}, whose value is not in Git`, "unknown");
  }
  return [...merged.values()];
}

function pick(parameters: MapNode, keys: readonly string[]): MapNode {
  return mapNode(new Map([...parameters.entries].filter(([key]) => keys.includes(key))), parameters.origin);
}

/** A merge key names a top-level parameter. With Go templates the parameters are nested, so a dotted key finds nothing. */
function byMergeKeys(sets: readonly MapNode[], keys: readonly string[]): Map<string, MapNode> {
  const byIdentity = new Map<string, MapNode>();
  for (const parameters of sets) {
    const identity = JSON.stringify(keys.map((key) => nodeAt(parameters, key)).map((node) => node && toJson(node)));
    if (byIdentity.has(identity)) {
      const reason = `two results of one generator of its merge have the same ${keys.map(code).join(" and ")}`;
      throw new GenerationProblem(parameters.origin, reason, isPresumed(parameters) ? "unknown" : "fails");
    }
    byIdentity.set(identity, parameters);
  }
  return byIdentity;
}
