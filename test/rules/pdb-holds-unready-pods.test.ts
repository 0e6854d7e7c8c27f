import { budget, deployment } from "./manifests.js";
import { testRule } from "./tester.js";

const allowOne = budget({ maxUnavailable: 1 });
const warning = { severity: "warning" as const, at: "maxUnavailable: 1", fix: ["+unhealthyPodEvictionPolicy: AlwaysAllow"] };

testRule("pdb-holds-unready-pods", {
  flagged: {
    "one replica": { objects: [deployment({ replicas: 1 }), allowOne], ...warning, cites: ["replicas: 1"] },
    "minAvailable 0": { objects: [deployment(), budget({ minAvailable: 0 })], ...warning, at: "minAvailable: 0" },
    "Kubernetes 1.26, naming its feature gate": {
      objects: [deployment(), allowOne],
      settings: { kubernetes: "1.26" },
      ...warning,
      says: /feature gate/,
    },
    "several replicas": { objects: [deployment({ replicas: 3 }), allowOne], severity: "notice", at: "maxUnavailable: 1" },
  },
  quiet: {
    AlwaysAllow: [deployment(), budget({ maxUnavailable: 1, unhealthyPodEvictionPolicy: "AlwaysAllow" })],
    IfHealthyBudget: [deployment(), budget({ maxUnavailable: 1, unhealthyPodEvictionPolicy: "IfHealthyBudget" })],
    "Kubernetes 1.25": { objects: [deployment(), allowOne], settings: { kubernetes: "1.25" } },
    "a budget that blocks outright": [deployment(), budget({ minAvailable: 1 })],
    "a budget over nothing": [allowOne],
  },
});
