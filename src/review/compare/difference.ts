import { releaseKey, releaseKeysOf } from "../../render/core/output.js";
import { isWorseThan, type Judgement, type Occurrence } from "../judge/judge.js";
import type { Slice } from "../judge/slice.js";
import { rankOf } from "../types/result.js";
import type { ChangedLines } from "./changed-lines.js";
import type { ClusterPair } from "./compare.js";
import { unbuiltTest } from "./unbuilt.js";

export interface Difference {
  readonly added: readonly Occurrence[];
  readonly older: readonly Occurrence[];
  readonly fixed: readonly Occurrence[];
}

/** The difference of two audits, cluster by cluster. */
export function classify(pairs: readonly ClusterPair[], changed: ChangedLines, slice: Slice): Difference {
  const result = { added: [] as Occurrence[], older: [] as Occurrence[], fixed: [] as Occurrence[] };
  for (const { base, head } of pairs) {
    const [unbuiltInBase, unbuiltInHead] = [unbuiltTest(base, head, changed), unbuiltTest(head, base)];
    const [inBaseOnOtherBasis, unseenInHead] = [otherBasisTest(base), noLongerRenderedTest(head)];
    const added: Occurrence[] = [];
    for (const occurrence of head?.occurrences.values() ?? []) {
      const isNew = isWorseThan(occurrence, base) && !unbuiltInBase(occurrence) && !inBaseOnOtherBasis(occurrence);
      (isNew ? added : result.older).push(occurrence);
    }
    for (const occurrence of withoutConsequences(added, slice)) result.added.push(occurrence);
    for (const occurrence of base?.occurrences.values() ?? []) {
      const isGone = !head?.occurrences.has(occurrence.key) && !head?.hidden.has(occurrence.key);
      if (isGone && !unbuiltInHead(occurrence) && !unseenInHead(occurrence)) result.fixed.push(occurrence);
    }
  }
  return result;
}

/** One mistake is one finding. Only a cause that is shown itself stands for others, so nothing can pass because of this. */
function withoutConsequences(added: readonly Occurrence[], slice: Slice): Occurrence[] {
  const causes = slice.keep(added).filter(({ hazard }) => hazard.explains !== undefined);
  // A cause gives way only to a more severe one, so two never hide each other.
  const follows = ({ hazard, severity }: Occurrence, lead: 0 | 1): boolean =>
    causes.some((cause) => rankOf(cause.severity) >= rankOf(severity) + lead && cause.hazard.explains?.(hazard));
  const isIdle = ({ hazard }: Occurrence): boolean =>
    hazard.isSummary === true && !added.some((other) => hazard.explains?.(other.hazard));
  return added.filter((occurrence) =>
    causes.includes(occurrence) ? !isIdle(occurrence) && !follows(occurrence, 1) : !follows(occurrence, 0),
  );
}

/** A release's objects have other names when they are inferred than when they are rendered, so there the release identifies a hazard. */
function otherBasisTest(side: Judgement | undefined): (occurrence: Occurrence) => boolean {
  const earlier = [...(side?.occurrences.values() ?? [])].filter(({ hazard }) => hazard.subject?.chart);
  return (occurrence) => {
    const release = occurrence.hazard.subject?.chart?.release;
    return earlier.some(({ rule, severity, hazard }) => {
      const old = hazard.subject?.chart?.release;
      const isSame =
        rule === occurrence.rule && release && old && old.basis !== release.basis && releaseKey(old) === releaseKey(release);
      return isSame && rankOf(severity) >= rankOf(occurrence.severity);
    });
  };
}

/** A hazard is not fixed by a change after which its chart cannot be had. */
function noLongerRenderedTest(side: Judgement | undefined): (occurrence: Occurrence) => boolean {
  const inferred = releaseKeysOf(side?.rendered, "inferred");
  return ({ hazard }) => hazard.subject?.chart?.basis === "rendered" && inferred.has(releaseKey(hazard.subject.chart.release));
}
