import { expect, test } from "@jest/globals";
import { application, applicationSet } from "../render/argocd/follow.js";
import { budget, deployment, fleet, raised } from "../review/manifests.js";
import { applyFix, check, type Texts } from "../support/check.js";

const BLOCKED = `apiVersion: v1\nkind: Namespace\nmetadata: {name: default}\n---\n${deployment("web", 1)}---\n${budget("web", "maxUnavailable: 0")}`;
const ARGO = {
  "argocd/shop.yaml": application("shop", { path: "shop" }),
  "argocd/mail.yaml": application("mail", { path: "mail" }),
  "argocd/set.yaml": applicationSet([{ list: { elements: [{}] } }], { path: "wiki", namespace: "wiki" }),
  "shop/web.yaml": BLOCKED,
  "mail/mail.yaml": deployment("mail", 2),
  "wiki/wiki.yaml": deployment("wiki", 2),
};
const SYNC = "clusters/prod/apps.yaml";
const FLUX = {
  ...fleet({ "web.yaml": BLOCKED }),
  "clusters/prod/flux-system/gotk-sync.yaml": `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 1m, path: ./clusters/prod, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
`,
};
const PRUNING = { ...FLUX, [SYNC]: (FLUX as Texts)[SYNC]!.replace("prune: false", "prune: true") };

const edited = (files: Texts, path: string, from: string, to: string) => ({ ...files, [path]: files[path]!.replace(from, to) });

test.each<[string, string, Texts, string]>([
  ["kind: Application", "kind: Aplication", ARGO, "argocd/shop.yaml"],
  ["argoproj.io", "argopro.io", ARGO, "argocd/shop.yaml"],
  ["v1alpha1", "v1alpha", ARGO, "argocd/shop.yaml"],
  ["kind: ApplicationSet", "kind: Applicationset", ARGO, "argocd/set.yaml"],
  ["kind: Kustomization", "kind: Kustomisation", PRUNING, SYNC],
  ["kustomize.toolkit", "helm.toolkit", PRUNING, SYNC],
  ["fluxcd.io", "flux.io", PRUNING, SYNC],
  ["  prune: true\n", "", PRUNING, SYNC],
])("%j, as %j, is one error with a fix, and mends nothing", async (right, wrong, base, path) => {
  const head = edited(base, path, right, wrong);
  const review = await check(head, { base });
  const [finding, ...others] = raised(review);
  expect([finding, others, review.comparison?.fixed]).toMatchObject([{ rule: "rejected-by-api", severity: "error" }, [], []]);
  expect(applyFix(head, finding?.fix ?? finding?.undo?.fix)).toEqual(base);
});

const refusals = async (files: Texts) => (await check(files)).findings.filter(({ rule }) => rule === "rejected-by-api");

test.each([
  ["argocd/mail.yaml", "source:", "soruce:"],
  ["argocd/mail.yaml", "path:", "pth:"],
  ["argocd/set.yaml", "destination:", "destinaton:"],
  ["argocd/set.yaml", "list:", "lsit:"],
])("in %s, %s as %s is mended", async (path, right, wrong) => {
  const head = edited(ARGO, path, right, wrong);
  const found = await refusals(head);
  expect(found).toHaveLength(1);
  expect(applyFix(head, found[0]?.fix)).toEqual(ARGO);
});

test("what a newer Argo CD may have is no error", async () => {
  expect(await refusals(edited(ARGO, "argocd/shop.yaml", "  source:", "  hydration: {}\n  source:"))).toEqual([]);
  expect(await refusals(edited(ARGO, "argocd/shop.yaml", "v1alpha1", "v1"))).toMatchObject([{ severity: "warning" }]);
});

test("a field that Flux requires and no object of the kind has may get a default in the cluster", async () => {
  const head = edited(fleet({ "web.yaml": deployment("web", 2) }), SYNC, "  interval: 10m\n", "");
  expect(await check(head)).toMatchObject({ findings: [], gaps: [{ reason: expect.stringContaining("`spec.interval`") }] });
});
