import { expect, test } from "@jest/globals";
import { applyFix, check } from "../support/check.js";
import { budget, deployment, HIDDEN_VARIABLES, operatorResource, release, yaml } from "./manifests.js";
import { testRule } from "./tester.js";

const site = deployment({ name: "site" });
const allowOne = budget({ maxUnavailable: 1 });
const forLabels = (matchLabels: object) => budget({ maxUnavailable: 1, selector: { matchLabels } });

testRule("pdb-selects-nothing", {
  flagged: {
    "labels that no pod has": { objects: [site, allowOne], severity: "notice", at: "selector:" },
    "a mistyped label, though an operator's pods cannot be seen": {
      objects: [operatorResource(), deployment({ labels: { component: "api" } }), forLabels({ app: "web", components: "api" })],
      severity: "notice",
      at: "selector:",
      says: /asks for `components: api`, but the pods of `web` have `component: api`/,
    },
    "no selector": {
      objects: [deployment(), budget({ maxUnavailable: 1, selector: undefined })],
      severity: "notice",
      at: "spec:",
    },
  },
  quiet: {
    "a match by expression": [
      site,
      budget({ maxUnavailable: 1, selector: { matchExpressions: [{ key: "app", operator: "In", values: ["web", "site"] }] } }),
    ],
    "another component, which may be an operator's": [
      operatorResource(),
      deployment({ labels: { component: "ui" } }),
      forLabels({ app: "web", component: "db" }),
    ],
    "an operator's pods": [operatorResource(), allowOne],
    "a chart that is not rendered": { objects: [release("queue"), allowOne], flux: {} },
    "a label that cannot be seen": {
      objects: [deployment({ name: "site", labels: { app: "${app}" } }), allowOne],
      flux: HIDDEN_VARIABLES,
    },
  },
});

const fixOfSlip = async (limit: object, typed: object) => {
  const objects = (labels: object) =>
    yaml(
      deployment({ replicas: 2, labels: { component: "api" } }),
      budget({ ...limit, selector: { matchLabels: { app: "web", ...labels } } }),
    );
  const files = { "apps/objects.yaml": objects(typed) };
  const { findings } = await check(files, { fixesFor: "notice" });
  expect(findings).toMatchObject([{ rule: "pdb-selects-nothing" }]);
  return applyFix(files, findings[0]!.fix)["apps/objects.yaml"] === objects({ component: "api" });
};

test.each([{ components: "api" }, { component: "aip" }])(
  "the slip %j is mended when fixes for notices are asked for",
  async (typed) => {
    expect(await fixOfSlip({ maxUnavailable: 1 }, typed)).toBe(true);
  },
);

test("a slip is not mended into a budget that blocks drains", async () => {
  expect(await fixOfSlip({ minAvailable: 2 }, { components: "api" })).toBe(false);
});
