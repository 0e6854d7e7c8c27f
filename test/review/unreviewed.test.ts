import { execSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { runReview } from "../../src/review/review.js";
import { fails } from "../../src/review/types/result.js";
import { folderSnapshot } from "../../src/source/folder.js";
import { changesBackTo } from "../../src/source/git.js";
import { bootstrap, flux, object } from "../render/flux/manifests.js";
import { argoApplication, useEnvironment } from "../render/helm/releases.js";
import { runCli } from "../support/bundle.js";
import type { Texts } from "../support/check.js";
import { gitRepository, temporaryFolder, writeFiles } from "../support/repository.js";
import { budget, deployment, kustomization } from "./manifests.js";

const BLOCKING = budget("web", "minAvailable: 1");
const IN_DEFAULT = { targetNamespace: "default" };
const healthy = {
  "clusters/prod/sync.yaml":
    bootstrap("./clusters/prod") + flux("web", "./apps/web", IN_DEFAULT) + flux("other", "./apps/other", IN_DEFAULT),
  "apps/web/kustomization.yaml": kustomization("web.yaml", "extra.yaml"),
  "apps/web/web.yaml": deployment("web", 1),
  "apps/web/extra.yaml": "",
  "apps/other/other.yaml": deployment("other", 2),
};
const HARMLESS = { "apps/other/other.yaml": deployment("other", 3) };

/** The reasons of the gaps that fail the check, which must be why it fails. */
async function unreviewed(base: Texts, change: Texts) {
  const root = gitRepository(base);
  writeFiles(root, change);
  const review = await runReview({ head: folderSnapshot(root), base: changesBackTo(root, "HEAD") });
  const reasons = review.gaps.filter(({ failsCheck }) => failsCheck).map(({ reason }) => reason);
  expect(review.findings.filter(({ severity }) => severity === "error")).toEqual([]);
  expect([fails(review, "error"), fails(review, "never")]).toEqual([reasons.length > 0, false]);
  return reasons;
}

describe.each([
  ["over 16 MiB", `# ${"x".repeat(17 << 20)}\n`, /16 MiB/],
  ["nested over 100 deep", `${object("v1", "ConfigMap", "deep")}x: ${"[".repeat(101)}${"]".repeat(101)}\n`, /100/],
])("a file that is %s", (_, excess, cause) => {
  const base = { ...healthy, "apps/web/extra.yaml": excess };
  const withBudget = { "apps/web/extra.yaml": `${excess}---\n${BLOCKING}` };

  test("fails the change that makes it so", async () => {
    expect(await unreviewed(healthy, withBudget)).toEqual([expect.stringMatching(cause)]);
  });

  test("fails a later change to it", async () => {
    expect(await unreviewed(base, withBudget)).toEqual([expect.stringMatching(cause)]);
  });

  test("does not fail a change beside it", async () => {
    expect(await unreviewed(base, { "apps/web/web.yaml": deployment("web", 2) })).toEqual([]);
  });

  test("fails an audit", async () => {
    expect(fails(await runReview({ head: folderSnapshot(temporaryFolder(base)) }), "error")).toBe(true);
  });
});

describe("a loose manifest that is over 16 MiB", () => {
  const excess = `# ${"x".repeat(17 << 20)}\n`;
  const loose = { "prod/web.yaml": deployment("web", 1) };

  test.each(["prod/budget.yaml", "elsewhere/budget.yaml", "prod/budget.json"])(
    "fails a change to it at %s, and no other",
    async (path) => {
      const base = { ...loose, [path]: excess };
      expect(await unreviewed(base, { [path]: excess + BLOCKING })).toEqual([expect.stringContaining("16 MiB")]);
      expect(await unreviewed(base, { "prod/web.yaml": deployment("web", 2) })).toEqual([]);
    },
  );

  test("passes as data once it is excluded", async () => {
    const base = { ...loose, ".unwedge.yaml": "exclude: [maps/**]\n" };
    expect(await unreviewed(base, { "maps/world.json": JSON.stringify(excess) })).toEqual([]);
  });
});

test.each([
  [40, "pdb-blocks-drain"],
  [41, "40 symlinks in a row"],
])("a budget behind %i symlinks does not pass", async (count, cause) => {
  const root = gitRepository({
    "argocd/web.yaml": argoApplication("repoURL: https://git.example.com/fleet\npath: apps/web\n"),
    "apps/web/web.yaml": deployment("web", 1),
    "links/0": BLOCKING,
  });
  for (let index = 1; index < count; index++) symlinkSync(String(index - 1), join(root, `links/${index}`));
  symlinkSync(`../../links/${count - 1}`, join(root, "apps/web/budget.yaml"));
  const review = await runReview({ head: folderSnapshot(root), base: changesBackTo(root, "HEAD") });
  expect(fails(review, "error")).toBe(true);
  expect([...review.findings.map(({ rule }) => rule), ...review.gaps.map(({ reason }) => reason)].join()).toContain(cause);
});

describe("what lies under more than 100 Flux Kustomizations", () => {
  const chain = Array.from({ length: 102 }, (_, index) => [`deep/${index}/next.yaml`, flux(`n${index}`, `./deep/${index + 1}`)]);
  const base = {
    ...healthy,
    ...Object.fromEntries(chain),
    "clusters/prod/deep.yaml": flux("deep", "./deep/0"),
    "deep/102/api.yaml": deployment("api", 2),
  };

  test("fails a change to it", async () => {
    const change = { "deep/102/api.yaml": `${deployment("api", 1)}---\n${budget("api", "minAvailable: 1")}` };
    expect(await unreviewed(base, change)).toEqual([expect.stringContaining("limit of 100")]);
  });

  test("does not fail a change beside it", async () => {
    expect(await unreviewed(base, HARMLESS)).toEqual([]);
  });
});

describe("a build with more than 100 kustomizations inside one another", () => {
  const chain = Array.from({ length: 102 }, (_, index) => [`deep/${index}/kustomization.yaml`, kustomization(`../${index + 1}`)]);
  const base = {
    ...healthy,
    ...Object.fromEntries(chain),
    "clusters/prod/deep.yaml": flux("deep", "./deep/0"),
    "deep/102/kustomization.yaml": kustomization("api.yaml"),
    "deep/102/api.yaml": deployment("api", 2),
  };

  test("fails a change at its bottom, and not one beside it", async () => {
    const change = { "deep/102/api.yaml": `${deployment("api", 1)}---\n${budget("api", "minAvailable: 1")}` };
    expect(await unreviewed(base, change)).toEqual([expect.stringContaining("100")]);
    expect(await unreviewed(base, HARMLESS)).toEqual([]);
  });
});

describe.each<[string, Texts]>([
  ["a missing file", { "apps/web/kustomization.yaml": kustomization("missing.yaml", "web.yaml", "extra.yaml") }],
  ["a kustomization that is not YAML", { "apps/web/kustomization.yaml": `${kustomization("web.yaml", "extra.yaml")}\tbroken` }],
  ["a manifest that is not YAML", { "apps/web/web.yaml": "a: [" }],
  [
    "a missing file, before the component with the change is reached",
    {
      "apps/web/kustomization.yaml": `${kustomization("missing.yaml", "web.yaml")}components: [../part]\n`,
      "apps/part/kustomization.yaml": `kind: Component\napiVersion: kustomize.config.k8s.io/v1alpha1\n${kustomization("../web/extra.yaml")}`,
    },
  ],
  [
    "a missing file in its parent",
    {
      "clusters/prod/sync.yaml": bootstrap("./clusters/prod") + flux("all", "./all") + flux("other", "./apps/other"),
      "all/kustomization.yaml": kustomization("missing.yaml", "web.yaml"),
      "all/web.yaml": flux("web", "./apps/web"),
    },
  ],
])("a build that already fails for %s", (_, fault) => {
  const base = { ...healthy, ...fault };

  test("fails a change inside it", async () => {
    expect(await unreviewed(base, { "apps/web/extra.yaml": BLOCKING })).toEqual([expect.stringMatching(/already failed.*Mend/)]);
  });

  test("does not fail a change outside it", async () => {
    expect(await unreviewed(base, { ...HARMLESS, "apps/web/README.md": "notes" })).toEqual([]);
  });

  test("does not fail the change that mends it", async () => {
    expect(await unreviewed(base, healthy)).toEqual([]);
  });
});

describe("a local chart, with no helm", () => {
  useEnvironment(() => {
    const folder = temporaryFolder();
    symlinkSync(execSync("command -v git", { encoding: "utf8" }).trim(), join(folder, "git"));
    return { PATH: folder };
  });
  const release = (values: object) => {
    const chart = { spec: { chart: "./charts/web", sourceRef: { kind: "GitRepository", name: "flux-system" } } };
    return object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", { spec: { interval: "1m", chart, values } });
  };
  const base = {
    ...healthy,
    "apps/web/web.yaml": release({}),
    "charts/web/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
    "charts/web/templates/web.yaml": deployment("web", 1),
  };

  test.each<[string, Texts]>([
    ["its templates", { "charts/web/templates/budget.yaml": BLOCKING }],
    ["its values", { "apps/web/web.yaml": release({ guarded: true }) }],
    [
      "a budget that may select its pods",
      { "apps/web/extra.yaml": BLOCKING.replace("name: web", "name: web\n  namespace: flux-system") },
    ],
  ])("fails a change to %s", async (_, change) => {
    expect(await unreviewed(base, change)).toEqual([expect.stringContaining("helm")]);
  });

  test("does not fail a change to something else", async () => {
    expect(await unreviewed(base, { ...HARMLESS, "apps/web/web.yaml": `# a note\n${release({})}` })).toEqual([]);
  });
});

test("a check of a folder with no cluster cannot run, unless the change took the last one away", () => {
  const root = gitRepository({ "docs/README.md": "notes", "k8s/web.yaml": deployment("web", 2) });
  for (const args of [[], ["--base", "HEAD"]])
    expect(runCli(["check", "docs", ...args], { cwd: root })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("working-directory"),
    });
  writeFiles(root, { "k8s/web.yaml": null, "k8s/README.md": "empty" });
  expect(runCli(["check", "k8s", "--base", "HEAD"], { cwd: root }).status).toBe(0);
});
