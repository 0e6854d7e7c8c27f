import { domainOf, UNKNOWN_DOMAIN } from "../model/nodes/labels.js";
import type { Needs } from "../model/nodes/needs.js";
import { isEligible } from "../model/nodes/eligibility.js";
import { nodeOf, type ClusterNode } from "../model/nodes/pool.js";
import { mayPreempt } from "../model/nodes/priority.js";
import { code } from "../yaml/prose.js";
import { filterFor, type Filter, type Misfit } from "./filters.js";
import type { PodPlacement, Replica } from "./pod-placement.js";

export interface Scheduled {
  readonly node: ClusterNode;
  /** The pods of lower priority that it pushed out. */
  readonly preempted: readonly Replica[];
}

/** Like the real scheduler in a large cluster, it compares only some of the nodes once it has found one that fits. */
const NODES_COMPARED = 12;

interface Options {
  /** One more filter, such as the zone that the pod's volume is in. */
  readonly also?: Filter;
  readonly preempts?: boolean;
}

/** Puts a pod where the scheduler would, or else where preemption or a pool's growth makes room. Undefined when it stays Pending. */
export function schedule(placement: PodPlacement, pod: Replica, { also, preempts = true }: Options = {}): Scheduled | undefined {
  const { needs } = pod;
  const filter = (): Filter => withAlso(filterFor(placement, needs), also);
  const best = bestNode(placement, needs, filter());
  const scheduled = best
    ? { node: best, preempted: [] }
    : ((preempts ? preempt(placement, needs, filter) : undefined) ?? grow(placement, needs, filter));
  if (scheduled) placement.put(pod, scheduled.node);
  return scheduled;
}

function withAlso(filter: Filter, also: Filter | undefined): Filter {
  return also ? (node) => also(node) ?? filter(node) : filter;
}

/** The default scheduler prefers a node with fewer pods of the same workload, and then an emptier one. */
function bestNode(placement: PodPlacement, needs: Needs, filter: Filter): ClusterNode | undefined {
  const view = placement.views.eligibleFor(needs);
  const { nodes } = view;
  const [siblings, start] = [placement.nodesWith(needs), view.cursor];
  let [best, lowest, end] = [undefined as ClusterNode | undefined, Infinity, nodes.length];
  for (let step = 0; step < end; step++) {
    const index = (start + step) % nodes.length;
    const node = nodes[index];
    if (!node || filter(node)) continue;
    if (!best) end = Math.min(end, step + NODES_COMPARED);
    const cost = (siblings.get(node) ?? 0) + fullness(placement, node);
    if (cost < lowest) [best, lowest, view.cursor] = [node, cost, index];
  }
  return best;
}

/** From 0 to below 1. The number of pods decides between nodes of unknown size. */
function fullness(placement: PodPlacement, node: ClusterNode): number {
  const share = (resource: string): number => 1 - placement.free(node, resource) / node.shape.allocatable(resource) || 0;
  return (share("cpu") + share("memory")) / 3 + placement.podsOn(node).size / 1e6;
}

/** Takes the node where the fewest pods have to go, those of the lowest priority first. */
function preempt(placement: PodPlacement, needs: Needs, filter: () => Filter): Scheduled | undefined {
  if (![...placement.priorities].some((other) => mayPreempt(needs.priority, other))) return undefined;
  let best: Scheduled | undefined;
  for (const node of placement.views.eligibleFor(needs).nodes) {
    const lower = [...placement.podsOn(node)]
      .filter((other) => mayPreempt(needs.priority, other.needs.priority))
      .sort((a, b) => (b.needs.priority.value ?? 0) - (a.needs.priority.value ?? 0));
    const preempted = lower.length > 0 ? placement.trying(() => victimsOn(placement, node, lower, filter)) : undefined;
    if (preempted && preempted.length < (best?.preempted.length ?? Infinity)) best = { node, preempted };
    if (best?.preempted.length === 1) break;
  }
  for (const victim of best?.preempted ?? []) placement.remove(victim);
  return best;
}

function victimsOn(
  placement: PodPlacement,
  node: ClusterNode,
  lower: readonly Replica[],
  filter: () => Filter,
): Replica[] | undefined {
  for (const pod of lower) placement.remove(pod);
  if (filter()(node)) return undefined;
  return lower.filter((pod) => {
    placement.put(pod, node);
    const isInTheWay = filter()(node) !== undefined;
    if (isInTheWay) placement.remove(pod);
    return isInTheWay;
  });
}

/** An autoscaler adds a node only if the pod would fit on it. It keeps a pool's zones even. */
function grow(placement: PodPlacement, needs: Needs, filter: () => Filter): Scheduled | undefined {
  for (const pool of placement.pools) {
    const size = placement.sizeOf(pool);
    const turn = size % pool.shapes.length;
    const shapes = size < pool.max ? [...pool.shapes.slice(turn), ...pool.shapes.slice(0, turn)] : [];
    const shape = shapes.find(
      (each) =>
        isEligible(needs, nodeOf(each, size)) !== "no" &&
        placement.trying(() => {
          const node = placement.grow(pool, each);
          return !filter()(node);
        }),
    );
    if (!shape) continue;
    const node = placement.grow(pool, shape);
    const view = placement.views.eligibleFor(needs);
    view.cursor = view.nodes.length - 1;
    return { node, preempted: [] };
  }
  return undefined;
}

/** One reason for which nodes turn a pod away, and those nodes. */
export interface Rejection extends Misfit {
  readonly nodes: readonly ClusterNode[];
}

/** Why a pod stays Pending, as the scheduler would report it. A pool that can grow is asked with one more node. */
export function rejectionsOf(placement: PodPlacement, needs: Needs, also?: Filter): Rejection[] {
  return placement.trying(() => {
    for (const pool of placement.pools)
      if (placement.sizeOf(pool) === 0 && pool.max > 0) pool.shapes.forEach((shape) => placement.grow(pool, shape));
    const filter = withAlso(filterFor(placement, needs), also);
    const rejections = new Map<string, Misfit & { nodes: ClusterNode[] }>();
    for (const node of placement.nodes) {
      const misfit = placement.cordoned.has(node) && filter(node) ? { filter: "cordon" as const, name: "" } : filter(node);
      if (!misfit) continue;
      const id = `${misfit.filter} ${misfit.name}`;
      const rejection = rejections.get(id) ?? { ...misfit, nodes: [] };
      rejections.set(id, rejection);
      rejection.nodes.push(node);
    }
    return [...rejections.values()];
  });
}

/** Why a pod that was put on a node may not really fit there, as a clause. Undefined when it certainly does, beside the pods that are known. */
export function doubtOf(placement: PodPlacement, needs: Needs, { node, preempted }: Scheduled): string | undefined {
  if (needs.doubt) return needs.doubt;
  const { shape } = node;
  const pool = code(shape.pool);
  if (placement.views.eligibleFor(needs).answerFor(node) === "maybe")
    return `the nodes of ${pool} may not have the labels that it asks for, or it may not tolerate their taints`;
  // An autoscaler that picks the instance picks one that is large enough.
  const unsized = [...needs.requests.keys()].find(
    (resource) => resource !== "pods" && !shape.isRough && shape.allocatable(resource) === Infinity,
  );
  if (unsized) return `the ${code(unsized)} of the nodes of ${pool} is not known`;
  const term =
    [...needs.affinity, ...needs.antiAffinity].find(({ topologyKey }) => domainOf(node, topologyKey) === UNKNOWN_DOMAIN) ??
    needs.spreads.find((spread) => !placement.views.countedBy(spread, needs).isCertain);
  if (term) return `the ${code(term.topologyKey)} of each node is not known`;
  const unranked =
    preempted.length > 0 &&
    [needs, ...preempted.map((victim) => victim.needs)].find(({ priority }) => priority.value === undefined);
  return unranked ? `the priority class ${code(unranked.priority.className)} is not known` : undefined;
}
