import type { ClusterModel } from "../../model/cluster.js";
import { isInferred } from "../../model/objects.js";
import { deletionsOf } from "../../model/pruning/deletions.js";
import { idOf } from "../../model/pruning/inventories.js";
import { releaseKey, releaseKeysOf, type RenderedCluster, type Resource } from "../../render/core/output.js";
import { resourceKey } from "../../render/core/resources.js";
import { addTo } from "../../source/groups.js";
import { identityOf } from "../../source/workspace.js";
import { sameValue } from "../../yaml/node.js";
import type { ClusterPair } from "../compare/compare.js";
import type { ClusterEffects, ObjectEffect } from "../types/effects.js";
import { effectOn } from "./object-effect.js";

/** What each cluster gets. An object is told once for all the clusters in which it changes in the same way. */
export function effectsOf(pairs: readonly ClusterPair[]): ClusterEffects[] {
  const byVersions = new Map<string, string>();
  const byText = new Map<string, { effect: ObjectEffect; clusters: string[] }>();
  for (const { base, head } of pairs) {
    if (!head || head.plan.unclaimed) continue;
    const secrets = new Set([...(base?.rendered.secrets ?? []), ...head.rendered.secrets]);
    for (const [object, before, after] of changedObjects(base?.plan.unclaimed ? undefined : base?.rendered, head.rendered)) {
      const fate = after ? undefined : fateOf(object, head.model);
      const versions = `${resourceKey(object)} ${identityOf(before?.node)} ${identityOf(after?.node)} ${fate}`;
      let text = byVersions.get(versions);
      if (text === undefined) {
        const effect = { ...effectOn(object, before, after, secrets), ...(fate && { fate }) };
        text = [resourceKey(object), effect.restarts, fate, ...effect.lines].join("\n");
        byVersions.set(versions, text);
        if (!byText.has(text)) byText.set(text, { effect, clusters: [] });
      }
      byText.get(text)?.clusters.push(head.plan.name);
    }
  }
  const groups = new Map<string, ObjectEffect[]>();
  for (const [, { effect, clusters }] of [...byText].sort(([a], [b]) => (a < b ? -1 : 1)))
    addTo(groups, [...new Set(clusters)].join("\n"), effect);
  return [...groups]
    .map(([names, objects]) => ({ clusters: names.split("\n"), objects }))
    .sort((a, b) => b.clusters.length - a.clusters.length || (a.clusters.join() < b.clusters.join() ? -1 : 1));
}

function fateOf(removed: Resource, cluster: ClusterModel): ObjectEffect["fate"] {
  const deletion = deletionsOf(cluster).get(idOf(removed));
  if (deletion) return deletion.doubt ? "unknown" : "deleted";
  return removed.applier.owner && cluster.before ? "left" : "unknown";
}

function* changedObjects(
  base: RenderedCluster | undefined,
  head: RenderedCluster,
): Iterable<[object: Resource, before: Resource | undefined, after: Resource | undefined]> {
  const [before, after] = [objectsOf(base), objectsOf(head)];
  const [unseenInBase, unseenInHead] = [unseenTest(base), unseenTest(head)];
  for (const [key, object] of after) {
    const old = before.get(key);
    if (old ? !sameValue(old.node, object.node) : !unseenInBase(object)) yield [object, old, object];
  }
  for (const [key, object] of before) if (!after.has(key) && !unseenInHead(object)) yield [object, object, undefined];
}

/** Inferred objects are partial guesses at a chart's output. The change shows in the release's own values. */
function objectsOf(cluster: RenderedCluster | undefined): Map<string, Resource> {
  return new Map(
    cluster?.resources.filter((resource) => !isInferred(resource)).map((resource) => [resourceKey(resource), resource]),
  );
}

/** An object of the other side that this side lacks only because its build fails here, or its chart is not rendered here. */
function unseenTest(side: RenderedCluster | undefined): (object: Resource) => boolean {
  const inferred = releaseKeysOf(side, "inferred");
  const isBroken = side !== undefined && (side.failures.length > 0 || side.gaps.some(({ failedToLook }) => failedToLook));
  const working = new Set(isBroken ? side.resources.map(({ applier }) => applier.name) : []);
  return ({ chart, applier }) =>
    (chart !== undefined && inferred.has(releaseKey(chart.release))) || (isBroken && !working.has(applier.name));
}
