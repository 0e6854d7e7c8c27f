import { clusterObject, object, operatorResource } from "./manifests.js";
import { after, annotated, application, bootstrapped, ELSEWHERE, helmRelease, inWave, kustomization, underArgo } from "./sync.js";
import { testRule } from "./tester.js";

const queue = operatorResource();
const definition = clusterObject("apiextensions.k8s.io/v1", "CustomResourceDefinition", "queues.example.com", {
  spec: {
    group: "example.com",
    scope: "Namespaced",
    names: { kind: "Queue", plural: "queues" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
      },
    ],
  },
});
const issuer = clusterObject("cert-manager.io/v1", "ClusterIssuer", "internal", { spec: { selfSigned: {} } });
const certManager = helmRelease("cert-manager");
const flux = bootstrapped({
  "definitions/queue.yaml": [definition],
  "queues/queue.yaml": [queue],
  "controllers/release.yaml": [certManager],
  "issuers/issuer.yaml": [issuer],
  "chart/Chart.yaml": [{ apiVersion: "v2", name: "broker", version: "1.0.0" }],
  "chart/crds/queue.yaml": [definition],
});
const layer = (name: string, spec = {}) => kustomization(name, { path: `./${name}`, ...spec });
const sourceRef = { kind: "GitRepository", name: "flux-system", namespace: "flux-system" };
const broker = (spec = {}) => helmRelease("broker", { chart: { spec: { chart: "./chart", sourceRef } }, ...spec });
const argo = underArgo({ "definitions/queue.yaml": [definition] });
const lenient = { "argocd.argoproj.io/sync-options": "SkipDryRunOnMissingResource=true" };

testRule("kind-not-installed", {
  flagged: {
    "an operator that goes while its resource stays": {
      ...flux,
      base: [certManager, issuer],
      objects: [issuer],
      severity: "warning",
      at: "kind: ClusterIssuer",
      says: /nothing acts on 1 object/,
    },
    "a resource beside a new release with its definition in crds": {
      ...flux,
      base: [],
      objects: [broker(), queue],
      severity: "error",
      at: "kind: Queue",
      says: /comes from the HelmRelease `shop\/broker`, which it also applies/,
    },
    "several beside a known operator's chart, once": {
      ...flux,
      base: [],
      objects: [certManager, issuer, object("cert-manager.io/v1", "Certificate", "web", { spec: { secretName: "web" } })],
      severity: "error",
      at: "kind: Certificate",
      cites: ["kind: ClusterIssuer"],
    },
    "a definition that waits for its resource": {
      ...flux,
      base: [],
      objects: [layer("queues"), layer("definitions", after("queues"))],
      severity: "error",
      at: "kind: Queue",
      cites: ["- name: queues"],
    },
    "a resource beside a release that is installed already": {
      ...flux,
      base: [certManager],
      objects: [certManager, issuer],
      severity: "warning",
      at: "kind: ClusterIssuer",
      says: /such as a new one/,
    },
    "the same in an audit, by the chart's name alone": {
      ...flux,
      objects: [certManager, issuer],
      severity: "notice",
      at: "kind: ClusterIssuer",
    },
    "a definition that another repository may have too": {
      ...flux,
      base: ELSEWHERE,
      objects: [certManager, issuer, ...ELSEWHERE],
      severity: "warning",
      at: "kind: ClusterIssuer",
    },
    "a chart that is only named like the group": {
      ...flux,
      base: [],
      objects: [helmRelease("example-operator"), queue],
      severity: "warning",
      at: "kind: Queue",
      says: /seems to come/,
    },
    "two new Kustomizations in no order": {
      ...flux,
      base: [],
      objects: [layer("controllers"), layer("issuers")],
      severity: "warning",
      at: "kind: ClusterIssuer",
      fix: ["+wait: true", "+dependsOn:", "+- name: controllers"],
    },
    "a resource beside the Application of its definition": {
      ...argo,
      base: [],
      objects: [application("definitions"), inWave(1, queue)],
      severity: "error",
      at: "kind: Queue",
      fix: ["+argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true"],
    },
    "a resource in an earlier wave than that Application": {
      ...argo,
      base: [],
      objects: [inWave(1, application("definitions")), annotated(lenient, queue)],
      severity: "error",
      at: "kind: Queue",
    },
  },
  quiet: {
    "an operator that goes with its resource": { ...flux, base: [certManager, issuer, queue], objects: [queue] },
    "an operator that another chart may replace": {
      ...flux,
      base: [certManager, issuer],
      objects: [helmRelease("platform"), issuer],
    },
    "a definition that is applied with its resource": { ...flux, base: [], objects: [definition, queue] },
    "a resource that depends on its installer": {
      ...flux,
      base: [],
      objects: [layer("controllers"), layer("issuers", after("controllers"))],
    },
    "no order, once the kind is there": {
      ...flux,
      base: [layer("controllers")],
      objects: [layer("controllers"), layer("issuers")],
    },
    "a second installer that comes first": {
      ...flux,
      flux: after("definitions"),
      files: { ...flux.files, ...bootstrapped({ "clusters/prod/definitions.yaml": [layer("definitions")] }).files },
      objects: [broker(), queue],
    },
    "a first resource for an older chart that is named like its group": {
      ...flux,
      base: [helmRelease("example-operator")],
      objects: [helmRelease("example-operator"), queue],
    },
    "a chart of other definitions": { ...flux, base: [], objects: [helmRelease("metrics-crds"), queue] },
    "a release that skips its definitions": { ...flux, base: [], objects: [broker({ install: { crds: "Skip" } }), queue] },
    "a kind whose definition is nowhere in sight": { ...flux, base: [], objects: [queue] },
    "a skipped dry run": { ...argo, base: [], objects: [application("definitions"), annotated(lenient, queue)] },
  },
});
