import { isOperatedKind } from "../../knowledge/operator.js";
import { cached } from "../../source/cached.js";
import { type MapNode, textAt, withValue } from "../../yaml/node.js";
import { isClusterScoped } from "./cluster-scope.js";
import { isEncryptedDocument, markCiphertext } from "./encryption.js";
import { withHiddenUnknown } from "./hidden.js";
import type { Applier, Manifest, Resource } from "./output.js";

/** The API group, which is empty for the core kinds. */
export function groupOf(node: MapNode): string {
  const apiVersion = textAt(node, "apiVersion") ?? "";
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

/** An object that SOPS has encrypted keeps its keys, but its values cannot be seen. */
const decrypted = cached((node: MapNode) => markCiphertext(withValue(node, ["sops"], undefined)));

export function toResource(manifest: Manifest, applier: Applier, defaultNamespace: string): Resource {
  const node = isEncryptedDocument(manifest.node) ? decrypted(manifest.node) : withHiddenUnknown(manifest.node);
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

/** A reference often leaves out the group. */
export interface ObjectName {
  readonly group?: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

/** What makes two resources the same object in a cluster. */
export function resourceKey({ group = "", kind, namespace, name }: ObjectName): string {
  return `${group}/${kind}/${namespace}/${name}`;
}

const JUDGED_KIND =
  /^(Deployment|StatefulSet|DaemonSet|Rollout|PodDisruptionBudget|HorizontalPodAutoscaler|PersistentVolumeClaim|HelmRelease)$/;

export function isJudged({ kind }: Resource): boolean {
  return JUDGED_KIND.test(kind) || isOperatedKind(kind);
}
