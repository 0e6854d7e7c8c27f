import { dirname } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { compareWithAudits, SURER_WITH_A_BASE } from "../../scripts/replay/audits.js";
import { withJobs } from "../../src/render/core/jobs.js";
import { reviewWorkspace } from "../../src/review/review.js";
import { memorySnapshot, type Snapshot } from "../../src/source/snapshot.js";
import { Workspace } from "../../src/source/workspace.js";
import { useEnvironment } from "../render/helm/releases.js";
import { changesBackTo, type Texts } from "../support/check.js";
import { temporaryFolder } from "../support/repository.js";
import { changedRepository } from "./equality/repositories.js";
import { toolPath } from "./tools.js";

useEnvironment(() => ({ PATH: dirname(toolPath("helm")), XDG_CACHE_HOME: temporaryFolder() }));

const RUNS = { seed: 13, numRuns: 300, endOnFailure: true };

/** Compares a review in the given kind of workspace with two audits that share nothing but helm's answers. */
function compare(open: (snapshot: Snapshot) => Workspace) {
  return withJobs({ head: memorySnapshot({}) }, async (jobs) => {
    const run = (files: Texts, base?: Texts) => {
      const head = memorySnapshot(files);
      const request = { head, base: base && changesBackTo(base, files), fixesFor: "never" as const };
      return reviewWorkspace(base ? open(head) : new Workspace(head), jobs, request);
    };
    let withNews = 0;
    const rules = new Set<string | undefined>();
    const property = fc.asyncProperty(changedRepository, async ({ base, head }) => {
      const [before, after, review] = [await run(base), await run(head), await run(head, base)];
      // A folder that comes into use, or goes out of it, takes its older findings along.
      const lasting = before.clusters.filter((name) => after.clusters.includes(name));
      const inLasting = (line: string) => lasting.some((name) => line.startsWith(`${name} `));
      const { onlyInReview, onlyInAudits, inBoth } = compareWithAudits(review.findings, before.findings, after.findings);
      expect([onlyInReview.filter(inLasting), onlyInAudits.filter(inLasting)]).toEqual([[], []]);
      if (inBoth.some(inLasting)) withNews++;
      for (const line of inBoth.filter(inLasting)) rules.add(line.split(" ")[1]);
    });
    const { failed, errorInstance, counterexample } = await fc.check(property, RUNS);
    return { failed, withNews, rules, error: errorInstance, counterexample };
  });
}

test("a review finds exactly what two audits differ by", async () => {
  const { error, counterexample, withNews, rules } = await compare((snapshot) => new Workspace(snapshot));
  if (error) throw new Error(`${String(error)}\n${JSON.stringify(counterexample)}`);
  expect(withNews).toBeGreaterThan(RUNS.numRuns / 8);
  expect([...rules]).toEqual(expect.arrayContaining([...SURER_WITH_A_BASE]));
}, 300_000);

/** Both bytes and text come by way of the private `read`. */
type Readers = Pick<Workspace, "kind" | "list" | "realPath"> & { read: Workspace["bytes"] };

// Each reads through a second workspace, so that the first keeps no record of it.
const UNRECORDED: Record<string, (workspace: Workspace, other: Workspace) => Partial<Readers>> = {
  "a file's content": (_, other) => ({ read: (path) => other.bytes(path) }),
  "a folder's listing": (_, other) => ({ list: (path) => other.list(path) }),
  "a look-up that finds nothing": (workspace, other) => {
    const readerOf = (path: string) => (other.kind(path) === "missing" ? other : workspace);
    const { kind, read, realPath } = Workspace.prototype as unknown as Readers;
    return {
      kind: (path) => kind.call(readerOf(path), path),
      read: (path) => read.call(readerOf(path), path),
      realPath: (path) => realPath.call(readerOf(path), path),
    };
  },
};

test.each(Object.keys(UNRECORDED))(
  "the comparison fails when %s goes unrecorded",
  async (kind) => {
    const { error } = await compare((snapshot) => {
      const workspace = new Workspace(snapshot);
      return Object.assign(workspace, UNRECORDED[kind]!(workspace, new Workspace(snapshot)));
    });
    expect(String(error)).toContain("toEqual");
  },
  300_000,
);
