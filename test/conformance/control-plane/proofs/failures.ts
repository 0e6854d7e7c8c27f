import { expect } from "@jest/globals";
import { deployment, podWebhook, service } from "../manifests.js";
import { isReady, type Fields } from "../objects.js";
import type { Proof } from "../proof.js";
import type { Place, Stage } from "../stage.js";
import { until } from "../wait.js";

const UNREACHABLE = { key: "node.kubernetes.io/unreachable", operator: "Exists", effect: "NoExecute" };

/** Starts a pod with the default tolerations beside `web`, and cuts their node's power. Its eviction shows that `web` has had its turn. */
async function loseNode(stage: Stage) {
  await stage.settle();
  const nodeName = (await stage.readyPod()).spec.nodeName!;
  const name = `witness-${stage.nodes.indexOf(nodeName)}`;
  const metadata = { name, namespace: stage.namespace, labels: { app: name } };
  await stage.plane.api.apply({
    apiVersion: "v1",
    kind: "Pod",
    metadata,
    spec: { nodeName, containers: [{ name, image: name }] },
  });
  await stage.readyPod(`app=${name}`);
  stage.plane.kubelets.powerOff(nodeName);
  await until("the witness is evicted", async () => (await stage.pods(`app=${name}`)).length === 0);
}

async function podsOnDeadNodes(stage: Stage) {
  const pods = await stage.pods();
  return Promise.all(
    pods.map(async ({ spec }) => spec.nodeName && (await stage.taintsOf(spec.nodeName)).includes(`${UNREACHABLE.key}:NoExecute`)),
  );
}

function staysOnDeadNode(title: string, tolerations: Fields[], lookAlike: Fields[]): Proof {
  return {
    rule: "stays-on-dead-node",
    title,
    severity: "error",
    nodes: 3,
    flagged: (place) => [deployment(place, { pod: { tolerations } })],
    quiet: (place) => [deployment(place, { pod: { tolerations: lookAlike } })],
    provoke: loseNode,
    // The fix replaces the pod merely by changing its template, so it has to outlive a second node.
    provokeAgain: true,
    stuck: async (stage) => expect(await podsOnDeadNodes(stage)).toEqual([true]),
    free: (stage) =>
      until(
        "the pod is Ready on a live node",
        async () => (await podsOnDeadNodes(stage)).join() === "false" && (await stage.pods()).every(isReady),
        300,
      ),
  };
}

function backend(place: Place, replicas: number) {
  return [deployment(place, { spec: { replicas } }), service(place)];
}

function webhookWorks(stage: Stage) {
  return until("the webhook approves a pod", async () => (await stage.admission()) === "approved");
}

export const FAILURE_PROOFS: Proof[] = [
  staysOnDeadNode(
    "an unbounded toleration ahead of a bounded one",
    [UNREACHABLE, { ...UNREACHABLE, tolerationSeconds: 1 }],
    [{ ...UNREACHABLE, tolerationSeconds: 1 }, UNREACHABLE],
  ),
  staysOnDeadNode(
    "a blanket toleration",
    [{ operator: "Exists" }],
    [{ key: "node-role.kubernetes.io/control-plane", operator: "Exists" }],
  ),
  {
    rule: "webhook-blocks-itself",
    title: "a webhook on its own namespace",
    severity: "error",
    base: (place) => backend(place, 1),
    flagged: (place) => [...backend(place, 1), podWebhook(place, [place.guests, place.namespace])],
    quiet: (place) => [...backend(place, 1), podWebhook(place, [place.guests])],
    async provoke(stage) {
      await webhookWorks(stage);
      expect(await stage.evict(await stage.readyPod())).toBeUndefined();
    },
    async stuck(stage) {
      await until("a replacement is refused", () => stage.hasEvent(/failed calling webhook/));
      expect(await stage.pods()).toEqual([]);
    },
    free: webhookWorks,
  },
  {
    rule: "single-point-of-failure",
    title: "one replica behind a fail-closed webhook",
    severity: "warning",
    nodes: 1,
    flagged: (place) => [...backend(place, 1), podWebhook(place, [place.guests])],
    quiet: (place) => [...backend(place, 2), podWebhook(place, [place.guests])],
    // The cordon holds the moment between an eviction and the replacement.
    async provoke(stage) {
      await stage.setCordon(stage.nodes[0]!, false);
      await stage.settle();
      await webhookWorks(stage);
      await stage.setCordon(stage.nodes[0]!, true);
      expect(await stage.evict(await stage.readyPod())).toBeUndefined();
    },
    provokeAgain: true,
    stuck: async (stage) => expect(await stage.admission()).toMatch(/failed calling webhook/),
    free: async (stage) => expect(await stage.admission()).toBe("approved"),
  },
];
