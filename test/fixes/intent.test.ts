import { expect, test } from "@jest/globals";
import { application } from "../render/argocd/follow.js";
import { budget, deployment, fleet, kustomization, raised } from "../review/manifests.js";
import { applyFix, check, type Texts } from "../support/check.js";

// A fix that makes the finding go can still do what nobody asked for.

const offers = async (files: Texts, base?: Texts) =>
  raised(await check(files, { base })).map(({ rule, fix }) => [rule, fix?.title ?? null]);
const fixed = async (files: Texts, base?: Texts) =>
  applyFix(files, ...raised(await check(files, { base })).map(({ fix }) => fix));
const service = (app: string) =>
  `apiVersion: v1\nkind: Service\nmetadata: { name: ${app} }\nspec: { selector: { app: ${app} }, ports: [{ port: 80 }] }\n`;
const tolerating = (toleration: string) =>
  fleet({ "web.yaml": `${deployment("web", 2)}      tolerations:\n        - ${toleration}\n` });

const WEB = { "web.yaml": deployment("web", 2), "service.yaml": service("web") };
const COPIED = fleet({ ...WEB, "worker.yaml": deployment("worker", 2).replace("app: worker", "app: web") });

test.each([
  ["selector", COPIED],
  ["label", fleet({ ...WEB, "worker.yaml": deployment("worker", 2).replace("        app: worker", "        app: web") })],
])("in a copied workload, the %s that still names the original gives way", async (_, files) => {
  expect((await fixed(files, fleet(WEB)))["apps/base/worker.yaml"]).toBe(deployment("worker", 2));
});

test.each([
  ["join another workload's Service", COPIED],
  ["leave their Service", fleet({ ...WEB, "web.yaml": deployment("web", 2).replace("app: web", "app: wbe") })],
])("pods are not relabelled so that they %s", async (_, files) => {
  expect(await offers(files)).toEqual([["rejected-by-api", null]]);
});

test("a misspelt field is mended before anything that follows from it", async () => {
  const files = tolerating("{ Key: dedicated, operator: Exists }");
  expect(raised(await check(files)).length).toBeGreaterThan(1);
  expect(await fixed(files)).toEqual(tolerating("{ key: dedicated, operator: Exists }"));
});

test("a toleration that gets its effect still lets the pod be placed", async () => {
  const after = await fixed(tolerating("{ key: dedicated, operator: Exists, tolerationSeconds: 300 }"));
  expect(after["apps/base/web.yaml"]).toMatch(
    /tolerationSeconds: 300, effect: NoExecute[^]*key: dedicated[^]*effect: NoSchedule/,
  );
});

const patched = (base: Texts, type: string, spec: string) => ({
  ...fleet(base),
  "apps/prod/kustomization.yaml": `${kustomization("../base")}patches: [{ path: own.yaml }]\n`,
  "apps/prod/own.yaml": `${type}\nmetadata:\n  name: web\nspec:\n  ${spec}\n`,
});

test("an overlay's limit stands, and the inherited one goes", async () => {
  const base = { "web.yaml": deployment("web", 10), "pdb.yaml": budget("web", "maxUnavailable: 50%") };
  const files = patched(
    base,
    "apiVersion: policy/v1\nkind: PodDisruptionBudget",
    "minAvailable: 9\n  unhealthyPodEvictionPolicy: AlwaysAllow",
  );
  const after = await fixed(files);
  expect(after).toEqual({ ...files, "apps/prod/kustomization.yaml": expect.stringContaining("maxUnavailable: null") });
});

test("unless it would block every drain", async () => {
  const base = { "web.yaml": deployment("web", 3), "pdb.yaml": budget("web", "maxUnavailable: 1") };
  const files = patched(base, "apiVersion: policy/v1\nkind: PodDisruptionBudget", "minAvailable: 3");
  expect(await offers(files)).toEqual([["rejected-by-api", "Remove `minAvailable`"]]);
});

test("an overlay's rolling update stands, and other clusters keep the base's strategy", async () => {
  const base = { "web.yaml": `${deployment("web", 2)}  strategy: { type: Recreate }\n` };
  const files = patched(base, "apiVersion: apps/v1\nkind: Deployment", "strategy:\n    rollingUpdate: { maxUnavailable: 0 }");
  expect(await fixed(files)).toEqual({
    ...files,
    "apps/prod/kustomization.yaml": expect.stringContaining("type: RollingUpdate"),
  });
});

test("a quoted mode keeps its base", async () => {
  const mounting = (mode: string) =>
    fleet({
      "web.yaml": `${deployment("web", 2)}      volumes:\n        - name: key\n          secret: { secretName: key, defaultMode: ${mode} }\n`,
    });
  expect(await fixed(mounting('"0400"'))).toEqual(mounting("256"));
});

test.each([
  ["autoscaling/v2", "apps/v1", "Remove `replicas`"],
  ["autoscaling/v2beta2", "apps/v1", null],
  ["autoscaling/v2", "extensions/v1beta1", null],
])("replicas are left to an autoscaler of %s for a target of %s only if it works", async (own, target, title) => {
  const spec = `{ scaleTargetRef: { apiVersion: ${target}, kind: Deployment, name: web }, minReplicas: 2, maxReplicas: 9 }`;
  const autoscaler = `apiVersion: ${own}\nkind: HorizontalPodAutoscaler\nmetadata: { name: web }\nspec: ${spec}\n`;
  expect(await offers(fleet({ "web.yaml": deployment("web", 6), "hpa.yaml": autoscaler }))).toContainEqual([
    "replicas-fight-autoscaler",
    title,
  ]);
});

test("a budget that selects nothing is not moved to where it selects all", async () => {
  const old =
    "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: { name: all }\nspec: { maxUnavailable: 1, selector: {} }\n";
  expect(await offers(fleet({ "pdb.yaml": old }))).toEqual([["rejected-by-api", null]]);
});

test.each([
  [{}, "Rename it to `valuesObject`"],
  [{ values: "image: { tag: v9 }\n" }, null],
])("a slip for valuesObject beside %j gets the fix %s", async (more, title) => {
  const helm = { valueObject: { replicaCount: 4 }, ...more };
  const files = {
    "root.yaml": application("web", { repoURL: "https://charts.example.com", chart: "web", targetRevision: "1.0.0", helm }),
  };
  expect(await offers(files)).toEqual([["rejected-by-api", title]]);
});
