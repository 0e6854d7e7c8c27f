import { describe, expect, test } from "@jest/globals";
import { diffLines } from "diff";
import { applyFix, check, type Texts } from "../support/check.js";
import { yaml } from "./manifests.js";

interface Scene {
  objects: unknown[];
  /** The objects before the change. Without them the review is an audit. */
  base?: unknown[];
  /** Fields of the Flux Kustomization that applies the objects. Without them they are plain manifests. */
  flux?: Record<string, unknown>;
  /** The cluster's entry in the configuration. */
  settings?: Record<string, unknown>;
  files?: Texts;
}

interface Flagged extends Scene {
  severity: "error" | "warning" | "notice";
  /** The text of the finding's line. */
  at: string;
  /** The lines that the fix removes and adds, without their indentation. A case without this asserts that there is no fix. */
  fix?: string[];
  says?: RegExp;
  /** The text of lines that must be among the evidence. */
  cites?: string[];
}

interface Table {
  flagged: Record<string, Flagged>;
  quiet: Record<string, Scene | unknown[]>;
  /** Cases that give no finding, but a gap whose reason matches. */
  undecided?: Record<string, Scene & { gap: RegExp }>;
}

function filesOf({ flux, settings, files }: Scene, objects: unknown[]): Texts {
  const spec = {
    interval: "10m",
    path: "./apps",
    prune: true,
    sourceRef: { kind: "GitRepository", name: "flux-system" },
    ...flux,
  };
  const kustomization = {
    apiVersion: "kustomize.toolkit.fluxcd.io/v1",
    kind: "Kustomization",
    metadata: { name: "apps", namespace: "flux-system" },
    spec,
  };
  return {
    ".unwedge.yaml": yaml({ clusters: { prod: { path: flux ? "clusters/prod" : "apps", ...settings } } }),
    "apps/objects.yaml": yaml(...objects),
    ...(flux && { "clusters/prod/apps.yaml": yaml(kustomization) }),
    ...files,
  };
}

/** Reviews a scene, and fails if it does not even build. */
export async function reviewScene(scene: Scene, files = filesOf(scene, scene.objects)) {
  const review = await check(files, { base: scene.base && filesOf(scene, scene.base) });
  expect(review.clusters).toEqual(["prod"]);
  return { ...review, files };
}

/** What `rejected-by-api` finds in one object that Flux applies to the version of the real server. */
export async function refusalsOf(one: unknown) {
  const { findings } = await reviewScene({ objects: [one], flux: {}, settings: { kubernetes: "1.34" } });
  return findings.filter(({ rule }) => rule === "rejected-by-api");
}

function changedLines(before: Texts, after: Texts) {
  return Object.keys(before)
    .flatMap((path) => diffLines(before[path]!, after[path]!))
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) =>
      value
        .trimEnd()
        .split("\n")
        .map((line) => `${added ? "+" : "-"}${line.trim()}`),
    );
}

export function testRule(rule: string, { flagged, quiet, undecided = {} }: Table) {
  const findingsOf = async (scene: Scene, files?: Texts) => {
    const review = await reviewScene(scene, files);
    if (rule !== "build-fails") expect(review.findings.filter((finding) => finding.rule === "build-fails")).toEqual([]);
    return { ...review, own: review.findings.filter((finding) => finding.rule === rule) };
  };

  describe(rule, () => {
    test.each(Object.entries(flagged))("flags %s", async (_, scene) => {
      const { own, files } = await findingsOf(scene);
      const lineOf = ({ path, line }: { path: string; line: number }) => files[path]!.split("\n")[line - 1]!.trim();
      expect(own.map(({ severity, location }) => [severity, lineOf(location)])).toEqual([[scene.severity, scene.at]]);
      const finding = own[0]!;
      expect(`${finding.title} ${finding.message}`).not.toMatch(/undefined|NaN/);
      if (scene.says) expect(finding.message).toMatch(scene.says);
      if (scene.cites) expect(finding.evidence.map(lineOf)).toEqual(expect.arrayContaining(scene.cites));

      const fixed = applyFix(files, finding.fix);
      expect(changedLines(files, fixed).sort()).toEqual([...(scene.fix ?? [])].sort());
      if (finding.fix) expect((await findingsOf(scene, fixed)).own).toEqual([]);
    });

    test.each(Object.entries(quiet))("is quiet for %s", async (_, scene) => {
      const { own } = await findingsOf(Array.isArray(scene) ? { objects: scene } : scene);
      expect(own).toEqual([]);
    });

    for (const [name, scene] of Object.entries(undecided)) {
      test(`gives a gap for ${name}`, async () => {
        const { own, gaps } = await findingsOf(scene);
        expect(own).toEqual([]);
        expect(gaps.map(({ reason }) => reason)).toContainEqual(expect.stringMatching(scene.gap));
      });
    }
  });
}
