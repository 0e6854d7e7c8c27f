import { expect, test } from "@jest/globals";
import { parse } from "yaml";
import { application, document } from "../render/argocd/follow.js";
import { raised } from "../review/manifests.js";
import { applyFix, check } from "../support/check.js";

const PDB = { enabled: true, minAvailable: 1, maxUnavailable: "" };
const VALUES = { replicaCount: 1, podDisruptionBudget: PDB };
const CLEARED = { name: "podDisruptionBudget.minAvailable", value: "null" };
const OTHER = { name: "region", value: "north" };

async function fixedHelm(helm: object) {
  const source = { repoURL: "https://charts.example.com", chart: "web", targetRevision: "1.0.0", helm };
  const files = { "root.yaml": application("web", source) };
  const fixed = applyFix(files, ...raised(await check(files)).map(({ fix }) => fix));
  expect(raised(await check(fixed))).toEqual([]);
  return parse(fixed["root.yaml"]!).spec.source.helm;
}

test.each([[undefined], [[OTHER]]])("a null goes in a parameter, not in valuesObject, beside %j", async (parameters) => {
  const helm = await fixedHelm({ valuesObject: VALUES, parameters });
  expect(helm.valuesObject.podDisruptionBudget).toMatchObject({ enabled: true, maxUnavailable: 1 });
  expect(helm.valuesObject.podDisruptionBudget).not.toHaveProperty("minAvailable");
  expect(helm.parameters).toEqual([...(parameters ?? []), CLEARED]);
});

test("a null stays in the values string, which keeps it", async () => {
  const helm = await fixedHelm({
    values: "replicaCount: 1\npodDisruptionBudget:\n  enabled: true\n  minAvailable: 1\n  maxUnavailable: ''\n",
  });
  expect([parse(helm.values).podDisruptionBudget.minAvailable, helm.parameters]).toEqual([null, undefined]);
});

test.each([
  [[], false],
  [["ServerSideApply=true"], true],
])("a HelmRelease that Argo CD applies with %j is given a null: %s", async (syncOptions, isGiven) => {
  const chart = { spec: { chart: "web", sourceRef: { kind: "HelmRepository", name: "charts" } } };
  const spec = { interval: "1m", chart, values: VALUES };
  const files = {
    "root.yaml": application("web", { path: "web" }, { syncPolicy: { syncOptions } }),
    "web/release.yaml": document({
      apiVersion: "helm.toolkit.fluxcd.io/v2",
      kind: "HelmRelease",
      metadata: { name: "web" },
      spec,
    }),
  };
  const blocking = raised(await check(files)).filter(({ rule }) => rule === "pdb-blocks-drain");
  expect(blocking).toHaveLength(1);
  expect(applyFix(files, blocking[0]!.fix)["web/release.yaml"]!.includes("null")).toBe(isGiven);
});
