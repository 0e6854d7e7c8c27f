import { describe, expect, test } from "@jest/globals";
import { fails } from "../../src/review/types/result.js";
import { bootstrap, flux } from "../render/flux/manifests.js";
import { helmRelease, remoteChart } from "../render/helm/releases.js";
import { claim, deployment, mountsData, yaml } from "../rules/manifests.js";
import { applyFix, check, type Texts } from "../support/check.js";

const RECREATE = { strategy: { type: "Recreate" } };
const safe = (minReadySeconds: number) => yaml(deployment({ pod: mountsData, ...RECREATE, minReadySeconds }));
const stuck = (minReadySeconds: number) => yaml(deployment({ pod: mountsData, minReadySeconds }));

/** One Kustomization for each version, in the folders `v0`, `v1` and so on. */
const disputed = (...versions: string[]): Texts => ({
  "clusters/prod/flux.yaml": bootstrap("clusters/prod") + versions.map((_, index) => flux(`v${index}`, `v${index}`)).join(""),
  "clusters/prod/claim.yaml": yaml(claim()),
  ...Object.fromEntries(versions.map((text, index) => [`v${index}/web.yaml`, text])),
});
const errorsIn = async (head: Texts, base?: Texts) =>
  (await check(head, { base })).findings.filter(({ severity }) => severity === "error");

describe.each([0, 1, 2])("version %i of an object that three appliers dispute", (index) => {
  const path = `v${index}/web.yaml`;
  const base = disputed(safe(1), safe(2), safe(3));
  const head = { ...base, [path]: stuck(4) };

  test("fails the change that gives it a hazard, with a fix", async () => {
    const findings = await errorsIn(head, base);
    expect(findings).toMatchObject([{ rule: "rwo-surge-deadlock", location: { path } }]);
    expect(await errorsIn(applyFix(head, findings[0]!.fix ?? findings[0]!.undo?.fix), base)).toEqual([]);
  });

  test("is not excused by the same hazard in another version", async () => {
    const older = { [`v${(index + 1) % 3}/web.yaml`]: stuck(5) };
    expect(await errorsIn({ ...head, ...older }, { ...base, ...older })).toMatchObject([{ location: { path } }]);
  });

  test("passes a harmless change, though it has an older hazard", async () => {
    expect(fails(await check({ ...base, [path]: stuck(5) }, { base: head }), "warning")).toBe(false);
  });
});

test("versions with different selectors are not taken for a change of an immutable field", async () => {
  const other = yaml(deployment({ labels: { track: "old" }, selector: { matchLabels: { track: "old" } } }));
  expect(await errorsIn(disputed(other, safe(2)), disputed(other, safe(1)))).toEqual([]);
});

test.each([
  ["a release", (index: number) => helmRelease(`${remoteChart()}values: { shard: ${index} }\n`), 2],
  ["an object past the limit of versions", safe, 10],
])("a change to the unreviewed version of %s fails, and one to the reviewed version passes", async (_, version, count) => {
  const base = disputed(...Array.from({ length: count }, (_, index) => version(index)));
  const failing = async (index: number) =>
    (await check({ ...base, [`v${index}/web.yaml`]: version(20) }, { base })).gaps.filter(({ failsCheck }) => failsCheck);
  expect(await failing(count - 2)).toMatchObject([{ reason: expect.stringContaining("Leave it to one applier") }]);
  expect(await failing(count - 1)).toEqual([]);
});
