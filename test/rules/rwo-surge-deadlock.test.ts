import {
  affinity,
  autoscaler,
  claim,
  clusterObject,
  deployment,
  HIDDEN_VARIABLES,
  mountsData,
  OLD_POD_FIRST,
  oldDeployment,
  pinned,
  release,
  rolling,
  rollout,
  statefulSet,
} from "./manifests.js";
import { testRule } from "./tester.js";

const web = (fields = {}) => deployment({ pod: mountsData, ...fields });
const error = { severity: "error" as const, at: "spec:", fix: OLD_POD_FIRST };
const notice = { severity: "notice" as const, at: "spec:" };
const noAttach = { spec: { attachRequired: false } };
const storageClass = (name: string, provisioner: string, isDefault = false) => ({
  ...clusterObject("storage.k8s.io/v1", "StorageClass", name, { provisioner }),
  metadata: { name, annotations: { "storageclass.kubernetes.io/is-default-class": String(isDefault) } },
});

testRule("rwo-surge-deadlock", {
  flagged: {
    "the default strategy": {
      objects: [web({ replicas: 1 }), claim()],
      ...error,
      cites: ["claimName: data", "- ReadWriteOnce", "replicas: 1"],
    },
    "a percentage that rounds down to 0": {
      objects: [web({ strategy: rolling(1, "50%") }), claim()],
      severity: "error",
      at: "maxUnavailable: 50%",
      fix: ["-maxSurge: 1", "-maxUnavailable: 50%", "+maxSurge: 0", "+maxUnavailable: 1"],
    },
    "an autoscaler's floor of 1": { objects: [web(), claim(), autoscaler(1, 1)], ...error, cites: ["minReplicas: 1"] },
    "ReadWriteOncePod, even on local storage": {
      objects: [web(), claim({ accessModes: ["ReadWriteOncePod"], storageClassName: "local-path" })],
      ...error,
    },
    "a class with a local name and an attached driver": {
      objects: [web(), claim({ storageClassName: "local" }), storageClass("local", "driver.longhorn.io")],
      ...error,
    },
    "a long grace period, with the deadline in the same fix": {
      objects: [deployment({ pod: { ...mountsData, terminationGracePeriodSeconds: 600 } }), claim()],
      ...error,
      fix: [...OLD_POD_FIRST, "+progressDeadlineSeconds: 800"],
    },
    "a maxSurge that comes from a variable": {
      objects: [web({ strategy: rolling("${surge}", 0) }), claim()],
      flux: { postBuild: { substitute: { surge: "1" } } },
      severity: "error",
      at: "maxUnavailable: 0",
      fix: ["-maxUnavailable: 0", "+maxUnavailable: 1"],
    },
    "a blue-green Rollout": {
      objects: [rollout({ strategy: { blueGreen: {} }, pod: mountsData }), claim()],
      severity: "error",
      at: "strategy:",
    },
    "a class that cannot be seen": {
      objects: [web(), claim({ storageClassName: "${class}" })],
      flux: HIDDEN_VARIABLES,
      ...error,
      severity: "warning",
    },
    "a default class that a node-local chart may define": {
      objects: [web(), claim(), release("topolvm")],
      flux: {},
      ...error,
      severity: "warning",
    },
    "that chart beside one for attached storage": {
      objects: [web(), claim(), release("topolvm"), release("longhorn")],
      flux: {},
      ...error,
    },
    "a node-local class name": { objects: [web(), claim({ storageClassName: "openebs-hostpath" })], ...notice },
    "a node-local default class": {
      objects: [web(), claim(), storageClass("standard", "rancher.io/local-path", true)],
      ...notice,
    },
    "a driver that attaches nothing": {
      objects: [
        web(),
        claim(),
        storageClass("files", "files.example.com", true),
        clusterObject("storage.k8s.io/v1", "CSIDriver", "files.example.com", noAttach),
      ],
      ...notice,
    },
    "a volume that also offers ReadWriteMany": {
      objects: [
        web(),
        claim({ volumeName: "disk" }),
        clusterObject("v1", "PersistentVolume", "disk", { spec: { accessModes: ["ReadWriteOnce", "ReadWriteMany"] } }),
      ],
      ...notice,
    },
    "a pinned pod": { objects: [deployment({ pod: { ...mountsData, ...pinned } }), claim()], ...notice },
    "an affinity to itself": {
      objects: [deployment({ pod: { ...mountsData, ...affinity("podAffinity") } }), claim()],
      ...notice,
    },
    "an affinity to other pods": {
      objects: [
        deployment({ pod: { ...mountsData, ...affinity("podAffinity", { labelSelector: { matchLabels: { app: "db" } } }) } }),
        claim(),
      ],
      ...error,
      severity: "warning",
    },
    "a cluster of one node": { objects: [web(), claim()], settings: { nodes: 1 }, ...notice },
  },
  quiet: {
    Recreate: [web({ strategy: { type: "Recreate" } }), claim()],
    "maxUnavailable 1 beside surge": [web({ strategy: rolling(1, 1) }), claim()],
    "maxSurge 0 alone": [web({ strategy: rolling(0, undefined) }), claim()],
    "the oldest API's default of 1 unavailable": [oldDeployment({ pod: mountsData }), claim()],
    ReadWriteMany: [web(), claim({ accessModes: ["ReadWriteMany"] })],
    "no replicas": [web({ replicas: 0 }), claim()],
    "a StatefulSet": [statefulSet({ pod: mountsData }), claim()],
  },
  undecided: {
    "a claim that is not in the repository": { objects: [web()], gap: /claim `data` is not among/ },
    "a hidden access mode": {
      objects: [web(), claim({ accessModes: ["${mode}"] })],
      flux: HIDDEN_VARIABLES,
      gap: /access mode cannot be seen/,
    },
    "a hidden replica count": {
      objects: [web({ replicas: "${count}" }), claim()],
      flux: HIDDEN_VARIABLES,
      gap: /replica count cannot be seen/,
    },
    "a hidden strategy": {
      objects: [web({ strategy: { type: "${type}" } }), claim()],
      flux: HIDDEN_VARIABLES,
      gap: /strategy cannot be seen/,
    },
  },
});
