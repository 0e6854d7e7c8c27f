import type { LiveBudget } from "../../../model/live/budgets.js";
import type { LiveCluster } from "../../../model/live/cluster.js";
import { isGuarded, type LivePod } from "../../../model/live/pods.js";
import { whyPending } from "../../../rules/room/wording.js";
import { nameOf } from "../../../rules/wording.js";
import type { LiveOutcome } from "../../../simulate/live-drain.js";
import { addTo } from "../../../source/groups.js";
import { code, listOf, plural } from "../../../yaml/prose.js";
import type { Obstacle } from "../../types/drain.js";
import { byOwner, obstacle, podNames } from "./wording.js";

interface Plays {
  readonly lucky: LiveOutcome;
  readonly unlucky: LiveOutcome;
}

/** How the budgets over a node's evicted pods stand in the way. */
export function budgetObstacles(cluster: LiveCluster, evicted: readonly LivePod[], plays: Plays): Obstacle[] {
  const overlapping = evicted.filter((pod) => isGuarded(pod) && cluster.budgetsOver(pod).length > 1);
  const here = new Map<LiveBudget, LivePod[]>();
  for (const pod of evicted) {
    const [budget, second] = cluster.budgetsOver(pod);
    if (budget && !second) addTo(here, budget, pod);
  }
  return [
    ...byOwner(overlapping).map((pods) => {
      const names = cluster.budgetsOver(pods[0]).map(({ budget }) => code(budget.resource.name));
      return obstacle(pods[0].owner, pods, {
        effect: "blocks",
        rule: "pdb-overlap",
        title: `Pods of ${nameOf(pods[0].owner)} are under ${names.length} budgets and cannot be evicted`,
        message: `${listOf(names)} select the same pods. Kubernetes refuses to evict a pod that has more than one budget, whatever they allow.`,
        fix: "Remove one of the budgets, or narrow its selector",
      });
    }),
    ...[...here].flatMap(
      ([budget, pods]) => holding(budget, pods, cluster, plays) ?? doubting(budget, pods, plays.unlucky) ?? [],
    ),
  ];
}

function holding(
  live: LiveBudget,
  pods: readonly LivePod[],
  cluster: LiveCluster,
  { lucky, unlucky }: Plays,
): Obstacle | undefined {
  const holdsIn = ({ held }: LiveOutcome): boolean => pods.some((pod) => held.has(pod));
  const outcome = [lucky, unlucky].find(holdsIn);
  if (!outcome) return undefined;
  const held = pods.filter((pod) => outcome.held.has(pod));
  const { mayEnd, why, ...words } = causeOf(live, held, pods, cluster, outcome);
  const isRace = !holdsIn(lucky) || !holdsIn(unlucky);
  const isCertain = !isRace && !mayEnd;
  return obstacle(live.budget.resource, held, {
    ...words,
    effect: isCertain ? "blocks" : "may block",
    title: `The budget ${nameOf(live.budget.resource)} ${isCertain ? "holds" : "may hold"} its pods`,
    message: isRace ? `${why} It depends on which pods go first.` : why,
  });
}

interface Cause {
  readonly rule?: string;
  readonly why: string;
  readonly fix: string;
  /** Something that the dump does not show may free the pods. */
  readonly mayEnd?: boolean;
}

function causeOf(
  live: LiveBudget,
  held: readonly LivePod[],
  here: readonly LivePod[],
  cluster: LiveCluster,
  { moved, pending }: LiveOutcome,
): Cause {
  const { healthy, kept, failure, budget } = live;
  const keeps = `It keeps ${plural(kept, "pod")} and ${healthy} ${healthy === 1 ? "is" : "are"} Ready.`;
  if (held.every(({ state }) => state === "unready"))
    return {
      rule: "pdb-holds-unready-pods",
      why: `${keeps} With so few, it refuses to evict even a pod that is not Ready.`,
      fix: "Mend the pods, or set `unhealthyPodEvictionPolicy: AlwaysAllow` on the budget",
    };
  if (failure !== undefined || (live.isFrozen && budget.field))
    return {
      rule: "pdb-unscalable-pods",
      why: `Kubernetes cannot count its pods, so it allows no eviction${failure ? `: ${code(failure)}` : ""}.`,
      fix: "Use a whole number in `minAvailable`, or narrow the selector",
    };
  if (live.isFrozen)
    return { rule: "pdb-blocks-drain", why: "It sets no limit, so it allows no eviction.", fix: "Set `maxUnavailable: 1`" };

  const restarted = here.filter((pod) => pod.state !== "ready" && moved.has(pod));
  const mayEnd = restarted.length > 0 && healthy + restarted.length > kept;
  const rejections = here.map((pod) => pending.get(pod)).find(Boolean);
  if (rejections)
    return {
      rule: "drain-has-no-room",
      why: `${keeps} An evicted pod stays Pending, as ${whyPending(rejections)}. The budget then holds the next one.`,
      fix: "Add or uncordon a node that takes these pods, or let the budget spare more",
      mayEnd: mayEnd || cluster.unlisted.length > 0,
    };
  const awaited = here.flatMap((pod) => (pod.state === "ready" && !held.includes(pod) ? (cluster.awaitedBy(pod) ?? []) : []))[0];
  if (awaited)
    return {
      why: `${keeps} The StatefulSet replaces no later pod while ${podNames([awaited])} is not Ready.`,
      fix: `Mend ${podNames([awaited])} first`,
      mayEnd: !cluster.dump.kinds.has("StatefulSet") || moved.has(awaited),
    };
  const ailing = live.pods.filter(({ state }) => state !== "ready" && state !== "finished");
  if (ailing.length > 0 && healthy + ailing.length > kept)
    return {
      why: `${keeps} ${podNames(ailing)} ${ailing.length === 1 ? "is" : "are"} not${mayEnd ? ", and a replacement may fare no better" : ""}.`,
      fix: "Mend the pods that are not Ready, or wait until they are",
      mayEnd,
    };
  return {
    rule: "pdb-blocks-drain",
    why: `${keeps} So none may be evicted.`,
    fix: `Make \`maxUnavailable: 1\` the budget's limit${budget.field === "minAvailable" && kept > 0 && budget.limit.value?.percent === false ? `, or run ${kept + 1} replicas` : ""}`,
  };
}

/** A budget that lets every pod go, but only by something that is not certain. */
function doubting(live: LiveBudget, pods: readonly LivePod[], { moved }: LiveOutcome): Obstacle | undefined {
  const { resource } = live.budget;
  const title = `The budget ${nameOf(resource)} may hold its pods`;
  if (live.isStale && pods.some(isGuarded))
    return obstacle(resource, pods, {
      effect: "may block",
      title,
      message: "It has no status for its present spec, and allows no eviction until its controller has written one.",
      fix: "Take a new dump",
    });
  const ready = pods.filter(({ state }) => state === "ready");
  const awaited = ready.length - (live.healthy - live.kept);
  const doubts = ready.flatMap((pod) => moved.get(pod) ?? []);
  const certain = ready.filter((pod) => moved.has(pod)).length - doubts.length;
  if (certain >= awaited || doubts.length === 0) return undefined;
  return obstacle(resource, ready, {
    effect: "may block",
    title,
    message: `It waits for the replacement of an evicted pod, which may find no node: ${doubts[0]}.`,
    fix: "Check that another node takes these pods",
  });
}
