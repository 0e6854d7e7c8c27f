import { POOL_LABEL } from "./control-plane.js";
import type { Fields, Manifest } from "./objects.js";
import type { Place } from "./stage.js";

export interface Shape {
  name?: string;
  labels?: Record<string, string>;
  /** Fields of the workload's spec, its pod's and its container's. */
  spec?: Fields;
  pod?: Fields;
  container?: Fields;
}

export const MOUNTS_DATA = { volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] };
export const HOST_PORT = { ports: [{ containerPort: 8080, hostPort: 8080 }] };

export function rolling(maxSurge: number | string, maxUnavailable: number | string) {
  return { type: "RollingUpdate", rollingUpdate: { maxSurge, maxUnavailable } };
}

export function object({ namespace }: Place, apiVersion: string, kind: string, spec: Fields, name = "web"): Manifest {
  return { apiVersion, kind, metadata: { name, namespace }, spec };
}

function template({ name = "web", labels, pod, container }: Shape) {
  return {
    metadata: { labels: { app: name, ...labels } },
    spec: { terminationGracePeriodSeconds: 1, containers: [{ name: "main", image: "example.test/web:1", ...container }], ...pod },
  };
}

export function workload(place: Place, kind: string, shape: Shape = {}) {
  return object(
    place,
    "apps/v1",
    kind,
    { selector: { matchLabels: { app: shape.name ?? "web" } }, ...shape.spec, template: template(shape) },
    shape.name,
  );
}

export function deployment(place: Place, shape: Shape = {}) {
  return workload(place, "Deployment", shape);
}

/** The DaemonSet controller picks nodes itself, so it has to be told of the pool. */
export function daemonSet(place: Place, shape: Shape = {}) {
  return workload(place, "DaemonSet", { ...shape, pod: { nodeSelector: { [POOL_LABEL]: place.pool }, ...shape.pod } });
}

export function job(place: Place, shape: Shape = {}) {
  return object(
    place,
    "batch/v1",
    "Job",
    { ...shape.spec, template: template({ ...shape, pod: { restartPolicy: "Never", ...shape.pod } }) },
    shape.name,
  );
}

export function budget(place: Place, spec: Fields, name = "web") {
  return object(
    place,
    "policy/v1",
    "PodDisruptionBudget",
    { ...spec, selector: "selector" in spec ? spec.selector : { matchLabels: { app: "web" } } },
    name,
  );
}

export function claim(place: Place, mode = "ReadWriteOnce", spec: Fields = {}) {
  return object(
    place,
    "v1",
    "PersistentVolumeClaim",
    { accessModes: [mode], storageClassName: "block", resources: { requests: { storage: "2Gi" } }, ...spec },
    "data",
  );
}

export function service(place: Place) {
  return object(place, "v1", "Service", { selector: { app: "web" }, ports: [{ port: 443 }] });
}

/** A fail-closed webhook on the creation of pods in these namespaces, served by `web`. */
export function podWebhook({ namespace }: Place, namespaces: string[]): Manifest {
  const webhook = {
    name: "pods.unwedge.test",
    admissionReviewVersions: ["v1"],
    sideEffects: "None",
    timeoutSeconds: 30,
    clientConfig: { service: { namespace, name: "web" } },
    rules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] }],
    namespaceSelector: { matchExpressions: [{ key: "kubernetes.io/metadata.name", operator: "In", values: namespaces }] },
  };
  return {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "ValidatingWebhookConfiguration",
    metadata: { name: namespace },
    webhooks: [webhook],
  };
}
