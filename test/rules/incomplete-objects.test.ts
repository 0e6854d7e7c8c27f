import { expect, test } from "@jest/globals";
import { INCOMPLETE_OBJECTS, NO_CHART } from "./creation-cases.js";
import { claim, cronJob, deployment, HIDDEN_VARIABLES, object } from "./manifests.js";
import { reviewScene, testRule } from "./tester.js";

const RULE = "rejected-by-api";

test.each(INCOMPLETE_OBJECTS)("a $kind without $field is one finding", async ({ one, field }) => {
  const { findings } = await reviewScene({ objects: [one], flux: {} });
  const messages = findings.filter(({ rule }) => rule === RULE).map(({ message }) => message);
  expect(messages).toEqual([expect.stringContaining(`\`${field}\` must be set`)]);
});

const noSelector = deployment({ selector: undefined });
const patch = (annotations?: Record<string, string>) =>
  object("apps/v1", "Deployment", "web", { spec: { replicas: 3 } }, annotations);
const nightly = cronJob({ pod: { restartPolicy: "Never" } }).spec;
const service = (spec: object) => object("v1", "Service", "web", { spec });

testRule(RULE, {
  flagged: {
    "a workload that lacks only its selector": { objects: [noSelector], flux: {}, severity: "error", at: "spec:" },
    "the same where no controller is known": { objects: [noSelector], severity: "warning", at: "spec:" },
    "a patch that Flux applies as a manifest": {
      objects: [patch()],
      flux: {},
      severity: "warning",
      at: "spec:",
      says: /`patches`/,
    },
    "a release with no chart": { objects: [NO_CHART], flux: {}, severity: "warning", at: "spec:", says: /`spec.chart` must/ },
    "an empty list of ports": { objects: [service({ ports: [] })], flux: {}, severity: "warning", at: "ports: []" },
    "a misspelt field, once": {
      objects: [object("batch/v1", "CronJob", "web", { spec: { ...nightly, schedule: undefined, shedule: "@daily" } })],
      flux: {},
      severity: "error",
      at: 'shedule: "@daily"',
      fix: ['-shedule: "@daily"', '+schedule: "@daily"'],
    },
  },
  quiet: {
    "a patch where no controller is known": [patch()],
    "a part that is marked to be merged": { objects: [patch({ "kustomize.toolkit.fluxcd.io/prune": "disabled" })], flux: {} },
    "a part that Flux skips": { objects: [patch({ "kustomize.toolkit.fluxcd.io/ssa": "Ignore" })], flux: {} },
    "a claim that only sets a size": { objects: [claim({ accessModes: undefined })], flux: {} },
    "a size out of sight": { objects: [claim({ resources: { requests: { storage: "${size}" } } })], flux: HIDDEN_VARIABLES },
    "a type out of sight": { objects: [service({ type: "${type}" })], flux: HIDDEN_VARIABLES },
    "a kind of the same name in another group": {
      objects: [object("serving.knative.dev/v1", "Service", "web", { spec: {} })],
      flux: {},
    },
  },
});
