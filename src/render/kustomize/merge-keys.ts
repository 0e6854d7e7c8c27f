import type { ObjectType } from "./identity.js";

/** Which lists below a field are merged item by item. Any other list is replaced whole. */
export interface MergeSchema {
  /** For a merged list, the fields that identify an item. Empty for a set of scalars. */
  readonly keys?: readonly string[];
  /** The schemas of a map's fields, or of the fields of a list's items. */
  readonly fields?: Readonly<Record<string, MergeSchema>>;
}

const BY_NAME: MergeSchema = { keys: ["name"] };
const BY_TYPE: MergeSchema = { keys: ["type"] };
const metadata: MergeSchema = { fields: { finalizers: { keys: [] }, ownerReferences: { keys: ["uid"] } } };
const status: MergeSchema = { fields: { conditions: BY_TYPE } };
const containerLists = { env: BY_NAME, volumeDevices: { keys: ["devicePath"] }, volumeMounts: { keys: ["mountPath"] } };
const containers: MergeSchema = { keys: ["name"], fields: { ...containerLists, ports: { keys: ["containerPort", "protocol"] } } };
const podSpec: MergeSchema = {
  fields: {
    containers,
    initContainers: containers,
    ephemeralContainers: { keys: ["name"], fields: containerLists },
    hostAliases: { keys: ["ip"] },
    imagePullSecrets: BY_NAME,
    topologySpreadConstraints: { keys: ["topologyKey", "whenUnsatisfiable"] },
    volumes: { keys: ["name"], fields: { ephemeral: { fields: { volumeClaimTemplate: { fields: { metadata } } } } } },
  },
};
const template: MergeSchema = { fields: { metadata, spec: podSpec } };
const workload = { spec: { fields: { template } }, status };

/**
 * API versions, kinds, and their merged lists besides those in `metadata`. kustomize has the schemas of Kubernetes 1.21,
 * so it treats a later version, such as autoscaling/v2, like a custom resource: every list is replaced.
 */
const KINDS: readonly (readonly [group: string, versions: string, kinds: string, fields?: MergeSchema["fields"]])[] = [
  ["", "v1", "Pod", { spec: podSpec, status: { fields: { conditions: BY_TYPE, podIPs: { keys: ["ip"] } } } }],
  ["", "v1", "PodTemplate", { template }],
  ["", "v1", "ReplicationController", workload],
  ["", "v1", "Service", { spec: { fields: { ports: { keys: ["port", "protocol"] } } }, status }],
  ["", "v1", "ServiceAccount", { secrets: BY_NAME }],
  [
    "",
    "v1",
    "Node",
    { spec: { fields: { podCIDRs: { keys: [] } } }, status: { fields: { addresses: BY_TYPE, conditions: BY_TYPE } } },
  ],
  ["", "v1", "Namespace PersistentVolumeClaim", { status }],
  ["", "v1", "Binding ConfigMap Endpoints Event LimitRange PersistentVolume ResourceQuota Secret"],
  ["apps", "v1", "DaemonSet Deployment ReplicaSet StatefulSet", workload],
  ["apps", "v1", "ControllerRevision"],
  ["batch", "v1", "Job", workload],
  ["batch", "v1 v1beta1", "CronJob", { spec: { fields: { jobTemplate: { fields: { metadata, spec: workload.spec } } } } }],
  ["policy", "v1 v1beta1", "PodDisruptionBudget", { status }],
  ["policy", "v1beta1", "PodSecurityPolicy"],
  ["autoscaling", "v1 v2beta1 v2beta2", "HorizontalPodAutoscaler"],
  ["extensions", "v1beta1", "Ingress"],
  [
    "admissionregistration.k8s.io",
    "v1 v1beta1",
    "MutatingWebhookConfiguration ValidatingWebhookConfiguration",
    { webhooks: BY_NAME },
  ],
  ["apiextensions.k8s.io", "v1 v1beta1", "CustomResourceDefinition"],
  ["apiregistration.k8s.io", "v1 v1beta1", "APIService", { status }],
  ["certificates.k8s.io", "v1 v1beta1", "CertificateSigningRequest"],
  ["coordination.k8s.io", "v1 v1beta1", "Lease"],
  ["discovery.k8s.io", "v1 v1beta1", "EndpointSlice"],
  ["flowcontrol.apiserver.k8s.io", "v1beta1", "FlowSchema PriorityLevelConfiguration"],
  ["networking.k8s.io", "v1 v1beta1", "Ingress IngressClass"],
  ["networking.k8s.io", "v1", "NetworkPolicy"],
  ["node.k8s.io", "v1 v1beta1", "RuntimeClass"],
  ["rbac.authorization.k8s.io", "v1 v1beta1", "ClusterRole ClusterRoleBinding Role RoleBinding"],
  ["scheduling.k8s.io", "v1 v1beta1", "PriorityClass"],
  ["storage.k8s.io", "v1 v1beta1", "CSIDriver StorageClass VolumeAttachment"],
  ["storage.k8s.io", "v1 v1beta1", "CSINode", { spec: { fields: { drivers: BY_NAME } } }],
];

const SCHEMAS = new Map<string, MergeSchema>(
  KINDS.flatMap(([group, versions, kinds, fields]) =>
    versions
      .split(" ")
      .flatMap((version) =>
        kinds.split(" ").map((kind) => [`${group}/${version}/${kind}`, { fields: { metadata, ...fields } }] as const),
      ),
  ),
);

export function mergeSchemaOf({ group, version, kind }: ObjectType): MergeSchema | undefined {
  if (group === "kustomize.config.k8s.io" && kind === "Kustomization")
    return { fields: { configMapGenerator: BY_NAME, secretGenerator: BY_NAME } };
  return SCHEMAS.get(`${group}/${version}/${kind}`);
}

export function schemaOfField(schema: MergeSchema | undefined, field: string): MergeSchema | undefined {
  return schema?.fields && Object.hasOwn(schema.fields, field) ? schema.fields[field] : undefined;
}
