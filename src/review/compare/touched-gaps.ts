import type { Gap, Problem } from "../../render/core/output.js";
import { aimedOutOfSight } from "../../model/out-of-sight.js";
import { sameValue } from "../../yaml/node.js";
import { type ClusterGap, gapKey } from "../judge/judge.js";
import type { ChangedLines } from "./changed-lines.js";
import type { ClusterPair } from "./compare.js";

const FAILED_BEFORE =
  "This build already failed at the base, so the change to it could not be reviewed. Mend the build, in this change or before it.";

/** The head's gaps, with one more for each build that holds the change and has failed since before it. */
export function gapsOfChange(
  { base, head }: ClusterPair,
  changed: ChangedLines,
  unusedManifests: readonly string[],
): ClusterGap[] {
  if (!head) return [];
  const isAltered = alteredTest([...(base?.gaps ?? []), ...(base?.rendered.failures ?? [])], changed);
  const failedBefore = new Set(base?.rendered.failures.map(gapKey));
  // A failure that the merged settings accept is no error at the base, and makes none here.
  const olderErrors = [...(base?.occurrences.values() ?? [])].filter(({ severity }) => severity === "error");
  const unaccepted = new Set(olderErrors.map(({ hazard }) => gapKey({ origin: hazard.at, reason: hazard.message })));
  const unbuilt = head.rendered.failures
    .filter((failure) => failedBefore.has(gapKey(failure)) && isAltered(failure))
    .map((failure) => ({
      origin: failure.origin,
      reason: `${FAILED_BEFORE} ${failure.reason}`,
      failedToLook: unaccepted.has(gapKey(failure)),
    }));

  // A new budget or autoscaler can make a hazard of a workload that the change leaves alone.
  const aimedAt = head.gaps.some(({ failedToLook }) => failedToLook)
    ? aimedOutOfSight(head.model).filter((object) => !sameValue(head.model.previous(object)?.node, object.node))
    : [];
  const mayHideChange = ({ failedToLook, hides, contents }: Gap): boolean =>
    failedToLook === true &&
    hides !== undefined &&
    (aimedAt.some(({ namespace }) => hides === "*" || hides === namespace) ||
      (contents === undefined && unusedManifests.length > 0));

  const dormantBefore = base?.rendered.gaps.filter(({ dormant }) => dormant) ?? [];
  const [keysBefore, differs] = [new Set(dormantBefore.map(gapKey)), alteredTest(dormantBefore, changed)];
  const woken = head.rendered.gaps.filter((gap) => gap.dormant && keysBefore.has(gapKey(gap)) && differs(gap));

  const cluster = head.plan.name;
  return [
    ...head.gaps.map((gap) => ({ cluster, gap, touched: isAltered(gap) || mayHideChange(gap) })),
    ...[...unbuilt, ...woken].map((gap) => ({ cluster, gap, touched: true })),
  ];
}

/** The head's gaps that belong to no cluster. */
export function gapsOfDiscovery(base: readonly Gap[], head: readonly Gap[], changed: ChangedLines): ClusterGap[] {
  const isAltered = alteredTest(base, changed);
  return head.map((gap) => ({ cluster: "", gap, touched: isAltered(gap) }));
}

/** A problem is altered when it is new, or when what it hides is not what it hid at the base. */
function alteredTest(earlier: readonly Problem[], changed: ChangedLines): (problem: Problem) => boolean {
  const stateOf = (problem: Problem): string => `${gapKey(problem)}\n${problem.contents}`;
  const known = new Set(earlier.map(stateOf));
  return (problem) =>
    !known.has(stateOf(problem)) || (problem.contents === undefined && changed.includes(problem.origin.source.path));
}
