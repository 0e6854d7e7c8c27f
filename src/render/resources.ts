import { type MapNode, textAt } from "../yaml/node.js";
import { markEncrypted } from "./encryption.js";
import { isClusterScoped } from "./kustomize/index.js";
import type { Applier, Manifest, Resource } from "./output.js";

/** The API group, which is empty for the core kinds. */
export function groupOf(node: MapNode): string {
  const apiVersion = textAt(node, "apiVersion") ?? "";
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

export function toResource(manifest: Manifest, applier: Applier, defaultNamespace: string): Resource {
  const node = markEncrypted(manifest.node);
  const kind = textAt(node, "kind") ?? "";
  const clusterScoped = isClusterScoped(textAt(node, "apiVersion") ?? "", kind);
  return {
    node,
    ...(manifest.chart && { chart: manifest.chart }),
    group: groupOf(node),
    kind,
    namespace: clusterScoped ? "" : textAt(node, "metadata", "namespace") || defaultNamespace,
    name: textAt(node, "metadata", "name") ?? "",
    applier,
  };
}

/** What makes two resources the same object in a cluster. */
export function resourceKey({ group, kind, namespace, name }: Resource): string {
  return `${group}/${kind}/${namespace}/${name}`;
}
