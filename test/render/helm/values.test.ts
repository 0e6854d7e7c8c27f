import { describe, expect, test } from "@jest/globals";
import { declareArgoRelease } from "../../../src/render/helm/declare/argo-release.js";
import type { DeclaredRelease } from "../../../src/render/helm/declare/declared-release.js";
import { declareFluxRelease } from "../../../src/render/helm/declare/flux-release.js";
import { declareKustomizeRelease } from "../../../src/render/helm/declare/kustomize-release.js";
import { plainArtifact } from "../../../src/render/core/artifact.js";
import { toResource } from "../../../src/render/core/resources.js";
import { memorySnapshot } from "../../../src/source/snapshot.js";
import { Workspace } from "../../../src/source/workspace.js";
import { itemsAt, mapAt, type MapNode, type Node, nodeAt, scalarAt, textAt, toJson } from "../../../src/yaml/node.js";
import { locationOf } from "../../../src/yaml/origin.js";
import { readYaml } from "../../../src/yaml/parse.js";
import { argoApplication, documents, fluxSource, helmRelease, LOCAL_CHART, remoteChart } from "./releases.js";

function open(files: Record<string, string>) {
  const workspace = new Workspace(memorySnapshot(files));
  const read = (path: string) =>
    readYaml(workspace, path).documents.map((node) =>
      toResource({ node: node as MapNode }, { tool: "flux", name: "", overlays: [] }, "shop"),
    );
  return { workspace, main: read("main.yaml")[0]!, others: read("others.yaml") };
}

function flux(main: string, files: Record<string, string> = {}, settings = {}) {
  const { workspace, main: release, others } = open({ "main.yaml": main, ...files });
  return declareFluxRelease(workspace, release, {
    settings,
    find: (kind, namespace, name) =>
      others.find((other) => other.kind === kind && other.namespace === namespace && other.name === name),
    artifactOf: (kind) => (kind === "GitRepository" ? plainArtifact(workspace) : undefined),
  });
}

const holder = (kind: string, name: string, fields: object) => ({ apiVersion: "v1", kind, metadata: { name }, ...fields });
const lineOf = ({ values }: DeclaredRelease, ...path: string[]) => locationOf(nodeAt(values, ...path)!.origin);

describe("a HelmRelease", () => {
  test("merges valuesFrom in order under its inline values, each at its own line", () => {
    const others = documents(
      holder("ConfigMap", "first", { data: { "values.yaml": "a: 1\nmap: { x: 1, z: 1 }\nlist: [1, 2]\nenabled: yes\n" } }),
      holder("Secret", "second", { data: { other: Buffer.from("a: 2\npassword: hunter22\nlist: [3]\n").toString("base64") } }),
    );
    const spec =
      "valuesFrom:\n- { kind: ConfigMap, name: first }\n- { kind: Secret, name: second, valuesKey: other }\nvalues:\n  map: { x: 3 }\n";
    const { release } = flux(helmRelease(spec), { "others.yaml": others });
    expect(toJson(release.values)).toEqual({ a: 2, map: { x: 3, z: 1 }, list: [3], enabled: true, password: "hunter22" });
    expect(lineOf(release, "map", "z")).toEqual({ path: "others.yaml", line: 8 });
    expect(lineOf(release, "map", "x")).toEqual({ path: "main.yaml", line: 12 });
    expect(release).toMatchObject({ valuesComplete: true, gaps: [], secrets: ["2", "hunter22", "3"] });
  });

  test.each([
    ["a.b", "3", "", { a: { b: 3 } }],
    ["a\\.b[1].c", "'3'", "", { "a.b": [null, { c: "3" }] }],
    ["a", "{x,true}", "", { a: ["x", true] }],
    ["a", "007", "", { a: "007" }],
    ["a", "3", "values: { a: 1 }", { a: 1 }],
    ["a.b", "3", "values: { a: { b: 1, c: 1 } }", { a: { b: 3, c: 1 } }],
    ["__proto__.b", "3", "", JSON.parse('{"__proto__":{"b":3}}')],
  ])("sets the targetPath %s to %s beside `%s`", (targetPath, value, inline, expected) => {
    const spec = `valuesFrom:\n- { kind: ConfigMap, name: one, valuesKey: v, targetPath: '${targetPath}' }\n${inline}\n`;
    const { release } = flux(helmRelease(spec), { "others.yaml": documents(holder("ConfigMap", "one", { data: { v: value } })) });
    expect(JSON.stringify(toJson(release.values))).toBe(JSON.stringify(expected));
  });

  test.each([
    ["it is not in the repository", ""],
    ["it is encrypted", documents(holder("Secret", "one", { stringData: { "values.yaml": "ENC[AES256_GCM,data:abc]" } }))],
    ["it has no key", documents(holder("Secret", "one", { stringData: { other: "" } }))],
  ])("has incomplete values and a gap when %s", (why, others) => {
    const { release } = flux(helmRelease("valuesFrom:\n- { kind: Secret, name: one }\n"), { "others.yaml": others });
    expect(release).toMatchObject({ valuesComplete: false, failures: [], gaps: [{ reason: expect.stringContaining(why) }] });
  });

  test("fails when a ConfigMap lacks the key", () => {
    const others = documents(holder("ConfigMap", "one", { data: { "values.yml": "" } }));
    const { release } = flux(helmRelease("valuesFrom:\n- { kind: ConfigMap, name: one }\n"), { "others.yaml": others });
    expect(release.failures).toMatchObject([{ reason: expect.stringContaining("has no key `values.yaml`") }]);
  });

  test("has one unknown value when only a targetPath cannot be read", () => {
    const { release } = flux(helmRelease("valuesFrom:\n- { kind: Secret, name: one, valuesKey: v, targetPath: auth.token }\n"));
    expect(release.valuesComplete).toBe(true);
    expect(scalarAt(release.values, "auth", "token")?.unknown).toContain("Secret `one`");
  });

  test.each([
    ["values: [1]", "must be a map"],
    ["valuesFrom: [{ kind: ConfigMap, name: one }]", "not valid YAML"],
    [LOCAL_CHART, "does not exist"],
  ])("fails on %s", (spec, reason) => {
    const { release } = flux(helmRelease(spec), {
      "others.yaml": documents(holder("ConfigMap", "one", { data: { "values.yaml": "a: b: c" } })),
    });
    expect(release.failures).toMatchObject([{ reason: expect.stringContaining(reason) }]);
  });

  test.each([
    ["interval: 1m", "web", "shop"],
    ["targetNamespace: other", "other-web", "other"],
    ["targetNamespace: other\nreleaseName: own", "own", "other"],
    [`releaseName: ${"a".repeat(54)}`, expect.stringMatching(/^a{40}-[0-9a-f]{12}$/), "shop"],
  ])("names its release from %s", (spec, name, namespace) => {
    expect(flux(helmRelease(spec)).release).toMatchObject({ name, namespace });
  });

  test.each([
    [
      remoteChart("1.x"),
      fluxSource("HelmRepository", { url: "https://charts.invalid/" }),
      { name: "web", version: "1.x", url: "https://charts.invalid" },
    ],
    [
      remoteChart(),
      fluxSource("HelmRepository", { url: "oci://r.invalid/c", insecure: true }),
      { url: "oci://r.invalid/c/web", plainHttp: true },
    ],
    [
      "chartRef: { kind: OCIRepository, name: charts }",
      fluxSource("OCIRepository", { url: "oci://r.invalid/app-template", ref: { tag: "1.0.0", semver: "4.x" } }),
      { name: "app-template", version: "4.x" },
    ],
    [
      "chartRef: { kind: HelmChart, name: one }",
      documents(
        holder("HelmChart", "one", { spec: { chart: "charts/web", sourceRef: { kind: "GitRepository", name: "fleet" } } }),
      ),
      { name: "storefront", path: "charts/web" },
    ],
  ])("finds its chart from %j", (spec, others, chart) => {
    expect(
      flux(helmRelease(spec), { "others.yaml": others, "charts/web/Chart.yaml": "name: storefront" }).release.chart,
    ).toMatchObject(chart);
  });

  test("is read in the spelling of Flux v1", () => {
    const spec =
      "chart: { repository: 'https://charts.invalid', name: nginx, version: 1.0.0 }\nvaluesFrom:\n- configMapKeyRef: { name: one, key: v }\n";
    const others = documents(holder("ConfigMap", "one", { data: { v: "a: 1" } }));
    const { release, applier } = flux(helmRelease(spec).replace("helm.toolkit.fluxcd.io/v2", "helm.fluxcd.io/v1"), {
      "others.yaml": others,
    });
    expect(release).toMatchObject({
      name: "shop-web",
      chart: { name: "nginx", url: "https://charts.invalid" },
      placePatch: undefined,
    });
    expect(toJson(release.values)).toEqual({ a: 1 });
    expect(applier.serverSide).toBe(false);
  });

  test.each([
    ["interval: 1m", {}, undefined],
    ["interval: 1m", { flux: "2.9" }, undefined],
    ["interval: 1m", { flux: "2.7" }, false],
    ["upgrade: { serverSideApply: enabled }", {}, true],
    ["install: { serverSideApply: true }\nupgrade: { serverSideApply: disabled }", {}, false],
  ])("with %j under %j applies server-side: %s", (spec, settings, serverSide) => {
    expect(flux(helmRelease(spec), {}, settings).applier.serverSide).toBe(serverSide);
  });
});

describe("an Argo CD source", () => {
  function argo(source: string, files: Record<string, string> = {}) {
    const { workspace, main } = open({ "main.yaml": argoApplication(source), ...files });
    const locateFile = (node: Node) => ({ node, path: textAt(node)!.includes("://") ? undefined : textAt(node) });
    return declareArgoRelease(workspace, {
      application: main,
      source: mapAt(main.node, "spec", "source")!,
      namespace: "shop",
      settings: {},
      valueFiles: itemsAt(main.node, "spec", "source", "helm", "valueFiles").map(locateFile),
      locateFile,
    });
  }

  test("lays parameters over values over files", () => {
    const helm =
      "helm:\n  valueFiles: [a.yaml]\n  values: |\n    b: 2\n    c: 2\n  parameters:\n  - { name: c, value: '3' }\n  - { name: d, value: '4', forceString: true }\n";
    const release = argo(helm, { "a.yaml": "a: 1\nb: 1\n" });
    expect(toJson(release.values)).toEqual({ a: 1, b: 2, c: 3, d: "4" });
    expect(["a", "b", "c"].map((key) => lineOf(release, key).line)).toEqual([1, 12, 15]);
  });

  test("keeps a parameter a string when it is changed", () => {
    const [placement] = argo("helm: { parameters: [{ name: replicas, value: '1' }] }").placeValues([
      { op: "set", path: ["replicas"], value: 2 },
    ]);
    expect(placement?.targets).toMatchObject([{ changes: [{ op: "set", path: ["value"], value: "2" }] }]);
  });

  test("takes valuesObject instead of values", () => {
    expect(toJson(argo("helm: { values: 'a: 1', valuesObject: { b: 2 } }").values)).toEqual({ b: 2 });
  });

  test("tells a missing file from one that is out of reach", () => {
    expect(argo("helm: { valueFiles: [a.yaml] }").failures).toHaveLength(1);
    expect(argo("helm: { valueFiles: [a.yaml], ignoreMissingValueFiles: true }")).toMatchObject({
      failures: [],
      valuesComplete: true,
    });
    expect(argo("helm: { valueFiles: ['https://x.invalid/a.yaml'] }")).toMatchObject({ failures: [], valuesComplete: false });
  });

  test("takes a repository with no scheme for an OCI registry", () => {
    expect(argo("repoURL: r.invalid/charts\nchart: web\ntargetRevision: 1.0.0").chart).toMatchObject({
      url: "oci://r.invalid/charts/web",
      version: "1.0.0",
    });
  });
});

test.each([
  ["override", { a: "inline", b: "file", c: "more" }],
  ["merge", { a: "file", b: "file", c: "more" }],
  ["replace", { a: "inline", c: "more" }],
])("a helmCharts entry with valuesMerge: %s", (mode, expected) => {
  const entry = `{ name: web, repo: "https://charts.invalid", valuesFile: v.yaml, additionalValuesFiles: [w.yaml], valuesMerge: ${mode}, valuesInline: { a: inline, c: inline } }`;
  const { workspace, main } = open({ "main.yaml": entry, "app/v.yaml": "{ a: file, b: file }", "app/w.yaml": "c: more" });
  const release = declareKustomizeRelease(
    workspace,
    { entry: main.node, globals: undefined, directory: "app", artifact: plainArtifact(workspace) },
    {},
  );
  expect(toJson(release.values)).toEqual(expected);
});

test.each([
  ["override", { a: "inline" }],
  ["merge", { a: "chart", b: "chart" }],
  ["replace", { a: "inline", b: null }],
])("with no valuesFile, valuesMerge: %s gives helm %j", (mode, expected) => {
  const entry = `{ name: web, valuesMerge: ${mode}, valuesInline: { a: inline, b: null } }`;
  const { workspace, main } = open({ "main.yaml": entry, "app/charts/web/values.yaml": "{ a: chart, b: chart }" });
  const input = { entry: main.node, globals: undefined, directory: "app", artifact: plainArtifact(workspace) };
  expect(toJson(declareKustomizeRelease(workspace, input, {}).values)).toEqual(expected);
});
