import { stringify } from "yaml";
import type { RenderedCluster } from "../../../src/render/core/output.js";
import { type FieldPath, nodeAt, toJson } from "../../../src/yaml/node.js";
import { locationOf, type Origin } from "../../../src/yaml/origin.js";
import { render, type Texts } from "../../support/check.js";

type Fields = Record<string, unknown>;

export function object(apiVersion: string, kind: string, name: string, fields: Fields = {}, metadata: Fields = {}) {
  return `---\n${stringify({ apiVersion, kind, metadata: { name, namespace: "flux-system", ...metadata }, ...fields }, { lineWidth: 0 })}`;
}

export function flux(name: string, path: string, spec: Fields = {}) {
  const defaults = { interval: "1m", prune: true, sourceRef: { kind: "GitRepository", name: "flux-system" } };
  return object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, { spec: { path, ...defaults, ...spec } });
}

export function gitSource(name: string, url: string, spec: Fields = {}) {
  return object("source.toolkit.fluxcd.io/v1", "GitRepository", name, { spec: { interval: "1m", url, ...spec } });
}

/** What `flux bootstrap` writes. */
export function bootstrap(path: string, spec: Fields = {}, sourceSpec: Fields = {}) {
  return gitSource("flux-system", "ssh://git@example.com/acme/fleet.git", sourceSpec) + flux("flux-system", path, spec);
}

export function configMap(name: string, data: Fields) {
  return object("v1", "ConfigMap", name, { data });
}

export function deployment(name: string, replicas: unknown = 1, metadata: Fields = {}) {
  const template = { metadata: { labels: { app: name } }, spec: { containers: [{ name, image: `${name}:1` }] } };
  return object(
    "apps/v1",
    "Deployment",
    name,
    { spec: { replicas, selector: { matchLabels: { app: name } }, template } },
    { namespace: "apps", ...metadata },
  );
}

export function kustomization(fields: Fields) {
  return stringify(fields, { lineWidth: 0 });
}

export function variablesFrom(...references: string[]) {
  const substituteFrom = references.map((reference) => {
    const [kind, name] = reference.replace("?", "").split("/");
    return { kind, name, ...(reference.endsWith("?") && { optional: true }) };
  });
  return { postBuild: { substituteFrom } };
}

export async function onlyCluster(files: Texts, options: Parameters<typeof render>[1] = {}) {
  const clusters = await render(files, options);
  if (clusters.length !== 1) throw new Error(`expected one cluster, found: ${clusters.map(({ name }) => name).join(", ")}`);
  return clusters[0]!;
}

export function namesOf(cluster: RenderedCluster, kind = "Deployment") {
  return cluster.resources.filter((resource) => resource.kind === kind).map(({ name }) => name);
}

export function fieldOf(cluster: RenderedCluster, name: string, ...path: FieldPath) {
  return nodeAt(cluster.resources.findLast((resource) => resource.name === name)?.node, ...path);
}

export function valueOf(cluster: RenderedCluster, name: string, ...path: FieldPath) {
  const node = fieldOf(cluster, name, ...path);
  return node && toJson(node);
}

export function placeOf({ origin }: { origin?: Origin }) {
  const { path, line } = locationOf(origin!);
  return `${path}:${line}`;
}
