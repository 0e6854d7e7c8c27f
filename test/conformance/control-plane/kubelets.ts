import { pathOf, type Api } from "./api.js";
import { conditionOf, type Node, type Pod, type VolumeAttachment } from "./objects.js";
import { NODE_GRACE_SECONDS } from "./servers.js";

export const CSI_DRIVER = "block.unwedge.test";
/** A pod with this label runs and never becomes Ready. */
export const CRASHING = "unwedge.test/crashing";

const SYNC_MS = 100;
const HEARTBEAT_MS = (NODE_GRACE_SECONDS * 1000) / 5;

export function volumeHandle(namespace: string, claim: string) {
  return `${namespace}-${claim}`;
}

/**
 * Stands in for each node's kubelet and for a CSI attacher. It only reports: what is scheduled, attached and evicted is up to
 * the real controllers. A pod takes its startup probe's initial delay to become Ready, and all of its grace period to stop.
 */
export class Kubelets {
  private readonly nodes;
  private readonly pods;
  private readonly attachments;
  private readonly alive = new Set<string>();
  private readonly heartbeats = new Map<string, number>();
  private readonly firstSeen = new Map<string, number>();
  private readonly inFlight = new Set<string>();
  private readonly timer = setInterval(() => this.sync(), SYNC_MS);

  constructor(private readonly api: Api) {
    this.nodes = api.mirror<Node>("Node");
    this.pods = api.mirror<Pod>("Pod");
    this.attachments = api.mirror<VolumeAttachment>("VolumeAttachment");
  }

  async register(name: string, labels: Record<string, string>) {
    const capacity = { cpu: "8", memory: "32Gi", pods: "1000" };
    this.alive.add(name);
    await this.api.send("POST", pathOf("Node"), {
      metadata: {
        name,
        labels: { ...labels, "kubernetes.io/hostname": name },
        annotations: { "volumes.kubernetes.io/controller-managed-attach-detach": "true" },
      },
      status: {
        capacity,
        allocatable: capacity,
        conditions: [{ type: "Ready", status: "True", lastHeartbeatTime: new Date().toISOString() }],
      },
    });
  }

  /** The node goes silent, as if its power were cut. */
  powerOff(name: string) {
    this.alive.delete(name);
  }

  stop() {
    clearInterval(this.timer);
  }

  private sync() {
    const podsByNode = new Map<string | undefined, Pod[]>();
    for (const pod of this.pods.values()) podsByNode.set(pod.spec.nodeName, [...(podsByNode.get(pod.spec.nodeName) ?? []), pod]);
    for (const node of this.nodes.values())
      if (this.alive.has(node.metadata.name)) this.syncNode(node, podsByNode.get(node.metadata.name) ?? []);
    for (const { metadata, status } of this.attachments.values()) {
      if (!status?.attached) this.report(metadata.uid, () => this.setStatus("VolumeAttachment", metadata, { attached: true }));
    }
  }

  private syncNode(node: Node, pods: readonly Pod[]) {
    const { metadata, status } = node;
    if (Date.now() - (this.heartbeats.get(metadata.name) ?? 0) > HEARTBEAT_MS)
      this.report(`${metadata.uid} lease`, () => this.beat(metadata.name));
    // A node that was taken for dead during a stall says that it is back.
    if (conditionOf(node, "Ready")?.status !== "True") {
      this.report(`${metadata.uid} ready`, () =>
        this.setStatus("Node", metadata, { conditions: [{ type: "Ready", status: "True" }] }),
      );
    }
    const volumesInUse = [...new Set(pods.flatMap(volumesOf))].sort();
    if (volumesInUse.join() !== (status.volumesInUse ?? []).join())
      this.report(metadata.uid, () => this.setStatus("Node", metadata, { volumesInUse }));
    const isMounted = (volume: string) =>
      status.volumesInUse?.includes(volume) && status.volumesAttached?.some(({ name }) => name === volume);
    for (const pod of pods) {
      if (pod.metadata.deletionTimestamp) this.terminate(pod);
      else if (volumesOf(pod).every(isMounted)) this.run(pod);
    }
  }

  private async beat(name: string) {
    const renewTime = new Date().toISOString().replace("Z", "000Z");
    await this.api.apply({
      apiVersion: "coordination.k8s.io/v1",
      kind: "Lease",
      metadata: { name, namespace: "kube-node-lease" },
      spec: { holderIdentity: name, renewTime },
    });
    this.heartbeats.set(name, Date.now());
  }

  private run(pod: Pod) {
    const { metadata, spec, status } = pod;
    const hasStarted = this.secondsSince(`${metadata.uid} start`) >= (spec.containers[0]?.startupProbe?.initialDelaySeconds ?? 0);
    const ready = hasStarted && !metadata.labels?.[CRASHING] ? "True" : "False";
    if (status.phase === "Running" && conditionOf(pod, "Ready")?.status === ready) return;
    const conditions = [{ type: "Ready", status: ready, lastTransitionTime: new Date().toISOString() }];
    this.report(metadata.uid, () => this.setStatus("Pod", metadata, { phase: "Running", conditions }));
  }

  private terminate({ metadata, status }: Pod) {
    const { uid, namespace, name, deletionGracePeriodSeconds = 0 } = metadata;
    if (status.phase === "Running" && this.secondsSince(`${uid} stop`) < deletionGracePeriodSeconds) return;
    this.report(uid, () =>
      this.api.send("DELETE", pathOf("Pod", namespace, name), { gracePeriodSeconds: 0, preconditions: { uid } }),
    );
  }

  private secondsSince(event: string) {
    if (!this.firstSeen.has(event)) this.firstSeen.set(event, Date.now());
    return (Date.now() - this.firstSeen.get(event)!) / 1000;
  }

  private setStatus(kind: string, { namespace, name }: { namespace?: string; name: string }, status: object) {
    return this.api.patch(`${pathOf(kind, namespace, name)}/status`, { status });
  }

  /** One request for an object at a time. One that fails is made again by a later sync, if it is still called for. */
  private report(key: string, request: () => Promise<unknown>) {
    if (this.inFlight.has(key)) return;
    this.inFlight.add(key);
    const done = () => this.inFlight.delete(key);
    request().then(done, done);
  }
}

function volumesOf({ metadata, spec }: Pod) {
  const claims = (spec.volumes ?? []).flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []);
  return claims.map((claim) => `kubernetes.io/csi/${CSI_DRIVER}^${volumeHandle(metadata.namespace, claim)}`);
}
