import { type FieldSpec, fieldSpec } from "./field-specs.js";
import type { ObjectType } from "./identity.js";

/** A field that holds the name of an object of the `target` type. */
export interface ReferenceSpec extends FieldSpec {
  readonly target: ObjectType;
}

type Transformer =
  | "namePrefix"
  | "nameSuffix"
  | "namespace"
  | "commonLabels"
  | "labels"
  | "templateLabels"
  | "commonAnnotations"
  | "varReference"
  | "images"
  | "replicas";

export type FieldSpecTable = Readonly<Record<Transformer, readonly FieldSpec[]>> & {
  readonly nameReference: readonly ReferenceSpec[];
};

// Types are written `Kind`, `Kind.group` or `Kind@version`; "*" is any. Lists are separated by spaces.
// The uneven coverage is kustomize's own: a reference that it does not follow stays as written in the cluster too.

const RBAC = "rbac.authorization.k8s.io";
const ADMISSION = "admissionregistration.k8s.io";
const POD_SPECS = new Map([
  ["Pod", "spec"],
  ["PodTemplate", "template/spec"],
  ["CronJob", "spec/jobTemplate/spec/template/spec"],
]);

function typeNamed(name: string): ObjectType {
  const [, kind = "", group = "", version = ""] = /^(\w*)\*?\.?([^@]*)@?(.*)$/.exec(name) ?? [];
  return { kind, group, version };
}

function specs(types: string, paths: string, create = false): FieldSpec[] {
  return types.split(" ").flatMap((type) => paths.split(" ").map((path) => fieldSpec(typeNamed(type), path, create)));
}

function inPods(types: string, paths: string): FieldSpec[] {
  return types
    .split(" ")
    .flatMap((type) => specs(type, under(POD_SPECS.get(typeNamed(type).kind) ?? "spec/template/spec", paths)));
}

function under(parents: string, paths: string): string {
  return parents
    .split(" ")
    .flatMap((parent) => paths.split(" ").map((path) => `${parent}/${path}`))
    .join(" ");
}

function inContainers(paths: string): string {
  return under("containers initContainers", paths);
}

function references(target: string, ...fields: FieldSpec[][]): ReferenceSpec[] {
  return fields.flat().map((spec) => ({ ...spec, target: typeNamed(target) }));
}

function nameReferences(): ReferenceSpec[] {
  const configured = "Pod@v1 PodTemplate Deployment ReplicaSet DaemonSet StatefulSet Job CronJob";
  const scheduled = "Pod Deployment ReplicationController DaemonSet StatefulSet Job CronJob";
  const bindings = `RoleBinding.${RBAC} ClusterRoleBinding.${RBAC}`;
  const nginx = "metadata/annotations/nginx.ingress.kubernetes.io\\";
  return [
    ...references(
      "StorageClass.storage.k8s.io@v1",
      specs("PersistentVolume PersistentVolumeClaim", "spec/storageClassName"),
      specs("StatefulSet", "spec/volumeClaimTemplates/spec/storageClassName"),
    ),
    ...references("ServiceAccount@v1", specs(bindings, "subjects"), inPods(scheduled, "serviceAccountName")),
    ...references(`Role.${RBAC}`, specs(`RoleBinding.${RBAC}`, "roleRef/name")),
    ...references(`ClusterRole.${RBAC}`, specs(bindings, "roleRef/name")),
    ...references(
      "ConfigMap@v1",
      inPods(
        configured,
        `volumes/configMap/name volumes/projected/sources/configMap/name ${inContainers("env/valueFrom/configMapKeyRef/name envFrom/configMapRef/name")}`,
      ),
      specs("Node", "spec/configSource/configMap"),
      specs("Role ClusterRole", "rules/resourceNames"),
      specs("Ingress", `${nginx}/fastcgi-params-configmap`),
    ),
    ...references(
      "Secret@v1",
      inPods(configured, "volumes/secret/secretName volumes/projected/sources/secret/name imagePullSecrets/name"),
      inPods(configured, inContainers("env/valueFrom/secretKeyRef/name envFrom/secretRef/name")),
      inPods("Service.serving.knative.dev@v1", "containers/env/valueFrom/secretKeyRef/name"),
      specs(
        "Ingress",
        `spec/tls/secretName metadata/annotations/ingress.kubernetes.io\\/auth-secret ${under(nginx, "auth-secret auth-tls-secret")}`,
      ),
      specs("ServiceAccount", "imagePullSecrets/name"),
      specs("StorageClass", under("parameters", "secretName adminSecretName userSecretName secretRef")),
      specs("Role ClusterRole", "rules/resourceNames"),
      specs("PersistentVolume", "spec/azureFile/secretName"),
    ),
    ...references(
      "Service@v1",
      specs("StatefulSet.apps", "spec/serviceName"),
      specs(
        "Ingress",
        `${under("spec/rules/http/paths/backend", "serviceName service/name")} spec/backend/serviceName spec/defaultBackend/service/name`,
      ),
      specs("APIService.apiregistration.k8s.io", "spec/service/name"),
      specs(
        `ValidatingWebhookConfiguration.${ADMISSION} MutatingWebhookConfiguration.${ADMISSION}`,
        "webhooks/clientConfig/service",
      ),
    ),
    ...references("PriorityClass.scheduling.k8s.io@v1", inPods(scheduled, "priorityClassName")),
    ...references(
      "PersistentVolume@v1",
      specs("PersistentVolumeClaim", "spec/volumeName"),
      specs("ClusterRole", "rules/resourceNames"),
    ),
    ...references("PersistentVolumeClaim@v1", inPods(scheduled, "volumes/persistentVolumeClaim/claimName")),
    ...["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"].flatMap((kind) =>
      references(kind, specs("HorizontalPodAutoscaler", "spec/scaleTargetRef/name")),
    ),
    ...references(
      `ValidatingAdmissionPolicy.${ADMISSION}`,
      specs(`ValidatingAdmissionPolicyBinding.${ADMISSION}`, "spec/policyName"),
    ),
  ];
}

function metadataSpecs(field: string, statefulSet: string): FieldSpec[] {
  return [
    ...specs("*", `metadata/${field}`, true),
    ...specs(
      `ReplicationController@v1 Deployment ReplicaSet DaemonSet ${statefulSet} Job.batch`,
      `spec/template/metadata/${field}`,
      true,
    ),
    ...specs("CronJob.batch", under("spec/jobTemplate spec/jobTemplate/spec/template", `metadata/${field}`), true),
  ];
}

function selectorSpecs(): FieldSpec[] {
  const terms = "preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm requiredDuringSchedulingIgnoredDuringExecution";
  const placement = `${under("affinity/podAffinity affinity/podAntiAffinity", terms)} topologySpreadConstraints`;
  return [
    ...specs("Service@v1 ReplicationController@v1", "spec/selector", true),
    ...specs("Deployment ReplicaSet DaemonSet StatefulSet.apps", "spec/selector/matchLabels", true),
    ...specs("Job.batch PodDisruptionBudget.policy", "spec/selector/matchLabels"),
    ...specs("CronJob.batch", "spec/jobTemplate/spec/selector/matchLabels"),
    ...specs("NetworkPolicy.networking.k8s.io", under("spec spec/ingress/from spec/egress/to", "podSelector/matchLabels")),
    ...inPods("Deployment.apps StatefulSet.apps", under(placement, "labelSelector/matchLabels")),
  ];
}

function varSpecs(): FieldSpec[] {
  return [
    ...inPods(
      "Pod Deployment ReplicaSet DaemonSet StatefulSet Job CronJob",
      inContainers("args command env/value volumeMounts/mountPath"),
    ),
    ...inPods("Pod Deployment ReplicaSet DaemonSet Job", "volumes/nfs/server"),
    ...specs("CronJob", "spec/jobTemplate/spec/template/volumes/nfs/server"),
    ...specs("StatefulSet", "spec/volumeClaimTemplates/spec/nfs/server"),
    ...specs("PersistentVolume", "spec/nfs/server"),
    ...specs("Deployment", "spec/template/metadata/annotations"),
    ...specs("Ingress", "spec/rules/host spec/tls/hosts spec/tls/secretName"),
    ...specs("Service", "spec/ports/port spec/ports/targetPort"),
    ...specs("*", "metadata/labels metadata/annotations"),
  ];
}

let defaults: FieldSpecTable | undefined;

export function defaultFieldSpecs(): FieldSpecTable {
  if (defaults) return defaults;
  const templateLabels = [
    ...metadataSpecs("labels", "StatefulSet.apps"),
    ...specs("StatefulSet.apps", "spec/volumeClaimTemplates[]/metadata/labels", true),
  ];
  defaults = {
    namePrefix: specs("*", "metadata/name"),
    nameSuffix: specs("*", "metadata/name"),
    namespace: [
      ...specs("Namespace", "metadata/name", true),
      ...specs("APIService.apiregistration.k8s.io", "spec/service/namespace", true),
      ...specs("CustomResourceDefinition.apiextensions.k8s.io", "spec/conversion/webhook/clientConfig/service/namespace"),
    ],
    commonLabels: [...selectorSpecs(), ...templateLabels],
    labels: [],
    templateLabels,
    commonAnnotations: metadataSpecs("annotations", "StatefulSet"),
    varReference: varSpecs(),
    images: specs(
      "*",
      under("spec spec/template/spec", "containers[]/image initContainers[]/image volumes[]/image/reference"),
      true,
    ),
    replicas: specs("Deployment ReplicationController ReplicaSet StatefulSet", "spec/replicas", true),
    nameReference: nameReferences(),
  };
  return defaults;
}
