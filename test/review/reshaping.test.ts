import { describe, expect, test } from "@jest/globals";
import { check, type Texts } from "../support/check.js";
import { budget, deployment, fleet, kustomization, raised } from "./manifests.js";

const blocked = (name: string) => `${deployment(name, 1)}---\n${budget(name, "minAvailable: 1")}`;
const app = (name: string) => ({
  [`apps/${name}/all.yaml`]: blocked(name),
  [`apps/${name}/kustomization.yaml`]: kustomization("all.yaml"),
});
const apps = { ...app("a"), ...app("b"), ...app("c") };
const listing = (...names: string[]) => ({ ...apps, "apps/kustomization.yaml": kustomization(...names) });
const flux = fleet({ "web.yaml": deployment("web", 2) });

describe("a change that regroups folders brings nothing and fixes nothing", () => {
  test.each<[string, Texts, Texts]>([
    ["one kustomization takes in several", apps, listing("a", "b", "c")],
    ["that kustomization goes", listing("a", "b", "c"), apps],
    ["it drops one folder", listing("a", "b", "c"), listing("a", "b")],
  ])("%s", async (_, base, head) => {
    expect(await check(head, { base })).toMatchObject({ findings: [], comparison: { fixed: [] } });
  });

  test("but a copy of a hazard is new", async () => {
    const copy = { "apps/d/all.yaml": blocked("a"), "apps/d/kustomization.yaml": kustomization("all.yaml") };
    expect(raised(await check({ ...apps, ...copy }, { base: apps }))).toMatchObject([{ location: { path: "apps/d/all.yaml" } }]);
  });
});

test("a cluster that is gone is named", async () => {
  expect((await check({ ...app("a"), ...app("b") }, { base: apps })).comparison?.removedClusters).toEqual(["c"]);
});

describe("a file that is broken past recognition", () => {
  const loose = { "k8s/web.yaml": deployment("web", 2), "k8s/pdb.yaml": budget("web", "maxUnavailable: 1") };

  test.each<[string, Texts, string, string]>([
    ["a loose manifest that is not YAML", loose, "k8s/web.yaml", "kind Deployment\n"],
    ["a loose manifest with no kind", loose, "k8s/web.yaml", ""],
    ["a cluster's only entry point", flux, "clusters/prod/apps.yaml", ""],
  ])("fails the build: %s", async (_, base, path, kindLine) => {
    const review = await check({ ...base, [path]: base[path]!.replace(/^kind: .*\n/m, kindLine) }, { base });
    expect(raised(review)).toMatchObject([{ rule: "build-fails", location: { path } }]);
  });

  test("is no failure when the change also stops using it", async () => {
    const base = { ...loose, "k8s/kustomization.yaml": kustomization("web.yaml", "pdb.yaml") };
    expect(
      raised(await check({ ...base, "k8s/kustomization.yaml": kustomization("web.yaml"), "k8s/pdb.yaml": "a: [" }, { base })),
    ).toEqual([]);
  });
});

test.each(["Chart.yaml", "values.yaml"])("a deployed chart whose %s is not YAML fails the build", async (name) => {
  const release = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  interval: 1h
  chart:
    spec:
      chart: ./charts/web
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
`;
  const base = {
    ...fleet({ "release.yaml": release }),
    "charts/web/Chart.yaml": "name: web\n",
    "charts/web/values.yaml": "a: b\n",
  };
  const path = `charts/web/${name}`;
  expect(raised(await check({ ...base, [path]: "a: b\n\tc: d\n" }, { base }))).toMatchObject([
    { rule: "build-fails", location: { path, line: 2 } },
  ]);
});

test("an undo does not come back as a patch", async () => {
  const withLimit = (limit: number) =>
    fleet({
      "web.yaml": deployment("web", 2),
      "pdb.yaml": budget("web", `maxUnavailable: ${limit}\n  unhealthyPodEvictionPolicy: AlwaysAllow`),
    });
  expect(raised(await check(withLimit(0), { base: withLimit(1) }))).toMatchObject([{ fix: null }]);
});

test.each(["*hunter2", "!hunter2!x", "!<hunter2"])("the unquoted password %s is not shown", async (password) => {
  const review = await check(
    fleet({ "secret.yaml": `apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  password: ${password}\n` }),
  );
  expect(raised(review)).toMatchObject([{ rule: "build-fails" }]);
  expect(JSON.stringify(review)).not.toContain("hunter2");
});

test.each([
  [
    "a patch for a Secret",
    "patches:\n  - target:\n      kind: Secret\n    patch: |\n      - {op: replace, path: /a/b, value: hunter2}\n",
  ],
  ["an address", "  - https://bot:hunter2@git.example.com/base\n  - missing.yaml\n"],
])("a password in %s is not shown", async (_, more) => {
  const files = fleet({ "secret.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n" });
  const review = await check({ ...files, "apps/prod/kustomization.yaml": kustomization("../base") + more });
  expect(raised(review)).toMatchObject([{ rule: "build-fails" }]);
  expect(JSON.stringify(review)).not.toContain("hunter2");
});

test("an object that no longer builds is not called fixed", async () => {
  const base = fleet({ "web.yaml": blocked("web") });
  const review = await check({ ...base, "apps/base/web.yaml": "a: [" }, { base });
  expect(review.comparison?.fixed).toEqual([]);
});
