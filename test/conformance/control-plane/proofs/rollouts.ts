import { expect } from "@jest/globals";
import { claim, daemonSet, deployment, HOST_PORT, MOUNTS_DATA, object, rolling, type Shape } from "../manifests.js";
import { isReady, type Workload } from "../objects.js";
import type { Proof } from "../proof.js";
import type { Place, Stage } from "../stage.js";
import { until } from "../wait.js";

/** Lets the Deployment controller itself declare a rollout stuck. */
const DEADLINE = { progressDeadlineSeconds: 10 };
/** Far enough apart that a busy machine neither misses the first nor reaches the fixed deadline. */
const SHORT_DEADLINE = 30;
const SLOW_SECONDS = 60;

async function restart(stage: Stage) {
  await stage.settle();
  await stage.restart();
}

/** The new pod lands on another node than the old one. */
async function restartElsewhere(stage: Stage) {
  await stage.settle();
  await stage.setCordon((await stage.readyPod()).spec.nodeName!, true);
  await stage.restart();
}

function rollout(cause: RegExp) {
  return {
    async stuck(stage: Stage) {
      await until(`an event says ${cause}`, () => stage.hasEvent(cause));
      await until("the rollout is past its deadline", () => stage.isPastDeadline());
      expect(await stage.isRolledOut()).toBe(false);
    },
    free: (stage: Stage) => stage.settle(),
  };
}

function noRoom(title: string, nodes: number, shape: Shape, cause: RegExp, lookAlike: Shape): Proof {
  const web = (place: Place, { spec, ...rest }: Shape) => [
    deployment(place, { ...rest, spec: { replicas: nodes, ...DEADLINE, ...spec } }),
  ];
  return {
    rule: "surge-has-no-room",
    title,
    severity: "warning",
    nodes,
    flagged: (place) => web(place, shape),
    quiet: (place) => web(place, lookAlike),
    provoke: restart,
    ...rollout(cause),
  };
}

const SELF = { labelSelector: { matchLabels: { app: "web" } }, topologyKey: "kubernetes.io/hostname" };
const apart = (term: object) => ({
  pod: { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } },
});
const LARGE = { container: { resources: { requests: { cpu: "6" } } } };

const slowRollout = {
  rule: "progress-deadline-too-short",
  severity: "warning",
  nodes: 1,
  provoke: restart,
  provokeAgain: true,
  stuck: (stage: Stage) => until("the rollout is reported as failed", () => stage.isPastDeadline()),
  free: (stage: Stage) =>
    until("the rollout is over", async () => {
      expect(await stage.isPastDeadline()).toBe(false);
      return stage.isRolledOut();
    }),
} as const;

function slowToStop(place: Place, strategy: object) {
  const spec = { strategy, progressDeadlineSeconds: SHORT_DEADLINE };
  return [deployment(place, { spec, pod: { terminationGracePeriodSeconds: SLOW_SECONDS }, container: HOST_PORT })];
}

function slowToStart(place: Place, progressDeadlineSeconds: number) {
  const startupProbe = {
    tcpSocket: { port: 8080 },
    initialDelaySeconds: SLOW_SECONDS - 10,
    periodSeconds: 10,
    failureThreshold: 1,
  };
  return [deployment(place, { spec: { progressDeadlineSeconds }, container: { startupProbe } })];
}

function withVolume(place: Place, mode: string, spec: object = {}) {
  return [claim(place, mode), deployment(place, { spec: { replicas: 1, ...DEADLINE, ...spec }, pod: MOUNTS_DATA })];
}

function spreadOverVolume(place: Place, mode: string) {
  return [
    claim(place, mode),
    deployment(place, { spec: { replicas: 2, strategy: rolling(0, 1), ...DEADLINE }, pod: MOUNTS_DATA, container: HOST_PORT }),
  ];
}

function underQuota(place: Place, pods: number) {
  return [
    object(place, "v1", "ResourceQuota", { hard: { pods: String(pods) } }),
    deployment(place, { spec: { replicas: 1, ...DEADLINE } }),
  ];
}

function autoscaled(place: Place, spec: Shape["spec"]) {
  const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
  return [
    deployment(place, { spec }),
    object(place, "autoscaling/v2", "HorizontalPodAutoscaler", { scaleTargetRef, minReplicas: 3, maxReplicas: 5 }),
  ];
}

export const ROLLOUT_PROOFS: Proof[] = [
  {
    ...slowRollout,
    title: "a grace period longer than the deadline",
    flagged: (place) => slowToStop(place, rolling(0, 1)),
    quiet: (place) => slowToStop(place, { type: "Recreate" }),
  },
  {
    ...slowRollout,
    title: "a startup longer than the deadline",
    flagged: (place) => slowToStart(place, SHORT_DEADLINE),
    quiet: (place) => slowToStart(place, 2 * SLOW_SECONDS),
    // The first rollout is slow enough to show it.
    provoke: (stage) => stage.restart(),
    stuck: async (stage) => {
      await slowRollout.stuck(stage);
      await stage.settle();
    },
  },
  {
    rule: "rwo-surge-deadlock",
    title: "ReadWriteOnce under the default strategy",
    severity: "error",
    nodes: 2,
    flagged: (place) => withVolume(place, "ReadWriteOnce"),
    quiet: (place) => withVolume(place, "ReadWriteOnce", { strategy: rolling(1, 1) }),
    provoke: restartElsewhere,
    ...rollout(/Multi-Attach error/),
  },
  {
    rule: "rwo-surge-deadlock",
    title: "ReadWriteOncePod on one node",
    severity: "error",
    nodes: 1,
    flagged: (place) => withVolume(place, "ReadWriteOncePod"),
    quiet: (place) => withVolume(place, "ReadWriteMany"),
    provoke: restart,
    ...rollout(/ReadWriteOncePod/),
  },
  {
    rule: "rwo-shared-claim",
    title: "two replicas on two nodes, even with 0/1",
    severity: "error",
    hasNoFix: true,
    nodes: 2,
    flagged: (place) => spreadOverVolume(place, "ReadWriteOnce"),
    quiet: (place) => spreadOverVolume(place, "ReadWriteMany"),
    provoke: (stage) => stage.readyPod(),
    ...rollout(/Multi-Attach error/),
  },
  noRoom(
    "required anti-affinity",
    2,
    apart(SELF),
    /anti-affinity rules/,
    apart({ ...SELF, matchLabelKeys: ["pod-template-hash"] }),
  ),
  noRoom("a host port", 1, { container: HOST_PORT }, /free ports/, {
    container: HOST_PORT,
    spec: { strategy: { type: "Recreate" } },
  }),
  noRoom("full nodes", 3, LARGE, /Insufficient cpu/, { ...LARGE, spec: { strategy: rolling("25%", "34%") } }),
  {
    rule: "surge-has-no-room",
    title: "a quota without headroom",
    severity: "error",
    flagged: (place) => underQuota(place, 1),
    quiet: (place) => underQuota(place, 2),
    provoke: restart,
    ...rollout(/exceeded quota/),
  },
  {
    rule: "surge-has-no-room",
    title: "a DaemonSet that surges with a host port",
    severity: "error",
    nodes: 1,
    flagged: (place) => [daemonSet(place, { spec: { updateStrategy: rolling(1, 0) }, container: HOST_PORT })],
    quiet: (place) => [daemonSet(place, { spec: { updateStrategy: rolling(1, 0) } })],
    async provoke(stage) {
      await stage.settle();
      await stage.restart("DaemonSet");
    },
    async stuck(stage) {
      await until("the new pod finds no free port", () => stage.hasEvent(/free ports/));
      expect((await stage.pods()).map(isReady).sort()).toEqual([false, true]);
    },
    free: (stage) => stage.settle(),
  },
  {
    rule: "replicas-fight-autoscaler",
    title: "replicas below the autoscaler's floor",
    severity: "warning",
    flagged: (place) => autoscaled(place, { replicas: 1 }),
    quiet: (place) => autoscaled(place, {}),
    provoke: (stage) =>
      until("the autoscaler has scaled up", async () => (await stage.get<Workload>("Deployment")).spec.replicas === 3),
    provokeAgain: true,
    stuck: async (stage) => expect((await stage.reapply()).spec.replicas).toBe(1),
    free: async (stage) => expect((await stage.reapply()).spec.replicas).toBe(3),
  },
];
