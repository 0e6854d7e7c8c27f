import { type MapNode, type Node, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";

/** In a filter, an empty part matches anything. */
export interface ObjectType {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
}

export interface ObjectId extends ObjectType {
  readonly name: string;
  /** As written. */
  readonly namespace: string;
  /** What kustomize compares: the namespace, "default" for none, or CLUSTER_SCOPE. */
  readonly scope: string;
  /** Equal for ids that name the same object. */
  readonly key: string;
}

export const CLUSTER_SCOPE = "_non_namespaceable_";

/** The kinds that kustomize knows to have no namespace, and in which versions. Its list dates from Kubernetes 1.21. */
const KNOWN_TO_KUSTOMIZE = new Map([
  ["", { versions: ["v1"], kinds: ["ComponentStatus", "Namespace", "Node", "NodeProxyOptions", "PersistentVolume"] }],
  [
    "admissionregistration.k8s.io",
    { versions: ["v1", "v1beta1"], kinds: ["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"] },
  ],
  ["apiextensions.k8s.io", { versions: ["v1", "v1beta1"], kinds: ["CustomResourceDefinition"] }],
  ["apiregistration.k8s.io", { versions: ["v1", "v1beta1"], kinds: ["APIService"] }],
  ["certificates.k8s.io", { versions: ["v1", "v1beta1"], kinds: ["CertificateSigningRequest"] }],
  ["flowcontrol.apiserver.k8s.io", { versions: ["v1beta1"], kinds: ["FlowSchema", "PriorityLevelConfiguration"] }],
  ["networking.k8s.io", { versions: ["v1", "v1beta1"], kinds: ["IngressClass"] }],
  ["node.k8s.io", { versions: ["v1", "v1beta1"], kinds: ["RuntimeClass"] }],
  ["policy", { versions: ["v1beta1"], kinds: ["PodSecurityPolicy"] }],
  ["rbac.authorization.k8s.io", { versions: ["v1", "v1beta1"], kinds: ["ClusterRole", "ClusterRoleBinding"] }],
  ["scheduling.k8s.io", { versions: ["v1", "v1beta1"], kinds: ["PriorityClass"] }],
  ["storage.k8s.io", { versions: ["v1", "v1beta1"], kinds: ["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"] }],
]);

const ADDED_SINCE = new Map([
  [
    "admissionregistration.k8s.io",
    [
      "MutatingAdmissionPolicy",
      "MutatingAdmissionPolicyBinding",
      "ValidatingAdmissionPolicy",
      "ValidatingAdmissionPolicyBinding",
    ],
  ],
  ["certificates.k8s.io", ["ClusterTrustBundle"]],
  ["networking.k8s.io", ["IPAddress", "ServiceCIDR"]],
  ["resource.k8s.io", ["DeviceClass", "ResourceSlice"]],
  ["storage.k8s.io", ["VolumeAttributesClass"]],
]);

/** Whether a built-in kind of Kubernetes has no namespace. */
export function isClusterScoped(apiVersion: string, kind: string): boolean {
  const { group } = parseType(apiVersion, kind);
  return KNOWN_TO_KUSTOMIZE.get(group)?.kinds.includes(kind) === true || ADDED_SINCE.get(group)?.includes(kind) === true;
}

export function parseType(apiVersion: string, kind: string): ObjectType {
  const slash = apiVersion.indexOf("/");
  return { group: apiVersion.slice(0, Math.max(0, slash)), version: apiVersion.slice(slash + 1), kind };
}

/** The `group`, `version` and `kind` fields of a selector or a field spec. */
export function typeFilterOf(node: Node | undefined): ObjectType {
  return { group: textAt(node, "group") ?? "", version: textAt(node, "version") ?? "", kind: textAt(node, "kind") ?? "" };
}

export function isOfType(type: ObjectType, filter: ObjectType): boolean {
  return (
    (!filter.kind || filter.kind === type.kind) &&
    (!filter.group || filter.group === type.group) &&
    (!filter.version || filter.version === type.version)
  );
}

export function makeId({ group, version, kind }: ObjectType, name: string, namespace: string): ObjectId {
  const known = KNOWN_TO_KUSTOMIZE.get(group);
  const scope = known?.kinds.includes(kind) && known.versions.includes(version) ? CLUSTER_SCOPE : namespace || "default";
  return { group, version, kind, name, namespace, scope, key: `${group}\0${version}\0${kind}\0${scope}\0${name}` };
}

export function idOf(node: MapNode): ObjectId {
  const type = parseType(textAt(node, "apiVersion") ?? "", textAt(node, "kind") ?? "");
  return makeId(type, textAt(node, "metadata", "name") ?? "", textAt(node, "metadata", "namespace") ?? "");
}

export function describeId({ kind, namespace, name, scope }: ObjectId): string {
  return code(`${kind} ${namespace && scope !== CLUSTER_SCOPE ? `${namespace}/` : ""}${name}`);
}
