import { expect, test } from "@jest/globals";
import { KUBERNETES } from "../../src/knowledge/schemas/index.js";
import { CONSTRAINTS } from "../../src/model/validation/constraints/index.js";
import { application } from "../render/argocd/follow.js";
import { raised } from "../review/manifests.js";
import { applyFix, check } from "../support/check.js";
import { BROKEN_CONSTRAINTS, inContainer, inPod, KEPT_CONSTRAINTS, serving, volume } from "./constraint-cases.js";
import { clusterObject, deployment, HIDDEN_VARIABLES, job, object, yaml } from "./manifests.js";
import { refusalsOf, reviewScene, testRule } from "./tester.js";

const RULE = "rejected-by-api";

test.each(Object.entries(BROKEN_CONSTRAINTS))("%s is one error", async (_, [one, says]) => {
  expect(await refusalsOf(one)).toMatchObject([{ severity: "error", message: expect.stringMatching(says) }]);
});

test.each(Object.entries(KEPT_CONSTRAINTS))("%s passes", async (_, one) => {
  expect(await refusalsOf(one)).toEqual([]);
});

test("each constraint is on a definition that the server has", () => {
  expect(Object.keys(CONSTRAINTS).filter((name) => !(name in KUBERNETES.definitions))).toEqual([]);
});

const SOME_VARIABLE = { postBuild: { substitute: { other: "a" } } };
const settings = (name: string, metadata: object = {}) => ({
  ...clusterObject("v1", "ConfigMap", name),
  metadata: { name, ...metadata },
});
const exposed = (name: string, nodePort: number) =>
  object("v1", "Service", name, { spec: { type: "NodePort", ports: [{ port: 80, nodePort }] } });
const queue = clusterObject("example.com/v1", "Queue", "orders");
const definition = (scope: string) =>
  clusterObject("apiextensions.k8s.io/v1", "CustomResourceDefinition", "queues.example.com", {
    spec: { group: "example.com", scope, names: { kind: "Queue", plural: "queues" }, versions: [{ name: "v1", served: true }] },
  });

testRule(RULE, {
  flagged: {
    "a choice in the wrong case": {
      objects: [serving({}, { type: "Loadbalancer" })],
      severity: "error",
      at: "type: Loadbalancer",
      fix: ["-type: Loadbalancer", "+type: LoadBalancer"],
    },
    "a choice that a newer cluster may have": {
      objects: [inPod({ tolerations: [{ key: "a", operator: "Gt", value: "1" }] })],
      severity: "warning",
      at: "operator: Gt",
      says: /unless the cluster is newer/,
    },
    "a port in quotes": {
      objects: [serving({ targetPort: "8080" })],
      severity: "error",
      at: 'targetPort: "8080"',
      fix: ['-targetPort: "8080"', "+targetPort: 8080"],
    },
    "a node port that another Service has": {
      objects: [exposed("a", 30_080), exposed("b", 30_080)],
      flux: {},
      severity: "error",
      at: "nodePort: 30080",
      says: /taken by the Service `shop\/a`/,
    },
    "the same where no controller is known to apply both": {
      objects: [exposed("a", 30_080), exposed("b", 30_080)],
      severity: "warning",
      at: "nodePort: 30080",
    },
    "the node port of a Service that is renamed": {
      base: [exposed("a", 30_080)],
      objects: [exposed("b", 30_080)],
      flux: {},
      severity: "error",
      at: "nodePort: 30080",
      says: /old Service `shop\/a`/,
    },
    "a node port outside the usual range": {
      objects: [exposed("a", 8080), exposed("b", 30_080)],
      severity: "warning",
      at: "nodePort: 8080",
    },
    "a decimal mode": {
      objects: [volume({ configMap: { name: "a", defaultMode: 755 } })],
      severity: "error",
      at: "defaultMode: 755",
      fix: ["-defaultMode: 755", "+defaultMode: 493"],
    },
    "a misspelt handler, once": {
      objects: [inContainer({ readinessProbe: { httpget: { port: 80 } } })],
      severity: "error",
      at: "httpget:",
      fix: ["-httpget:", "+httpGet:"],
    },
    "a label beside a webhook for its kind": {
      objects: [
        deployment({ labels: { team: "a/b" } }),
        clusterObject("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "tidy", {
          webhooks: [{ name: "tidy.example.com", rules: [{ operations: ["CREATE"], resources: ["deployments"] }] }],
        }),
      ],
      severity: "warning",
      at: "team: a/b",
    },
    "a field that a merged object may have": {
      objects: [job({ annotations: { "kustomize.toolkit.fluxcd.io/ssa": "Merge" } })],
      flux: {},
      severity: "warning",
      at: "spec:",
    },
    "no namespace under Flux, beside others": {
      objects: [deployment(), settings("a")],
      flux: {},
      severity: "error",
      at: "metadata:",
      fix: ["+namespace: shop"],
    },
    "all that have no namespace, once, where an unseen parent may set it": {
      objects: [settings("a"), settings("b"), definition("Namespaced"), queue],
      flux: {},
      severity: "warning",
      at: "metadata:",
      says: /`ConfigMap\/a`, `ConfigMap\/b` and `Queue\/orders` name no namespace/,
      cites: ["path: ./apps"],
    },
    "no namespace beside a component that is not fetched": {
      objects: [settings("a"), settings("b", { namespace: "a" }), deployment()],
      files: {
        "apps/kustomization.yaml": yaml({ resources: ["objects.yaml"], components: ["https://example.com/a.git//b?ref=v1"] }),
      },
      flux: {},
      severity: "warning",
      at: "metadata:",
    },
  },
  quiet: {
    "node ports that show a wider range": [exposed("a", 8080), exposed("b", 8081)],
    "a hidden label": { objects: [deployment({ labels: { team: "${class}" } })], flux: HIDDEN_VARIABLES },
    "a hidden type": { objects: [serving({ nodePort: 30_080 }, { type: "${class}" })], flux: HIDDEN_VARIABLES },
    "a type whose variable has no value": { objects: [serving({ nodePort: 30_080 }, { type: "${type}" })], flux: SOME_VARIABLE },
    "placeholders in labels": [deployment({ labels: { a: "$(TEAM)", b: "team-<path:team#name>", c: "@VERSION@" } })],
    "a part of a Deployment": [
      deployment({ selector: undefined, container: { image: undefined, readinessProbe: { periodSeconds: 5 } } }),
    ],
    "no namespace outside Flux": [settings("a")],
    "a target namespace": { objects: [settings("a")], flux: { targetNamespace: "shop" } },
    "a kind with no namespace": { objects: [definition("Cluster"), queue], flux: {} },
    "a kind whose scope is not known": { objects: [queue], flux: {} },
    "an object that Flux skips": {
      objects: [settings("a", { annotations: { "kustomize.toolkit.fluxcd.io/ssa": "Ignore" } })],
      flux: {},
    },
  },
});

test("a change that takes `targetNamespace` away is one error, caused there, and what misses the object is not told", async () => {
  const scene = { objects: [settings("a"), inContainer({ envFrom: [{ configMapRef: { name: "a" } }] })], flux: {} };
  const [{ files: base }, { files }] = [
    await reviewScene({ ...scene, flux: { targetNamespace: "shop" } }),
    await reviewScene(scene),
  ];
  expect(raised(await check(files, { base }))).toMatchObject([
    { rule: RULE, severity: "error", cause: { path: "clusters/prod/apps.yaml" } },
  ]);
});

test.each([
  [{}, "error"],
  [{ enabled: false }, "warning"],
])("a node port of two Applications, one automated with %j, is of severity %s", async (automated, severity) => {
  const root = [
    application("a", { path: "a" }, { syncPolicy: { automated: {} } }),
    application("b", { path: "b" }, { syncPolicy: { automated } }),
  ];
  const { findings } = await check({
    "root.yaml": root.join("\n---\n"),
    "a/service.yaml": yaml(exposed("a", 30_080)),
    "b/service.yaml": yaml(exposed("b", 30_080)),
  });
  expect(findings).toMatchObject([{ rule: RULE, severity }]);
});

const largeUnderArgo = (length: number, syncOptions: string[] = []) => ({
  "root.yaml": application("shop", { path: "apps" }, { syncPolicy: { syncOptions } }),
  "apps/board.yaml": yaml(object("v1", "ConfigMap", "board", { data: { "board.json": '"a" '.repeat(length / 4).trim() } })),
});

test("an object that is too large for a client-side apply is applied on the server", async () => {
  const files = largeUnderArgo(200_000);
  const { findings } = await check(files);
  expect(findings).toMatchObject([{ rule: RULE, severity: "error", message: expect.stringMatching(/copies all 294 KiB/) }]);
  expect(applyFix(files, findings[0]?.fix)["apps/board.yaml"]).toContain("argocd.argoproj.io/sync-options: ServerSideApply=true");
});

test.each([
  [170_000, []],
  [200_000, ["ServerSideApply=true"]],
  [200_000, ["Replace=true"]],
])("one of %d characters passes with %j", async (length, options) => {
  expect((await check(largeUnderArgo(length, options))).findings).toEqual([]);
});
