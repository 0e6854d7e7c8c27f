import type { ChartProfile, ComponentProfile, Condition } from "./schema.js";

const COMPONENT = "app.kubernetes.io/component";

/** In Loki's distributed mode, a bare `maxUnavailable` is the component's budget. */
function lokiService(key: string, name: string, isStateful = false): ComponentProfile {
  return {
    name,
    at: [key],
    when: { "/deploymentMode": ["Distributed", "SimpleScalable<->Distributed"] },
    statefulWhen: isStateful ? [{}] : [],
    answersToChartName: true,
    replicas: "replicas",
    budget: { at: "", fields: ["maxUnavailable"], severalReplicas: "needed" },
    defaults: { replicas: 0 },
  };
}

/** Harbor's two Deployments with a claim share one strategy, of which the chart reads only the type. */
function harborService(name: string, claim: string, claimsWhen: Condition): ComponentProfile {
  const persistence = `/persistence.persistentVolumeClaim.${claim}`;
  return {
    name,
    at: [name],
    answersToChartName: true,
    replicas: "replicas",
    strategy: "/updateStrategy.type",
    budget: { at: "podDisruptionBudget", on: "podDisruptionBudget.enabled", severalReplicas: "needed", withBoth: "writes both" },
    claims: { [persistence]: `*-${name}` },
    claimsWhen: { ...claimsWhen, "/persistence.enabled": true },
    defaults: {
      "/updateStrategy.type": "RollingUpdate",
      "/persistence.enabled": true,
      "/persistence.imageChartStorage.type": "filesystem",
      [`${persistence}.enabled`]: true,
      "podDisruptionBudget.minAvailable": 1,
    },
  };
}

export const APPLICATION_PROFILES: readonly ChartProfile[] = [
  {
    charts: ["grafana"],
    checked: ["5.5.7", "6.2.0", "12.11.1"],
    oftenSubchart: true,
    components: [
      {
        statefulWhen: [
          { useStatefulSet: true },
          { "persistence.enabled": true, "persistence.type": ["sts", "statefulset", "StatefulSet"] },
        ],
        replicas: "replicas",
        strategy: "deploymentStrategy",
        budget: { at: "podDisruptionBudget", withBoth: "writes both", policySince: "9.2.0" },
        claims: { persistence: "*" },
      },
    ],
  },
  {
    charts: ["kube-prometheus-stack", "prometheus-operator"],
    checked: ["88.5.3", "9.3.2"],
    subcharts: ["grafana"],
    components: [],
  },
  {
    charts: ["loki"],
    checked: ["7.3.0"],
    versions: ">=6",
    components: [
      {
        name: "gateway",
        at: ["gateway"],
        when: { enabled: true },
        answersToChartName: true,
        replicas: "replicas",
        strategy: "deploymentStrategy",
        defaults: {
          enabled: true,
          affinity: {
            podAntiAffinity: {
              requiredDuringSchedulingIgnoredDuringExecution: [
                {
                  labelSelector: { matchLabels: { "app.kubernetes.io/name": "loki", [COMPONENT]: "gateway" } },
                  topologyKey: "kubernetes.io/hostname",
                },
              ],
            },
          },
        },
      },
      lokiService("distributor", "distributor"),
      lokiService("querier", "querier"),
      lokiService("queryFrontend", "query-frontend"),
      lokiService("queryScheduler", "query-scheduler"),
      lokiService("indexGateway", "index-gateway", true),
      lokiService("ruler", "ruler", true),
    ],
  },
  {
    charts: ["gitea"],
    checked: ["main of 2025-01-06"],
    versions: ">=9",
    components: [
      {
        replicas: "replicaCount",
        strategy: "strategy",
        budget: { at: "podDisruptionBudget", withBoth: "writes both" },
        claims: { persistence: "gitea-shared-storage" },
        defaults: {
          "persistence.enabled": true,
          "strategy.rollingUpdate.maxSurge": "100%",
          "strategy.rollingUpdate.maxUnavailable": 0,
        },
      },
    ],
  },
  {
    charts: ["nextcloud"],
    checked: ["9.2.4"],
    components: [
      {
        at: ["", "nextcloud"],
        labels: { [COMPONENT]: "app" },
        replicas: "replicaCount",
        strategy: "/nextcloud.strategy",
        claims: { "/persistence": "*-nextcloud", "/persistence.nextcloudData": "*-nextcloud-data" },
        defaults: { "/nextcloud.strategy.type": "Recreate" },
      },
    ],
  },
  {
    charts: ["jellyfin"],
    checked: ["2.3.0", "3.3.0"],
    publisher: "jellyfin.github.io",
    components: [
      {
        replicas: "replicaCount",
        strategy: "deploymentStrategy",
        claims: { "persistence.config": "*-config", "persistence.media": "*-media", "persistence.cache": "*-cache" },
        defaults: { "persistence.config.enabled": true, "persistence.media.enabled": true },
      },
    ],
  },
  {
    charts: ["open-webui"],
    checked: ["16.0.0"],
    subcharts: ["pipelines", "ollama"],
    components: [
      {
        statefulWhen: [
          { "workload.kind": ["StatefulSet"] },
          { "workload.kind": [""], "persistence.enabled": true, "persistence.provider": ["local"] },
        ],
        labels: { [COMPONENT]: "open-webui" },
        replicas: "replicaCount",
        defaults: { "workload.kind": "", "persistence.enabled": true, "persistence.provider": "local" },
      },
    ],
  },
  {
    charts: ["pipelines"],
    checked: ["0.12.0"],
    publisher: "openwebui",
    components: [
      {
        labels: { [COMPONENT]: "pipelines" },
        replicas: "replicaCount",
        strategy: "strategy",
        claims: { persistence: "*" },
        defaults: { "persistence.enabled": true },
      },
    ],
  },
  {
    charts: ["ollama"],
    checked: ["1.77.0"],
    publisher: "otwld",
    components: [
      {
        replicas: "replicaCount",
        strategy: "updateStrategy",
        claims: { persistentVolume: "*" },
        defaults: { "updateStrategy.type": "Recreate" },
      },
    ],
  },
  {
    charts: ["prometheus"],
    checked: ["29.27.0"],
    versions: ">=20",
    publisher: "prometheus-community",
    components: [
      {
        name: "server",
        at: ["server"],
        statefulWhen: [{ "statefulSet.enabled": true }],
        daemonWhen: { "daemonSet.enabled": true },
        answersToChartName: true,
        replicas: "replicaCount",
        strategy: "strategy",
        claims: { persistentVolume: "*-server" },
        defaults: { "strategy.type": "Recreate", "persistentVolume.enabled": true },
      },
    ],
  },
  {
    charts: ["harbor"],
    checked: ["main of 2026-07-17"],
    versions: ">=1.11 <2",
    components: [
      harborService("registry", "registry", { "/persistence.imageChartStorage.type": ["filesystem"] }),
      harborService("jobservice", "jobservice.jobLog", { jobLoggers: "unwritten" }),
    ],
  },
  {
    charts: ["minio"],
    checked: ["5.4.0"],
    versions: ">=3 <6",
    publisher: "min.io",
    components: [
      {
        when: { mode: ["standalone"] },
        strategy: "deploymentUpdate",
        claims: { persistence: "*" },
        defaults: { "persistence.enabled": true, "deploymentUpdate.maxSurge": "100%", "deploymentUpdate.maxUnavailable": 0 },
      },
    ],
  },
  {
    charts: ["valkey"],
    checked: ["0.11.0"],
    versions: "<1",
    publisher: "valkey-helm",
    components: [
      {
        when: { "replica.enabled": false },
        strategy: "deploymentStrategy",
        claims: { dataStorage: "*" },
        claimsWhen: { "dataStorage.requestedSize": "written" },
        defaults: { deploymentStrategy: "RollingUpdate" },
      },
    ],
  },
  {
    charts: ["rekor"],
    checked: ["0.2.1", "1.8.4"],
    components: [
      {
        name: "server",
        at: ["server"],
        when: { enabled: true },
        answersToChartName: true,
        replicas: "replicaCount",
        strategy: "strategy",
        claims: { "attestation_storage.persistence": "*-server" },
        defaults: { enabled: true, "attestation_storage.persistence.enabled": true },
      },
    ],
  },
];
