import { randomUUID } from "node:crypto";
import { pathOf, refusalOf } from "./api.js";
import { COMMON_POOL, POOL_LABEL, type ControlPlane } from "./control-plane.js";
import { CSI_DRIVER, volumeHandle } from "./kubelets.js";
import { conditionOf, isReady, type Budget, type Manifest, type Node, type Pod, type Workload } from "./objects.js";
import { until } from "./wait.js";

/** The names that a case's manifests are written with. */
export interface Place {
  readonly namespace: string;
  /** A second namespace, for requests that a webhook judges. */
  readonly guests: string;
  readonly pool: string;
  readonly nodes: readonly string[];
}

let stages = 0;

/** One case's share of the control plane: a namespace, and nodes of its own if it needs them. */
export class Stage implements Place {
  readonly namespace = `case-${++stages}`;
  readonly guests = `${this.namespace}-guests`;
  readonly pool: string;
  readonly nodes: readonly string[];
  private applied: readonly Manifest[] = [];

  private constructor(
    readonly plane: ControlPlane,
    nodes: number,
  ) {
    this.pool = nodes > 0 ? this.namespace : COMMON_POOL;
    this.nodes = Array.from({ length: nodes }, (_, index) => `${this.namespace}-node-${index}`);
  }

  static async open(plane: ControlPlane, nodes = 0) {
    const stage = new Stage(plane, nodes);
    const annotations = { "scheduler.alpha.kubernetes.io/node-selector": `${POOL_LABEL}=${stage.pool}` };
    await plane.api.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: stage.namespace, annotations } });
    for (const name of stage.nodes) await plane.kubelets.register(name, { [POOL_LABEL]: stage.pool });
    for (const name of stage.nodes) await until(`${name} takes pods`, async () => (await stage.taintsOf(name)).length === 0);
    return stage;
  }

  /** Applies server-side, and gives each claim an attachable volume. */
  async apply(manifests: readonly Manifest[]) {
    const { api, webhooks } = this.plane;
    this.applied = manifests;
    for (const manifest of manifests) {
      if (manifest.kind === "PersistentVolumeClaim") await this.provision(manifest);
      if (manifest.kind === "ValidatingWebhookConfiguration")
        await api.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: this.guests } });
      await api.apply(manifest.kind === "ValidatingWebhookConfiguration" ? webhooks.route(manifest) : manifest);
    }
  }

  /** Applies the Deployment again as it is, as each reconciliation does, and gives what was stored. */
  reapply() {
    return this.plane.api.apply<Workload>(this.applied.find(({ kind }) => kind === "Deployment")!);
  }

  get<T>(kind: string, name = "web") {
    return this.plane.api.get<T>(pathOf(kind, this.namespace, name));
  }

  /** The pods that are not being deleted. */
  async pods(selector = "app=web") {
    const pods = await this.plane.api.list<Pod>(`${pathOf("Pod", this.namespace)}?labelSelector=${encodeURIComponent(selector)}`);
    return pods.filter(({ metadata }) => !metadata.deletionTimestamp);
  }

  readyPod(selector = "app=web") {
    return until(`a pod with ${selector} is Ready`, async () => (await this.pods(selector)).find(isReady));
  }

  async hasEvent(message: RegExp) {
    return (await this.plane.api.list<{ message: string }>(pathOf("Event", this.namespace))).some((event) =>
      message.test(event.message),
    );
  }

  async isRolledOut(kind = "Deployment", name = "web") {
    const { metadata, spec, status } = await this.get<Workload>(kind, name);
    const wanted = kind === "DaemonSet" ? status.desiredNumberScheduled : spec.replicas;
    const counts =
      kind === "DaemonSet"
        ? [status.updatedNumberScheduled, status.numberReady]
        : [status.replicas, status.updatedReplicas, status.readyReplicas];
    return status.observedGeneration === metadata.generation && counts.every((count) => (count ?? 0) === wanted);
  }

  async isPastDeadline() {
    return conditionOf(await this.get<Workload>("Deployment"), "Progressing")?.reason === "ProgressDeadlineExceeded";
  }

  /** Waits until every workload that was applied runs its newest pods, all Ready. */
  async settle() {
    for (const { kind, metadata } of this.applied) {
      if (["Deployment", "StatefulSet", "DaemonSet"].includes(kind))
        await until(`${kind} ${metadata.name} is rolled out`, () => this.isRolledOut(kind, metadata.name));
    }
  }

  /** What `kubectl rollout restart` does. */
  restart(kind = "Deployment") {
    return this.plane.api.patch(pathOf(kind, this.namespace, "web"), {
      spec: { template: { metadata: { annotations: { restart: randomUUID() } } } },
    });
  }

  async setCordon(node: string, unschedulable: boolean) {
    await this.plane.api.patch(pathOf("Node", undefined, node), { spec: { unschedulable } });
    // The taint shows that the change has reached the watchers.
    await until(
      `${node} shows its cordon`,
      async () => (await this.taintsOf(node)).includes("node.kubernetes.io/unschedulable:NoSchedule") === unschedulable,
    );
  }

  async taintsOf(node: string) {
    const { spec } = await this.plane.api.get<Node>(pathOf("Node", undefined, node));
    return (spec.taints ?? []).map(({ key, effect }) => `${key}:${effect}`);
  }

  /** Gives the Eviction API's refusal, if it refuses. */
  evict({ metadata: { name } }: Pod, { dryRun = false } = {}) {
    const eviction = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name } };
    return refusalOf(
      this.plane.api.send("POST", `${pathOf("Pod", this.namespace, name)}/eviction${dryRun ? "?dryRun=All" : ""}`, eviction),
    );
  }

  /** Until then, a refusal may only mean that the disruption controller is behind. */
  budgetCounts(healthy: number, name = "web") {
    return until(`the budget ${name} counts ${healthy} healthy pods`, async () => {
      const { metadata, status } = await this.get<Budget>("PodDisruptionBudget", name);
      return status.observedGeneration === metadata.generation && status.currentHealthy === healthy;
    });
  }

  /** What becomes of a request to create a pod in the guests' namespace. */
  async admission() {
    const name = `guest-${randomUUID()}`;
    const pod = { metadata: { name }, spec: { containers: [{ name: "guest", image: "guest" }] } };
    const refusal = await refusalOf(this.plane.api.send("POST", `${pathOf("Pod", this.guests)}?dryRun=All`, pod));
    return refusal?.message ?? (this.plane.webhooks.approved.has(name) ? "approved" : "not reviewed");
  }

  private async provision({ metadata, spec }: Manifest) {
    const name = volumeHandle(this.namespace, metadata.name);
    const { accessModes, storageClassName, resources } = spec as {
      accessModes: string[];
      storageClassName: string;
      resources: { requests: object };
    };
    const claimRef = { namespace: this.namespace, name: metadata.name };
    const volume = {
      accessModes,
      storageClassName,
      claimRef,
      capacity: resources.requests,
      csi: { driver: CSI_DRIVER, volumeHandle: name },
    };
    const refusal = await refusalOf(
      this.plane.api.send("POST", pathOf("PersistentVolume"), { metadata: { name }, spec: volume }),
    );
    if (refusal && refusal.code !== 409) throw refusal;
  }
}
