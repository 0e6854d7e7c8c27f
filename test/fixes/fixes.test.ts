import { describe, expect, test } from "@jest/globals";
import { generateFleet } from "../../scripts/bench/generate.js";
import { fixFiles } from "../../src/review/fix-files.js";
import { memorySnapshot } from "../../src/source/snapshot.js";
import { budget, claim, deployment, fleet, kustomization, raised, withClaim } from "../review/manifests.js";
import { applyFix, check, type Texts } from "../support/check.js";

const POLICY = "\n  unhealthyPodEvictionPolicy: AlwaysAllow";
const blocked = fleet({ "web.yaml": deployment("web", 1), "pdb.yaml": budget("web", "minAvailable: 1") });
const withPatch = (files: Texts, cluster: string, kind: string, spec: string) => ({
  ...files,
  [`apps/${cluster}/kustomization.yaml`]: `${kustomization("../base")}patches:\n  - path: patch.yaml\n`,
  [`apps/${cluster}/patch.yaml`]: `apiVersion: ${kind === "Deployment" ? "apps/v1" : "policy/v1"}\nkind: ${kind}\nmetadata:\n  name: web\nspec:\n  ${spec}\n`,
});

/** The files that the fixes change. Nothing may be left after them. */
async function fixedFiles(files: Texts) {
  const after = applyFix(files, ...raised(await check(files)).map(({ fix }) => fix));
  expect(raised(await check(after))).toEqual([]);
  return Object.fromEntries(Object.entries(after).filter(([path, text]) => text !== files[path]));
}

describe("where a fix goes", () => {
  test("to the shared base, when that harms no cluster", async () => {
    expect(await fixedFiles(blocked)).toEqual({
      "apps/base/pdb.yaml": budget("web", "maxUnavailable: 1\n  unhealthyPodEvictionPolicy: AlwaysAllow"),
    });
  });

  test("to the patch that supplies the value, with a null when the base has the field too", async () => {
    const safe = fleet({ "web.yaml": deployment("web", 2), "pdb.yaml": budget("web", "minAvailable: 1") });
    const changed = await fixedFiles(withPatch(safe, "prod", "PodDisruptionBudget", "minAvailable: 2"));
    expect(Object.keys(changed)).toEqual(["apps/prod/patch.yaml"]);
    expect(changed["apps/prod/patch.yaml"]).toContain("minAvailable: null\n  maxUnavailable: 1\n");
  });

  test("to the cluster's overlay, when the base would break another cluster", async () => {
    const volume = fleet({ "web.yaml": withClaim(deployment("web", 1)), "claim.yaml": claim });
    const changed = await fixedFiles(withPatch(volume, "staging", "Deployment", "strategy: {type: Recreate}"));
    expect(Object.keys(changed)).toEqual(["apps/prod/kustomization.yaml"]);
    expect(changed["apps/prod/kustomization.yaml"]).toMatch(
      /patches:\n {2}- target:\n {6}kind: Deployment\n {6}name: web\n {4}patch: \|\n[^]* {12}maxSurge: 0\n/,
    );
  });

  test("to a patch of the HelmRelease, when its values would weaken another cluster's budget", async () => {
    const release = (values: string) =>
      `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: web\nspec:\n  values:\n    ${values}\n`;
    const chart = "  interval: 1h\n  chart: { spec: { chart: shop, sourceRef: { kind: HelmRepository, name: shop } } }\n";
    const shared = fleet({ "web.yaml": release("replicaCount: 2\n    pdb:\n      minAvailable: 1") + chart });
    const files = { ...withPatch(shared, "prod", "HelmRelease", ""), "apps/prod/patch.yaml": release("replicaCount: 1") };
    const changed = await fixedFiles(files);
    expect(Object.keys(changed)).toEqual(["apps/prod/kustomization.yaml"]);
    expect(changed["apps/prod/kustomization.yaml"]).toMatch(/kind: HelmRelease[^]*values:\n +pdb:\n +minAvailable: "?0%/);
  });

  test("to the overlays, when SOPS has signed the file", async () => {
    const signed = `${budget("web", "minAvailable: 1")}sops:\n  mac: ENC[AES256_GCM,data:AAAA,type:str]\n`;
    const files = fleet({ "web.yaml": deployment("web", 1), "pdb.yaml": signed });
    for (const cluster of ["prod", "staging"]) files[`clusters/${cluster}/apps.yaml`] += "  decryption: { provider: sops }\n";
    expect(Object.keys(await fixedFiles(files))).toEqual(["apps/prod/kustomization.yaml", "apps/staging/kustomization.yaml"]);
  });

  test("to the variable that supplies the limit, in the cluster that has the finding", async () => {
    const files = fleet({ "web.yaml": deployment("web", 3), "pdb.yaml": budget("web", `minAvailable: \${replicas}${POLICY}`) });
    const vars = files["clusters/prod/vars.yaml"]!;
    expect(await fixedFiles({ ...files, "clusters/prod/vars.yaml": vars.replace('"2"', '"3"') })).toEqual({
      "clusters/prod/vars.yaml": vars,
    });
  });

  test("to a variable's default, when nothing defines it", async () => {
    const limited = (limit: number) => budget("web", `maxUnavailable: "\${spare:=${limit}}"${POLICY}`);
    expect(await fixedFiles(fleet({ "web.yaml": deployment("web", 2), "pdb.yaml": limited(0) }))).toEqual({
      "apps/base/pdb.yaml": limited(1),
    });
  });

  test("to the overlays, when other objects read the limit's variable", async () => {
    const files = fleet({ "web.yaml": deployment("web", "${replicas}"), "pdb.yaml": budget("web", "minAvailable: ${replicas}") });
    expect(Object.keys(await fixedFiles(files))).toEqual(["apps/prod/kustomization.yaml", "apps/staging/kustomization.yaml"]);
  });

  test("nowhere, when it would only undo the change", async () => {
    const web = deployment("web", 2);
    const base = { "a/web.yaml": web, "a/pdb.yaml": budget("web", `maxUnavailable: 1${POLICY}`) };
    expect(raised(await check({ ...base, "a/pdb.yaml": budget("web", `maxUnavailable: 0${POLICY}`) }, { base }))).toMatchObject([
      { fix: null },
    ]);
  });

  test("to a new object, though the change took the same line out of another", async () => {
    const app = (name: string, limit: string) =>
      `${deployment(name, 2)}---\n${budget(name, `${limit}\n  unhealthyPodEvictionPolicy: AlwaysAllow`)}`;
    const head = { "a/all.yaml": `${app("old", "maxUnavailable: 2")}---\n${app("new", "minAvailable: 2")}` };
    expect(raised(await check(head, { base: { "a/all.yaml": app("old", "maxUnavailable: 1") } }))[0]?.fix?.edits).toMatchObject([
      { text: "  maxUnavailable: 1" },
    ]);
  });
});

test("each item of a list is fixed where it stands", async () => {
  const listOf = (limit: string) => {
    const items = ["a", "b"].flatMap((name) => [deployment(name, 1), budget(name, limit)]);
    return `apiVersion: v1\nkind: List\nitems:\n${items.map((item) => `- ${item.trimEnd().replaceAll("\n", "\n  ")}\n`).join("")}`;
  };
  expect(await fixedFiles({ "all.yaml": listOf("minAvailable: 1") })).toEqual({
    "all.yaml": listOf("maxUnavailable: 1\n  unhealthyPodEvictionPolicy: AlwaysAllow"),
  });
});

test("findings that want the same lines share one fix", async () => {
  const web = withClaim(
    deployment("web", 1).replace("image: app:1", "image: app:1\n          ports: [{containerPort: 80, hostPort: 80}]"),
  );
  const [first, second] = raised(await check({ "a/web.yaml": web, "a/claim.yaml": claim }));
  expect([first?.rule, second?.rule]).toEqual(["rwo-surge-deadlock", "surge-has-no-room"]);
  expect(first?.fix).not.toBeNull();
  expect(first?.fix).toBe(second?.fix);
});

test("fixing files leaves nothing for a second run", async () => {
  const files = generateFleet({ apps: 60, clusters: 2 });
  const first = await fixFiles({ head: memorySnapshot(files) });
  expect([first.fixed.length, first.files.length, first.remaining]).toEqual([6, 6, []]);
  const after = { ...files, ...Object.fromEntries(first.files.map((file) => [file.path, file.after])) };
  expect((await fixFiles({ head: memorySnapshot(after) })).files).toEqual([]);
});

test("a misspelt kind is mended, though the objects that come back have warnings", async () => {
  const files = fleet({ "web.yaml": deployment("web", 1), "pdb.yaml": budget("web", "maxUnavailable: 1") });
  const apps = files["clusters/prod/apps.yaml"]!;
  const broken = { ...files, "clusters/prod/apps.yaml": apps.replace("kind: Kustomization", "kind: Kustomisation") };
  const { findings } = await check({ ...broken, ".unwedge.yaml": "version: 1\nclusters:\n  prod: { path: clusters/prod }\n" });
  expect(applyFix(broken, findings.find(({ rule }) => rule === "rejected-by-api")?.fix)["clusters/prod/apps.yaml"]).toBe(apps);
});

test("the limit on ways to place a fix names itself", async () => {
  const names = Array.from({ length: 13 }, (_, index) => `label${index}`);
  const labelling = (name: string) =>
    `apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata:\n  name: web\n  labels: { ${name}: a }\n`;
  const base = { "a/kustomization.yaml": kustomization("all.yaml"), "a/all.yaml": deployment("web", 1) };
  // Each new patch could take the fix, but the last one is signed and puts the limit back.
  const head = {
    ...Object.fromEntries(names.map((name) => [`a/${name}.yaml`, labelling(name)])),
    "a/all.yaml": `${deployment("web", 1)}---\n${budget("web", POLICY)}`,
    "a/last.yaml": `${budget("web", "minAvailable: 1\n  maxUnavailable: null")}sops:\n  mac: ENC[AES256_GCM,data:AAAA,type:str]\n`,
    "a/kustomization.yaml": `${kustomization("all.yaml")}patches:\n${[...names, "last"].map((name) => `  - path: ${name}.yaml\n`).join("")}`,
  };
  const [finding] = raised(await check(head, { base }));
  expect(finding).toMatchObject({ fix: null, whyNoFix: expect.stringContaining("limit of 12 ways") });
});
