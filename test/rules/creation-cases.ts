import {
  autoscaler,
  barePod,
  budget,
  claim,
  clusterObject,
  cronJob,
  daemonSet,
  deployment,
  job,
  object,
  statefulSet,
} from "./manifests.js";
import { binding, service, storageClass } from "./update-cases.js";

type Manifest = ReturnType<typeof clusterObject>;

const named = (name: string, one: Manifest): Manifest => ({ ...one, metadata: { ...one.metadata, name } });
const once = { pod: { restartPolicy: "Never" } };
const settings = object("v1", "ConfigMap", "settings", {});
const sized = (request: string, limit: string) => ({ resources: { requests: { memory: request }, limits: { memory: limit } } });

export const NO_IMAGE = { container: { image: undefined } };
export const MOUNT = { container: { volumeMounts: [{ name: "data", mountPath: "/data" }] } };

/** What the API server makes of each object is proven in the control-plane suite. */
export const REFUSED_OBJECTS: Record<string, [Manifest, says: RegExp]> = {
  "a capital in a name": [named("Web", deployment()), /lower-case/],
  "an underscore in a name": [named("my_settings", settings), /lower-case/],
  "a dash at the end": [named("data-", claim()), /at each end/],
  "a colon in an account's name": [object("v1", "ServiceAccount", "system:web", {}), /lower-case/],
  "a capital in a class's name": [named("Fast", storageClass()), /lower-case/],
  "a dot in a Service's name": [named("web.shop", service()), /digits and `-`/],
  "a dot in a StatefulSet's name": [named("db.shop", statefulSet()), /digits and `-`/],
  "a dot in a namespace's name": [clusterObject("v1", "Namespace", "shop.eu"), /digits and `-`/],
  "a digit at the start of a Service's name": [named("2fa", service()), /start with a letter/],
  "a Service's name of 64": [named("a".repeat(64), service()), /at most 63/],
  "a Job's name of 64": [named("a".repeat(64), job(once)), /at most 63/],
  "a CronJob's name of 53": [named("a".repeat(53), cronJob(once)), /at most 52/],
  "a name of 254": [named("a".repeat(254), settings), /at most 253/],
  "a slash in a binding's name": [named("team/ops", binding("view")), /no `\/`/],
  "no image": [deployment(NO_IMAGE), /`web` has no `image`/],
  "an empty image": [cronJob({ ...once, container: { image: "" } }), /has no `image`/],
  "an init container with no image": [barePod({ pod: { initContainers: [{ name: "setup" }] } }), /`setup` has no `image`/],
  "a mount with no volume": [daemonSet({ ...MOUNT, pod: { volumes: [{ name: "date", emptyDir: {} }] } }), /mounts `data`/],
  "a StatefulSet's mount with no volume": [statefulSet(MOUNT), /mounts `data`.*no pod can be created/],
  "a request over its limit": [deployment({ container: sized("1Gi", "1G") }), /`memory: 1Gi`, which is over its limit of `1G`/],
  "a pod's request over its limit": [deployment({ pod: sized("2Gi", "1Gi") }), /The pod requests/],
};

function without(one: Manifest, field: string): [Manifest, field: string] {
  const copy = structuredClone(one);
  const path = field.split(".");
  const last = path.pop()!;
  const holder = path.reduce((map, key) => map[key] as Record<string, unknown>, copy as Record<string, unknown>);
  holder[last] = undefined;
  return [copy, field];
}

const CONTAINERS = "spec.template.spec.containers";
const disk = clusterObject("v1", "PersistentVolume", "disk", {
  spec: { accessModes: ["ReadWriteOnce"], capacity: { storage: "1Gi" }, hostPath: { path: "/data" } },
});

export const TWO_CHARTS = object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", {
  spec: {
    interval: "1h",
    chart: { spec: { chart: "web", sourceRef: { kind: "HelmRepository", name: "shop" } } },
    chartRef: { kind: "OCIRepository", name: "web" },
  },
});

export const NO_CHART = { ...TWO_CHARTS, spec: { interval: "1h" } };

export const INCOMPLETE_OBJECTS = [
  ...[deployment(), statefulSet(), daemonSet()].map((one) => without(one, "spec.selector")),
  ...[deployment(), job(once)].map((one) => without(one, CONTAINERS)),
  ...["spec.schedule", `spec.jobTemplate.${CONTAINERS}`].map((field) => without(cronJob(once), field)),
  ...["spec.scaleTargetRef", "spec.maxReplicas"].map((field) => without(autoscaler(1), field)),
  ...["spec.accessModes", "spec.resources.requests.storage"].map((field) => without(claim({ storageClassName: "fast" }), field)),
  ...["spec.accessModes", "spec.capacity.storage"].map((field) => without(disk, field)),
  without(barePod(), "spec.containers"),
  without(service(), "spec.ports"),
  without(object("networking.k8s.io/v1", "Ingress", "web", { spec: { ingressClassName: "a" } }), "spec.rules"),
  without(storageClass(), "provisioner"),
  without(binding("view"), "roleRef"),
].map(([one, field]) => ({ kind: one.kind, one, field }));

export const ACCEPTED_OBJECTS: Record<string, Manifest> = {
  "a headless Service with no ports": object("v1", "Service", "web", { spec: { clusterIP: "None" } }),
  "an external name with no ports": object("v1", "Service", "web", { spec: { type: "ExternalName", externalName: "a.example" } }),
  "an Ingress with only a default backend": object("networking.k8s.io/v1", "Ingress", "web", {
    spec: { defaultBackend: { service: { name: "web", port: { number: 80 } } } },
  }),
  "a whole volume": disk,
  "dots and a digit in a name": named("2.web.example", deployment()),
  "a long name": named("a".repeat(253), settings),
  "a Job's name of 63": named("a".repeat(63), job(once)),
  "a CronJob's name of 52": named("a".repeat(52), cronJob(once)),
  "a colon and a capital in a binding's name": named("system:Team_ops", binding("view")),
  "a capital in a budget's name": named("Web_budget", budget({ maxUnavailable: 1 })),
  "a blank for an image": deployment({ container: { image: " " } }),
  "a mount of a volume": deployment({ ...MOUNT, pod: { volumes: [{ name: "data", emptyDir: {} }] } }),
  "a mount of a claim template": statefulSet({
    ...MOUNT,
    volumeClaimTemplates: [
      { metadata: { name: "data" }, spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } } },
    ],
  }),
  "a request that equals its limit": deployment({ container: sized("1024Mi", "1Gi") }),
};
