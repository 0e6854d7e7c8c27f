import type { ClusterSettings } from "../../config/config.js";
import { parseAddress } from "../../source/address.js";
import { cached } from "../../source/cached.js";
import type { Workspace } from "../../source/workspace.js";
import {
  entriesAt,
  mapAt,
  type MapNode,
  type Node,
  nodeAt,
  scalarAt,
  type ScalarNode,
  scalarNode,
  textAt,
} from "../../yaml/node.js";
import { derivedFrom, type Origin } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import type { ClusterObjects } from "../core/cluster-objects.js";
import type { RenderContext } from "../core/context.js";
import type { Problem, Resource } from "../core/output.js";
import { isFilledElsewhere } from "./checkout.js";
import { installationsOver, unrenderedArgoCharts } from "./installation.js";
import { type ArgoSecret, argoSecretOf, argoSecretsIn, NOT_IN_GIT, SECRET_TYPE, textNode } from "./secrets.js";

export const IN_CLUSTER = { name: "in-cluster", server: "https://kubernetes.default.svc" } as const;

/** A cluster that Argo CD may deploy to. A name or a server that Git does not show is a stand-in, marked unknown. */
export interface RegisteredCluster {
  readonly name: ScalarNode;
  readonly server: ScalarNode;
  readonly project?: ScalarNode;
  readonly labels: ReadonlyMap<string, ScalarNode>;
  readonly annotations: ReadonlyMap<string, ScalarNode>;
}

/** The server's host and path, or undefined for the cluster that Argo CD runs in. */
export function hostOf(server: string): string | undefined {
  const { host, port = "443", path } = parseAddress(server);
  const address = `${host}${port === "443" ? "" : `:${port}`}/${path}`.replace(/\/+$/, "");
  return /^(kubernetes\.default(\.svc(\.cluster\.local)?)?)?$/.test(address) ? undefined : address;
}

/** Stands in for a server's URL, in a form that leads back to the cluster's name. */
export function unknownServer(name: string, origin: Origin): ScalarNode {
  return { ...scalarNode(`https://${name}`, derivedFrom(origin)), unknown: NOT_IN_GIT };
}

function textsIn(holder: Node | undefined, field: string): Map<string, ScalarNode> {
  return new Map([...entriesAt(holder, field)].map(([key, value]) => [key, textNode(value)]));
}

const clusterOf = cached(({ name: secretName, origin: at, metadata, read }: Omit<ArgoSecret, "type">): RegisteredCluster => {
  // The origin is never a line of the Secret's data, which would bring that line into reports.
  const field = (key: string): ScalarNode | undefined => {
    const node = read(key);
    return node && { ...textNode(node), origin: derivedFrom(at) };
  };
  const known = (key: string): ScalarNode | undefined => (field(key)?.unknown === undefined ? field(key) : undefined);
  const name = known("name") ?? { ...scalarNode(secretName, derivedFrom(at)), unknown: NOT_IN_GIT };
  return {
    name,
    server: known("server") ?? unknownServer(String(name.value), at),
    project: field("project"),
    labels: textsIn(metadata, "labels").set(SECRET_TYPE, scalarNode("cluster", derivedFrom(at))),
    annotations: textsIn(metadata, "annotations"),
  };
});

/** Takes a Secret, or an object that a controller makes one from. */
export function clusterRegisteredBy(node: MapNode): RegisteredCluster | undefined {
  const secret = argoSecretOf(node);
  return secret?.type === "cluster" ? clusterOf(secret) : undefined;
}

/** The argo-cd chart takes a map by name, and took a list before its version 7. */
const clustersInValues = cached((credentials: Node): RegisteredCluster[] => {
  const entries =
    credentials.kind === "list"
      ? credentials.items.map((item) => [textAt(item, "name") ?? "", item] as const)
      : entriesAt(credentials);
  return [...entries].map(([name, entry]) =>
    clusterOf({
      name,
      origin: entry.origin,
      metadata: entry,
      read: (key) => (key === "name" ? scalarNode(name, entry.origin) : nodeAt(entry, key)),
    }),
  );
});

const secretsBy = cached((workspace: Workspace) =>
  cached((objects: ClusterObjects): { namespace: string; cluster: RegisteredCluster }[] => [
    ...argoSecretsIn(objects).flatMap(({ namespace, secret }) =>
      secret.type === "cluster" ? { namespace, cluster: clusterOf(secret) } : [],
    ),
    ...unrenderedArgoCharts(workspace, objects).flatMap(({ namespace, values }) => {
      const credentials = nodeAt(values, "configs", "clusterCredentials");
      return credentials ? clustersInValues(credentials).map((cluster) => ({ namespace, cluster })) : [];
    }),
  ]),
);

/** The clusters of the Argo CD that manages `asker`: its Secrets, with the configuration laid over them. `home` is for its own cluster. */
export function registeredClusters(
  { workspace, config }: RenderContext,
  home: ClusterSettings,
  objects: ClusterObjects,
  asker: Resource,
): RegisteredCluster[] {
  const secrets = secretsBy(workspace)(objects);
  const managing = secrets.length === 0 ? [] : installationsOver(workspace, objects, asker).map(({ namespace }) => namespace);
  const byName = new Map<string, RegisteredCluster>();
  for (const { namespace, cluster } of secrets)
    if (asker.namespace === "" || ["", asker.namespace, ...managing].includes(namespace))
      byName.set(String(cluster.name.value), cluster);
  for (const [name, { argocd, path, origin }] of config.clusters) {
    const isHome = origin === home.origin;
    // A cluster with a path of its own and no server runs its own Argo CD.
    if (!argocd || (path !== undefined && !isHome && !nodeAt(argocd, "server"))) continue;
    const secret = byName.get(name);
    const at = derivedFrom(argocd.origin);
    const inCluster = isHome || name === IN_CLUSTER.name ? scalarNode(IN_CLUSTER.server, at) : undefined;
    byName.set(name, {
      name: scalarNode(name, at),
      server: scalarAt(argocd, "server") ?? secret?.server ?? inCluster ?? unknownServer(name, at),
      project: secret?.project,
      labels: new Map([...(secret?.labels ?? [[SECRET_TYPE, scalarNode("cluster", at)]]), ...textsIn(argocd, "labels")]),
      annotations: new Map([...(secret?.annotations ?? []), ...textsIn(argocd, "annotations")]),
    });
  }
  return [...byName.values()];
}

/** Equal for lists that generate the same. */
export function describeClusters(clusters: readonly RegisteredCluster[]): string {
  const shown = ({ value, unknown, origin }: ScalarNode): unknown => [value, unknown, origin.source.path, origin.start];
  return JSON.stringify(
    clusters.map(({ name, server, project, labels, annotations }) => [
      [name, server, project].map((node) => node && shown(node)),
      [labels, annotations].map((texts) => [...texts].map(([key, node]) => [key, shown(node)])),
    ]),
  );
}

/**
 * One name for a cluster, whether an Application gives its name or its server: the registered name, or else the server's host.
 * Undefined for the cluster that the Application itself is in.
 */
export function destinationOf(application: MapNode, clusters: readonly RegisteredCluster[]): string | undefined {
  const name = textAt(application, "spec", "destination", "name");
  const hostOfCluster = ({ server }: RegisteredCluster): string | undefined => hostOf(String(server.value));
  const named = name ? clusters.find((cluster) => cluster.name.value === name) : undefined;
  if (name && !named) return name === IN_CLUSTER.name ? undefined : name;
  const host = named ? hostOfCluster(named) : hostOf(textAt(application, "spec", "destination", "server") ?? "");
  return host && (textAt(clusters.find((cluster) => hostOfCluster(cluster) === host)?.name) ?? host);
}

/** Argo CD does not sync an Application unless its destination has exactly one of `name` and `server`. */
export function destinationFaults({ node, name, chart }: Resource): Problem[] {
  const destination = mapAt(node, "spec", "destination");
  if (!destination) return [];
  const fields = ["name", "server"];
  const given = fields.flatMap((field) => scalarAt(destination, field) ?? []);
  const count = given.filter(({ value }) => value !== "").length;
  // A value that is blank or hidden may be filled in, or left out, outside Git.
  const isOpen = chart !== undefined || fields.some((field) => isFilledElsewhere(destination, field));
  if (count === 1 || isOpen || (count === 0 && given.length > 0)) return [];
  const fault = count === 0 ? "neither a `name` nor a `server`" : "both a `name` and a `server`";
  const reason = `The destination of Application ${code(name)} has ${fault}, so Argo CD does not sync it. Give it one of them.`;
  return [{ origin: destination.origin, reason }];
}
