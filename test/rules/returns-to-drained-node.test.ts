import { daemonSet, deployment, job, pinned } from "./manifests.js";
import { testRule } from "./tester.js";

const cordon = { key: "node.kubernetes.io/unschedulable", effect: "NoSchedule" };
const named = [
  "node-role.kubernetes.io/control-plane",
  "node.cloudprovider.kubernetes.io/uninitialized",
  "node.kubernetes.io/network-unavailable",
  "node.kubernetes.io/not-ready",
].map((key) => ({ key, operator: "Exists", effect: "NoSchedule" }));

testRule("returns-to-drained-node", {
  flagged: {
    "the taint by its key": {
      objects: [deployment({ pod: { tolerations: [{ key: "dedicated", operator: "Exists" }, cordon] } })],
      severity: "warning",
      at: `- key: ${cordon.key}`,
      fix: [`-- key: ${cordon.key}`, "-effect: NoSchedule"],
    },
    "a keyless entry, adding only the taints that are not yet named": {
      objects: [deployment({ pod: { tolerations: [...named, { effect: "NoSchedule", operator: "Exists" }] } })],
      severity: "warning",
      at: "- effect: NoSchedule",
      fix: ["-- effect: NoSchedule", "+- key: CriticalAddonsOnly"],
    },
    "a pinned pod": {
      objects: [deployment({ pod: { tolerations: [cordon], ...pinned } })],
      severity: "notice",
      at: `- key: ${cordon.key}`,
    },
  },
  quiet: {
    "a keyless NoExecute entry": [deployment({ pod: { tolerations: [{ operator: "Exists", effect: "NoExecute" }] } })],
    "a DaemonSet": [daemonSet({ pod: { tolerations: [cordon] } })],
    "a Job": [job({ pod: { tolerations: [cordon] } })],
  },
});
