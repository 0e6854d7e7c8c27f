import { expect, test } from "@jest/globals";
import { applyFix } from "../support/check.js";
import { affinity, budget, claim, deployment, mountsData, release } from "./manifests.js";
import { reviewScene } from "./tester.js";

const serious = <T extends { severity: string }>(findings: readonly T[]) =>
  findings.filter(({ severity }) => severity !== "notice");
const rulesOf = (findings: readonly { rule: string; severity: string }[]) =>
  serious(findings)
    .map(({ rule, severity }) => `${severity} ${rule}`)
    .sort();

test("rules that want the same change share one fix, and all fixes together leave nothing", async () => {
  const pod = {
    ...mountsData,
    ...affinity("podAntiAffinity"),
    terminationGracePeriodSeconds: 900,
    tolerations: [{ operator: "Exists" }],
  };
  const scene = { objects: [deployment({ pod }), claim(), budget({ minAvailable: 1 })], base: [claim()], flux: {} };
  const { findings, files } = await reviewScene(scene);
  const fixOf = (rule: string) => findings.find((finding) => finding.rule === rule)!.fix;
  expect(rulesOf(findings)).toEqual([
    "error pdb-blocks-drain",
    "error rwo-surge-deadlock",
    "error stays-on-dead-node",
    "warning returns-to-drained-node",
    "warning surge-has-no-room",
  ]);
  expect(fixOf("rwo-surge-deadlock")).toBe(fixOf("surge-has-no-room"));
  expect(fixOf("stays-on-dead-node")).toBe(fixOf("returns-to-drained-node"));
  expect(serious((await reviewScene(scene, applyFix(files, ...findings.map(({ fix }) => fix)))).findings)).toEqual([]);
});

const overRelease = (name: string, spec: object) =>
  budget({ selector: { matchLabels: { "app.kubernetes.io/instance": name } }, ...spec }, `${name}-own`);

test("a hand-written budget is judged against a release's written replica count", async () => {
  const { findings } = await reviewScene({
    objects: [release("queue", { replicaCount: 1 }), overRelease("queue", { minAvailable: 1 })],
    flux: {},
  });
  expect(serious(findings)).toMatchObject([{ rule: "pdb-blocks-drain", severity: "error", basis: "inferred" }]);
});

test("a budget finds its release among many", async () => {
  const releases = Array.from({ length: 100 }, (_, index) => release(`app${index}`, { replicaCount: index === 70 ? 1 : 2 }));
  const { findings } = await reviewScene({
    objects: [...releases, overRelease("app70", { minAvailable: 1 }), overRelease("app7", { minAvailable: 1 })],
    flux: {},
  });
  expect(serious(findings)).toMatchObject([{ rule: "pdb-blocks-drain", resource: { name: "app70-own" } }]);
});

test("an overlap that rests on a guessed tie is only a warning", async () => {
  const values = { replicaCount: 3, podDisruptionBudget: { enabled: true, maxUnavailable: 1 } };
  const { findings } = await reviewScene({
    objects: [release("queue", values), overRelease("queue", { maxUnavailable: 1 })],
    flux: {},
  });
  expect(rulesOf(findings)).toEqual(["warning pdb-overlap"]);
});
