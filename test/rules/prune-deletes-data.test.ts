import { describe, expect, test } from "@jest/globals";
import { createPatch } from "diff";
import { anchorFindings } from "../../src/publish/anchors.js";
import { headFiles } from "../../src/publish/head-lines.js";
import { parseHunks } from "../../src/publish/hunks.js";
import { effectsInBrief } from "../../src/report/effects-summary.js";
import { memorySnapshot } from "../../src/source/snapshot.js";
import { applyFix, check, type Texts } from "../support/check.js";
import { claim, clusterObject, deployment, mountsData, object, postgres, release, statefulSet, yaml } from "./manifests.js";

const RULE = "prune-deletes-data";
const URL = "https://example.com/fleet";
const KEEP = { "kustomize.toolkit.fluxcd.io/prune": "disabled" };

const within = (namespace: string, one: { metadata: object }, metadata = {}) => ({
  ...one,
  metadata: { ...one.metadata, namespace, ...metadata },
});
const sync = (name: string, spec = {}) =>
  within(
    "flux-system",
    object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, {
      spec: { interval: "10m", path: "./apps", prune: true, sourceRef: { kind: "GitRepository", name: "flux-system" }, ...spec },
    }),
  );
const repository = within(
  "flux-system",
  object("source.toolkit.fluxcd.io/v1", "GitRepository", "flux-system", { spec: { interval: "1m", url: URL } }),
);
const settings = within("default", object("v1", "ConfigMap", "settings", {}));
const instance = within(
  "flux-system",
  object("fluxcd.controlplane.io/v1", "FluxInstance", "flux", {
    spec: {
      distribution: { version: "2.x", registry: "ghcr.io/fluxcd" },
      sync: { kind: "GitRepository", url: URL, ref: "refs/heads/main", path: "clusters/prod" },
    },
  }),
);
const shop = clusterObject("v1", "Namespace", "shop");

/** A bootstrapped cluster with these objects in its own folder, and those in `apps`. */
const flux = (top: unknown[], apps: unknown[] = [claim()], files: Texts = {}): Texts => ({
  "clusters/prod/flux-system/gotk-sync.yaml": yaml(repository, sync("flux-system", { path: "./clusters/prod" })),
  "clusters/prod/top.yaml": yaml(...top),
  "apps/objects.yaml": yaml(settings, ...apps),
  ...files,
});
type Change = [base: Texts, head: Texts];
const renaming = (spec = {}, apps?: unknown[]): Change => [flux([sync("apps", spec)], apps), flux([sync("shop", spec)], apps)];
const editing = (before: unknown[], after: unknown[], spec = {}): Change => [
  flux([sync("apps", spec)], before),
  flux([sync("apps", spec)], after),
];
const moving = (spec = {}, stays: unknown[] = []): Change => {
  const top = [sync("apps", spec), sync("data", { path: "./data" })];
  const other = object("v1", "ConfigMap", "other", {});
  return [flux(top, [claim()], { "data/all.yaml": yaml(other) }), flux(top, stays, { "data/all.yaml": yaml(other, claim()) })];
};

const source = (path: string, server = "https://kubernetes.default.svc") => ({
  project: "default",
  destination: { server, namespace: "shop" },
  source: { repoURL: URL, path },
});
const PRUNING = { syncPolicy: { automated: { prune: true } } };
const FINALIZER = { finalizers: ["resources-finalizer.argocd.argoproj.io"] };
const application = (name: string, metadata = {}, spec = {}) =>
  within("argocd", object("argoproj.io/v1alpha1", "Application", name, { spec: { ...source("apps"), ...spec } }), metadata);
const set = (app: string, spec = {}, server?: string) =>
  within(
    "argocd",
    object("argoproj.io/v1alpha1", "ApplicationSet", "apps", {
      spec: {
        generators: [{ list: { elements: [{ app }] } }],
        template: { metadata: { name: "{{app}}" }, spec: source("apps", server) },
        ...spec,
      },
    }),
  );
const argo = (top: unknown, apps: unknown[] = [claim()]): Texts => ({
  "bootstrap/root.yaml": yaml(application("root", {}, { ...source("argo"), ...PRUNING })),
  "argo/top.yaml": yaml(top),
  "apps/objects.yaml": yaml(settings, ...apps),
});
const argoRenaming = (metadata = {}, apps?: unknown[]): Change => [
  argo(application("db", metadata), apps),
  argo(application("store", metadata), apps),
];
const options = (value: string) => claim({}, { "argocd.argoproj.io/sync-options": value });

const chart = (spec = {}, persistence = {}) => {
  const one = release("app-template", {
    controllers: { main: { containers: {} } },
    persistence: { data: { size: "1Gi", accessMode: "ReadWriteOnce", ...persistence } },
  });
  return { ...within("shop", one, { name: "wiki" }), spec: { interval: "10m", ...(one as { spec?: object }).spec, ...spec } };
};
const retaining = {
  ...clusterObject("storage.k8s.io/v1", "StorageClass", "safe"),
  provisioner: "example.com/disk",
  reclaimPolicy: "Retain",
};
const withClaims = (fields = {}) => statefulSet({ volumeClaimTemplates: [{ metadata: { name: "data" }, spec: {} }], ...fields });
const definition = clusterObject("apiextensions.k8s.io/v1", "CustomResourceDefinition", "queues.example.com", {
  spec: { group: "example.com", names: { kind: "Queue" } },
});
const restored = claim({ dataSourceRef: { kind: "VolumeSnapshot", name: "nightly" } });
const queue = object("example.com/v1", "Queue", "orders", {});
const mounting = (claimName: string) =>
  deployment({ pod: { volumes: [{ name: "data", persistentVolumeClaim: { claimName } }] } });

async function findingsOf([base, head]: Change) {
  const { findings, clusters } = await check(head, { base });
  expect(clusters).not.toEqual([]);
  return findings.filter(({ rule }) => rule === RULE);
}

const CLAIM = "PersistentVolumeClaim";
const flagged: Record<string, [Change, severity: string, kind: string, says: RegExp]> = {
  "a renamed Kustomization": [
    renaming({}, [shop, claim()]),
    "error",
    CLAIM,
    /becomes `flux-system\/shop`.*the claim `shop\/data` and the namespace/,
  ],
  "a rename that turns pruning off too late": [
    [flux([sync("apps")]), flux([sync("shop", { prune: false })])],
    "error",
    CLAIM,
    /first merge/,
  ],
  "a rename under `deletionPolicy: Delete`": [renaming({ prune: false, deletionPolicy: "Delete" }), "error", CLAIM, /Orphan/],
  "a renamed grandparent": [
    ["all", "fleet"].map((name) =>
      flux([sync(name, { path: "./layer" })], undefined, { "layer/apps.yaml": yaml(sync("apps")) }),
    ) as Change,
    "error",
    CLAIM,
    /`flux-system\/all` becomes `flux-system\/fleet`/,
  ],
  "a protected claim in a namespace that is not": [renaming({}, [shop, claim({}, KEEP)]), "error", CLAIM, /namespace `shop`/],
  "a claim that moves to another Kustomization": [moving(), "error", CLAIM, /prune: disabled/],
  "a claim that moves to another namespace": [
    editing([claim()], [within("store", claim())]),
    "error",
    CLAIM,
    /`store\/data` takes its place/,
  ],
  "a renamed claim": [
    editing([claim(), mounting("data")], [within("shop", claim({ volumeMode: "Block" }), { name: "disk" }), mounting("disk")]),
    "error",
    CLAIM,
    /`shop\/disk`/,
  ],
  "a claim that is still mounted": [editing([claim(), mounting("data")], [mounting("data")]), "error", CLAIM, /still needs it/],
  "a namespace that is still in use": [editing([shop, withClaims()], [withClaims()]), "error", "StatefulSet", /the claims of/],
  "a definition that is still in use": [
    editing([definition, queue], [queue]),
    "error",
    "CustomResourceDefinition",
    /every object of its kind/,
  ],
  "a database behind a rename": [renaming({}, [postgres({ instances: 2 })]), "error", "Cluster", /with its volumes/],
  "a StatefulSet that deletes its claims": [
    renaming({}, [withClaims({ persistentVolumeClaimRetentionPolicy: { whenDeleted: "Delete" } })]),
    "error",
    "StatefulSet",
    /the claims of/,
  ],
  "a removed app": [
    editing([shop, claim(), postgres({ instances: 2 })], []),
    "warning",
    "Cluster",
    /`shop\/db`.*`shop\/data`.*namespace `shop`.*To confirm/,
  ],
  "a removal beside a new app with a claim of the same name": [
    [
      flux([sync("apps")]),
      flux([sync("blog", { path: "./blog" })], [], { "blog/all.yaml": yaml(within("blog", claim({ volumeMode: "Block" }))) }),
    ],
    "warning",
    CLAIM,
    /To confirm/,
  ],
  "a rename that would roll a claim back to its backup": [renaming({}, [restored]), "error", CLAIM, /applied again/],
  "a move that restores from a backup": [editing([restored], [within("store", restored)]), "warning", CLAIM, /written since/],
  "a claim on a volume outside Git": [renaming({}, [claim({ volumeName: "disk-7" })]), "warning", CLAIM, /Retain/],
  "an inferred release that gets a new name": [
    editing([chart()], [chart({ releaseName: "docs" })]),
    "warning",
    "HelmRelease",
    /name from `wiki` to `docs`/,
  ],
  "a rename under a root that the Flux Operator makes": [
    renaming().map((files) => ({ ...files, "clusters/prod/flux-system/gotk-sync.yaml": yaml(instance) })) as Change,
    "error",
    CLAIM,
    /becomes `flux-system\/shop`/,
  ],
  "a rename with no known parent": [
    renaming().map((files) => ({ ...files, "clusters/prod/flux-system/gotk-sync.yaml": yaml(repository) })) as Change,
    "warning",
    CLAIM,
    /if whatever applies this folder prunes/,
  ],
  "a renamed Application with the finalizer": [argoRenaming(FINALIZER), "error", CLAIM, /removes its finalizer/],
  "`Prune=false` when the Application is deleted": [argoRenaming(FINALIZER, [options("Prune=false")]), "error", CLAIM, /Argo CD/],
  "a removal that turns Argo CD's pruning on": [
    [argo(application("db")), argo(application("db", {}, PRUNING), [])],
    "warning",
    CLAIM,
    /Prune=false/,
  ],
  "a renamed generated Application": [[argo(set("db")), argo(set("store"))], "error", CLAIM, /preserveResourcesOnDeletion/],
  "the same in another cluster": [
    ["db", "store"].map((app) => argo(set(app, {}, "https://edge.example.com"))) as Change,
    "error",
    CLAIM,
    /`argocd\/store`/,
  ],
};

const quiet: Record<string, Change> = {
  "a rename once pruning is off": renaming({ prune: false }),
  "a rename once it orphans": renaming({ deletionPolicy: "Orphan" }),
  "a rename while suspended": renaming({ suspend: true }),
  "a protected claim": renaming({}, [claim({}, KEEP)]),
  "a class that retains": renaming({}, [retaining, claim({ storageClassName: "safe" })]),
  "a volume written by hand": renaming({}, [
    clusterObject("v1", "PersistentVolume", "disk", { spec: {} }),
    claim({ volumeName: "disk" }),
  ]),
  "a namespace that cannot be deleted": renaming({}, [clusterObject("v1", "Namespace", "default")]),
  "a rename with no data": renaming({}, [deployment(), withClaims()]),
  "a folder that moves with its path": [
    flux([sync("apps")]),
    flux([sync("apps", { path: "./data" })], [], { "data/all.yaml": yaml(claim()) }),
  ],
  "a move to a Kustomization that the old one waits for": moving({ dependsOn: [{ name: "data" }] }),
  "a second applier of the same claim": moving({}, [claim()]),
  "a move into the parent that deletes the child": [flux([sync("apps")]), flux([claim()], [])],
  "a removal with pruning off": editing([claim()], [], { prune: false }),
  "a build that fails": [flux([sync("apps")]), flux([sync("apps", { path: "./typo" })])],
  "a root that fails": [flux([sync("apps")]), flux([sync("apps")], undefined, { "clusters/prod/top.yaml": "a: [" })],
  "a build that goes out of sight": [
    flux([sync("apps")]),
    flux([sync("apps")], [], {
      "apps/kustomization.yaml": yaml({ resources: ["objects.yaml", "https://example.com/base.yaml"] }),
    }),
  ],
  "a release whose values keep the claim": editing([chart({}, { annotations: { "helm.sh/resource-policy": "keep" } })], []),
  "a release name that is only spelled out": editing([chart()], [chart({ releaseName: "wiki" })]),
  "a renamed Application with no finalizer": argoRenaming(),
  "`Delete=false`": argoRenaming(FINALIZER, [options("Delete=false")]),
  "a removal that Argo CD does not prune": [argo(application("db")), argo(application("db"), [])],
  "a definition under Argo CD": argoRenaming(FINALIZER, [definition, queue]),
  "a set that preserves resources": ["db", "store"].map((app) =>
    argo(set(app, { syncPolicy: { preserveResourcesOnDeletion: true } })),
  ) as Change,
  "a set that never deletes": ["db", "store"].map((app) =>
    argo(set(app, { syncPolicy: { applicationsSync: "create-update" } })),
  ) as Change,
};

describe(RULE, () => {
  test.each(Object.entries(flagged))("flags %s", async (_, [change, severity, kind, says]) => {
    const findings = await findingsOf(change);
    expect(findings).toMatchObject([{ severity, resource: { kind }, message: expect.stringMatching(says) }]);
    const { location, title, message } = findings[0]!;
    expect(change[1][location.path]!.split("\n")[location.line - 1]).toMatch(/name: |releaseName: |app: store/);
    expect(`${title} ${message}`).not.toMatch(/undefined|` `/);
  });

  test.each(Object.entries(quiet))("is quiet for %s", async (_, change) => {
    expect(await findingsOf(change)).toEqual([]);
  });

  test("the line that a removal's finding gives confirms it in the same change", async () => {
    const [base, head] = editing([shop, claim(), deployment({ pod: mountsData })], []);
    const [finding] = await findingsOf([base, head]);
    const entry = /`(\{ rule: .*? \})`/.exec(finding!.message)![1];
    expect(await findingsOf([base, { ...head, ".unwedge.yaml": `ignore:\n  - ${entry}\n` }])).toEqual([]);
  });

  describe("the bootstrap's files, when the Flux Operator takes their place", () => {
    const ofFlux = (one: { metadata: object }, component?: string) => ({
      ...one,
      metadata: { ...one.metadata, labels: { "app.kubernetes.io/part-of": "flux", "app.kubernetes.io/component": component } },
    });
    const COMPONENTS = "clusters/prod/flux-system/gotk-components.yaml";
    const bootstrapped = (...top: unknown[]): Texts =>
      flux([sync("apps"), ...top], undefined, { [COMPONENTS]: yaml(ofFlux(clusterObject("v1", "Namespace", "flux-system"))) });
    const operated = Object.fromEntries(
      Object.entries(bootstrapped(instance)).filter(([path]) => !path.includes("/flux-system/")),
    );

    test("may go once its instance runs", async () => {
      expect(await findingsOf([bootstrapped(instance), operated])).toEqual([]);
    });

    test("get a warning when the same change brings the instance", async () => {
      const findings = await findingsOf([bootstrapped(), operated]);
      expect(findings).toMatchObject([{ severity: "warning", message: expect.stringMatching(/unless the FluxInstance/) }]);
    });

    test.each([
      ["helm-controller", undefined, 0],
      ["image-reflector-controller", undefined, 1],
      ["image-reflector-controller", ["image-reflector-controller"], 0],
      ["helm-controller", ["source-controller", "kustomize-controller"], 1],
    ])("include the definitions of %s only if it installs that, given %j", async (component, components, count) => {
      const running = { ...instance, spec: { ...instance.spec, components } };
      const definition = clusterObject("apiextensions.k8s.io/v1", "CustomResourceDefinition", "things.example.com", {
        spec: { group: "example.com", names: { kind: "Thing", plural: "things" } },
      });
      const head = flux([sync("apps"), running, object("example.com/v1", "Thing", "one")]);
      const findings = await findingsOf([{ ...head, [COMPONENTS]: yaml(ofFlux(definition, component)) }, head]);
      expect(findings).toHaveLength(count);
    });

    test("do not include another namespace with Flux's label", async () => {
      const head = flux([sync("apps"), instance]);
      const base = { ...head, [COMPONENTS]: yaml(ofFlux(clusterObject("v1", "Namespace", "shop"))) };
      expect(await findingsOf([base, head])).toMatchObject([{ severity: "error" }]);
    });

    test("get a warning when nothing in Git applies the instance", async () => {
      const aside = (files: Texts): Texts => {
        const kept = Object.entries(bootstrapped()).filter(([path]) => path in files);
        return { ...Object.fromEntries(kept), "bootstrap/instance.yaml": yaml(instance) };
      };
      expect(await findingsOf([aside(bootstrapped()), aside(operated)])).toMatchObject([{ severity: "warning" }]);
    });

    test("are an error with no instance", async () => {
      expect(await findingsOf([bootstrapped(), flux([sync("apps")])])).toMatchObject([{ severity: "error" }]);
    });
  });

  describe("a root that is emptied", () => {
    const ROOT = "clusters/prod/kustomization.yaml";
    const SYNC = "clusters/prod/flux-system/gotk-sync.yaml";
    const listing = (files: Texts, ...resources: string[]): Texts => ({ ...files, [ROOT]: yaml({ resources }) });
    const whole = (files: Texts): Texts => listing(files, "flux-system/gotk-sync.yaml", "top.yaml");
    const cluster = flux([sync("apps")]);
    const operated = { ...cluster, [SYNC]: yaml(settings), "bootstrap/instance.yaml": yaml(instance) };
    const dataless = flux([sync("apps")], [deployment()]);

    test.each<[string, Texts, RegExp]>([
      ["that lists its files", whole(cluster), /deletes 5 objects, with the claim `shop\/data`/],
      ["that had no kustomization", cluster, /the claim `shop\/data`/],
      ["that an operator syncs", whole(operated), /the claim `shop\/data`/],
      [
        "that the configuration names",
        { ...whole(cluster), ".unwedge.yaml": "clusters: { prod: { path: clusters/prod } }" },
        /claim/,
      ],
      ["with no data", whole(dataless), /deletes 5 objects\./],
    ])("is one error, for one %s", async (_, base, says) => {
      const findings = await findingsOf([base, listing(base)]);
      expect(findings).toMatchObject([
        { severity: "error", clusters: ["prod"], location: { path: ROOT }, message: expect.stringMatching(says) },
      ]);
    });

    test("is confirmed by the line that the finding gives", async () => {
      const [finding] = await findingsOf([cluster, listing(cluster)]);
      const entry = /`(\{ rule: .*? \})`/.exec(finding!.message)![1];
      expect(await findingsOf([cluster, { ...listing(cluster), ".unwedge.yaml": `ignore:\n  - ${entry}\n` }])).toEqual([]);
    });

    test("is quiet with pruning off, and when the folder goes", async () => {
      const keeping = { ...cluster, [SYNC]: yaml(repository, sync("flux-system", { path: "./clusters/prod", prune: false })) };
      expect(await findingsOf([whole(keeping), listing(keeping)])).toEqual([]);
      expect(await findingsOf([cluster, { "apps/objects.yaml": cluster["apps/objects.yaml"]! }])).toEqual([]);
    });

    test("is a warning when no kustomization is left, or when the root drops only itself", async () => {
      const remains = { "apps/objects.yaml": cluster["apps/objects.yaml"]!, "clusters/prod/README.md": "Closed." };
      expect(await findingsOf([cluster, remains])).toMatchObject([
        { severity: "warning", message: expect.stringMatching(/if the cluster still runs/) },
      ]);
      expect(await findingsOf([whole(cluster), listing(cluster, "top.yaml")])).toMatchObject([{ severity: "warning" }]);
    });
  });

  test("a removal's comment goes where the app was listed", async () => {
    const listing = (...resources: string[]) => ({ "apps/kustomization.yaml": yaml({ resources }) });
    const base = flux([sync("apps")], [], { "apps/db/claim.yaml": yaml(claim()), ...listing("objects.yaml", "db/claim.yaml") });
    const head = flux([sync("apps")], [deployment()], listing("objects.yaml"));
    expect(await findingsOf([base, head])).toMatchObject([{ cause: { path: "apps/kustomization.yaml", line: 2 } }]);
  });

  const user = deployment({ strategy: { type: "Recreate" }, pod: mountsData });
  test.each([
    ["removed", [], undefined],
    ["renamed", [within("shop", claim(), { name: "store" })], "Set the change back to `name: data`"],
  ])("a claim that is %s while in use is one comment, with its missing reference", async (_, claims, suggestion) => {
    const [base, head] = editing([claim(), user], [...claims, user]);
    const { findings } = await check(head, { base });
    const patch = createPatch("objects.yaml", base["apps/objects.yaml"]!, head["apps/objects.yaml"]!, "", "", { context: 100 });
    const snapshot = memorySnapshot(head);
    const comments = anchorFindings(findings, { head: headFiles(snapshot, () => snapshot, ""), hunks: () => parseHunks(patch) });
    expect(comments.map(({ findings }) => findings.map(({ rule }) => rule))).toEqual([[RULE, "missing-reference"]]);
    if (suggestion) expect(comments[0]!.suggested?.title).toBe(suggestion);
  });

  test("a target namespace that renames the release is mended by keeping its name", async () => {
    const [base, head] = editing([chart()], [chart({ targetNamespace: "shop" })]);
    const [finding] = await findingsOf([base, head]);
    const fixed = applyFix(head, finding!.fix);
    expect(fixed["apps/objects.yaml"]).toContain("releaseName: wiki");
    expect(await findingsOf([base, fixed])).toEqual([]);
  });

  test.each([
    [true, "Deletes"],
    [false, "Stops managing"],
  ])("with `prune: %s` the summary says %s", async (prune, label) => {
    const [base, head] = editing([claim()], [], { prune });
    const { comparison } = await check(head, { base });
    expect(effectsInBrief(comparison!.effects()).slice(1)).toEqual([[label, "`PersistentVolumeClaim/shop/data`"]]);
  });
});

describe("a change that deletes the data of two namespaces", () => {
  const [base, head] = renaming({}, [clusterObject("v1", "Namespace", "legacy"), within("legacy", claim()), shop, claim()]);
  const found = async (ignore: object[], options = {}) => {
    const settings = { ".unwedge.yaml": yaml({ ignore: ignore.map((entry) => ({ ...entry, reason: "known" })) }) };
    const { findings } = await check({ ...head, ...settings }, { base: { ...base, ...settings }, ...options });
    return findings.filter(({ rule }) => rule === RULE).length;
  };
  const everythingIn = (namespace: string) => ({ rule: "*", resource: `*/${namespace}/*` });

  test("is hidden only by ignores of both, or by its own confirmation", async () => {
    expect(await found([everythingIn("legacy")])).toBe(1);
    expect(await found([everythingIn("shop")])).toBe(1);
    expect(await found([everythingIn("legacy"), everythingIn("shop")])).toBe(0);
    expect(await found([{ rule: RULE, resource: "PersistentVolumeClaim/legacy/data" }])).toBe(0);
  });

  test.each(["legacy", "shop"])("is in the slice of %s", async (namespace) => {
    expect(await found([], { namespaces: [namespace] })).toBe(1);
  });
});
