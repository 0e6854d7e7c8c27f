import { describe, expect, test } from "@jest/globals";
import { markdownReport } from "../../src/report/markdown.js";
import { textReport } from "../../src/report/text.js";
import { textStyle } from "../../src/report/text-style.js";
import { check, type Texts } from "../support/check.js";
import { budget, deployment } from "./manifests.js";

const root = (name: string) => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec: {interval: 1m, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}} # ${name}
`;
const clusters = (...names: string[]) => Object.fromEntries(names.map((name) => [`clusters/${name}/apps.yaml`, root(name)]));
const FLEET = {
  ...clusters("dev", "prod/00", "prod/01", "test/00"),
  "apps/web.yaml": deployment("web", 1),
  "apps/pdb.yaml": budget("web", "minAvailable: 1"),
};
const configured = (text: string): Texts => ({ ...FLEET, ".unwedge.yaml": text });
const ignoring = (...names: string[]) => `ignore:\n  - {rule: "*", clusters: ${JSON.stringify(names)}, reason: later}\n`;
const failing = async (files: Texts, base?: Texts) =>
  (await check(files, { base })).gaps.filter(({ failsCheck }) => failsCheck).map(({ reason }) => reason);
const stillBlocked = async (text: string) =>
  (await check(configured(text))).findings.find(({ rule }) => rule === "pdb-blocks-drain")?.clusters;

describe("a negation", () => {
  test.each([
    [["!prod"], ["prod/00", "prod/01"]],
    [["!prod/*"], ["prod/00", "prod/01"]],
    [["!clusters/prod"], ["prod/00", "prod/01"]],
    [["!clusters/prod/*"], ["prod/00", "prod/01"]],
    [
      ["!prod/*", "!dev"],
      ["dev", "prod/00", "prod/01"],
    ],
    [["!prod", "prod/01"], ["prod/00"]],
    [
      ["prod/*", "!prod/00"],
      ["dev", "prod/00", "test/00"],
    ],
  ])("in the ignore's clusters %j spares %j", async (names, spared) => {
    expect(await stillBlocked(ignoring(...names))).toEqual(spared);
    expect(await failing(configured(ignoring(...names)))).toEqual([]);
  });

  test("in a key spares the whole family", async () => {
    expect(await stillBlocked(`clusters: {"!prod": {rules: {"*": off}}}`)).toEqual(["prod/00", "prod/01"]);
  });
});

describe.each([
  ["a family's name", `clusters:\n  prod: {kubernetes: "1.30"}\n`, /do nothing.*`prod\/\*`/],
  ["a family's variables", `clusters:\n  prod: {variables: {region: eu}}\n`, /do nothing.*`prod\/\*`/],
  ["a family's folder", `clusters:\n  clusters/prod/: {nodes: 3}\n`, /`clusters\/prod\/\*`/],
  ["a glob that stops at a slash", `clusters:\n  "prod*": {nodes: 3}\n`, /`prod\*\/\*`/],
  ["a lone star", `clusters:\n  "*": {nodes: 3}\n`, /`\*\*`/],
  ["a misspelt negation in a key", `clusters:\n  "!prdo": {rules: {"*": off}}\n`, /`!prdo` leaves no cluster out/],
  ["a misspelt negation in an ignore", ignoring("!production"), /`!production` leaves no cluster out/],
  ["the same after a glob for all", ignoring("**", "!prd/*"), /`!prd\/\*` leaves no cluster out/],
])("%s", (_, text, reason) => {
  const merged = configured(text);

  test("fails the change that brings it in", async () => {
    expect(await failing(merged, FLEET)).toEqual([expect.stringMatching(reason)]);
  });

  test("fails no other change, but is shown", async () => {
    const head = { ...configured(`exclude: [old]\n${text}`), ...clusters("prod/02") };
    const review = await check(head, { base: merged });
    expect(review.gaps).toMatchObject([{ touchesChange: false, failsCheck: false }]);
    expect(markdownReport(review)).toContain("Settings that miss their clusters");
    expect(textReport(review, textStyle())).toMatch(reason);
  });
});

test("a change fails when it adds to a key that does nothing", async () => {
  const [base, head] = ["{nodes: 3}", "{nodes: 3, variables: {a: b}}"].map((own) => configured(`clusters: {prod: ${own}}`));
  expect(await failing(head!, base)).toHaveLength(1);
});

test("a change fails when it splits the cluster that a key names", async () => {
  const config = { ".unwedge.yaml": "clusters: {prod: {nodes: 3}}", "apps/web.yaml": deployment("web", 2) };
  const [base, head] = [clusters("dev", "prod"), clusters("dev", "prod/00", "prod/01")];
  expect(await failing({ ...config, ...head }, { ...config, ...base })).toHaveLength(1);
});

test("a key for a cluster that is yet to come fails nothing", async () => {
  const { gaps } = await check(configured("clusters: {edge: {nodes: 3}}"), { base: FLEET });
  expect(gaps).toMatchObject([{ touchesChange: true, failsCheck: false }]);
});

test.each([
  [["prod", "dev"], /`prod` in this ignore matches no cluster. Did you mean `prod\/\*`/],
  [["prod/*", "!prod/02"], /`!prod\/02` leaves no cluster out/],
])("an ignore for %j is a gap that fails nothing", async (names, reason) => {
  const { gaps } = await check(configured(ignoring(...names)));
  expect(gaps).toMatchObject([{ reason: expect.stringMatching(reason), failsCheck: false }]);
});
