import { describe, expect, test } from "@jest/globals";
import { textAt } from "../../../src/yaml/node.js";
import { render } from "../../support/check.js";
import { FLEET } from "./fleet.js";
import {
  bootstrap,
  configMap,
  deployment,
  fieldOf,
  flux,
  gitSource,
  kustomization,
  namesOf,
  object,
  onlyCluster,
  placeOf,
  valueOf,
  variablesFrom,
} from "./manifests.js";

const SYNC = "clusters/prod/flux-system/gotk-sync.yaml";
const ROOT = { [SYNC]: bootstrap("./clusters/prod") };
const reasonsOf = (problems: readonly { reason: string }[]) => problems.map(({ reason }) => reason);

describe("a fleet", () => {
  test("applies overrides, parents' patches and each cluster's variables", async () => {
    const [prod, staging] = await render(FLEET);
    expect([prod, staging].map((cluster) => valueOf(cluster!, "shop-web-v2", "spec", "replicas"))).toEqual([3, 1]);
    expect(valueOf(prod!, "shop-web-v2")).toMatchObject({
      metadata: { namespace: "shop", labels: { team: "shop" } },
      spec: {
        minReadySeconds: 5,
        template: { metadata: { labels: { app: "web" } }, spec: { containers: [{ image: "registry.example.com/web:2.0" }] } },
      },
    });
    expect(namesOf(prod!, "PodDisruptionBudget")).toEqual(["shop-budget-v2"]);
    expect(textAt(prod!.resources.find(({ name }) => name.startsWith("shop-web-v2-"))?.node, "data", "zone")).toBe("eu-a");
    expect([prod!.failures, prod!.gaps, prod!.unresolvedVariables]).toEqual([[], [], []]);
  });

  test("scans a folder without a kustomization as Flux does", async () => {
    const [prod] = await render(FLEET);
    expect(namesOf(prod!).sort()).toEqual(["mailer", "shop-web-v2", "worker"]);
    expect(namesOf(prod!, "ConfigMap")).not.toContain("skipped");
    expect(valueOf(prod!, "mailer", "spec", "replicas")).toBe("${untouched}");
  });

  test("shares what clusters have in common", async () => {
    const [prod, staging] = await render(FLEET);
    expect(fieldOf(prod!, "worker", "spec")).toBe(fieldOf(staging!, "worker", "spec"));
  });
});

describe("appliers", () => {
  test("are server-side, recreate under force, and list where a patch can go", async () => {
    const cluster = await onlyCluster({
      ...ROOT,
      "clusters/prod/apps.yaml": flux("a", "./a", { force: true }) + flux("b", "./b"),
      "a/kustomization.yaml": kustomization({ resources: ["a.yaml"] }),
      "a/a.yaml": deployment("a1"),
      "b/b.yaml": deployment("b1") + deployment("b2", 1, { annotations: { "kustomize.toolkit.fluxcd.io/force": "enabled" } }),
    });
    const appliers = cluster.resources.filter(({ kind }) => kind === "Deployment").map(({ applier }) => applier);
    expect(appliers.map(({ name, serverSide, recreates }) => [name, serverSide, recreates])).toEqual([
      ["Kustomization flux-system/a", true, true],
      ["Kustomization flux-system/b", true, false],
      ["Kustomization flux-system/b", true, true],
    ]);
    expect(appliers[0]!.overlays.map(({ origin }) => origin.source.path)).toEqual([
      "a/kustomization.yaml",
      "clusters/prod/apps.yaml",
    ]);
  });
});

describe("order", () => {
  test.each([
    ["a", "b", "c"],
    ["c", "b", "a"],
    ["b", "c", "a"],
  ])("does not matter to a chain of variables: %s, %s, %s", async (first, second, third) => {
    const cluster = await onlyCluster({
      "clusters/prod/all.yaml":
        flux(first, "./one") +
        flux(second, "./two", variablesFrom("ConfigMap/one")) +
        flux(third, "./three", variablesFrom("ConfigMap/two")),
      "one/vars.yaml": configMap("one", { count: "4" }),
      "two/vars.yaml": configMap("two", { size: "n${count}" }),
      "three/web.yaml": deployment("web", "${size#n}"),
    });
    expect(valueOf(cluster, "web", "spec", "replicas")).toBe(4);
    expect(cluster.gaps).toEqual([]);
  });

  test("a cycle of Kustomizations ends", async () => {
    const cluster = await onlyCluster({
      ...ROOT,
      "clusters/prod/a.yaml": flux("a", "./a"),
      "a/b.yaml": flux("b", "./b") + deployment("web"),
      "b/a.yaml": flux("a", "./a"),
    });
    expect([namesOf(cluster), cluster.failures]).toEqual([["web"], []]);
  });

  test("a root substitutes its own build", async () => {
    const cluster = await onlyCluster({
      [SYNC]: bootstrap("./clusters/prod", { postBuild: { substitute: { stage: "prod" } } }),
      "clusters/prod/apps.yaml": flux("apps", "./apps/${stage}"),
      "apps/prod/web.yaml": deployment("web"),
      "apps/dev/web.yaml": deployment("other"),
    });
    expect(namesOf(cluster)).toEqual(["web"]);
  });
});

describe("failures", () => {
  test("stop one Kustomization, and make what it would supply unknown", async () => {
    const cluster = await onlyCluster({
      ...ROOT,
      "clusters/prod/all.yaml": flux("settings", "./settings") + flux("apps", "./apps", variablesFrom("ConfigMap/settings?")),
      "settings/vars.yaml": `${configMap("settings", { count: "3" })}\tbroken`,
      "apps/web.yaml": deployment("web", "${count:=1}"),
    });
    expect(cluster.failures.map(({ origin }) => origin.source.path)).toEqual(["settings/vars.yaml"]);
    expect(fieldOf(cluster, "web", "spec", "replicas")).toMatchObject({ unknown: expect.any(String) });
    expect(cluster.gaps.some(({ hides }) => hides === "*")).toBe(true);
  });

  test("a missing path is reported at its line", async () => {
    const cluster = await onlyCluster({ ...ROOT, "clusters/prod/apps.yaml": flux("apps", "./apps/prod") });
    expect(cluster.failures.map(placeOf)).toEqual(["clusters/prod/apps.yaml:8"]);
  });

  test("a missing path fails under an undeclared root too", async () => {
    expect((await onlyCluster({ "clusters/prod/apps.yaml": flux("apps", "./aps/prod") })).failures.map(placeOf)).toEqual([
      "clusters/prod/apps.yaml:8",
    ]);
  });

  test("one broken file in the root leaves the other Kustomizations reviewed", async () => {
    const cluster = await onlyCluster({
      ...ROOT,
      "clusters/prod/a.yaml": `${flux("a", "./a")}\t:`,
      "clusters/prod/b.yaml": flux("b", "./b"),
      "a/a.yaml": deployment("a"),
      "b/b.yaml": deployment("b"),
    });
    expect([namesOf(cluster), cluster.failures.map(({ origin }) => origin.source.path)]).toEqual([
      ["b"],
      ["clusters/prod/a.yaml"],
    ]);
  });

  test.each([null, 7, [], { a: 1 }, [null], [{ name: [] }]])("any field may be %j without an exception", async (value) => {
    const fields = [
      "path",
      "sourceRef",
      "postBuild",
      "patches",
      "patchesJson6902",
      "components",
      "images",
      "targetNamespace",
      "commonMetadata",
      "kubeConfig",
    ];
    const odd = [...fields.map((field) => ({ [field]: value })), { postBuild: { substitute: value, substituteFrom: value } }];
    const clusters = await render({
      ...ROOT,
      "clusters/prod/all.yaml": odd.map((spec, index) => flux(`k${index}`, "./a", spec)).join("") + flux("b", "./b"),
      "a/a.yaml": deployment("a"),
      "b/b.yaml": deployment("b"),
    });
    expect(clusters.flatMap((cluster) => namesOf(cluster))).toContain("b");
  });
});

describe("sources", () => {
  const from = (name: string, kind = "GitRepository") => ({ sourceRef: { kind, name } });

  test.each([".", "./apps"])("another repository is a gap, even when %s exists here", async (path) => {
    const cluster = await onlyCluster({
      ...ROOT,
      "clusters/prod/other.yaml": gitSource("other", "https://example.com/else/app") + flux("other", path, from("other")),
      "apps/web.yaml": deployment("web"),
    });
    expect([namesOf(cluster), cluster.failures]).toEqual([[], []]);
    expect(reasonsOf(cluster.gaps)).toEqual([expect.stringContaining("is not this repository")]);
  });

  test("a second source with this repository's address is this repository", async () => {
    const cluster = await onlyCluster({
      ...ROOT,
      "clusters/prod/apps.yaml": gitSource("again", "https://example.com/Acme/fleet") + flux("apps", "./apps", from("again")),
      "apps/web.yaml": deployment("web"),
    });
    expect(namesOf(cluster)).toEqual(["web"]);
  });

  test("the root of an artifact that is built from a subfolder is inferred", async () => {
    const cluster = await onlyCluster({
      "k8s/clusters/prod/apps.yaml": flux("apps", "apps/prod", from("flux-system", "OCIRepository")),
      "k8s/apps/prod/web.yaml": deployment("web"),
    });
    expect(namesOf(cluster)).toEqual(["web"]);
  });

  test("the root of an image is not taken for the root of the repository", async () => {
    const cluster = await onlyCluster({
      "clusters/prod/apps.yaml": flux("apps", "./", from("flux-system", "OCIRepository")),
      "Taskfile.yaml": "version: 3\n",
    });
    expect([cluster.failures, cluster.gaps.length]).toEqual([[], 1]);
  });

  test("when a subfolder of the repository is reviewed, what lies outside it is a gap", async () => {
    const cluster = await onlyCluster({
      [SYNC]: bootstrap("./gitops/clusters/prod"),
      "clusters/prod/all.yaml": flux("a", "./gitops/apps") + flux("b", "./services/b"),
      "apps/web.yaml": deployment("web"),
    });
    expect([namesOf(cluster), cluster.failures]).toEqual([["web"], []]);
    expect(reasonsOf(cluster.gaps)).toEqual([expect.stringContaining("outside the folder")]);
  });

  test(".sourceignore and spec.ignore hide files, and a file in an ignored folder can be taken back", async () => {
    const cluster = await onlyCluster({
      [SYNC]: bootstrap("./clusters/prod", {}, { ignore: "draft-*.yaml" }),
      "clusters/prod/apps.yaml": flux("apps", "./apps/live"),
      ".sourceignore": "/*\n!/clusters/\n!/apps/live/\n",
      "apps/live/.sourceignore": "values.yaml\n",
      "apps/live/values.yaml": "replicas: 2\n",
      "apps/live/draft-web.yaml": deployment("draft"),
      "apps/live/web.yaml": deployment("web"),
    });
    expect([namesOf(cluster), cluster.failures]).toEqual([["web"], []]);
  });

  test("CI files are ignored by default, but not once there is a pattern", async () => {
    const files = {
      "flux-system/gotk-sync.yaml": bootstrap("./"),
      "web.yaml": deployment("web"),
      ".github/workflows/ci.yaml": "on: push\n",
    };
    expect((await onlyCluster(files)).failures).toEqual([]);
    expect((await onlyCluster({ ...files, ".sourceignore": "*.md\n" })).failures).toHaveLength(1);
  });

  test("an ArtifactGenerator moves folders, and origins stay in the repository", async () => {
    const copy = [
      { from: "@repo/apps/base/**", to: "@artifact/base/", exclude: ["*.draft.yaml"] },
      { from: "@repo/apps/live/", to: "@artifact/" },
    ];
    const spec = {
      sources: [{ alias: "repo", kind: "GitRepository", name: "flux-system" }],
      artifacts: [{ name: "apps", copy }],
    };
    const cluster = await onlyCluster({
      "clusters/prod/all.yaml":
        object("source.extensions.fluxcd.io/v1beta1", "ArtifactGenerator", "parts", { spec }) +
        flux("a", "./live", from("apps", "ExternalArtifact")) +
        flux("b", "./base", from("apps", "ExternalArtifact")),
      "apps/live/kustomization.yaml": kustomization({ namePrefix: "live-", resources: ["../base/web.yaml"] }),
      "apps/base/web.yaml": deployment("web"),
      "apps/base/next.draft.yaml": deployment("next"),
    });
    expect(namesOf(cluster)).toEqual(["live-web", "web"]);
    expect(placeOf(fieldOf(cluster, "live-web", "spec", "replicas")!)).toBe("apps/base/web.yaml:8");
  });

  test("a FluxInstance's patches reach the root that it makes", async () => {
    const patch = "- op: add\n  path: /spec/postBuild\n  value: { substitute: { count: '5' } }\n";
    const instance = {
      sync: { kind: "GitRepository", url: "https://example.com/acme/fleet", path: "live" },
      kustomize: { patches: [{ patch, target: { kind: "Kustomization" } }] },
    };
    const release = object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "flux-instance", {
      spec: { chartRef: { kind: "OCIRepository", name: "flux-instance" }, values: { instance } },
    });
    expect(
      valueOf(
        await onlyCluster({ "live/flux.yaml": release, "live/web.yaml": deployment("web", "${count}") }),
        "web",
        "spec",
        "replicas",
      ),
    ).toBe(5);
  });

  test("a FluxInstance may sync an image that is made from one folder", async () => {
    const sync = { kind: "OCIRepository", url: "oci://example.com/acme/fleet", path: "./clusters/prod" };
    const cluster = await onlyCluster({
      "kubernetes/clusters/prod/flux.yaml":
        object("fluxcd.controlplane.io/v1", "FluxInstance", "flux", { spec: { sync } }) +
        flux("apps", "./apps", from("flux-system", "OCIRepository")),
      "kubernetes/apps/web.yaml": deployment("web"),
    });
    expect([namesOf(cluster), cluster.gaps]).toEqual([["web"], []]);
  });

  describe("an image that is made from another folder", () => {
    const image = from("platform", "OCIRepository");
    const files = {
      ...ROOT,
      "clusters/prod/all.yaml": flux("a", "./controllers", image) + flux("b", "./configs", image),
      "infra/controllers/web.yaml": deployment("web"),
      "infra/configs/api.yaml": deployment("api"),
    };

    test("is read from the one that holds its paths", async () => {
      const cluster = await onlyCluster(files);
      expect([namesOf(cluster).toSorted(), cluster.gaps]).toEqual([["api", "web"], []]);
    });

    test("is judged apart when only its name points at the folder", async () => {
      const apps = {
        "clusters/prod/apps.yaml": flux("c", "./", from("apps-oci", "OCIRepository")),
        "apps/shop.yaml": deployment("shop"),
      };
      expect((await render({ ...files, ...apps })).flatMap((cluster) => namesOf(cluster)).toSorted()).toEqual([
        "api",
        "shop",
        "web",
      ]);
    });

    test("is a gap when two do", async () => {
      const rival = { "old/controllers/web.yaml": deployment("web"), "old/configs/api.yaml": deployment("api") };
      const cluster = await onlyCluster({ ...files, ...rival });
      expect([namesOf(cluster), cluster.gaps.length]).toEqual([[], 2]);
    });
  });

  test("what goes through a kubeConfig is another cluster", async () => {
    const clusters = await render({
      ...ROOT,
      "clusters/prod/edge.yaml": flux("edge", "./edge", { kubeConfig: { secretRef: { name: "edge-kubeconfig" } } }),
      "edge/web.yaml": deployment("web"),
    });
    expect(clusters.map((cluster) => [cluster.name, namesOf(cluster)])).toEqual([
      ["edge", ["web"]],
      ["prod", []],
    ]);
  });

  test("patches in the spelling from before Flux 2.0 apply", async () => {
    const spec = {
      patchesStrategicMerge: [
        { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web", namespace: "apps" }, spec: { replicas: 4 } },
      ],
      patchesJson6902: [
        { target: { kind: "Deployment", name: "web" }, patch: [{ op: "add", path: "/spec/paused", value: true }] },
      ],
    };
    expect(
      valueOf(
        await onlyCluster({ "clusters/prod/a.yaml": flux("a", "./a", spec), "a/web.yaml": deployment("web") }),
        "web",
        "spec",
      ),
    ).toMatchObject({
      replicas: 4,
      paused: true,
    });
  });
});
