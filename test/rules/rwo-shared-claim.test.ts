import { affinity, autoscaler, claim, cronJob, deployment, mountsData, pinned, rolling } from "./manifests.js";
import { testRule } from "./tester.js";

const user = (fields = {}, pod = {}) => deployment({ ...fields, pod: { ...mountsData, ...pod } });
const logsVolume = { name: "logs", persistentVolumeClaim: { claimName: "logs" } };

testRule("rwo-shared-claim", {
  flagged: {
    "several replicas, even when the old pod stops first": {
      objects: [user({ replicas: 2, strategy: rolling(0, 1) }), claim()],
      severity: "error",
      at: "replicas: 2",
    },
    "an autoscaler's maximum": { objects: [user(), autoscaler(1, 3), claim()], severity: "error", at: "maxReplicas: 3" },
    "replicas with two claims, once": {
      objects: [
        user({ replicas: 2 }, { volumes: [...mountsData.volumes, logsVolume] }),
        claim(),
        { ...claim(), metadata: { name: "logs", namespace: "shop" } },
      ],
      severity: "error",
      at: "replicas: 2",
    },
    "two Deployments": { objects: [user(), user({ name: "worker" }), claim()], severity: "error", at: "claimName: data" },
    "a CronJob": {
      objects: [user(), cronJob({ name: "backup", pod: mountsData }), claim()],
      severity: "warning",
      at: "claimName: data",
    },
    "a node selector that may match one node": {
      objects: [user({ replicas: 2 }, { nodeSelector: { disk: "ssd" } }), claim()],
      severity: "warning",
      at: "replicas: 2",
    },
    "ReadWriteOncePod, even on one node": {
      objects: [user({ replicas: 2 }, pinned), claim({ accessModes: ["ReadWriteOncePod"] })],
      severity: "error",
      at: "replicas: 2",
    },
  },
  quiet: {
    "one replica": [user(), claim()],
    ReadWriteMany: [user({ replicas: 2 }), claim({ accessModes: ["ReadWriteMany"] })],
    "a required pod affinity": [user(), user({ name: "worker" }, affinity("podAffinity")), claim()],
    "pods pinned to one node": [user({}, pinned), user({ name: "worker" }, pinned), claim()],
    "a cluster of one node": { objects: [user({ replicas: 2 }), claim()], settings: { nodes: 1 } },
    "node-local storage": [user({ replicas: 2 }), claim({ storageClassName: "local-path" })],
    "a second Deployment with no replicas": [user(), user({ name: "debug", replicas: 0 }), claim()],
  },
});
