import { expect, test } from "@jest/globals";
import { ACCEPTED_OBJECTS, MOUNT, NO_IMAGE, REFUSED_OBJECTS, TWO_CHARTS } from "./creation-cases.js";
import { barePod, clusterObject, deployment, HIDDEN_VARIABLES, object, rollout, statefulSet } from "./manifests.js";
import { refusalsOf, testRule } from "./tester.js";
import { service } from "./update-cases.js";

const RULE = "rejected-by-api";

test.each(Object.entries(REFUSED_OBJECTS))("%s is an error", async (_, [one, says]) => {
  expect(await refusalsOf(one)).toMatchObject([{ severity: "error", message: expect.stringMatching(says) }]);
});

test.each(Object.entries(ACCEPTED_OBJECTS))("%s passes", async (_, one) => {
  expect(await refusalsOf(one)).toEqual([]);
});

const mutating = (resource: string) =>
  clusterObject("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "injector", {
    webhooks: [{ name: "inject.example.com", rules: [{ operations: ["CREATE"], resources: [resource] }] }],
  });
const settings = (name: string) => object("v1", "ConfigMap", name, {});
const MOUNT_LINE = "- name: data";
const SOME_VARIABLE = { postBuild: { substitute: { other: "a" } } };

testRule(RULE, {
  flagged: {
    "a release with two charts": { objects: [TWO_CHARTS], flux: {}, severity: "error", at: "chartRef:", cites: ["chart:"] },
    "a Flux object's name": {
      objects: [object("source.toolkit.fluxcd.io/v1", "HelmRepository", "My_charts", { spec: { url: "https://example.com" } })],
      severity: "error",
      at: "name: My_charts",
    },
    "the name of a kind that is out of sight": {
      objects: [object("example.com/v1", "Queue", "Orders", {})],
      severity: "warning",
      at: "name: Orders",
    },
    "a digit first in a Service's name, with no version": {
      objects: [{ ...service(), metadata: { name: "2fa" } }],
      severity: "warning",
      at: "name: 2fa",
    },
    "capitals that Flux does not fill in": { objects: [settings("web-PROD")], flux: {}, severity: "error", at: "name: web-PROD" },
    "a Deployment's mount beside a webhook for pods": {
      objects: [deployment(MOUNT), mutating("pods")],
      severity: "error",
      at: MOUNT_LINE,
    },
    "a Deployment's mount beside a webhook for Deployments": {
      objects: [deployment(MOUNT), mutating("deployments")],
      severity: "warning",
      at: MOUNT_LINE,
      says: /unless the MutatingWebhookConfiguration `injector`/,
    },
    "a StatefulSet's mount beside a webhook for pods": {
      objects: [statefulSet(MOUNT), mutating("pods")],
      severity: "warning",
      at: MOUNT_LINE,
    },
    "the mount of a pod that asks for an injector": {
      objects: [barePod({ ...MOUNT, annotations: { "vault.hashicorp.com/agent-inject": "true" } })],
      severity: "warning",
      at: MOUNT_LINE,
    },
    "no image in an object that is merged": {
      objects: [deployment({ ...NO_IMAGE, annotations: { "kustomize.toolkit.fluxcd.io/ssa": "Merge" } })],
      flux: {},
      severity: "warning",
      at: "- name: web",
    },
  },
  quiet: {
    "placeholders in names": ["web-${ENV}", "web-$(ENV)", "web-VERSION", "<team>-web", "web-__env__"].map(settings),
    "a hidden name": { objects: [settings("web-${class}")], flux: HIDDEN_VARIABLES },
    "a name whose variable has no value": { objects: [settings("web-${env}")], flux: SOME_VARIABLE },
    "an OpenShift group": [clusterObject("user.openshift.io/v1", "Group", "Cluster Admins")],
    "a hidden image": { objects: [deployment({ container: { image: "${class}" } })], flux: HIDDEN_VARIABLES },
    "an image whose variable has no value": { objects: [deployment({ container: { image: "${image}" } })], flux: SOME_VARIABLE },
    "an image trigger": [deployment({ ...NO_IMAGE, annotations: { "image.openshift.io/triggers": "[]" } })],
    "a part of a Deployment": {
      objects: [
        deployment({
          container: { ...MOUNT.container, image: undefined },
          selector: undefined,
          annotations: { "kustomize.toolkit.fluxcd.io/ssa": "Merge" },
        }),
      ],
      flux: {},
    },
    "a volume with a hidden name": {
      objects: [deployment({ ...MOUNT, pod: { volumes: [{ name: "${class}", emptyDir: {} }] } })],
      flux: HIDDEN_VARIABLES,
    },
    "a Rollout": [rollout(NO_IMAGE)],
  },
});
