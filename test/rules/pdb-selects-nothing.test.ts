import { budget, deployment, HIDDEN_VARIABLES, object, operatorResource } from "./manifests.js";
import { testRule } from "./tester.js";

const site = deployment({ name: "site" });
const allowOne = budget({ maxUnavailable: 1 });
const release = object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "queue", {
  spec: { chart: { spec: { chart: "queue", sourceRef: { kind: "HelmRepository", name: "charts" } } } },
});

testRule("pdb-selects-nothing", {
  flagged: {
    "labels that no pod has": { objects: [site, allowOne], severity: "notice", at: "selector:" },
    "no selector": { objects: [deployment(), budget({ maxUnavailable: 1, selector: undefined })], severity: "notice", at: "spec:" },
  },
  quiet: {
    "a match by expression": [site, budget({ maxUnavailable: 1, selector: { matchExpressions: [{ key: "app", operator: "In", values: ["web", "site"] }] } })],
    "an operator's pods": [operatorResource(), allowOne],
    "a chart that is not rendered": { objects: [release, allowOne], flux: {} },
    "a label that cannot be seen": { objects: [deployment({ name: "site", labels: { app: "${app}" } }), allowOne], flux: HIDDEN_VARIABLES },
  },
});
