import { describe, expect, test } from "@jest/globals";
import { listClusters } from "../../src/review/render.js";
import { runReview } from "../../src/review/review.js";
import { folderSnapshot } from "../../src/source/folder.js";
import { LIMITS } from "../../src/source/limits.js";
import { memorySnapshot } from "../../src/source/snapshot.js";
import { check, render, type Texts } from "../support/check.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";
import { application } from "../render/argocd/follow.js";
import { bootstrap, flux, kustomization, namesOf } from "../render/flux/manifests.js";
import { blocked, budget, raisedIn, workload } from "./manifests.js";

const unclaimedIn = async (files: Texts) =>
  (await listClusters({ head: memorySnapshot(files) }, false)).unclaimed.map(({ name }) => name);
const over = (base: string, count = 2) => kustomization({ resources: [base], replicas: [{ name: "web", count }] });
const WEB = {
  "web/base/kustomization.yaml": kustomization({ resources: ["web.yaml"] }),
  "web/base/web.yaml": workload("web", 1) + budget("web"),
  "web/overlays/main/kustomization.yaml": over("../../base"),
};
const ARGO = { ...WEB, "argo/web.yaml": application("web", { path: "web/overlays/main" }) };
const CHART = { "charts/old/Chart.yaml": "apiVersion: v2\nname: old\nversion: 1.0.0\n" };

describe("what no controller is known to apply", () => {
  test("an overlay that no Application names gets warnings, and is no cluster", async () => {
    const review = await check({ ...ARGO, "web/overlays/edge/kustomization.yaml": over("../../base", 1) });
    expect([review.clusters, raisedIn(review)]).toEqual([["gitops"], [["pdb-blocks-drain", "warning", ["web/overlays/edge"]]]]);
  });

  test("kustomizations that nothing builds are judged once they are most of them", async () => {
    const withApps = (count: number): Texts =>
      Array.from({ length: count }, (_, index) => `apps/app-${index}`).reduce<Texts>(
        (files, app) => ({
          ...files,
          [`${app}/kustomization.yaml`]: kustomization({ resources: ["app.yaml"] }),
          [`${app}/app.yaml`]: workload("app", 1) + budget("app"),
        }),
        ARGO,
      );
    expect(raisedIn(await check(withApps(3)))).toEqual([]);
    expect(raisedIn(await check(withApps(4)))).toEqual(
      [0, 1, 2, 3].map((index) => ["pdb-blocks-drain", "warning", [`apps/app-${index}`]]),
    );
  });

  describe("what cannot be seen in one", () => {
    const EDGE = "web/overlays/edge/kustomization.yaml";
    const withRemote = (local: string, ref: string) =>
      kustomization({ resources: [local, `https://git.example.com/team/extras//base?ref=${ref}`] });

    test("is a gap in an audit, and for a change to it", async () => {
      const [base, head] = ["v1", "v2"].map((ref) => ({ ...ARGO, [EDGE]: withRemote("../../base", ref) }));
      const gap = { path: EDGE, clusters: ["web/overlays/edge"], touchesChange: true, failsCheck: false };
      expect((await check(head!)).gaps).toMatchObject([gap]);
      expect((await check(head!, { base })).gaps).toMatchObject([gap]);
    });

    test("is not told again when a cluster has the same gap", async () => {
      const files = { ...ARGO, [EDGE]: over("../../base"), "web/base/kustomization.yaml": withRemote("web.yaml", "v1") };
      expect((await check(files)).gaps).toMatchObject([{ clusters: ["gitops"] }]);
    });

    test("is told when a change alters it there alone, though a cluster has it too", async () => {
      const release = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: cache}
spec:
  interval: 1h
  chart: {spec: {chart: cache, sourceRef: {kind: HelmRepository, name: charts}}}
`;
      const files = (size: number) => ({
        ...ARGO,
        "web/base/kustomization.yaml": kustomization({ resources: ["web.yaml", "cache.yaml"] }),
        "web/base/cache.yaml": release,
        "web/base/web.yaml": `${ARGO["web/base/web.yaml"]}# ${size}\n`,
        [EDGE]: kustomization({
          resources: ["../../base"],
          patches: [{ target: { kind: "HelmRelease" }, patch: `- {op: add, path: /spec/values, value: {size: ${size}}}` }],
        }),
      });
      const { gaps } = await check(files(2), { base: files(1) });
      expect(gaps).toMatchObject([{ path: "web/base/cache.yaml", touchesChange: true, failsCheck: false }]);
    });

    test("does not fail the check, even at a limit", async () => {
      const deep = `${workload("deep", 2)}deep: ${"[".repeat(200)}${"]".repeat(200)}\n`;
      const files = {
        ...ARGO,
        [EDGE]: kustomization({ resources: ["../../base", "deep.yaml"] }),
        "web/overlays/edge/deep.yaml": deep,
      };
      expect((await check(files)).gaps).toMatchObject([{ path: "web/overlays/edge/deep.yaml", failsCheck: false }]);
    });
  });

  test("an overlay that a sibling extends gets warnings, while the sibling still fails", async () => {
    const files = (main: number, big: number) => ({
      ...WEB,
      "web/overlays/main/kustomization.yaml": over("../../base", main),
      "web/overlays/big/kustomization.yaml": over("../main", big),
    });
    expect(raisedIn(await check(files(1, 3)))).toEqual([["pdb-blocks-drain", "warning", ["web/overlays/main"]]]);
    expect(raisedIn(await check(files(2, 1)))).toEqual([["pdb-blocks-drain", "error", ["big"]]]);
  });

  test.each<[string, Texts]>([
    [
      "a base between overlays",
      { "web/overlays/base/kustomization.yaml": over("../../base", 1), "web/overlays/main/kustomization.yaml": over("../base") },
    ],
    ["an unused base that builds on another", { "bases/other/kustomization.yaml": over("../../web/base", 1) }],
    [
      "a component",
      {
        "web/overlays/ha/kustomization.yaml": kustomization({
          apiVersion: "kustomize.config.k8s.io/v1alpha1",
          kind: "Component",
        }),
      },
    ],
    [
      "an application that is switched off",
      { "off/kustomization.yaml": kustomization({ resources: ["off.yaml"] }), "off/off.yaml": blocked("off") },
    ],
    ["an example", { "examples/prod/kustomization.yaml": over("../../web/base", 1) }],
    [
      "an overlay that is both deployed and extended",
      {
        "web/overlays/big/kustomization.yaml": over("../main"),
        "argo/big.yaml": application("big", { path: "web/overlays/big" }),
      },
    ],
  ])("%s is not taken for one", async (_, files) => {
    expect(await unclaimedIn({ ...ARGO, ...files })).toEqual([]);
  });

  test("a chart that no release uses is a cluster only where there is no controller", async () => {
    const remote = application("dns", { repoURL: "https://charts.example.com", chart: "dns", targetRevision: "1.0.0" });
    expect(await unclaimedIn({ ...CHART, "argo/dns.yaml": remote })).toEqual(["charts/old"]);
    expect((await render(CHART)).map(({ name }) => name)).toEqual(["old"]);
  });

  test("beside a chart that gives Flux their source, charts that install each other are its packages", async () => {
    const files = {
      ...CHART,
      "charts/old/templates/release.yaml":
        "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nspec:\n  chartRef:\n    kind: ExternalArtifact\n    name: {{ .Values.name }}\n",
      "charts/suite/Chart.yaml": "apiVersion: v2\nname: suite\nversion: 1.0.0\n",
      "charts/suite/templates/source.yaml":
        "apiVersion: source.toolkit.fluxcd.io/v1\nkind: OCIRepository\nmetadata:\n  name: {{ .Release.Name }}\n",
    };
    expect([(await render(files)).map(({ name }) => name), await unclaimedIn(files)]).toEqual([["suite"], ["charts/old"]]);
  });
});

test("an Application is found between the definitions of its own kind", async () => {
  const definition = `---
# Source: crds.yaml
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: applications.argoproj.io}
spec:
  names:
    kind: Application
`;
  const clustersIn = async (text: string) =>
    (await render({ ...WEB, "argo/all.yaml": text })).map(({ resources }) => resources.map(({ kind }) => kind));
  const other = definition.replace("applications.", "others.");
  expect(await clustersIn(definition + ARGO["argo/web.yaml"] + other)).toEqual([
    expect.arrayContaining(["Application", "Deployment"]),
  ]);
});

describe("a file that cannot be taken at its word", () => {
  const PROD = { "clusters/prod/sync.yaml": bootstrap("clusters/prod") + flux("web", "web/overlays/main"), ...WEB };
  const entry = flux("web", "web/overlays/main");
  const nested = `deep: ${"[".repeat(200)}${"]".repeat(200)}\n`;

  test.each([
    ["clusters/dev/apps.yaml", entry.replace("kind: Kustomization", "kind: Kustomisation")],
    ["clusters/dev/apps.yaml", entry.replace("toolkit.fluxcd", "tolkit.fluxcd")],
    ["argo/web.yaml", application("web", { path: "web/overlays/main" }).replace("kind: Application", "kind: Aplication")],
  ])("%s with a misspelt type is still rendered", async (path, text) => {
    const clusters = await render({ ...PROD, [path]: text });
    expect(clusters.flatMap(({ resources }) => resources.map(({ node }) => node.origin.source.path))).toContain(path);
  });

  test.each([
    ["an anchor", entry.replace("kind: Kustomization", "kind: &kind Kustomization")],
    [
      "escapes",
      entry.replace("kind: Kustomization", 'kind: "\\x4bustomization"').replace(/apiVersion: k(\S+)/, 'apiVersion: "\\x6b$1"'),
    ],
  ])("an entry point written with %s is followed", async (_, text) => {
    const [dev] = await render({ ...PROD, "clusters/dev/apps.yaml": text }, { cluster: "dev" });
    expect(namesOf(dev!)).toEqual(["web"]);
  });

  test.each<[string, string, Texts]>([
    ["an entry point that nests too deeply", "clusters/dev/apps.yaml", { ...PROD, "clusters/dev/apps.yaml": entry + nested }],
    ["a stray one", "elsewhere/apps.yaml", { ...PROD, "elsewhere/apps.yaml": entry + nested }],
    [
      "a loose manifest that nests too deeply",
      "k8s/b.yaml",
      { "k8s/a.yaml": workload("a", 2), "k8s/b.yaml": workload("b", 2) + nested },
    ],
  ])("%s fails the check", async (_, path, files) => {
    expect((await check(files)).gaps).toMatchObject([{ path, failsCheck: true }]);
  });

  test("a file that is too large to read fails the check, until it is excluded", async () => {
    const folder = temporaryFolder({ "k8s/a.yaml": workload("a", 2), "k8s/b.yaml": "#".repeat(LIMITS.fileBytes + 1) });
    const gapsNow = async () => (await runReview({ head: folderSnapshot(folder) })).gaps;
    expect(await gapsNow()).toMatchObject([{ path: "k8s/b.yaml", failsCheck: true, reason: expect.stringContaining("limit") }]);
    writeFiles(folder, { ".unwedge.yaml": "exclude: [k8s/b.yaml]\n" });
    expect(await gapsNow()).toEqual([]);
  });
});
