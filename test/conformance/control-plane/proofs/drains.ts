import { expect } from "@jest/globals";
import { CRASHING } from "../kubelets.js";
import { budget, daemonSet, deployment, job } from "../manifests.js";
import { conditionOf, type Budget, type Fields } from "../objects.js";
import type { Proof } from "../proof.js";
import type { Place, Stage } from "../stage.js";
import { until } from "../wait.js";

const VIOLATES = /would violate the pod's disruption budget/;

function runningPod(stage: Stage) {
  return until("a pod runs", async () => (await stage.pods()).find(({ status }) => status.phase === "Running"));
}

async function refusesEviction(stage: Stage, reason: RegExp) {
  expect((await stage.evict(await runningPod(stage)))?.message).toMatch(reason);
}

async function evicts(stage: Stage) {
  const pod = await runningPod(stage);
  await until("the pod is evicted", async () => !(await stage.evict(pod)));
}

function guarded(place: Place, replicas: number, limits: Fields, labels?: Record<string, string>) {
  return [deployment(place, { spec: { replicas }, labels }), budget(place, limits)];
}

function blocks(title: string, replicas: number, limits: Fields, lookAlike: [number, Fields]): Proof {
  return {
    rule: "pdb-blocks-drain",
    title,
    severity: "error",
    flagged: (place) => guarded(place, replicas, limits),
    quiet: (place) => guarded(place, ...lookAlike),
    provoke: (stage) => stage.settle(),
    async stuck(stage) {
      await stage.budgetCounts(replicas);
      await refusesEviction(stage, VIOLATES);
    },
    free: evicts,
  };
}

const unscalable = {
  rule: "pdb-unscalable-pods",
  severity: "error",
  provoke: runningPod,
  async stuck(stage: Stage) {
    const failed = async () =>
      conditionOf(await stage.get<Budget>("PodDisruptionBudget"), "DisruptionAllowed")?.reason === "SyncFailed";
    await until("the budget fails to count its pods", failed);
    await refusesEviction(stage, VIOLATES);
  },
  free: evicts,
} as const;

function withAgent(place: Place, limits: Fields) {
  const labels = { tier: "edge" };
  return [
    deployment(place, { labels }),
    daemonSet(place, { name: "agent", labels }),
    budget(place, { ...limits, selector: { matchLabels: labels } }),
  ];
}

/** The pod likes its first node best, as it does when that is the emptiest. */
function homing(place: Place, key: string) {
  const preference = { matchExpressions: [{ key: "kubernetes.io/hostname", operator: "In", values: [place.nodes[0]] }] };
  const affinity = { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, preference }] } };
  return [deployment(place, { pod: { affinity, tolerations: [{ key, operator: "Exists", effect: "NoSchedule" }] } })];
}

async function nodeAfterDrain(stage: Stage) {
  await stage.settle();
  await stage.setCordon(stage.nodes[0]!, true);
  await evicts(stage);
  return (await stage.readyPod()).spec.nodeName;
}

/** Cordoned nodes keep replacements from covering for the evicted pods. */
async function survivorsOfDrain(stage: Stage) {
  const pods = await stage.pods();
  await stage.setCordon(stage.nodes[0]!, true);
  await until("the first pod is evicted", async () => !(await stage.evict(pods[0]!)));
  return (await stage.evict(pods[1]!)) ? 1 : 0;
}

export const DRAIN_PROOFS: Proof[] = [
  blocks("minAvailable 1 over one replica", 1, { minAvailable: 1 }, [2, { minAvailable: 1 }]),
  blocks("a percentage that rounds up", 4, { minAvailable: "80%" }, [5, { minAvailable: "80%" }]),
  blocks("maxUnavailable 0", 3, { maxUnavailable: 0 }, [3, { maxUnavailable: "1%" }]),
  blocks("neither field", 2, {}, [2, { minAvailable: 0 }]),
  {
    rule: "pdb-holds-unready-pods",
    title: "the only pod in a crash loop",
    severity: "warning",
    flagged: (place) => guarded(place, 1, { maxUnavailable: 1 }, { [CRASHING]: "yes" }),
    quiet: (place) => guarded(place, 1, { maxUnavailable: 1, unhealthyPodEvictionPolicy: "AlwaysAllow" }, { [CRASHING]: "yes" }),
    provoke: runningPod,
    async stuck(stage) {
      await until(
        "the budget expects the pod",
        async () => (await stage.get<Budget>("PodDisruptionBudget")).status.expectedPods === 1,
      );
      await refusesEviction(stage, VIOLATES);
    },
    free: evicts,
  },
  {
    ...unscalable,
    title: "maxUnavailable over a Job",
    flagged: (place) => [job(place), budget(place, { maxUnavailable: 1 })],
    quiet: (place) => [job(place), budget(place, { minAvailable: 0 })],
  },
  {
    ...unscalable,
    title: "a percentage over a Deployment and a DaemonSet",
    flagged: (place) => withAgent(place, { minAvailable: "10%" }),
    quiet: (place) => withAgent(place, { minAvailable: 1 }),
    hasNoFix: true,
  },
  {
    rule: "pdb-overlap",
    title: "two lenient budgets",
    severity: "error",
    hasNoFix: true,
    flagged: (place) => [...guarded(place, 2, { maxUnavailable: 1 }), budget(place, { maxUnavailable: 1, selector: {} }, "all")],
    quiet: (place) => [
      ...guarded(place, 2, { maxUnavailable: 1 }),
      budget(place, { maxUnavailable: 1, selector: { matchLabels: { app: "api" } } }, "api"),
    ],
    provoke: (stage) => stage.settle(),
    stuck: (stage) => refusesEviction(stage, /more than one PodDisruptionBudget/),
    free: evicts,
  },
  {
    rule: "pdb-selects-nothing",
    title: "a misspelt label",
    severity: "notice",
    hasNoFix: true,
    nodes: 1,
    flagged: (place) => guarded(place, 2, { maxUnavailable: 1, selector: { matchLabels: { app: "wbe" } } }),
    quiet: (place) => guarded(place, 2, { maxUnavailable: 1 }),
    provoke: (stage) => stage.settle(),
    stuck: async (stage) => expect(await survivorsOfDrain(stage)).toBe(0),
    free: async (stage) => expect(await survivorsOfDrain(stage)).toBe(1),
  },
  {
    rule: "returns-to-drained-node",
    title: "a toleration of the cordon",
    severity: "warning",
    nodes: 2,
    flagged: (place) => homing(place, "node.kubernetes.io/unschedulable"),
    quiet: (place) => homing(place, "node-role.kubernetes.io/control-plane"),
    provoke: (stage) => stage.readyPod(),
    stuck: async (stage) => expect(await nodeAfterDrain(stage)).toBe(stage.nodes[0]),
    free: async (stage) => expect(await nodeAfterDrain(stage)).toBe(stage.nodes[1]),
  },
];
