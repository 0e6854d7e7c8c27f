import { cached } from "../source/cached.js";
import { type MapNode, textAt, withValue } from "../yaml/node.js";
import { isEncryptedDocument, markCiphertext } from "./kustomize/encryption.js";
import { isClusterScoped } from "./kustomize/index.js";
import type { Applier, Manifest, Resource } from "./output.js";

/** The API group, which is empty for the core kinds. */
export function groupOf(node: MapNode): string {
  const apiVersion = textAt(node, "apiVersion") ?? "";
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

/** An object that SOPS has encrypted keeps its keys, but its values cannot be seen. */
const decrypted = cached((node: MapNode) => markCiphertext(withValue(node, ["sops"], undefined)) as MapNode);

export function toResource(manifest: Manifest, applier: Applier, defaultNamespace: string): Resource {
  const node = isEncryptedDocument(manifest.node) ? decrypted(manifest.node) : manifest.node;
  const kind = textAt(node, "kind") ?? "";
  const clusterScoped = isClusterScoped(textAt(node, "apiVersion") ?? "", kind);
  return {
    node,
    chart: manifest.chart,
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
