import { INSTALLERS_NAMESPACE } from "../../knowledge/provided.js";
import type { Problem, Resource } from "../../render/core/output.js";
import { sourceOf } from "../../render/flux/sources.js";
import { cached } from "../../source/cached.js";
import { nearestNode, presentAt, sameValue } from "../../yaml/node.js";
import type { ClusterModel } from "../cluster.js";
import { isHook, isInferred, keyOf } from "../objects.js";
import { deletionsOf } from "../pruning/deletions.js";
import { idOf } from "../pruning/inventories.js";
import { likelyKey, type Lookalike, lookalikeOf } from "./lookalikes.js";
import { FLUX_APPLIER_KINDS, isFluxKind, SOURCE_KINDS, targetKey } from "./needs.js";
import { changeTo, isNewProblem, type Opaque, sightOf } from "./sight.js";
import { type Supplied, supplyOf } from "./supply.js";
import { makesItsOwn, type Unmet, unmetIn } from "./unmet.js";

/** What could prove a finding wrong. */
export type Doubt =
  | { readonly is: "outside Git" }
  | { readonly is: "behind a gap"; readonly gap: Problem }
  | { readonly is: "made by"; readonly maker: Opaque }
  | { readonly is: "not pruned" }
  | { readonly is: "chart not rendered" };

/** An unmet need that is worth telling. It is certain when it has no doubt. */
export interface Shortfall extends Unmet {
  readonly doubt?: Doubt;
  /** The target as the base had it, when this change takes it or its key away. */
  readonly removed?: Supplied;
  readonly lookalike?: Lookalike;
  readonly likelyKey?: string;
}

const OUTSIDE: Doubt = { is: "outside Git" };

export const shortfallsIn = cached((cluster: ClusterModel): readonly Shortfall[] =>
  [...unmetIn(cluster).values()].flatMap((unmet) => {
    const { before } = cluster;
    if (!before) return auditOf(cluster)(unmet) ?? [];
    const removed = removedBy(before, unmet);
    if (removed) return judgeRemoval(cluster, before, unmet, removed) ?? [];
    const older = unmetIn(before).get(unmet.id);
    return older ? judgeOlder(cluster, before, unmet, older) : (judgeAlone(cluster, unmet, before) ?? []);
  }),
);

/** The cluster before a fix has most often been judged already. */
const auditOf = cached((cluster: ClusterModel) => cached((unmet: Unmet) => judgeAlone(cluster, unmet)));

function removedBy(before: ClusterModel, { target, key }: Unmet): Supplied | undefined {
  const supply = supplyOf(before);
  return key === undefined || supply.keysOf(target)?.has(key) ? supply.find(target)[0] : undefined;
}

/** The target was missing before. Only a certain fault is news again, for the objects that the change adds to it. */
function judgeOlder(cluster: ClusterModel, before: ClusterModel, unmet: Unmet, older: Unmet): Shortfall[] {
  const [was, now] = [auditOf(before)(older), judgeAlone(cluster, unmet)];
  if (!now || now.doubt) return was && now ? [now] : [];
  if (before.rendered.failures.length > 0) return was ? [{ ...now, doubt: was.doubt }] : [];
  if (!was || was.doubt) return [now];
  const known = new Set(older.needs.map(({ holder }) => keyOf(holder)));
  return [true, false].flatMap((isKnown) => {
    const [first, ...more] = unmet.needs.filter(({ holder }) => known.has(keyOf(holder)) === isKnown);
    return first ? [{ ...now, id: isKnown ? unmet.id : `${unmet.id} again`, needs: [first, ...more] }] : [];
  });
}

/** Nothing is told when the change may just as well have moved the target out of sight. */
function judgeRemoval(cluster: ClusterModel, before: ClusterModel, unmet: Unmet, removed: Supplied): Shortfall | undefined {
  const { key, needs } = unmet;
  const sight = sightOf(cluster);
  if (problemsOver(cluster, unmet).some((problem) => isNewProblem(problem, before))) return undefined;
  if (needs.every(({ holder }) => hasRun(holder, before))) return undefined;
  const suspects = key === undefined ? suspectsOf(cluster, unmet) : [];
  if (suspects.some((opaque) => changeTo(opaque, before) === "added")) return undefined;
  const ownChart = removed.by.chart?.release.owner;
  const isOwnChart = (opaque: Opaque): boolean => ownChart !== undefined && keyOf(opaque) === keyOf(ownChart);
  if (sight.unrendered.some((opaque) => isOwnChart(opaque) && changeTo(opaque, before) === "added")) return undefined;

  // The readers of a lost source of variables all change with it, and their Kustomization applies nothing until it is back.
  const isHeldUp = ({ group = "", kind, namespace, name }: Opaque): boolean => {
    const owner = cluster.objects.named(group, kind, namespace, name)?.applier.owner;
    return needs.some(({ holder, path }) => owner && path.includes("substituteFrom") && keyOf(holder) === keyOf(owner));
  };
  const maker = suspects.find((opaque) => changeTo(opaque, before) !== undefined && !isHeldUp(opaque));
  const shortfall = { ...unmet, removed, ...guessesFor(cluster, unmet, removed) };
  const alone = judgeAlone(cluster, unmet);
  if (alone && !alone.doubt) return shortfall;
  if (maker) return { ...shortfall, doubt: { is: "made by", maker } };
  if (needs.every(({ assumed }) => assumed) || isInferred(removed.by))
    return { ...shortfall, doubt: { is: "chart not rendered" } };
  return key === undefined && !isDeleted(removed, cluster) ? { ...shortfall, doubt: { is: "not pruned" } } : shortfall;
}

/** What a Kustomization would apply is out of sight for want of its source, so that source is not among it. */
function problemsOver(cluster: ClusterModel, { target, needs }: Unmet): Problem[] {
  const references = new Set(needs.map(({ holder, path }) => nearestNode(holder.node, ...path.slice(0, -1)).origin));
  return sightOf(cluster)
    .over(target)
    .filter(({ origin }) => !SOURCE_KINDS.includes(target.kind) || !references.has(origin));
}

/** A Job that the change leaves alone is not run again, unless it is a hook or deletes itself. */
function hasRun(holder: Resource, before: ClusterModel): boolean {
  if (holder.kind !== "Job" || isHook(holder) || presentAt(holder.node, "spec", "ttlSecondsAfterFinished")) return false;
  return sameValue(before.objects.find("Job", holder.namespace, holder.name)?.node, holder.node);
}

/** What an operator made goes when its resource does, and also when the resource stays and asks for another. */
function isDeleted({ by, stays }: Supplied, cluster: ClusterModel): boolean {
  const deletion = deletionsOf(cluster).get(idOf(by));
  const makerStays = cluster.objects.named(by.group, by.kind, by.namespace, by.name) !== undefined;
  return !stays && (makerStays || (deletion !== undefined && !deletion.doubt));
}

/** An object that names the target because it needs it does not make it. */
function suspectsOf(cluster: ClusterModel, { target, needs }: Unmet): Opaque[] {
  const holders = new Set(needs.map(({ holder }) => holder.node));
  return sightOf(cluster)
    .suspectsFor(target)
    .filter(({ node }) => !holders.has(node));
}

function guessesFor(cluster: ClusterModel, { target, key, needs }: Unmet, removed?: Supplied): Partial<Shortfall> {
  if (key === undefined) return { lookalike: lookalikeOf(cluster, needs, removed) };
  const earlier = removed && cluster.before && supplyOf(cluster.before).keysOf(target);
  return { likelyKey: likelyKey(key, supplyOf(cluster).keysOf(target) ?? new Set(), earlier) };
}

/** By what the cluster shows now. With `before`, the need is new, so a gap that was there without it is a weaker excuse. */
function judgeAlone(cluster: ClusterModel, unmet: Unmet, before?: ClusterModel): Shortfall | undefined {
  const { target, key, needs } = unmet;
  const shortfall: Shortfall = { ...unmet, ...guessesFor(cluster, unmet) };
  const unless = (doubt: Doubt | undefined): Shortfall => ({ ...shortfall, doubt });
  const isAssumed = needs.every(({ assumed }) => assumed);
  const sight = sightOf(cluster);
  if (key !== undefined) {
    const [gap] = sight.over(target);
    if (isAssumed || gap) return unless(gap ? { is: "behind a gap", gap } : { is: "chart not rendered" });
    // A Secret's values are often kept out of Git, and added to it later.
    return unless(supplyOf(cluster).find(target)[0]?.by.kind === "ConfigMap" ? undefined : OUTSIDE);
  }
  const isMistake = shortfall.lookalike !== undefined && shortfall.lookalike.how !== "near";
  if (!isMistake && (target.kind === "Secret" || isAssumed || isSuppliedFromOutside(cluster, unmet))) return undefined;

  const gaps = problemsOver(cluster, unmet);
  const [maker] = suspectsOf(cluster, unmet);
  const unseen: Doubt | undefined = gaps[0] ? { is: "behind a gap", gap: gaps[0] } : maker && { is: "made by", maker };
  if (before && cluster.rendered.failures.some((failure) => isNewProblem(failure, before))) return undefined;
  if (needs[0].role === "dependency") return unless(unseen ?? (isMistake || sight.hasFluxRoot ? undefined : OUTSIDE));
  // Nearly any chart in Git may make a source, so that excuses neither a slip nor leaving a source that was there.
  const isRedirected = before !== undefined && needs.some(({ holder }) => supplyOf(before).find(holder).length > 0);
  const isSuspect = isFluxKind(target.kind) && (isMistake || (isRedirected && !(maker && changeTo(maker, before))));
  if (maker && !isSuspect && shortfall.lookalike?.how !== "hash") return undefined;
  if (isFluxKind(target.kind)) return unless(unseen ?? (isMistake ? undefined : OUTSIDE));
  if (isMistake) return unless(unseen ?? OUTSIDE);
  // A release is not installed until it has its values, so its own chart does not make them.
  const charts = sight
    .chartsAround(target)
    .filter(({ node }) => !needs.some(({ role, holder }) => role === "input" && holder.node === node));
  const isExcused = charts.length > 0 || gaps.some((gap) => !before || isNewProblem(gap, before));
  return isExcused ? undefined : unless(unseen ?? OUTSIDE);
}

/** Whether the repository shows that such an object comes from somewhere else. */
function isSuppliedFromOutside(cluster: ClusterModel, { target, needs }: Unmet): boolean {
  const { kind, namespace } = target;
  if (kind === "Namespace") return !makesItsOwn(cluster).namespaces;
  if (SOURCE_KINDS.includes(kind)) return mayBeBootstrapped(cluster, target) || !makesItsOwn(cluster).sources;
  if (FLUX_APPLIER_KINDS.includes(kind)) return false;
  // Variables that differ by cluster are often put there by what builds the cluster.
  return INSTALLERS_NAMESPACE.test(namespace) || needs.some(({ path }) => path.includes("substituteFrom"));
}

/** Once the root is known, so is the one source that the bootstrap made. */
function mayBeBootstrapped(cluster: ClusterModel, source: Unmet["target"]): boolean {
  return !sightOf(cluster).hasFluxRoot && (source.name === "flux-system" || ownSources(cluster).has(targetKey(source)));
}

/** The sources that stand for this repository, since a Kustomization was built from them. */
const ownSources = cached((cluster: ClusterModel): ReadonlySet<string> => {
  const built = cluster.rendered.substitutions.map(({ kustomization }) => kustomization);
  return new Set(built.map((kustomization) => targetKey(sourceOf(kustomization))));
});
