import { STDIN_PATH } from "../../render/core/hidden.js";
import type { RenderedCluster } from "../../render/core/output.js";
import { addTo } from "../../source/groups.js";
import { fromJson, textAt, type Node } from "../../yaml/node.js";
import { fileOrigin } from "../../yaml/origin.js";
import { budgetOf } from "../budgets.js";
import { modelCluster, type ClusterModel } from "../cluster.js";
import { liveNode, poolsOfNodes } from "../nodes/listed.js";
import type { ClusterNode, Pool } from "../nodes/pool.js";
import { keyOf } from "../objects.js";
import { PodIndex } from "../pod-index.js";
import { liveBudget, type LiveBudget } from "./budgets.js";
import type { Dump } from "./dump.js";
import { conditionOf, livePod, type LivePod } from "./pods.js";

/** A cluster as a dump shows it: with each pod where it is, and as healthy as it is. */
export class LiveCluster {
  readonly model: ClusterModel;
  readonly pods: readonly LivePod[];
  readonly budgets: readonly LiveBudget[];
  readonly pools: readonly Pool[];
  /** In the order of their names. */
  readonly nodes: readonly ClusterNode[];
  /** Those that are known only by their pods, or by a Node that does not say how large it is. */
  readonly unlisted: readonly ClusterNode[];
  private readonly byNode = new Map<string, LivePod[]>();
  private readonly byOwner = new Map<string, LivePod[]>();
  private readonly budgetsByPod = new Map<LivePod, LiveBudget[]>();

  constructor(readonly dump: Dump) {
    this.model = modelCluster(renderedFrom(dump));
    const { objects } = this.model;
    this.pods = objects.all("Pod").map(livePod);
    for (const pod of this.pods) {
      if (pod.nodeName) addTo(this.byNode, pod.nodeName, pod);
      addTo(this.byOwner, keyOf(pod.owner), pod);
    }
    const byWorkload = new Map(this.pods.map((pod) => [pod.workload, pod]));
    const index = new PodIndex([...byWorkload.keys()]);
    this.budgets = objects.all("PodDisruptionBudget").map((resource) => {
      const budget = budgetOf(resource, index, () => true);
      return liveBudget(
        budget,
        budget.selected.flatMap((workload) => byWorkload.get(workload) ?? []),
      );
    });
    for (const budget of this.budgets) for (const pod of budget.pods) addTo(this.budgetsByPod, pod, budget);

    const listed = this.model.nodes?.pools ?? [];
    const known = new Set(listed.flatMap(({ nodes }) => nodes.map(({ name }) => name)));
    const running = this.pods.flatMap(({ nodeName, state }) => (nodeName && state !== "finished" ? nodeName : []));
    this.unlisted = [...new Set([...objects.ofKind("", "Node").map(({ name }) => name), ...running])]
      .filter((name) => !known.has(name))
      .map((name) => liveNode(this.objectOf(name) ?? fromJson({ metadata: { name } }, fileOrigin(STDIN_PATH))));
    this.pools = [...listed, ...poolsOfNodes(this.unlisted, false)];
    this.nodes = this.pools
      .flatMap(({ nodes }) => nodes.filter(({ isNamed }) => isNamed))
      .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  }

  /** "Unknown" when its kubelet has gone silent. */
  readinessOf({ name }: ClusterNode): string {
    return textAt(conditionOf(this.objectOf(name), "Ready"), "status") ?? "True";
  }

  private objectOf(nodeName: string): Node | undefined {
    return this.model.objects.named("", "Node", "", nodeName)?.node;
  }

  podsOn(nodeName: string): readonly LivePod[] {
    return this.byNode.get(nodeName) ?? [];
  }

  /** The pods of the same owner, with this one. */
  siblingsOf({ owner }: LivePod): readonly LivePod[] {
    return this.byOwner.get(keyOf(owner)) ?? [];
  }

  budgetsOver(pod: LivePod): readonly LiveBudget[] {
    return this.budgetsByPod.get(pod) ?? [];
  }

  /** `kubectl drain` leaves a mirror pod and a DaemonSet's pod where they are. */
  staysOnNode(pod: LivePod): boolean {
    return pod.isMirror || (pod.controller?.kind === "DaemonSet" && pod.state !== "finished");
  }

  /** `kubectl drain` refuses a running pod with no controller, or whose DaemonSet is gone. */
  isUnmanaged({ controller, resource, state, isMirror }: LivePod): boolean {
    if (state === "finished" || isMirror) return false;
    if (controller?.kind !== "DaemonSet") return !controller;
    return this.dump.kinds.has("DaemonSet") && !this.model.objects.find("DaemonSet", resource.namespace, controller.name);
  }

  /** A StatefulSet makes no pod while one before it is not Ready, unless it starts them in parallel. */
  awaitedBy(pod: LivePod): LivePod | undefined {
    const { controller, resource } = pod;
    if (controller?.kind !== "StatefulSet") return undefined;
    const set = this.model.objects.find("StatefulSet", resource.namespace, controller.name);
    if (textAt(set?.node, "spec", "podManagementPolicy") === "Parallel") return undefined;
    const ordinal = (each: LivePod): number => Number(/\d+$/.exec(each.resource.name)?.[0]);
    return this.siblingsOf(pod).find((other) => other.state !== "ready" && ordinal(other) < ordinal(pod));
  }

  /** Whether the dump lacks a claim of the pod or its volume, either of which may tie it to a node or a zone. */
  lacksVolumeOf({ workload }: LivePod): boolean {
    return this.model.mountsOf(workload).some(({ claim }) => !claim?.volume);
  }
}

function renderedFrom({ resources }: Dump): RenderedCluster {
  return {
    name: STDIN_PATH,
    settings: {},
    resources,
    generated: [],
    builds: [],
    chartDefinitions: [],
    releases: [],
    gaps: [],
    failures: [],
    unresolvedVariables: [],
    substitutions: [],
    variableSources: [],
    secrets: new Set(),
  };
}
