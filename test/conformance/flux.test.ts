import { spawnSync } from "node:child_process";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { expand } from "../../src/render/flux/expand.js";
import { parseTemplate, SubstitutionError } from "../../src/render/flux/template.js";
import { folderSnapshot } from "../../src/source/folder.js";
import { FLEET } from "../render/flux/fleet.js";
import { configMap, deployment, fieldOf, flux, kustomization, onlyCluster } from "../render/flux/manifests.js";
import { noise, templates, VARIABLES } from "../render/flux/templates.js";
import { temporaryFolder } from "../support/repository.js";
import { compareWithFlux, differenceBetween, fluxBuild, fluxKustomization } from "./flux-oracle.js";
import { toolPath } from "./tools.js";

const postBuild = { substitute: VARIABLES };

function oursFor(files: Record<string, string>) {
  const inApp = Object.entries(files).map(([path, text]) => [`app/${path}`, text]);
  return onlyCluster({ "clusters/prod/app.yaml": flux("app", "./app", { postBuild }), ...Object.fromEntries(inApp) });
}

function theirsFor(files: Record<string, string>) {
  return fluxBuild(temporaryFolder(files), fluxKustomization({ postBuild }));
}

test("a fleet renders as flux builds it", async () => {
  const folder = temporaryFolder(FLEET);
  const results = await compareWithFlux(folder, folderSnapshot(folder), { kinds: /./ });
  expect(results).toEqual(["prod", "staging"].map((cluster) => ({ cluster, compared: 12, differences: [], skipped: [] })));
});

test("seeded strings expand as in flux envsubst, or fail as they do there", () => {
  const lines = [
    ...fc.sample(templates, { seed: 7, numRuns: 400 }),
    ...fc.sample(
      noise.map((text) => `\${X${text}}`),
      { seed: 7, numRuns: 150 },
    ),
  ].filter((text) => !text.includes("\n"));
  const real = (input: string) =>
    spawnSync(toolPath("flux"), ["envsubst"], { input: `${input}\n`, env: VARIABLES, encoding: "utf8" });
  const ours = lines.map((line) => {
    try {
      return { line, result: expand(parseTemplate(line), (name) => ({ value: VARIABLES[name] }), false).text };
    } catch (error) {
      if (error instanceof SubstitutionError) return { line };
      throw error;
    }
  });
  const accepted = ours.filter(({ result }) => result !== undefined);
  const run = real(accepted.map(({ line }) => line).join("\n"));
  expect(run.stderr).toBe("");
  expect(accepted).toEqual(accepted.map(({ line }, index) => ({ line, result: run.stdout.split("\n")[index] })));
  const refused = ours.filter(({ result }) => result === undefined).slice(0, 60);
  expect(refused.length).toBeGreaterThan(10);
  expect(refused.filter(({ line }) => real(line).status === 0)).toEqual([]);
});

test("seeded strings get the value and the type that flux build gives", async () => {
  const samples = [...new Set(fc.sample(templates, { seed: 11, numRuns: 300 }))];
  const fileOf = (text: string, index: number) => configMap(`sample-${index}`, { value: text, list: [text] });
  const outcomes = await Promise.all(
    samples.map(async (text, index) => ({ text, index, cluster: await oursFor({ "sample.yaml": fileOf(text, index) }) })),
  );
  const accepted = outcomes.filter(({ cluster }) => cluster.failures.length === 0);
  const built = theirsFor({ "samples.yaml": accepted.map(({ text, index }) => fileOf(text, index)).join("") });
  if (typeof built === "string") throw new Error(built);
  const differences = accepted.flatMap(({ text, index, cluster }) => {
    const name = `sample-${index}`;
    return (
      differenceBetween(
        fieldOf(cluster, name, "data"),
        built.find(({ metadata }) => metadata.name === name)?.data,
        JSON.stringify(text),
      ) ?? []
    );
  });
  expect(differences).toEqual([]);
  const refused = outcomes.filter(({ cluster }) => cluster.failures.length > 0).slice(0, 30);
  expect(refused.length).toBeGreaterThan(5);
  // In two objects, so that a quote which one scalar leaves open is not closed by the other.
  const apart = (text: string) => ({ "sample.yaml": configMap("value", { value: text }) + configMap("list", { list: [text] }) });
  expect(refused.filter(({ text }) => typeof theirsFor(apart(text)) !== "string").map(({ text }) => text)).toEqual([]);
});

describe("a folder builds or fails as it does in flux", () => {
  test.each<[string, Record<string, string>, boolean]>([
    ["values in a scanned folder", { "web.yaml": deployment("web"), "values.yaml": "replicas: 2\n" }, false],
    ["one object twice", { "a.yaml": deployment("web"), "b.yaml": deployment("web") }, false],
    ["only comments", { "a.yaml": "# nothing\n" }, true],
    [
      "an unknown field",
      { "kustomization.yaml": kustomization({ resources: ["a.yaml"], owner: "me" }), "a.yaml": deployment("web") },
      true,
    ],
    [
      "a kustomization that lists nothing",
      { "kustomization.yaml": kustomization({ apiVersion: "kustomize.config.k8s.io/v1beta1", kind: "Kustomization" }) },
      true,
    ],
    ["helmCharts", { "kustomization.yaml": kustomization({ helmCharts: [{ name: "web" }] }) }, false],
    ["a dotted name", { "a.yaml": configMap("a", { query: "${a.b}" }) }, false],
  ])("%s", async (_, files, builds) => {
    expect(typeof theirsFor(files) !== "string").toBe(builds);
    expect((await oursFor(files)).failures.length === 0).toBe(builds);
  });
});
