import { podsKept, type Budget } from "../model/budgets.js";
import type { ClusterModel } from "../model/cluster.js";
import { domainOf } from "../model/nodes/labels.js";
import type { ClusterNode } from "../model/nodes/pool.js";
import { toleratedForever, UNREACHABLE } from "../model/tolerations.js";
import { summedFloor, type Workload } from "../model/workloads.js";
import { addTo } from "../source/groups.js";
import type { Filter } from "./filters.js";
import { fateOf, type PodPlacement, type Replica } from "./pod-placement.js";
import { doubtOf, rejectionsOf, schedule, type Rejection, type Scheduled } from "./scheduler.js";

/** A budget as the eviction API sees it before the drain. */
export interface Allowance {
  readonly budget: Budget;
  /** How many of its pods are Ready, and how many must stay so. `kept` is infinite for a budget that allows no eviction. */
  readonly healthy: number;
  readonly kept: number;
}

/** The same budget must give the very same allowance for each of its pods. */
export type Allowances = (pod: Replica) => readonly Allowance[];

export interface Move extends Scheduled {
  readonly pod: Replica;
  /** Why it may not fit after all. */
  readonly doubt?: string;
}

export interface Stranded {
  readonly pod: Replica;
  readonly rejections: readonly Rejection[];
}

/** Where the pods of a node go. */
export interface Outcome {
  readonly moved: readonly Move[];
  /** Pods whose replacement stays Pending. One that was preempted from another node may be among them. */
  readonly pending: readonly Stranded[];
  /** Pods that nothing replaces. */
  readonly lost: readonly Replica[];
  /** Pods that are never evicted, so that the drain does not end. */
  readonly held: readonly { readonly pod: Replica; readonly by: readonly Allowance[] }[];
  /** How many times evictions had to wait for replacements, plus one. */
  readonly waves: number;
}

/** Cordons a node and evicts its pods for as long as their budgets allow. A replacement that finds a node becomes Ready. The placement is left as it was. */
export function playDrain(placement: PodPlacement, node: ClusterNode, allowancesOf: Allowances): Outcome {
  return placement.trying(() => {
    placement.cordon(node);
    const down = new Map<Allowance, number>();
    const count = (pod: Replica, change: number): void => {
      for (const allowance of pod.unready ? [] : allowancesOf(pod)) down.set(allowance, (down.get(allowance) ?? 0) + change);
    };
    const moved: Move[] = [];
    const lost: Replica[] = [];
    let waiting: { pod: Replica; tied?: Filter }[] = [];
    const leave = (pod: Replica, from: ClusterNode): void => {
      placement.remove(pod);
      count(pod, 1);
      if (fateOf(pod) === "replaced") waiting.push({ pod, tied: tiedTo(pod, from) });
      else lost.push(pod);
    };

    let staying = [...placement.podsOn(node)].filter((pod) => fateOf(pod) !== "stays");
    let waves = 0;
    for (let isMoving = true; isMoving;) {
      const [stayed, settled] = [staying.length, moved.length];
      staying = staying.filter((pod) => {
        const isHeld = refusesEviction(pod, allowancesOf(pod), down);
        if (!isHeld) leave(pod, node);
        return isHeld;
      });
      const due = waiting.sort((a, b) => (b.pod.needs.priority.value ?? 0) - (a.pod.needs.priority.value ?? 0));
      waiting = [];
      for (const entry of due) {
        const { pod, tied } = entry;
        const scheduled = schedule(placement, pod, { also: tied });
        if (!scheduled) {
          waiting.push(entry);
          continue;
        }
        moved.push({ pod, ...scheduled, doubt: doubtOf(placement, pod.needs, scheduled) });
        count(pod, -1);
        // Two classes whose values are not known could push each other out for ever.
        for (const victim of scheduled.preempted) {
          if (moved.some((move) => move.pod === victim && move.preempted.length > 0)) lost.push(victim);
          else leave(victim, scheduled.node);
        }
      }
      if (staying.length < stayed) waves++;
      isMoving = staying.length < stayed || moved.length > settled;
    }
    return {
      moved,
      lost,
      pending: waiting.map(({ pod, tied }) => ({ pod, rejections: rejectionsOf(placement, pod.needs, tied) })),
      held: staying.map((pod) => ({ pod, by: allowancesOf(pod) })),
      waves,
    };
  });
}

/**
 * A node fails, and all its pods go at once, whatever their budgets say. One that tolerates that for ever is never replaced.
 * Nor is a StatefulSet's, as its name stays taken until someone deletes the node. The placement is left as it was.
 */
export function playLoss(placement: PodPlacement, node: ClusterNode): Outcome {
  return placement.trying(() => {
    const stuck = [...placement.podsOn(node)].filter((pod) => {
      const { resource, pod: template } = pod.needs.workload;
      const staysBound = toleratedForever(template.tolerations.value ?? []).some(({ key }) => key === UNREACHABLE);
      return fateOf(pod) === "replaced" && (staysBound || resource.kind === "StatefulSet");
    });
    for (const pod of stuck) placement.remove(pod);
    const outcome = playDrain(placement, node, () => []);
    return { ...outcome, lost: [...stuck, ...outcome.lost] };
  });
}

function refusesEviction({ unready }: Replica, allowances: readonly Allowance[], down: ReadonlyMap<Allowance, number>): boolean {
  const [allowance, second] = allowances;
  if (!allowance || second) return second !== undefined;
  const { budget, kept } = allowance;
  const healthy = allowance.healthy - (down.get(allowance) ?? 0);
  if (!unready) return healthy <= kept;
  return budget.unhealthyPolicy.value !== "AlwaysAllow" && (kept > 0 ? healthy < kept : healthy === 0);
}

/** Keeps a replacement in the node or zone that its pin or its volume ties it to. */
function tiedTo({ needs }: Replica, from: ClusterNode): Filter | undefined {
  const ties = needs.ties.filter(({ topologyKey }) => typeof domainOf(from, topologyKey) === "string");
  if (ties.length === 0) return undefined;
  return (node) => {
    const tie = ties.find(({ topologyKey }) => {
      const domain = domainOf(node, topologyKey);
      return typeof domain !== "symbol" && domain !== domainOf(from, topologyKey);
    });
    return (
      tie && { filter: tie.node === needs.workload.pod.pin?.node ? "selector" : "volume", name: tie.topologyKey, node: tie.node }
    );
  };
}

/** The cluster's budgets while every workload is at its floor with all its pods Ready. One whose numbers cannot be read is left out. */
export function allowancesAtRest(cluster: ClusterModel): Allowances {
  const allowances = new Map<Workload, Allowance[]>();
  for (const budget of [...cluster.budgets, ...cluster.operatorBudgets]) {
    const [healthy, kept] = [summedFloor(budget.counted), budget.limit.written ? podsKept(budget, budget.counted) : Infinity];
    if (healthy === undefined || kept === undefined) continue;
    const allowance = { budget, healthy, kept };
    for (const workload of budget.selected) addTo(allowances, workload, allowance);
  }
  return ({ needs }) => allowances.get(needs.workload) ?? [];
}
