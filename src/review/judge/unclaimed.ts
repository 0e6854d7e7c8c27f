import { groupedBy } from "../../source/groups.js";
import { type ClusterGap, gapKey, type Judgement, type Occurrence } from "./judge.js";
import type { Side } from "./side.js";

/** Leaves out what is found in a folder that no controller applies, when a real cluster has the same hazard on the same line. */
export async function withoutEchoes(occurrences: readonly Occurrence[], side: Side): Promise<Occurrence[]> {
  const files = [...new Set(occurrences.filter(({ unclaimed }) => unclaimed).map(({ hazard }) => hazard.at.source.path))];
  const clusters = files.length === 0 ? [] : await side.render(side.plans.filter((plan) => !plan.unclaimed));
  const placeOf = ({ rule, hazard: { at } }: Pick<Occurrence, "rule" | "hazard">): string =>
    `${rule.id} ${at.source.path}:${at.anchor}`;
  const inClusters = new Set(
    clusters
      .filter(({ reads }) => files.some((file) => reads.files.has(file)))
      .flatMap((render) => [...side.audit(render).occurrences.values()].map(placeOf)),
  );
  return occurrences.filter((occurrence) => !occurrence.unclaimed || !inClusters.has(placeOf(occurrence)));
}

/**
 * A folder that no controller applies adds only the gaps that no real cluster has, or that a change touches only there.
 * None of them is a failure to look.
 */
export function withoutEchoedGaps(gaps: readonly ClusterGap[], judgements: readonly Judgement[]): ClusterGap[] {
  const folders = new Set(judgements.flatMap(({ plan }) => (plan.unclaimed ? plan.name : [])));
  if (folders.size === 0) return [...gaps];
  const inClusters = groupedBy(
    gaps.filter(({ cluster }) => !folders.has(cluster)),
    ({ gap }) => gapKey(gap),
  );
  return gaps.flatMap((one) => {
    if (!folders.has(one.cluster)) return one;
    const isEcho = inClusters.get(gapKey(one.gap))?.some(({ touched }) => touched || !one.touched);
    return isEcho ? [] : { ...one, gap: { ...one.gap, failedToLook: false } };
  });
}
