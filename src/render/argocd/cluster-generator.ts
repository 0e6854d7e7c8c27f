import {
  booleanAt,
  entriesAt,
  itemsAt,
  listNode,
  mapAt,
  type MapNode,
  mapNode,
  type Node,
  scalarAt,
  scalarNode,
  textAt,
} from "../../yaml/node.js";
import { derivedFrom, type Origin } from "../../yaml/origin.js";
import { hostOf, IN_CLUSTER, type RegisteredCluster, unknownServer } from "./clusters.js";
import { isSelected } from "./selector.js";
import { flatParameters, NAMING_KEYS, normalizeName, type TemplateStyle, withGeneratorValues } from "./template.js";

/** Runs one cluster's work. When that cluster is only presumed, a problem is recorded and does not stop the others. */
export type Isolate = (presumed: boolean, work: () => MapNode[]) => MapNode[];

export function selectedClusters(clusters: readonly RegisteredCluster[], generator: MapNode): RegisteredCluster[] {
  const selector = mapAt(generator, "selector");
  return clusters.filter(({ labels }) => !selector || isSelected(selector, labels));
}

/** Argo CD's own cluster needs no Secret. Without one it has no labels, and any selector leaves it out. */
export function includesBareInCluster(selected: readonly RegisteredCluster[], generator: MapNode): boolean {
  const selects =
    entriesAt(generator, "selector", "matchLabels").size + itemsAt(generator, "selector", "matchExpressions").length > 0;
  return !selects && selected.every(({ server }) => hostOf(String(server.value)) !== undefined);
}

/** A cluster that is only taken to be there, since its Secret may lie outside Git. Its name is marked as assumed. */
export function presumedCluster(name: string, server: string | undefined, at: Origin): RegisteredCluster {
  const origin = derivedFrom(at);
  return {
    name: { ...scalarNode(name, origin), assumed: true },
    server: server === undefined ? unknownServer(name, origin) : scalarNode(server, origin),
    labels: new Map(),
    annotations: new Map(),
  };
}

export function isSameCluster(a: RegisteredCluster, b: RegisteredCluster): boolean {
  return normalizeName(String(a.name.value)) === normalizeName(String(b.name.value)) || a.server.value === b.server.value;
}

/** The clusters that a merge's overrides name. People write an override only for a cluster that they have. */
export function clustersNamedBy(overrides: readonly MapNode[], mergeKeys: readonly string[]): RegisteredCluster[] {
  const [key = "", more] = mergeKeys;
  if (more !== undefined || !NAMING_KEYS.includes(key)) return [];
  const named = new Map(overrides.flatMap((override) => scalarAt(override, key) ?? []).map((node) => [String(node.value), node]));
  return [...named].map(([text, { origin }]) =>
    key === "server"
      ? presumedCluster(hostOf(text) ?? IN_CLUSTER.name, text, origin)
      : presumedCluster(text, text === IN_CLUSTER.name ? IN_CLUSTER.server : undefined, origin),
  );
}

export function clusterParameters(
  clusters: readonly RegisteredCluster[],
  generator: MapNode,
  style: TemplateStyle,
  isolate: Isolate,
): MapNode[] {
  const each = clusters.flatMap((cluster) =>
    isolate(cluster.name.assumed === true, () => [withGeneratorValues(parametersOf(cluster, style), generator, style)]),
  );
  if (!booleanAt(generator, "flatList")) return each;
  const origin = derivedFrom(generator.origin);
  return [mapNode(new Map([["clusters", listNode(each, origin)]]), origin)];
}

function parametersOf({ name, server, project, labels, annotations }: RegisteredCluster, style: TemplateStyle): MapNode {
  const { origin } = name;
  const given = Object.entries({ labels, annotations }).filter(([, texts]) => texts.size > 0);
  const entries = new Map<string, Node>([
    ["name", name],
    ["nameNormalized", { ...name, value: normalizeName(textAt(name) ?? "") }],
    ["server", { ...server, assumed: name.assumed }],
    ["project", project ?? scalarNode("", origin)],
  ]);
  if (given.length > 0)
    entries.set("metadata", mapNode(new Map(given.map(([key, texts]) => [key, mapNode(texts, origin)])), origin));
  return mapNode(style.go ? entries : flatParameters(mapNode(entries, origin)), origin);
}
