import { keyOf } from "../../model/objects.js";
import { lineOf, orderOf } from "../../model/sync/order.js";
import type { Build } from "../../render/core/output.js";
import { type Hazard, originsBehind } from "../../rules/rule.js";
import type { Judgement, Occurrence } from "../judge/judge.js";
import type { ChangedLines } from "./changed-lines.js";

/**
 * A build that fails shows none of its objects. A hazard of the side `shown` that is missing from `side` for that reason is not fixed
 * by the change that breaks the build, nor brought in by the one that mends it, unless that `changed` its files.
 */
export function unbuiltTest(
  side: Judgement | undefined,
  shown: Judgement | undefined,
  changed?: ChangedLines,
): (occurrence: Occurrence) => boolean {
  if (!side || !shown || side.rendered.failures.length === 0) return () => false;
  const built = new Set(side.rendered.resources.map(keyOf));
  // A build may also lack its source or its path because another has failed.
  const isStopped = ({ failures, gaps, resources }: Build): boolean =>
    failures.length > 0 || (resources.length === 0 && gaps.length > 0);
  const stopped = new Set(side.rendered.builds.filter(isStopped).map(({ by }) => by && keyOf(by)));
  const appliers = new Map(shown.rendered.resources.map((resource) => [resource.node, orderOf(shown.model).applierOf(resource)]));
  const isUnbuilt = (object: NonNullable<Hazard["subject"]>): boolean => {
    const applier = appliers.get(object.node);
    const above = applier ? lineOf(applier).map((syncer) => keyOf(syncer.object)) : [];
    return !built.has(keyOf(object)) && [undefined, ...above].some((key) => stopped.has(key));
  };
  return ({ hazard }) => {
    const objects = hazard.subject ? [hazard.subject, ...(hazard.related ?? [])] : [];
    return objects.some(isUnbuilt) && !originsBehind(hazard).some(({ source }) => changed?.includes(source.path));
  };
}
