import { claim, deployment, rolling } from "./manifests.js";
import { testRule } from "./tester.js";

const recreate = deployment({ strategy: { type: "Recreate" } });
const error = {
  severity: "error" as const,
  at: "type: Recreate",
  fix: ["-type: Recreate", "+type: RollingUpdate", "+rollingUpdate:", "+maxSurge: 0", "+maxUnavailable: 1"],
};

testRule("recreate-rejected", {
  flagged: {
    "the default strategy under Flux": { base: [deployment()], objects: [recreate], flux: {}, ...error },
    "a base that sets only one rolling field": {
      base: [deployment({ strategy: rolling(2, undefined) })],
      objects: [recreate],
      flux: {},
      ...error,
    },
    "an applier that is not known": { base: [deployment()], objects: [recreate], ...error, severity: "warning" },
  },
  quiet: {
    "an audit": { objects: [recreate], flux: {} },
    "a new Deployment": { base: [claim()], objects: [claim(), recreate], flux: {} },
    "a base that sets both rolling fields": { base: [deployment({ strategy: rolling(0, 1) })], objects: [recreate], flux: {} },
    "Flux's force": { base: [deployment()], objects: [recreate], flux: { force: true } },
  },
});
