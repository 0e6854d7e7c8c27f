import { expect, test } from "@jest/globals";
import { fails } from "../../src/review/types/result.js";
import { application } from "../render/argocd/follow.js";
import { check, type Texts } from "../support/check.js";
import { claim, deployment, fleet, kustomization, raised } from "./manifests.js";

const FINALIZER = "  namespace: argocd\n  finalizers: [resources-finalizer.argocd.argoproj.io]\n";
const app = (cluster: string, destination: object = { name: cluster }) =>
  application(cluster, { path: `apps/${cluster}` }, { destination: { ...destination, namespace: "shop" } }).replace(
    "  namespace: argocd\n",
    FINALIZER,
  );
const HUB: Texts = {
  "bootstrap/root.yaml": application("root", { path: "argocd" }, { syncPolicy: { automated: { prune: true } } }),
  "argocd/prod.yaml": app("prod"),
  "argocd/staging.yaml": app("staging"),
  "apps/base/kustomization.yaml": kustomization("all.yaml"),
  "apps/base/all.yaml": `${deployment("web", 2)}---\n${claim}`,
  "apps/prod/kustomization.yaml": kustomization("../base"),
  "apps/staging/kustomization.yaml": kustomization("../base"),
};
const without = (files: Texts, ...paths: string[]) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));
const told = async (head: Texts, base = HUB) =>
  raised(await check(head, { base })).map(({ rule, clusters }) => `${rule} ${clusters}`);

test.each([[["argocd/prod.yaml"]], [["argocd/prod.yaml", "apps/prod/kustomization.yaml"]]])(
  "a cluster that loses its last Application with %j loses its data",
  async (paths) => {
    expect(await told(without(HUB, ...paths))).toEqual(["prune-deletes-data prod"]);
    expect((await check(without(HUB, ...paths), { base: HUB })).comparison?.removedClusters).toEqual(["prod"]);
  },
);

test("a cluster that Argo CD no longer knows keeps its data", async () => {
  const secret = `apiVersion: v1
kind: Secret
metadata: {name: prod, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
stringData: {name: prod, server: "https://prod.example.com"}
`;
  expect(await told(without(HUB, "argocd/prod.yaml"), { ...HUB, "argocd/secret.yaml": secret })).toEqual([]);
});

test("an Application that goes to another cluster deletes nothing in the old one", async () => {
  expect(await told({ ...HUB, "argocd/prod.yaml": app("prod", { name: "live" }) })).toEqual([]);
});

test.each([{}, { name: "prod", server: "https://prod.example.com" }])("the destination %j fails", async (destination) => {
  expect(await told({ ...HUB, "argocd/prod.yaml": app("prod", destination) })).toEqual([expect.stringContaining("build-fails")]);
});

test("a kustomization that Argo CD does not know by its name is applied, and refused", async () => {
  const stray = `apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources: [../base]\n`;
  const head = { ...without(HUB, "apps/prod/kustomization.yaml"), "apps/prod/kustomisation.yaml": stray };
  expect(await told(head)).toContain("rejected-by-api prod");
});

test("a path that breaks the only sign that an address is this repository fails the check", async () => {
  const root = HUB["bootstrap/root.yaml"]!;
  const failing = async (text: string) => fails(await check({ ...HUB, "bootstrap/root.yaml": text }, { base: HUB }), "error");
  expect(await failing(root.replace("path: argocd", "path: argo"))).toBe(true);
  expect(await failing(root.replace("path: argocd", "path: argo").replace("gitops", "other"))).toBe(false);
  expect(await failing(application("root", { path: "argo", targetRevision: "rendered" }))).toBe(false);
});

test("a Flux root that is pointed at another cluster's folder loses what only its own had", async () => {
  const sync = (cluster: string) => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 1m, path: ./clusters/${cluster}, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
`;
  const base = {
    ...fleet({ "web.yaml": deployment("web", 2) }),
    "clusters/prod/data.yaml": claim.replace("metadata:\n", "metadata:\n  namespace: default\n"),
    "clusters/prod/flux-system/gotk-sync.yaml": sync("prod"),
    "clusters/staging/flux-system/gotk-sync.yaml": sync("staging"),
  };
  const head = { ...base, "clusters/prod/flux-system/gotk-sync.yaml": sync("staging") };
  expect(await told(head, base)).toEqual(["prune-deletes-data prod"]);
});
