import { spawnSync } from "node:child_process";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { parseAllDocuments } from "yaml";
import { overlayTree } from "../render/kustomize/generated-overlays.js";
import { SCENARIOS } from "../render/kustomize/scenarios.js";
import { build, type Files, objectsOf, shown } from "../render/kustomize/support.js";
import { temporaryFolder } from "../support/repository.js";
import { toolPath } from "./tools.js";

/** Expects the same objects in the same order, or that both fail. Gives whether they built. */
function compare(files: Files, directory: string) {
  const real = spawnSync(toolPath("kustomize"), ["build", "--load-restrictor", "LoadRestrictionsNone", directory || "."], {
    cwd: temporaryFolder(files),
    encoding: "utf8",
  });
  expect(real.error).toBeUndefined();
  const ours = build(files, directory);
  if (real.status !== 0) {
    expect(ours.failures.length > 0 ? real.stderr : "built without a failure").toBe(real.stderr);
    return false;
  }
  expect(shown(ours.failures)).toEqual([]);
  expect(objectsOf(ours)).toEqual(parseAllDocuments(real.stdout).map((document) => document.toJS()));
  return true;
}

test.each(SCENARIOS)("agrees with kustomize: $name", (scenario) => {
  expect(compare(scenario.files, "")).toBe("values" in scenario);
});

test("agrees with kustomize on generated overlays", () => {
  const outcomes: boolean[] = [];
  fc.assert(
    fc.property(overlayTree, (files) => void outcomes.push(compare(files, "overlay"))),
    { seed: 20, numRuns: 150, endOnFailure: true },
  );
  expect(outcomes.filter(Boolean).length).toBeGreaterThan(outcomes.length / 2);
});
