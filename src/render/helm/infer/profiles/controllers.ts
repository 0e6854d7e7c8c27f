import type { BudgetProfile, ChartProfile, ComponentProfile } from "./schema.js";

const COMPONENT = "app.kubernetes.io/component";
const SWITCHED_BUDGET: BudgetProfile = { at: "podDisruptionBudget", on: "podDisruptionBudget.enabled" };
const KEEPS_ONE = { "podDisruptionBudget.minAvailable": 1 };

const CERT_MANAGER: ComponentProfile = {
  replicas: "replicaCount",
  strategy: "strategy",
  budget: { ...SWITCHED_BUDGET, withBoth: "maxUnavailable wins", policySince: "1.20.0" },
  defaults: { ...KEEPS_ONE, enabled: true },
};

const EXTERNAL_SECRETS: ComponentProfile = {
  replicas: "replicaCount",
  budget: SWITCHED_BUDGET,
  defaults: { ...KEEPS_ONE, create: true, "/webhook.create": true },
};

function ciliumService(
  path: string,
  name: string,
  labels: Readonly<Record<string, string>>,
  defaults: ComponentProfile["defaults"] = {},
): ComponentProfile {
  return {
    name,
    at: [path],
    objectName: labels.name ?? name,
    when: { enabled: true },
    labels,
    replicas: "replicas",
    budget: { ...SWITCHED_BUDGET, withBoth: "writes both", policySince: "1.18.5" },
    defaults: { "podDisruptionBudget.maxUnavailable": 1, ...defaults },
  };
}

function kyvernoController(role: string): ComponentProfile {
  return {
    name: `${role}-controller`,
    at: [`${role}Controller`],
    objectName: `kyverno-${role}-controller`,
    when: { enabled: true },
    replicas: "replicas",
    strategy: "updateStrategy",
    budget: { ...SWITCHED_BUDGET, severalReplicas: "enough", policySince: "3.5.0" },
    defaults: {
      ...KEEPS_ONE,
      enabled: true,
      "updateStrategy.rollingUpdate.maxSurge": 1,
      "updateStrategy.rollingUpdate.maxUnavailable": "40%",
    },
  };
}

function istiod(versions: string, checked: string, budget: Partial<BudgetProfile>): ChartProfile {
  const on = "/global.defaultPodDisruptionBudget.enabled";
  const component: ComponentProfile = {
    at: ["pilot", ""],
    objectName: "istiod",
    nameSuffix: "/revision",
    when: { enabled: true, "/istiodRemote.enabled": false },
    labels: { app: "istiod", istio: "pilot" },
    replicas: "replicaCount",
    autoscaler: { on: "autoscaleEnabled", min: "autoscaleMin", max: "autoscaleMax" },
    budget: { at: "/pdb", on, withBoth: "maxUnavailable wins", ...budget },
    webhook: {},
    defaults: { enabled: true, [on]: true, autoscaleEnabled: true, autoscaleMin: 1, autoscaleMax: 5, "/pdb.minAvailable": 1 },
  };
  return { charts: ["istiod"], checked: [checked], versions, components: [component] };
}

export const CONTROLLER_PROFILES: readonly ChartProfile[] = [
  {
    charts: ["cert-manager"],
    checked: ["1.20.2"],
    components: [
      { ...CERT_MANAGER, labels: { [COMPONENT]: "controller" } },
      { ...CERT_MANAGER, name: "webhook", at: ["webhook"], webhook: {} },
      { ...CERT_MANAGER, name: "cainjector", at: ["cainjector"], when: { enabled: true } },
    ],
  },
  {
    charts: ["trust-manager"],
    checked: ["0.24.0"],
    components: [
      {
        objectName: "trust-manager",
        replicas: "replicaCount",
        budget: { ...SWITCHED_BUDGET, withBoth: "maxUnavailable wins" },
        webhook: {},
        defaults: KEEPS_ONE,
      },
    ],
  },
  {
    charts: ["external-secrets"],
    checked: ["0.10.4", "2.9.0"],
    components: [
      EXTERNAL_SECRETS,
      {
        ...EXTERNAL_SECRETS,
        name: "webhook",
        at: ["webhook"],
        when: { create: true },
        webhook: { failurePolicy: "failurePolicy" },
      },
      {
        ...EXTERNAL_SECRETS,
        name: "cert-controller",
        at: ["certController"],
        when: { create: true, "/webhook.certManager.enabled": false },
      },
    ],
  },
  {
    charts: ["cilium"],
    checked: ["1.19.5"],
    components: [
      ciliumService(
        "operator",
        "operator",
        { "io.cilium/app": "operator", name: "cilium-operator" },
        { enabled: true, replicas: 2 },
      ),
      ciliumService("hubble.relay", "hubble-relay", { "k8s-app": "hubble-relay", "app.kubernetes.io/name": "hubble-relay" }),
      ciliumService("hubble.ui", "hubble-ui", { "k8s-app": "hubble-ui", "app.kubernetes.io/name": "hubble-ui" }),
    ],
  },
  {
    charts: ["cloudnative-pg"],
    checked: ["0.27.1"],
    components: [
      {
        replicas: "replicaCount",
        webhook: { failurePolicy: "webhook.validating.failurePolicy", when: { "webhook.validating.create": true } },
        defaults: { "webhook.validating.create": true },
      },
    ],
  },
  {
    charts: ["reloader"],
    checked: ["2.0.0"],
    components: [
      {
        at: ["reloader.deployment", "reloader"],
        replicas: "replicas",
        singleUnless: "/reloader.enableHA",
        budget: {
          at: "/reloader.podDisruptionBudget",
          on: "/reloader.podDisruptionBudget.enabled",
          withBoth: "maxUnavailable wins",
        },
      },
    ],
  },
  {
    charts: ["metrics-server"],
    checked: ["3.12.2"],
    components: [
      {
        replicas: "replicas",
        strategy: "updateStrategy",
        budget: { ...SWITCHED_BUDGET, withBoth: "writes both", policySince: "3.13.0" },
      },
    ],
  },
  {
    charts: ["kyverno"],
    checked: ["3.5.0"],
    versions: ">=3",
    components: [
      { ...kyvernoController("admission"), webhook: {} },
      kyvernoController("background"),
      kyvernoController("cleanup"),
      kyvernoController("reports"),
    ],
  },
  {
    charts: ["ingress-nginx"],
    checked: ["4.11.2"],
    components: [
      {
        name: "controller",
        at: ["controller"],
        daemonWhen: { kind: ["DaemonSet"] },
        answersToChartName: true,
        replicas: "replicaCount",
        strategy: "updateStrategy",
        budget: { at: "", severalReplicas: "decide", withBoth: "maxUnavailable wins" },
        webhook: { failurePolicy: "admissionWebhooks.failurePolicy", when: { "admissionWebhooks.enabled": true } },
        defaults: { minAvailable: 1, "admissionWebhooks.enabled": true },
      },
    ],
  },
  {
    charts: ["traefik"],
    checked: ["41.3.0"],
    versions: ">=20",
    components: [
      {
        at: ["", "deployment"],
        when: { "/deployment.enabled": true },
        daemonWhen: { "/deployment.kind": ["DaemonSet"] },
        replicas: "/deployment.replicas",
        strategy: "updateStrategy",
        budget: { ...SWITCHED_BUDGET, withBoth: "writes both" },
        claims: { persistence: "*" },
        defaults: {
          "/deployment.enabled": true,
          "updateStrategy.rollingUpdate.maxSurge": 1,
          "updateStrategy.rollingUpdate.maxUnavailable": 0,
        },
      },
    ],
  },
  istiod(">=1.28", "1.28.0", { severalReplicas: "needed", policySince: "1.28.0" }),
  istiod("1.27", "1.27.0", { policySince: "1.27.0" }),
  istiod("<1.27", "1.26.0", { fields: [] }),
];
