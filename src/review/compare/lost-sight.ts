import { hasMisspeltType } from "../../model/validation/apis.js";
import { hidesObjects, type Problem, releaseKey, releaseKeysOf, type RenderedCluster } from "../../render/core/output.js";
import { gapKey, type Occurrence } from "../judge/judge.js";
import type { ClusterPair } from "./compare.js";

/**
 * Those of the base's vanished hazards that are known to be fixed. A rule keeps quiet about what a part out of sight could supply,
 * wherever in the cluster the hazard lies. So nothing counts as fixed in a cluster of which the head shows less than the base did.
 */
export function knownFixed(gone: readonly Occurrence[], pairs: readonly ClusterPair[]): Occurrence[] {
  if (gone.length === 0) return [];
  const dimmed = pairs.filter(({ base, head }) => head && showsLess(head.rendered, base?.rendered));
  // A cluster also vanishes when the build that deploys to it fails.
  const vanished = dimmed.length > 0 ? pairs.filter(({ head }) => !head) : [];
  const unknown = new Set([...dimmed, ...vanished].map(({ base }) => base?.rendered.name));
  return gone.filter(({ cluster }) => !unknown.has(cluster));
}

function showsLess(head: RenderedCluster, base: RenderedCluster | undefined): boolean {
  const known = new Set(base && blindSpotsOf(base).map(gapKey));
  const rendered = releaseKeysOf(base, "rendered");
  return (
    blindSpotsOf(head).some((problem) => !known.has(gapKey(problem))) ||
    // A Kustomization or an Application whose type is misspelt is not followed.
    head.resources.filter(hasMisspeltType).length > (base?.resources.filter(hasMisspeltType).length ?? 0) ||
    head.releases.some((release) => release.basis === "inferred" && rendered.has(releaseKey(release)))
  );
}

/** The problems that may hide objects. A chart that is merely not fetched does not count, since its values are judged. */
function blindSpotsOf(cluster: RenderedCluster): Problem[] {
  return [cluster, ...(cluster.hubBuilds ?? [])].flatMap(({ failures, gaps, releases }) => [
    ...failures,
    ...gaps.filter((gap) => hidesObjects(gap) && !gap.dormant && (!gap.release || gap.failedToLook)),
    ...releases.flatMap(({ templateError }) => templateError ?? []),
  ]);
}
