import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { parse } from "yaml";
import { marked } from "./support/encodings.js";
import { budget, deployment, fleet, kustomization } from "./review/manifests.js";
import { runCli } from "./support/bundle.js";
import { check, type Texts } from "./support/check.js";
import { type Files, temporaryFolder } from "./support/repository.js";

interface Report {
  findings: { rule: string; severity: string; message: string; location: { path: string; line: number }; fix: unknown }[];
  gaps: { path: string; reason: string; failsCheck: boolean }[];
}

function checkFolder(folder: string): Report {
  const { status, stdout, stderr } = runCli(["check", folder, "--format", "json"], { nodeArgs: ["--max-old-space-size=512"] });
  expect(stderr).toBe("");
  const report: Report = JSON.parse(stdout);
  expect(status).toBe(errorsOf(report).length > 0 || report.gaps.some(({ failsCheck }) => failsCheck) ? 1 : 0);
  return report;
}
const errorsOf = ({ findings }: Report) => findings.filter(({ severity }) => severity === "error");

const web = deployment("web", 1);
const pdb = budget("web", "minAvailable: 1");

test("a configured folder's JSON manifests are reviewed", () => {
  const folder = temporaryFolder({
    ".unwedge.yaml": "clusters: {prod: {path: app}}",
    "app/web.yaml": web,
    "app/pdb.json": JSON.stringify(parse(pdb)),
    "app/package.json": "{}",
  });
  expect(errorsOf(checkFolder(folder))).toMatchObject([{ rule: "pdb-blocks-drain", location: { path: "app/pdb.json" } }]);
});

test("files that were joined with their byte order marks lose no document", () => {
  const folder = temporaryFolder({ "app/all.yaml": `\uFEFF${web}---\n\uFEFF${pdb}` });
  expect(errorsOf(checkFolder(folder))).toMatchObject([{ rule: "pdb-blocks-drain" }]);
});

describe.each(["loose", "listed in a kustomization"])("an ordinary file, %s, reads like a clean one", (how) => {
  test.each<[string, string, string | Uint8Array]>([
    ["CRLF", "pdb.yaml", pdb.replaceAll("\n", "\r\n")],
    ["a BOM", "pdb.yaml", marked(pdb, "utf-8")],
    ["UTF-16 from Windows", "pdb.yaml", marked(pdb.replaceAll("\n", "\r\n"), "utf-16le")],
    ["empty documents", "pdb.yaml", `---\n---\n# nothing\n---\n${pdb}---\n`],
    ["kind: List", "pdb.yaml", `apiVersion: v1\nkind: List\nitems:\n- ${pdb.trimEnd().replaceAll("\n", "\n  ")}\n`],
    ["JSON", "pdb.json", JSON.stringify(parse(pdb), null, "\t")],
    [".yml", "pdb.yml", pdb],
    [
      "anchors and merge keys",
      "pdb.yaml",
      pdb.replace("name: web", "name: web\n  labels: &labels {app: web}").replace("app: web\n", "<<: *labels\n"),
    ],
    [
      "a redefined anchor",
      "pdb.yaml",
      pdb.replace("policy/v1", "&a policy/v1").replace("name: web", "name: &a web").replace("app: web", "app: *a"),
    ],
    ["an unknown tag", "pdb.yaml", pdb.replace("name: web", "name: web\n  annotations: {key: !vault x}")],
    ["non-ASCII text and path", "büdget/予算.yaml", `# ☃ 𝒳\n${pdb}`],
    ["spaces in the path", "my budget.yaml", pdb],
    [
      "keys such as __proto__",
      "pdb.yaml",
      `${pdb}---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {__proto__: a, constructor: b}\n`,
    ],
  ])("%s", (_, name, content) => {
    const sibling = name.replace(/[^/]*$/, "web.yaml");
    const listing = how === "loose" ? {} : { "app/kustomization.yaml": kustomization(sibling, name) };
    const folder = temporaryFolder({ [`app/${sibling}`]: web, [`app/${name}`]: content, ...listing });
    expect(errorsOf(checkFolder(folder))).toMatchObject([{ rule: "pdb-blocks-drain", location: { path: `app/${name}` } }]);
    expect(runCli(["fix", folder]).status).toBe(0);
    expect(errorsOf(checkFolder(folder))).toEqual([]);
  });
});

test("a symlink inside the repository is followed, and one that leaves it is never read", () => {
  const outside = temporaryFolder({ "pdb.yaml": pdb });
  const folder = temporaryFolder({
    "real/pdb.yaml": pdb,
    "web.yaml": web,
    ...Object.fromEntries(["in", "out"].map((name) => [`${name}/kustomization.yaml`, kustomization("../web.yaml", "link.yaml")])),
  });
  symlinkSync("../real/pdb.yaml", join(folder, "in/link.yaml"));
  symlinkSync(join(outside, "pdb.yaml"), join(folder, "out/link.yaml"));
  expect(errorsOf(checkFolder(folder))).toMatchObject([
    {
      rule: "build-fails",
      location: { path: "out/kustomization.yaml", line: 3 },
      message: expect.stringMatching(/outside|leaves/),
    },
    { rule: "pdb-blocks-drain", location: { path: "real/pdb.yaml" }, clusters: ["in"] },
  ]);
});

/** The bad files are in staging alone, and prod has a hazard. */
function checkBeside(bad: Files, ...resources: string[]) {
  const files = {
    ...fleet({ "web.yaml": web, "pdb.yaml": pdb }),
    "apps/staging/kustomization.yaml": kustomization("../base", ...resources),
    ...bad,
  };
  const report = checkFolder(temporaryFolder(files));
  expect(errorsOf(report)).toContainEqual(expect.objectContaining({ rule: "pdb-blocks-drain", fix: expect.anything() }));
  return report;
}

describe("bad input names its file, line and cause, and the rest is still reviewed", () => {
  const other = deployment("other", 2);
  test.each<[string, string, RegExp, number]>([
    [
      "conflict markers",
      other.replace("  replicas: 2\n", "<<<<<<< HEAD\n  replicas: 2\n=======\n  replicas: 3\n>>>>>>> main\n"),
      /conflict markers/,
      6,
    ],
    ["a tab", other.replace("  replicas", "\treplicas"), /tab/, 6],
    ["a duplicate key", other.replace("  selector", "  replicas: 3\n  selector"), /twice/, 7],
    ["a field of the wrong type", other.replace("replicas: 2", "replicas: [2]"), /replicas/, 6],
  ])("%s", (_, text, cause, line) => {
    const errors = errorsOf(checkBeside({ "apps/staging/bad.yaml": text }, "bad.yaml"));
    expect(errors).toContainEqual(
      expect.objectContaining({ location: { path: "apps/staging/bad.yaml", line }, message: expect.stringMatching(cause) }),
    );
  });

  test.each<[string, Files, string, RegExp]>([
    [
      "a cycle of kustomizations",
      { "apps/loop/kustomization.yaml": kustomization("../staging") },
      "../loop",
      /cycle|includes itself/,
    ],
    ["a path that leaves the repository", {}, "../../../elsewhere.yaml", /outside|leaves/],
    ["a missing file", {}, "missing.yaml", /missing\.yaml/],
  ])("%s", (_, files, resource, cause) => {
    expect(errorsOf(checkBeside(files, resource))).toContainEqual(
      expect.objectContaining({ rule: "build-fails", message: expect.stringMatching(cause) }),
    );
  });

  test("Flux Kustomizations that apply each other end", () => {
    const flux = (name: string, path: string) =>
      `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: ${name}, namespace: flux-system}\nspec: {path: ${path}, interval: 1m, prune: false, sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}}\n`;
    const report = checkBeside(
      { "apps/staging/a.yaml": flux("a", "loop/a"), "loop/a/b.yaml": flux("b", "loop/b"), "loop/b/a.yaml": flux("a", "loop/a") },
      "a.yaml",
    );
    expect(errorsOf(report).map(({ rule }) => rule)).toEqual(["pdb-blocks-drain"]);
  });
});

describe("input past a limit is refused by name, under a 512 MB heap", () => {
  const configMap = (name: string, rest = "") => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n${rest}`;
  const aliases = Array.from({ length: 12 }, (_, level) => `  l${level + 1}: &l${level + 1} [${`*l${level},`.repeat(9)}]\n`).join(
    "",
  );
  const doubling = Array.from({ length: 30 }, (_, level) => [
    [`apps/fan/${level}/kustomization.yaml`, kustomization("a", "b")],
    ...["a", "b"].map((side) => [
      `apps/fan/${level}/${side}/kustomization.yaml`,
      `namePrefix: ${side}\n${kustomization(level < 29 ? `../../${level + 1}` : "../../map.yaml")}`,
    ]),
  ]);
  test.each<[string, () => Files, string]>([
    ["file size", () => ({ "apps/staging/bad.yaml": configMap("big", `data: {a: ${"x".repeat(17 * 2 ** 20)}}\n`) }), "bad.yaml"],
    [
      "nesting",
      () => ({ "apps/staging/bad.yaml": configMap("deep", `data: ${"[".repeat(50_000)}${"]".repeat(50_000)}\n`) }),
      "bad.yaml",
    ],
    ["alias expansion", () => ({ "apps/staging/bad.yaml": configMap("bomb", `data:\n  l0: &l0 x\n${aliases}`) }), "bad.yaml"],
    [
      "values in a file",
      () => ({ "apps/staging/bad.yaml": configMap("wide", `data: [${"1,".repeat(7_000_000)}]\n`) }),
      "bad.yaml",
    ],
    [
      "object count",
      () => ({ "apps/staging/bad.yaml": Array.from({ length: 100_001 }, (_, index) => configMap(`c${index}`)).join("---\n") }),
      "bad.yaml",
    ],
    ["include fan-out", () => ({ ...Object.fromEntries(doubling.flat()), "apps/fan/map.yaml": configMap("leaf") }), "../fan/0"],
  ])("%s", (_, files, resource) => {
    const { findings, gaps } = checkBeside(files(), resource);
    expect([...findings.map(({ message }) => message), ...gaps.map(({ reason }) => reason)].join("\n")).toMatch(
      /limit|more than \d/,
    );
  });

  test("a pattern that would backtrack for ever is just a pattern", () => {
    const patch = "patches:\n  - target: {name: (a+)+b}\n    patch: '- {op: remove, path: /nothing}'\n";
    const report = checkBeside({
      "apps/staging/kustomization.yaml": kustomization("map.yaml") + patch,
      "apps/staging/map.yaml": configMap("a".repeat(60)),
    });
    expect(errorsOf(report).map(({ rule }) => rule)).toEqual(["pdb-blocks-drain"]);
  });
});

describe("a file past a limit is a failure to look at that file", () => {
  const deep = `deep: ${"[".repeat(101)}${"]".repeat(101)}\n`;
  const release = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  source: {repoURL: "https://example.com/fleet", path: app, SOURCE}
  destination: {name: prod, namespace: shop}
`;
  const patched = { "app/kustomization.yaml": `${kustomization("web.yaml")}patches: [{path: pdb.yaml}]\n`, "app/web.yaml": web };
  const chart = {
    "argocd/web.yaml": release.replace("SOURCE", "helm: {valueFiles: [prod.yaml]}"),
    "app/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
    "app/values.yaml": "replicas: 2\n",
    "app/prod.yaml": "replicas: 2\n",
    "app/templates/web.yaml": web,
  };
  describe.each([
    ["nesting", deep, /limit of 100 levels/],
    ["size", `# ${"x".repeat(2 ** 24)}\n`, /limit of 16 MiB/],
  ])("%s", (_, excess, limit) => {
    test.each<[string, Texts, string]>([
      ["a loose manifest", { "app/web.yaml": web, "app/pdb.yaml": pdb }, "app/pdb.yaml"],
      ["a listed manifest", { "app/kustomization.yaml": kustomization("web.yaml"), "app/web.yaml": web }, "app/web.yaml"],
      ["a kustomization", { ...patched, "app/pdb.yaml": web }, "app/kustomization.yaml"],
      ["a patch", { ...patched, "app/pdb.yaml": web }, "app/pdb.yaml"],
      ["a file of an Argo CD folder", { "argocd/web.yaml": release.replace("SOURCE", ""), "app/web.yaml": web }, "app/web.yaml"],
      ["Argo CD's overrides", { ...chart, "app/.argocd-source.yaml": "helm: {}\n" }, "app/.argocd-source.yaml"],
      ["a values file", chart, "app/prod.yaml"],
      ["a chart's own values", chart, "app/values.yaml"],
    ])("%s", (_, files, path) => {
      const { gaps } = checkFolder(temporaryFolder({ ...files, [path]: files[path] + excess }));
      expect(gaps).toContainEqual(expect.objectContaining({ path, failsCheck: true, reason: expect.stringMatching(limit) }));
    });
  });

  test("which fails only a change that touches it", async () => {
    const base = {
      "app/kustomization.yaml": kustomization("web.yaml", "pdb.yaml"),
      "app/web.yaml": web,
      "app/pdb.yaml": pdb + deep,
    };
    const fails = async (change: Texts) =>
      (await check({ ...base, ...change }, { base })).gaps.some(({ failsCheck }) => failsCheck);
    expect(await fails({ "app/web.yaml": deployment("web", 2) })).toBe(false);
    expect(await fails({ "app/pdb.yaml": budget("web", "minAvailable: 2") + deep })).toBe(true);
  });
});
