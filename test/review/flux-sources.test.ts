import { describe, expect, test } from "@jest/globals";
import { yaml } from "../rules/manifests.js";
import { check, type Texts } from "../support/check.js";
import { deployment, raised } from "./manifests.js";

const URL = "https://example.com/fleet";
const fluxObject = (api: string, kind: string, name: string, spec: object) => ({
  apiVersion: api,
  kind,
  metadata: { name, namespace: "flux-system" },
  spec,
});
const source = (name: string, kind = "GitRepository", url = URL) =>
  fluxObject("source.toolkit.fluxcd.io/v1", kind, name, { interval: "1m", url });
const sync = (name: string, path: string, from: string, kind = "GitRepository") =>
  fluxObject("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, {
    ...{ interval: "1m", path, prune: false, targetNamespace: name === "apps" ? "default" : undefined },
    sourceRef: { kind, name: from },
  });
const APPS = { "apps/web.yaml": deployment("web", 2) };
const cluster = (objects: object[], root = "fleet"): Texts => ({
  ...APPS,
  "clusters/prod/flux-system/gotk-sync.yaml": yaml(source("fleet"), sync("flux-system", "./clusters/prod", root)),
  "clusters/prod/objects.yaml": yaml(...objects),
});
const found = async (head: Texts, base?: Texts) =>
  raised(await check(head, { base })).map(({ severity, rule }) => `${severity} ${rule}`);

describe("once the root's source is known", () => {
  const base = cluster([sync("apps", "./apps", "fleet")]);

  test.each(["flux-system", "home-kubernetes"])("no bootstrap is taken to make `%s`", async (name) => {
    expect(await found(base)).toEqual([]);
    expect(await found(cluster([sync("apps", "./apps", name)]), base)).toEqual(["warning missing-reference"]);
  });

  test("nor one that a change points the root at", async () => {
    expect(await found(cluster([sync("apps", "./apps", "fleet")], "elsewhere"), base)).toEqual(["warning missing-reference"]);
  });
});

describe("an ArtifactGenerator", () => {
  const generating = ({ artifact = "apps", alias = "repo", from = "fleet" }) =>
    cluster([
      fluxObject("source.extensions.fluxcd.io/v1beta1", "ArtifactGenerator", "parts", {
        sources: [{ alias, kind: "GitRepository", name: from }],
        artifacts: [{ name: artifact, copy: [{ from: "@repo/apps/**", to: "@artifact/" }] }],
      }),
      sync("apps", "./", "apps", "ExternalArtifact"),
    ]);

  test.each([
    [{}, []],
    [{ artifact: "applications" }, ["error missing-reference"]],
    [{ from: "flete" }, ["error missing-reference"]],
    [{ alias: "mono" }, ["error build-fails"]],
  ])("that changes to %j gives %j", async (change, findings) => {
    expect(await found(generating(change), generating({}))).toEqual(findings);
  });
});

describe("a release's chart", () => {
  const release = (kind: string, more = {}) => ({
    ...fluxObject("helm.toolkit.fluxcd.io/v2", "HelmRelease", "wiki", {
      interval: "1m",
      chart: { spec: { chart: "wiki", sourceRef: { kind, name: "charts" } } },
    }),
    ...more,
  });
  const [http, oci] = [
    source("charts", "HelmRepository", "https://charts.example.com"),
    source("charts", "OCIRepository", "oci://charts.example.com/wiki"),
  ];

  test("cannot come from an OCIRepository, and no fix says that it can", async () => {
    expect(await found(cluster([oci, release("OCIRepository")]))).toEqual(["error rejected-by-api"]);
    const review = await check(cluster([oci, release("HelmRepository")]), { base: cluster([http, release("HelmRepository")]) });
    expect(raised(review)).toMatchObject([{ rule: "missing-reference", fix: null }]);
  });

  test("gets no values from beside `spec`", async () => {
    expect(await found(cluster([http, release("HelmRepository", { values: { a: 1 } })]))).toEqual(["warning rejected-by-api"]);
  });
});

describe("the folder that a FluxInstance syncs", () => {
  const instance = (path: string, folder = "kubernetes/flux/cluster"): Texts => ({
    ...APPS,
    [`${folder}/all.yaml`]: yaml(
      sync("apps", "./apps", "flux-system"),
      fluxObject("fluxcd.controlplane.io/v1", "FluxInstance", "flux", { sync: { kind: "GitRepository", url: URL, path } }),
    ),
  });
  const base = instance("kubernetes/flux/cluster");

  test.each([
    ["is misspelt", instance("kubernetes/flux/clusters"), ["error build-fails"]],
    ["moves alone", instance("kubernetes/flux/cluster", "kubernetes/flux/main"), ["error build-fails"]],
    ["moves with its path", instance("kubernetes/flux/main", "kubernetes/flux/main"), []],
  ])("%s", async (_, head, findings) => {
    expect(await found(head, base)).toEqual(findings);
  });
});

test("a FluxInstance's image may come to be packed from a subfolder", async () => {
  const packed = (prefix: string): Texts => ({
    "kubernetes/apps/web.yaml": deployment("web", 2),
    "kubernetes/clusters/prod/all.yaml": yaml(
      sync("apps", `./${prefix}apps`, "flux-system", "OCIRepository"),
      fluxObject("fluxcd.controlplane.io/v1", "FluxInstance", "flux", {
        sync: { kind: "OCIRepository", url: "oci://example.com/fleet", path: `${prefix}clusters/prod` },
      }),
    ),
  });
  expect(await found(packed(""), packed("kubernetes/"))).toEqual([]);
});
