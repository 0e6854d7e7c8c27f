import { expect, test } from "@jest/globals";
import { budget, deployment, fleet, kustomization, raised } from "../review/manifests.js";
import { applyFix, check, type Texts } from "../support/check.js";

const fixedWith = async (files: Texts) => applyFix(files, ...raised(await check(files)).map(({ fix }) => fix));
const errorsIn = async (files: Texts) => raised(await check(files)).filter(({ severity }) => severity === "error");
const withBudget = (limit: string) => fleet({ "web.yaml": deployment("web", 4), "pdb.yaml": budget("web", limit) });

test.each(["1", "25%"])("a misspelt field of %s is renamed, and no other fix sets it beside the slip", async (value) => {
  const policy = "\n  unhealthyPodEvictionPolicy: AlwaysAllow";
  expect(await fixedWith(withBudget(`maxUnavaliable: ${value}${policy}`))).toEqual(
    withBudget(`maxUnavailable: ${value}${policy}`),
  );
});

test("a slip beside the right field is an error with no fix, since either value may be meant", async () => {
  expect(await errorsIn(withBudget("maxUnavaliable: 2\n  maxUnavailable: 1"))).toMatchObject([
    { rule: "rejected-by-api", message: expect.stringContaining("which is set too"), fix: null },
  ]);
});

test("a slip in a patch is renamed there, and overrides the base", async () => {
  const patched = (field: string) => ({
    ...fleet({ "web.yaml": deployment("web", 2) }),
    "apps/prod/kustomization.yaml": `${kustomization("../base")}patches: [{ path: more.yaml }]\n`,
    "apps/prod/more.yaml": `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  ${field}: 5\n`,
  });
  expect(await errorsIn(patched("replica"))).toMatchObject([{ rule: "rejected-by-api", clusters: ["prod"] }]);
  expect(await fixedWith(patched("replica"))).toEqual(patched("replicas"));
});

test("a plural beside its field may be a newer field", async () => {
  const files = withBudget("maxUnavailable: 1\n  selectors: []");
  expect(raised(await check(files))).toMatchObject([{ rule: "rejected-by-api", severity: "warning" }]);
});

test("two fixes that each work alone, and together write a key twice, are not both offered", async () => {
  const files = { ...withBudget("maxUnavaliable: 1"), ".unwedge.yaml": "rules: { rejected-by-api: notice }\n" };
  const { findings } = await check(files, { fixesFor: "notice" });
  expect(findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(["pdb-blocks-drain", "rejected-by-api"]));
  const fixed = applyFix(files, ...findings.map(({ fix }) => fix));
  expect(fixed["apps/base/pdb.yaml"]!.match(/maxUnavailable/g)).toHaveLength(1);
});
