import { clusterObject, object } from "./manifests.js";

type Fields = Record<string, unknown>;

const RBAC = "rbac.authorization.k8s.io";

export const binding = (name: string, roleRef: Fields = {}, fields: Fields = {}) =>
  object(`${RBAC}/v1`, "RoleBinding", "team", { roleRef: { apiGroup: RBAC, kind: "ClusterRole", name, ...roleRef }, ...fields });
export const storageClass = (fields: Fields = {}) =>
  clusterObject("storage.k8s.io/v1", "StorageClass", "fast", { provisioner: "example.com/disk", ...fields });
export const configMap = (fields: Fields) => object("v1", "ConfigMap", "settings", { immutable: true, ...fields });
export const secret = (fields: Fields) => object("v1", "Secret", "login", { immutable: true, ...fields });
export const service = (spec: Fields = {}) => object("v1", "Service", "web", { spec: { ports: [{ port: 80 }], ...spec } });

const clusterBinding = (name: string) =>
  clusterObject(`${RBAC}/v1`, "ClusterRoleBinding", "team", { roleRef: { apiGroup: RBAC, kind: "ClusterRole", name } });
const priority = (fields: Fields) => clusterObject("scheduling.k8s.io/v1", "PriorityClass", "urgent", { value: 10, ...fields });
const ingressClass = (controller: string) =>
  clusterObject("networking.k8s.io/v1", "IngressClass", "web", { spec: { controller } });
const runtimeClass = (handler: string) => clusterObject("node.k8s.io/v1", "RuntimeClass", "safe", { handler });
const data = { data: { key: "b25l" } };

type Update = [before: ReturnType<typeof clusterObject>, after: ReturnType<typeof clusterObject>];

/** What the API server makes of each update is proven in the control-plane suite. */
export const REFUSED_UPDATES: Record<string, Update> = {
  "a binding's role": [binding("view"), binding("edit")],
  "the kind of a binding's role": [binding("view"), binding("view", { kind: "Role" })],
  "a cluster binding's role": [clusterBinding("view"), clusterBinding("edit")],
  "a provisioner": [storageClass(), storageClass({ provisioner: "example.com/other" })],
  "a first parameter": [storageClass(), storageClass({ parameters: { type: "gp3" } })],
  "a parameter that goes": [storageClass({ parameters: { type: "gp3" } }), storageClass()],
  "a reclaim policy that goes": [storageClass({ reclaimPolicy: "Retain" }), storageClass()],
  "a binding mode": [storageClass(), storageClass({ volumeBindingMode: "WaitForFirstConsumer" })],
  "a priority": [priority({}), priority({ value: 20 })],
  "a preemption policy": [priority({}), priority({ preemptionPolicy: "Never" })],
  "an ingress controller": [ingressClass("example.com/a"), ingressClass("example.com/b")],
  "a runtime handler": [runtimeClass("runc"), runtimeClass("runsc")],
  "a Secret's type": [secret({ immutable: false }), secret({ immutable: false, type: "example.com/key" })],
  "a Secret's type that goes": [secret({ immutable: false, type: "example.com/key" }), secret({ immutable: false })],
  "an immutable Secret's value": [secret(data), secret({ stringData: { key: "two" } })],
  "an immutable ConfigMap's new key": [configMap({}), configMap(data)],
  "an immutable ConfigMap's key that goes": [configMap(data), configMap({})],
  "a key that becomes binary": [configMap({ data: { key: "one" } }), configMap({ binaryData: data.data })],
  "a mark that goes": [configMap(data), configMap({ ...data, immutable: undefined })],
  "another address": [service({ clusterIP: "10.96.0.20" }), service({ clusterIP: "10.96.0.21" })],
  "a Service that becomes headless": [service(), service({ clusterIP: "None" })],
};

export const ACCEPTED_UPDATES: Record<string, Update> = {
  "a binding's subjects": [binding("view"), binding("view", {}, { subjects: [{ kind: "User", name: "ops" }] })],
  "a role's group that is left out": [binding("view"), binding("view", { apiGroup: "" })],
  "a class's defaults": [storageClass(), storageClass({ reclaimPolicy: "Delete", volumeBindingMode: "Immediate" })],
  "a class that may grow": [storageClass(), storageClass({ allowVolumeExpansion: true })],
  "a default type": [secret(data), secret({ ...data, type: "Opaque" })],
  "the same value in `stringData`": [secret(data), secret({ stringData: { key: "one" } })],
  "new data with the mark": [configMap({ immutable: undefined }), configMap(data)],
  "an address that is left out": [service({ clusterIP: "10.96.0.22" }), service()],
  "a headless Service that names no address": [service({ clusterIP: "None" }), service()],
  "an alias that becomes headless": [
    service({ type: "ExternalName", externalName: "example.com" }),
    service({ clusterIP: "None" }),
  ],
};
