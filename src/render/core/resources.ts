import { isOperatedKind } from "../../knowledge/operator.js";
import { cached } from "../../source/cached.js";
import { childOf, type MapNode, textAt, withValue } from "../../yaml/node.js";
import { apiGroupOf, isClusterScoped } from "./cluster-scope.js";
import { isEncryptedDocument, markCiphertext } from "./encryption.js";
import { withHiddenUnknown } from "./hidden.js";
import type { Applier, Manifest, Resource } from "./output.js";

/** The API group, which is empty for the core kinds. */
export function groupOf(node: MapNode): string {
  return apiGroupOf(textAt(node, "apiVersion") ?? "");
}

/** An object that SOPS has encrypted keeps its keys, but its values cannot be seen. */
const decrypted = cached((node: MapNode) => markCiphertext(withValue(node, ["sops"], undefined)));

export function toResource(manifest: Manifest, applier: Applier, defaultNamespace: string): Resource {
  const node = isEncryptedDocument(manifest.node) ? decrypted(manifest.node) : withHiddenUnknown(manifest.node);
  const kind = textAt(node, "kind") ?? "";
  const apiVersion = textAt(node, "apiVersion") ?? "";
  const metadata = childOf(node, "metadata");
  return {
    node,
    chart: manifest.chart,
    apiVersion,
    group: apiGroupOf(apiVersion),
    kind,
    namespace: isClusterScoped(apiVersion, kind) ? "" : textAt(metadata, "namespace") || defaultNamespace,
    name: textAt(metadata, "name") ?? "",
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
