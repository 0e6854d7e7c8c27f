import { stringify } from "yaml";

// Small objects for the rules' tables. Each takes the fields that a case is about.

type Fields = Record<string, unknown>;

interface WorkloadFields extends Fields {
  name?: string;
  labels?: Fields;
  annotations?: Fields;
  pod?: Fields;
  container?: Fields;
}

export const yaml = (...objects: unknown[]) =>
  objects.map((each) => stringify(each, { aliasDuplicateObjects: false, lineWidth: 0 })).join("---\n");

export const object = (apiVersion: string, kind: string, name: string, fields: Fields, annotations?: Fields) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: "shop", annotations },
  ...fields,
});

export const clusterObject = (apiVersion: string, kind: string, name: string, fields: Fields = {}) => ({
  apiVersion,
  kind,
  metadata: { name },
  ...fields,
});

function template({ name = "web", labels, pod, container }: WorkloadFields) {
  return {
    metadata: { labels: { app: name, ...labels } },
    spec: { containers: [{ name, image: "example/web:1", ...container }], ...pod },
  };
}

const controller =
  (apiVersion: string, kind: string, hasSelector = true) =>
  ({ name = "web", labels, annotations, pod, container, ...spec }: WorkloadFields = {}) => {
    const selector = hasSelector ? { matchLabels: { app: name } } : undefined;
    return object(
      apiVersion,
      kind,
      name,
      { spec: { selector, ...spec, template: template({ name, labels, pod, container }) } },
      annotations,
    );
  };

export const deployment = controller("apps/v1", "Deployment");
export const oldDeployment = controller("extensions/v1beta1", "Deployment");
export const statefulSet = controller("apps/v1", "StatefulSet");
export const daemonSet = controller("apps/v1", "DaemonSet");
export const rollout = controller("argoproj.io/v1alpha1", "Rollout");
export const job = controller("batch/v1", "Job", false);

export const cronJob = (fields: WorkloadFields = {}) =>
  object("batch/v1", "CronJob", fields.name ?? "web", {
    spec: { schedule: "@daily", suspend: fields.suspend, jobTemplate: { spec: { template: template(fields) } } },
  });

export function barePod(fields: WorkloadFields = {}) {
  const { metadata, spec } = template(fields);
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: fields.name ?? "web", namespace: "shop", annotations: fields.annotations, ...metadata },
    spec,
  };
}

export const budget = (spec: Fields, name = "web") =>
  object("policy/v1", "PodDisruptionBudget", name, { spec: { selector: { matchLabels: { app: "web" } }, ...spec } });

export const claim = (spec: Fields = {}, annotations?: Fields) =>
  object(
    "v1",
    "PersistentVolumeClaim",
    "data",
    { spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } }, ...spec } },
    annotations,
  );

export const autoscaler = (minReplicas: unknown, maxReplicas: unknown = 10, kind = "Deployment") =>
  object("autoscaling/v2", "HorizontalPodAutoscaler", "web", {
    spec: { scaleTargetRef: { kind, name: "web" }, minReplicas, maxReplicas },
  });

export const scaledObject = (spec: Fields = {}) =>
  object("keda.sh/v1alpha1", "ScaledObject", "web", { spec: { scaleTargetRef: { name: "web" }, ...spec } });
export const canary = (spec: Fields = {}) =>
  object("flagger.app/v1beta1", "Canary", "web", { spec: { targetRef: { kind: "Deployment", name: "web" }, ...spec } });
export const postgres = (spec: Fields) => object("postgresql.cnpg.io/v1", "Cluster", "db", { spec });
export const service = () => object("v1", "Service", "web", { spec: { selector: { app: "web" } } });
export const operatorResource = () => object("example.com/v1", "Queue", "queue", { spec: {} });

export const webhook = (fields: Fields = {}, version = "v1") =>
  clusterObject(`admissionregistration.k8s.io/${version}`, "ValidatingWebhookConfiguration", "policy", {
    webhooks: [
      {
        name: "check.example.com",
        clientConfig: { service: { namespace: "shop", name: "web" } },
        rules: [{ operations: ["CREATE"], apiGroups: [""], apiVersions: ["v1"], resources: ["pods"] }],
        ...fields,
      },
    ],
  });

/** A release of a chart that cannot be rendered. */
export const release = (name: string, values?: object) =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, {
    spec: { interval: "1h", chart: { spec: { chart: name, sourceRef: { kind: "HelmRepository", name: "charts" } } }, values },
  });

export const rolling = (maxSurge: unknown, maxUnavailable: unknown) => ({ rollingUpdate: { maxSurge, maxUnavailable } });
export const mountsData = { volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] };
export const pinned = { nodeSelector: { "kubernetes.io/hostname": "node-1" } };

export const affinity = (kind: "podAffinity" | "podAntiAffinity", term: Fields = {}) => ({
  affinity: {
    [kind]: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey: "kubernetes.io/hostname", labelSelector: { matchLabels: { app: "web" } }, ...term },
      ],
    },
  },
});

/** A Flux `spec` whose variables come from a Secret that is not in the repository. */
export const HIDDEN_VARIABLES = { postBuild: { substituteFrom: [{ kind: "Secret", name: "outside-git" }] } };

/** The diffs that several rules suggest. */
export const OLD_POD_FIRST = ["+strategy:", "+rollingUpdate:", "+maxSurge: 0", "+maxUnavailable: 1"];
export const ALLOW_ONE = ["+maxUnavailable: 1", "+unhealthyPodEvictionPolicy: AlwaysAllow"];
