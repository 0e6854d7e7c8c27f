import { ALLOW_ONE, budget, daemonSet, deployment, HIDDEN_VARIABLES, rolling } from "./manifests.js";
import { testRule } from "./tester.js";

const severity = "error";
const pair = deployment({ replicas: 2 });

testRule("rejected-by-api", {
  flagged: {
    "both budget fields": {
      objects: [pair, budget({ minAvailable: 1, maxUnavailable: 1 })],
      severity,
      at: "minAvailable: 1",
      fix: ["-minAvailable: 1"],
    },
    "a quoted number": {
      objects: [pair, budget({ minAvailable: "1" })],
      severity,
      at: 'minAvailable: "1"',
      fix: ['-minAvailable: "1"', "+minAvailable: 1"],
    },
    "a quoted number that would block once unquoted": {
      objects: [deployment(), budget({ minAvailable: "1" })],
      severity,
      at: 'minAvailable: "1"',
      fix: ['-minAvailable: "1"', ...ALLOW_ONE],
    },
    "a percentage above 100": { objects: [pair, budget({ minAvailable: "101%" })], severity, at: "minAvailable: 101%" },
    "an object with no apiVersion": { objects: [{ ...pair, apiVersion: undefined }], flux: {}, severity, at: "kind: Deployment" },
    "a negative limit": { objects: [pair, budget({ maxUnavailable: -1 })], severity, at: "maxUnavailable: -1" },
    "Recreate with rollingUpdate": {
      objects: [deployment({ strategy: { type: "Recreate", ...rolling(1, undefined) } })],
      severity,
      at: "rollingUpdate:",
      fix: ["-rollingUpdate:", "-maxSurge: 1"],
    },
    "the same on a live Deployment, which cannot become Recreate": {
      base: [deployment()],
      objects: [deployment({ strategy: { type: "Recreate", ...rolling(0, 1) } })],
      flux: {},
      severity,
      at: "rollingUpdate:",
      fix: ["-type: Recreate", "+type: RollingUpdate"],
    },
    "a time limit on a blanket toleration": {
      objects: [deployment({ pod: { tolerations: [{ operator: "Exists", tolerationSeconds: 30 }] } })],
      severity,
      at: "tolerationSeconds: 30",
      fix: ["+effect: NoExecute", "+- operator: Exists", "+effect: NoSchedule"],
    },
    "no surge and nothing unavailable": {
      objects: [deployment({ strategy: rolling(0, "0%") })],
      severity,
      at: "maxUnavailable: 0%",
      fix: ["-maxUnavailable: 0%", "+maxUnavailable: 1"],
    },
    "a DaemonSet's surge beside its default": {
      objects: [daemonSet({ updateStrategy: rolling(1, undefined) })],
      severity,
      at: "maxSurge: 1",
      fix: ["+maxUnavailable: 0"],
    },
    "seconds without NoExecute": {
      objects: [deployment({ pod: { tolerations: [{ key: "spot", operator: "Exists", tolerationSeconds: 30 }] } })],
      severity,
      at: "tolerationSeconds: 30",
      fix: ["+effect: NoExecute", "+- key: spot", "+operator: Exists", "+effect: NoSchedule"],
    },
    "minReadySeconds at the default deadline": {
      objects: [deployment({ minReadySeconds: 600 })],
      severity,
      at: "minReadySeconds: 600",
      fix: ["+progressDeadlineSeconds: 1200"],
    },
    "replicas that is no number after substitution": {
      objects: [deployment({ replicas: "${count}" })],
      flux: { postBuild: { substitute: { count: "two" } } },
      severity,
      at: "replicas: ${count}",
    },
    "a variable without braces, which Flux leaves alone": {
      objects: [deployment({ replicas: "$count" })],
      flux: {},
      severity,
      at: "replicas: $count",
    },
    "a map in place of a list": {
      objects: [deployment({ pod: { tolerations: { operator: "Exists" } } })],
      severity,
      at: "tolerations:",
      says: /must be a list/,
    },
  },
  quiet: {
    "a percentage": [pair, budget({ minAvailable: "50%" })],
    "Recreate with a null rollingUpdate": [deployment({ strategy: { type: "Recreate", rollingUpdate: null } })],
    "a percentage that only rounds to 0": [deployment({ strategy: rolling(0, "10%") })],
    "null fields": [deployment({ replicas: null, strategy: null, pod: { tolerations: null } })],
    "a hidden replica count": { objects: [deployment({ replicas: "${count}" })], flux: HIDDEN_VARIABLES },
  },
  undecided: {
    "a placeholder outside Flux": {
      objects: [deployment({ replicas: "${REPLICAS}" })],
      gap: /`spec.replicas` of `shop.web` is a placeholder/,
    },
  },
});
