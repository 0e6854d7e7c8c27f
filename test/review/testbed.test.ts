import { expect, test } from "@jest/globals";
import { withJobs } from "../../src/render/core/jobs.js";
import { Secrecy } from "../../src/review/describe/secrecy.js";
import { Side } from "../../src/review/judge/side.js";
import { loadConfig } from "../../src/review/settings/settings.js";
import { HeadTestbed } from "../../src/review/trial/testbed.js";
import { memorySnapshot } from "../../src/source/snapshot.js";
import { Workspace } from "../../src/source/workspace.js";
import type { Edit } from "../../src/yaml/edit/lines.js";

const settings = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
const FILES = {
  "prod/kustomization.yaml": "resources:\n  - a.yaml\n",
  "prod/a.yaml": settings("a"),
  "prod/b.yaml": settings("b"),
  "staging/kustomization.yaml": "resources:\n  - c.yaml\n",
  "staging/c.yaml": settings("c"),
  ".unwedge.yaml": "clusters:\n  prod: { path: prod }\n  staging: { path: staging }\n",
};

const line = (path: string, number: number, text: string): Edit => ({ path, startLine: number, endLine: number, text });
const rename = (path: string, name: string) => line(path, 4, `  name: ${name}`);

/** What each trial in turn does, on one testbed. */
async function trials(...groups: Edit[][]) {
  const request = { head: memorySnapshot(FILES) };
  const workspace = new Workspace(request.head);
  return withJobs(request, async (jobs) => {
    const side = await Side.open({ workspace, config: loadConfig(workspace, request), jobs }, undefined);
    const testbed = new HeadTestbed(side, [], new Secrecy(workspace, []));
    const results = [];
    for (const edits of groups) results.push(await testbed.tryEdits(edits, { first: new Set(), isDecided: () => false }));
    return results;
  });
}

test("a cluster is not built again for edits that it does not read", async () => {
  const own = rename("prod/a.yaml", "d");
  const [alone, together] = await trials([own], [own, rename("staging/c.yaml", "e")]);
  expect(together?.changed.map(({ resource }) => resource.name)).toEqual(["a", "d", "c", "e"]);
  expect(together?.changed[1]).toBe(alone?.changed[1]);
});

test("other edits to the same file are tried anew", async () => {
  const results = await trials([rename("prod/a.yaml", "d")], [rename("prod/a.yaml", "Not_a_name")]);
  expect(results.map(({ regressions }) => regressions.length)).toEqual([0, 1]);
});

test("an edit that leads a cluster to another file meets the edits there", async () => {
  const lead = line("prod/kustomization.yaml", 2, "  - a.yaml\n  - b.yaml");
  const results = await trials([lead], [lead, rename("prod/b.yaml", "Not_a_name")]);
  expect(results.map(({ regressions }) => regressions.length)).toEqual([0, 1]);
});
