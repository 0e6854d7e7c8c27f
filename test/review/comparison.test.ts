import { describe, expect, test } from "@jest/globals";
import { check, type Texts } from "../support/check.js";
import { budget, claim, deployment, fleet, kustomization, raised, withClaim } from "./manifests.js";

const blocked = { "app/web.yaml": deployment("web", 1), "app/pdb.yaml": budget("web", "minAvailable: 1") };
const change = (base: Texts, files: Texts) => check({ ...base, ...files }, { base });
const shared = fleet({
  "web.yaml": deployment("web", "${replicas:=2}"),
  "pdb.yaml": budget("web", "minAvailable: 1\n  unhealthyPodEvictionPolicy: AlwaysAllow"),
});
const scaled = (cluster: string, replicas: number) => ({
  [`clusters/${cluster}/vars.yaml`]: shared[`clusters/${cluster}/vars.yaml`]!.replace('"2"', `"${replicas}"`),
});

describe("a change is told only what it brings", () => {
  test("an old hazard beside an image bump is older", async () => {
    const review = await change(blocked, { "app/web.yaml": `# moved down\n${deployment("web", 1).replace(":1\n", ":2\n")}` });
    expect(review.findings).toEqual([]);
    expect(review.comparison?.older.map(({ rule }) => rule)).toContain("pdb-blocks-drain");
  });

  test("a variable breaks a budget in an untouched file, in one cluster", async () => {
    const review = await change(shared, scaled("prod", 1));
    expect(raised(review)).toMatchObject([
      {
        rule: "pdb-blocks-drain",
        clusters: ["prod"],
        location: { path: "apps/base/pdb.yaml", line: 6 },
        cause: { path: "clusters/prod/vars.yaml", line: 7 },
      },
    ]);
    expect(raised(review)[0]?.fix?.checkedIn).toEqual(["prod", "staging"]);
    expect(review.comparison?.affectedClusters).toEqual(["prod"]);
  });

  test("a hazard that spreads is new only where it is new", async () => {
    const review = await change({ ...shared, ...scaled("staging", 1) }, scaled("prod", 1));
    expect(raised(review).map(({ clusters }) => clusters)).toEqual([["prod"]]);
  });

  test("a higher severity is new", async () => {
    const stuck = (replicas: number) => ({
      "app/web.yaml": `${deployment("web", replicas)}      tolerations:\n        - {operator: Exists, effect: NoExecute}\n`,
    });
    expect(raised(await change(stuck(2), stuck(1)))).toMatchObject([{ rule: "stays-on-dead-node", severity: "error" }]);
    expect(raised(await change(stuck(1), stuck(2)))).toEqual([]);
  });

  test("so is the full form of a hazard that was only partial", async () => {
    const tolerating = (...taints: string[]) => {
      const entries = taints.map(
        (taint) => `        - {key: node.kubernetes.io/${taint}, operator: Exists, effect: NoExecute}\n`,
      );
      return { "app/web.yaml": `${deployment("web", 1)}      tolerations:\n${entries.join("")}` };
    };
    const idle = { ...blocked, "app/web.yaml": deployment("web", 0) };
    for (const [partial, full] of [
      [tolerating("not-ready"), tolerating("not-ready", "unreachable")],
      [idle, blocked],
    ]) {
      expect(raised(await change(partial!, full!))).toMatchObject([{ severity: "error" }]);
      expect(raised(await change(full!, partial!))).toEqual([]);
    }
  });

  test("a renamed folder brings nothing", async () => {
    const moved = Object.fromEntries(Object.entries(blocked).map(([path, text]) => [path.replace("app/", "moved/"), text]));
    expect((await check(moved, { base: blocked })).findings).toEqual([]);
  });

  test("a deleted line is the cause, at the line above it", async () => {
    const rolling = withClaim(deployment("web", 1));
    const base = {
      "app/web.yaml": rolling.replace("  selector:", "  strategy:\n    type: Recreate\n  selector:"),
      "app/claim.yaml": claim,
    };
    expect(raised(await change(base, { "app/web.yaml": rolling }))).toMatchObject([
      { rule: "rwo-surge-deadlock", cause: { path: "app/web.yaml", line: 6 } },
    ]);
  });

  test("a new entry in resources is the cause of what it brings in", async () => {
    const base = {
      ...shared,
      "apps/extra/all.yaml": `${deployment("one", 1)}---\n${budget("one", "minAvailable: 1")}`,
      "apps/extra/kustomization.yaml": kustomization("all.yaml"),
    };
    const review = await change(base, { "apps/prod/kustomization.yaml": kustomization("../base", "../extra") });
    expect(raised(review)).toMatchObject([
      { rule: "pdb-blocks-drain", cause: { path: "apps/prod/kustomization.yaml", line: 3 } },
    ]);
  });

  test("mending a build does not bring in the hazards that it hid, and breaking one does not fix them", async () => {
    const sound = {
      ...blocked,
      "app/other.yaml": deployment("other", 2),
      "app/kustomization.yaml": kustomization("web.yaml", "pdb.yaml", "other.yaml"),
    };
    const broken = { ...sound, "app/other.yaml": "a: [" };
    expect((await check(sound, { base: broken })).findings).toEqual([]);
    const review = await check(broken, { base: sound });
    expect([review.findings.map(({ rule }) => rule), review.comparison?.fixed]).toEqual([["build-fails"], []]);
  });

  test.each([
    ["fails", "resources: [gone.yaml]"],
    ["goes out of sight", "resources: [https://example.com/base.yaml]"],
  ])("a build that %s does not fix what another build lacks", async (_, text) => {
    const sync = (name: string, path: string) =>
      `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: ${name}, namespace: flux-system}\n` +
      `spec: {path: ${path}, prune: false, interval: 1m, sourceRef: {kind: GitRepository, name: flux-system}}\n---\n`;
    const source = `apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: flux-system, namespace: flux-system}\nspec: {interval: 1m, url: "https://example.com/fleet"}\n`;
    const base = {
      "clusters/prod/flux-system/gotk-sync.yaml": sync("flux-system", "clusters/prod") + source,
      "clusters/prod/syncs.yaml": sync("apps", "apps") + sync("other", "other"),
      "apps/web.yaml": withClaim(deployment("web", 1)),
      "other/kustomization.yaml": "resources: []",
    };
    const rules = ["missing-reference"];
    const fixedBy = async (files: Texts) => (await check({ ...base, ...files }, { base, rules })).comparison?.fixed;
    expect(await fixedBy({ "apps/claim.yaml": claim })).toHaveLength(1);
    expect((await check({ ...base, "other/kustomization.yaml": text }, { rules })).findings).toEqual([]);
    expect(await fixedBy({ "other/kustomization.yaml": text })).toEqual([]);
  });

  test("what it fixes, and a manifest that no cluster uses, are named", async () => {
    const review = await change(
      { ...shared, ...scaled("prod", 1) },
      { ...scaled("prod", 2), "apps/base/forgotten.yaml": deployment("forgotten", 1) },
    );
    expect(review.comparison).toMatchObject({
      fixed: [{ rule: "pdb-blocks-drain", clusters: ["prod"] }],
      unusedFiles: ["apps/base/forgotten.yaml"],
    });
  });
});

test("one hazard in two clusters is one finding, and a fingerprint survives moving it", async () => {
  const both = { ...shared, ...scaled("prod", 1), ...scaled("staging", 1) };
  const [finding, ...others] = raised(await check(both));
  expect([finding?.clusters, others]).toEqual([["prod", "staging"], []]);
  const [moved] = raised(await check({ ...both, "apps/base/pdb.yaml": `# a comment\n${both["apps/base/pdb.yaml"]}` }));
  expect([moved?.fingerprint, moved?.location.line]).toEqual([finding?.fingerprint, 7]);
});

test("evidence shows the chain, and names the clusters that are fine", async () => {
  const [finding] = raised(await check({ ...shared, ...scaled("prod", 1) }));
  expect(finding?.fineIn).toEqual(["staging"]);
  expect(finding?.evidence).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ path: "apps/base/web.yaml", text: "replicas: ${replicas:=2}" }),
      { path: "clusters/prod/vars.yaml", line: 7, text: 'replicas: "1"', note: "`replicas` is `1` in `prod`", supplies: true },
    ]),
  );
});

test("the gap of a release with no chart touches a change to its variable, and no other", async () => {
  const release =
    "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: a}\nspec:\n  interval: 1h\n  chart: {spec: {chart: a}}\n  values:\n    size: ${replicas}\n";
  const base = fleet({ "release.yaml": release, "web.yaml": deployment("web", 2) });
  expect((await change(base, scaled("prod", 3))).gaps).toMatchObject([{ path: "apps/base/release.yaml", touchesChange: true }]);
  expect((await change(base, { "apps/base/web.yaml": deployment("web", 3) })).gaps).toMatchObject([{ touchesChange: false }]);
});

test("a change inside a build that already fails is a gap, not a pass in silence", async () => {
  const base = { "app/kustomization.yaml": kustomization("web.yaml", "missing.yaml"), "app/web.yaml": deployment("web", 2) };
  const review = await change(base, { "app/web.yaml": deployment("web", 1) });
  expect(review).toMatchObject({ findings: [], gaps: [{ path: "app/kustomization.yaml", line: 3, touchesChange: true }] });
});

describe("secrets", () => {
  const secret =
    "apiVersion: v1\nkind: Secret\nmetadata:\n  name: vars\n  namespace: flux-system\nstringData:\n  app: hunter2-name\n  replicas: '1'\n";

  test("never reach a review through a variable", async () => {
    const files = fleet({ "all.yaml": `${deployment("${app}", "${replicas}")}---\n${budget("${app}", "minAvailable: 1")}` });
    for (const cluster of ["prod", "staging"]) {
      files[`clusters/${cluster}/vars.yaml`] = secret;
      files[`clusters/${cluster}/apps.yaml`] = files[`clusters/${cluster}/apps.yaml`]!.replace("ConfigMap", "Secret");
    }
    const review = await check(files);
    expect(raised(review).map(({ rule }) => rule)).toEqual(["pdb-blocks-drain"]);
    expect(JSON.stringify(review)).not.toMatch(/hunter2|'1'/);
  });

  test("are not mistaken for a reference to one", async () => {
    const release = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  chart: {spec: {chart: web}}
  valuesFrom:
    - kind: Secret
      name: web
  values:
    replicaCount: 1
    podDisruptionBudget: {enabled: true, minAvailable: 1}
    storage:
      data: {}
`;
    expect(raised(await check({ "app/release.yaml": release }))).toMatchObject([
      { excerpt: { startLine: 10 }, fix: { edits: [{ startLine: 11 }] } },
    ]);
  });

  test.each([
    ["a list", "apiVersion: v1\nkind: List\nitems:\n- stringData:\n    a: hunter2\n    a: hunter2\n  kind: Secret\n"],
    ["JSON", '{\n  "kind": "Secret",\n  "stringData": {\n    "a": "hunter2", "a": 1\n  }\n}\n'],
    ["a generator", "secretGenerator:\n- name: a\n  literals:\n  - a=hunter2\n  name: b\n"],
  ])("never reach a review through %s that does not parse", async (_, text) => {
    const review = await check({ "app/kustomization.yaml": kustomization("secret.yaml"), "app/secret.yaml": text });
    expect(review.findings).toMatchObject([{ rule: "build-fails", location: { path: "app/secret.yaml" } }]);
    expect(JSON.stringify(review)).not.toContain("hunter2");
  });

  test("never reach a review through a generator's file that it refuses", async () => {
    const review = await check({
      "app/kustomization.yaml": "secretGenerator:\n- {name: a, envs: [.env.prod]}\n",
      "app/.env.prod": "a=hunter2\na=hunter2\n",
    });
    expect(review.findings).toMatchObject([{ rule: "build-fails", location: { path: "app/.env.prod" } }]);
    expect(JSON.stringify(review)).not.toContain("hunter2");
  });

  test("never reach a review through a file that does not parse", async () => {
    const review = await check({
      "app/kustomization.yaml": kustomization("secret.yaml"),
      "app/secret.yaml": secret.replace("  replicas", "\treplicas"),
    });
    expect(review.findings).toMatchObject([{ rule: "build-fails", location: { path: "app/secret.yaml", line: 8 } }]);
    expect(JSON.stringify(review)).not.toContain("hunter2");
  });
});
