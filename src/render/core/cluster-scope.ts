/** The kinds that kustomize knows to have no namespace, and in which versions. Its list dates from Kubernetes 1.21. */
export const KNOWN_TO_KUSTOMIZE: ReadonlyMap<string, { versions: string[]; kinds: string[] }> = new Map([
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

const UNKNOWN_TO_KUSTOMIZE = new Map([
  [
    "admissionregistration.k8s.io",
    [
      "MutatingAdmissionPolicy",
      "MutatingAdmissionPolicyBinding",
      "ValidatingAdmissionPolicy",
      "ValidatingAdmissionPolicyBinding",
    ],
  ],
  ["authentication.k8s.io", ["SelfSubjectReview", "TokenReview"]],
  ["authorization.k8s.io", ["SelfSubjectAccessReview", "SelfSubjectRulesReview", "SubjectAccessReview"]],
  ["certificates.k8s.io", ["ClusterTrustBundle"]],
  ["internal.apiserver.k8s.io", ["StorageVersion"]],
  ["networking.k8s.io", ["ClusterCIDR", "IPAddress", "ServiceCIDR"]],
  ["resource.k8s.io", ["DeviceClass", "DeviceTaintRule", "ResourceClass", "ResourceSlice"]],
  ["storage.k8s.io", ["VolumeAttributesClass"]],
  ["storagemigration.k8s.io", ["StorageVersionMigration"]],
]);

const GROUP_OF_KIND = new Map(
  [...Array.from(KNOWN_TO_KUSTOMIZE, ([group, { kinds }]) => [group, kinds] as const), ...UNKNOWN_TO_KUSTOMIZE].flatMap(
    ([group, kinds]) => kinds.map((kind) => [kind, group] as const),
  ),
);

const groups = new Map<string, string>();

/** It is empty for the core kinds. Equal groups are one string, which is quick to compare and to look up. */
export function apiGroupOf(apiVersion: string): string {
  let group = groups.get(apiVersion);
  if (group === undefined) groups.set(apiVersion, (group = apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")))));
  return group;
}

/** Whether a built-in kind of Kubernetes has no namespace. */
export function isClusterScoped(apiVersion: string, kind: string): boolean {
  return GROUP_OF_KIND.get(kind) === apiGroupOf(apiVersion);
}
