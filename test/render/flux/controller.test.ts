import { describe, expect, test } from "@jest/globals";
import { renderClusters } from "../../../src/review/render.js";
import { memorySnapshot, overlaySnapshot, textFile } from "../../../src/source/snapshot.js";
import { check, render, type Texts } from "../../support/check.js";
import {
  bootstrap,
  configMap,
  deployment,
  flux,
  kustomization,
  namesOf,
  object,
  onlyCluster,
  placeOf,
  valueOf,
} from "./manifests.js";

const ROOT = { "clusters/prod/flux-system/gotk-sync.yaml": bootstrap("./clusters/prod") };
const withApps = (spec: object, files: Texts) => ({
  ...ROOT,
  "clusters/prod/apps.yaml": flux("apps", "./apps", { ...spec }),
  ...files,
});

describe("a symlink", () => {
  async function linked(files: Texts, links: Texts) {
    const symlinks = new Map(Object.entries(links).map(([path, to]) => [path, { ...textFile(to), type: "symlink" as const }]));
    const rendered = await renderClusters({ head: overlaySnapshot(memorySnapshot(files), symlinks), entry: "clusters/prod" });
    return rendered[0]!.cluster;
  }
  const SHARED = { "shared/web.yaml": deployment("web") };

  test("that a kustomization lists fails the build", async () => {
    const files = withApps({}, { ...SHARED, "apps/kustomization.yaml": kustomization({ resources: ["web.yaml"] }) });
    const { failures } = await linked(files, { "apps/web.yaml": "../shared/web.yaml" });
    expect(failures.map(placeOf)).toEqual(["apps/kustomization.yaml:2"]);
  });

  test("as a Kustomization's path fails it", async () => {
    const { failures } = await linked(withApps({}, SHARED), { apps: "shared" });
    expect(failures).toMatchObject([{ reason: expect.stringContaining("Flux leaves symlinks out") }]);
  });

  test("in a scanned folder is only left out, wherever it leads", async () => {
    const links = { "apps/web.yaml": "../shared/web.yaml", "apps/more": "../shared", "apps/far.yaml": "/etc/far.yaml" };
    const cluster = await linked(withApps({}, { ...SHARED, "apps/db.yaml": deployment("db") }), links);
    expect([namesOf(cluster), cluster.failures]).toEqual([["db"], []]);
  });

  test("is followed for an image, which another tool packs", async () => {
    const sourceRef = { kind: "OCIRepository", name: "flux-system" };
    const files = {
      ...SHARED,
      "clusters/prod/sync.yaml": flux("flux-system", "./clusters/prod", { sourceRef }) + flux("apps", "./apps", { sourceRef }),
      "apps/kustomization.yaml": kustomization({ resources: ["web.yaml"] }),
    };
    const cluster = await linked(files, { "apps/web.yaml": "../shared/web.yaml" });
    expect([namesOf(cluster), cluster.failures]).toEqual([["web"], []]);
  });
});

describe("an object that SOPS has encrypted", () => {
  const CIPHERTEXT = "ENC[AES256_GCM,data:Zm9v,iv:YQ==,tag:Yg==,type:str]";
  const encrypted = (kind: string, metadata = {}, apiVersion = "v1") => ({
    "apps/key.yaml": object(apiVersion, kind, "key", { stringData: { key: CIPHERTEXT }, sops: { mac: CIPHERTEXT } }, metadata),
  });

  test.each(["Secret", "ConfigMap"])("a %s fails a Kustomization with no decryption", async (kind) => {
    const { failures } = await onlyCluster(withApps({}, encrypted(kind)));
    expect(failures).toMatchObject([{ reason: expect.stringContaining("`flux-system/apps` has no `spec.decryption`") }]);
  });

  test.each([
    ["there is decryption", withApps({ decryption: { provider: "sops" } }, encrypted("Secret"))],
    ["its kind may have the field", withApps({}, encrypted("SopsSecret", {}, "isindir.github.com/v1alpha3"))],
    [
      "it asks to stay so",
      withApps({}, encrypted("Secret", { annotations: { "kustomize.toolkit.fluxcd.io/decrypt": "Disabled" } })),
    ],
  ])("is applied when %s", async (_, files) => {
    expect((await onlyCluster(files)).failures).toEqual([]);
  });
});

test.each([
  [[], true],
  [[{ paths: ["/spec/replicas"] }], false],
  [[{ paths: ["/spec/replicas"], target: { kind: "Deploy.*", labelSelector: "tier=front" } }], false],
  [[{ paths: ["/spec/replicas"], target: { name: "db" } }], true],
  [[{ paths: ["/spec/template"] }], true],
])("with the ignore rules %j, whether replicas fight the autoscaler is %s", async (ignore, fights) => {
  const spec = { minReplicas: 2, maxReplicas: 4, scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" } };
  const scaler = object("autoscaling/v2", "HorizontalPodAutoscaler", "web", { spec }, { namespace: "apps" });
  const { findings } = await check(
    withApps({ ignore }, { "apps/web.yaml": deployment("web", 2, { labels: { tier: "front" } }) + scaler }),
  );
  expect(findings.some(({ rule }) => rule === "replicas-fight-autoscaler")).toBe(fights);
});

test.each([
  ["${name:0:1}", [expect.stringContaining("cuts a character in two")]],
  ["${name:0:2}", []],
])("the substring %s of a letter of two bytes", async (value, reasons) => {
  const files = withApps({ postBuild: { substitute: { name: "été" } } }, { "apps/names.yaml": configMap("names", { value }) });
  expect((await onlyCluster(files)).failures.map(({ reason }) => reason)).toEqual(reasons);
});

test("a FluxInstance that its cluster does not apply still patches the root, and sets the version", async () => {
  const patch = kustomization({
    apiVersion: "kustomize.toolkit.fluxcd.io/v1",
    kind: "Kustomization",
    metadata: { name: "flux-system", namespace: "flux-system" },
    spec: { postBuild: { substitute: { size: "6" } } },
  });
  const spec = {
    distribution: { version: "2.9.x" },
    sync: { kind: "GitRepository", url: "https://example.com/acme/fleet", path: "clusters/prod" },
    kustomize: { patches: [{ patch }, { patch: deployment("source-controller") }] },
  };
  const [cluster] = await render(
    {
      "terraform/instance.yaml": object("fluxcd.controlplane.io/v1", "FluxInstance", "flux", { spec }),
      "clusters/prod/web.yaml": deployment("web", "${size}") + configMap("notes", { text: "${unset}" }),
    },
    { cluster: "prod" },
  );
  expect(valueOf(cluster!, "web", "spec", "replicas")).toBe(6);
  expect(cluster!.unresolvedVariables).toMatchObject([{ name: "unset", outcome: "strict" }]);
});
