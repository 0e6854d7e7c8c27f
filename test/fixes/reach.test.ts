import { expect, test } from "@jest/globals";
import { markdownReport } from "../../src/report/markdown.js";
import { sarifReport } from "../../src/report/sarif.js";
import { textStyle } from "../../src/report/text-style.js";
import { textReport } from "../../src/report/text.js";
import { budget, deployment, fleet, kustomization, raised } from "../review/manifests.js";
import { check, type Texts } from "../support/check.js";

const AS_WARNING = { ".unwedge.yaml": "version: 1\nrules:\n  pdb-blocks-drain: warning\n" };
const reachOf = async (files: Texts) =>
  raised(await check(files)).map(({ fix }) =>
    fix?.changes.map(({ resource, clusters }) => `${resource.name} ${clusters.join()}`),
  );

/** One patch gives both budgets their limit, and only `web` has too few pods for it. */
const sharedPatch = (files: Texts = {}) => ({
  ...fleet({
    "web.yaml": `${deployment("web", 1)}---\n${budget("web", "")}`,
    "api.yaml": `${deployment("api", 2)}---\n${budget("api", "")}`,
  }),
  "apps/base/kustomization.yaml": `${kustomization("web.yaml", "api.yaml")}patches:\n  - path: limit.yaml\n    target: { kind: PodDisruptionBudget }\n`,
  "apps/base/limit.yaml": "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata:\n  name: any\nspec:\n  minAvailable: 1\n",
  ...files,
});

test("an error's fix names every object that it changes", async () => {
  expect(await reachOf(sharedPatch())).toEqual([["web prod,staging", "api prod,staging"]]);
});

test("a warning's fix changes no other object", async () => {
  expect(await reachOf(sharedPatch(AS_WARNING))).toEqual([["web prod,staging"]]);
});

test("a warning's fix leaves the object alone in a cluster where it is fine", async () => {
  const files = fleet({ "web.yaml": deployment("web", "${replicas}"), "pdb.yaml": budget("web", "minAvailable: 1") });
  files["clusters/prod/vars.yaml"] = files["clusters/prod/vars.yaml"]!.replace('"2"', '"1"');
  expect(await reachOf(files)).toEqual([["web prod,staging"]]);
  expect(await reachOf({ ...files, ...AS_WARNING })).toEqual([["web prod"]]);
});

test("fixes that are tried together each name their own objects", async () => {
  const app = (name: string) => `${deployment(name, 1)}---\n${budget(name, "minAvailable: 1")}`;
  expect(await reachOf(fleet({ "all.yaml": `${app("a")}---\n${app("b")}`, "c.yaml": app("c") }))).toEqual([
    ["a prod,staging"],
    ["b prod,staging"],
    ["c prod,staging"],
  ]);
});

test.each([
  ["above it", "# Audit wants one pod,\n  # always.\n  minAvailable: 1", ["Audit wants one pod, always."]],
  ["beside it", "minAvailable: 1 # see the runbook", ["see the runbook"]],
  ["further up, naming its key", "# minAvailable is the SLA\n\n  minAvailable: 1", ["minAvailable is the SLA"]],
  ["about something else", "# owned by payments\n\n  minAvailable: 1", []],
])("a comment %s", async (_, limit, comments) => {
  const review = await check(fleet({ "web.yaml": deployment("web", 1), "pdb.yaml": budget("web", limit) }));
  expect(raised(review)[0]?.fix?.overrides.map(({ comment }) => comment)).toEqual(comments);
  for (const report of [textReport(review, textStyle()), markdownReport(review), sarifReport(review)]) {
    expect(report).toContain("The fix changes `PodDisruptionBudget default/web` in `prod` and `staging`.");
    expect(report.includes("overrides a value that has this comment")).toBe(comments.length > 0);
  }
});

test("a fix to values from a generator names their ConfigMap once, whatever its hash becomes", async () => {
  const release = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: cert-manager}
spec:
  interval: 1h
  chart: {spec: {chart: cert-manager, sourceRef: {kind: HelmRepository, name: jetstack}}}
  valuesFrom: [{kind: ConfigMap, name: values}]
`;
  const files = fleet({ "release.yaml": release });
  files["apps/base/kustomization.yaml"] +=
    "configMapGenerator: [{name: values, files: [values.yaml]}]\nconfigurations: [references.yaml]\n";
  files["apps/base/references.yaml"] =
    "nameReference: [{kind: ConfigMap, fieldSpecs: [{kind: HelmRelease, path: spec/valuesFrom/name}]}]\n";
  files["apps/base/values.yaml"] = "webhook:\n  timeoutSeconds: 30\n";
  const { findings } = await check(files);
  const { fix } = findings.find(({ rule, severity }) => rule === "single-point-of-failure" && severity === "warning")!;
  expect(fix?.changes.map(({ resource }) => resource.kind)).toEqual(["HelmRelease", "ConfigMap"]);
});
