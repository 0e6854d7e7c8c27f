import type { Regression } from "../../fixes/trial.js";
import { objectsWorseOff } from "../../model/costs.js";
import { keyOf } from "../../model/objects.js";
import { releaseKey, releaseKeysOf } from "../../render/core/output.js";
import { type Hazard, originsBehind } from "../../rules/rule.js";
import { once } from "../../source/cached.js";
import { addTo } from "../../source/groups.js";
import { gapKey, isWorseThan, type Judgement, type Occurrence } from "../judge/judge.js";

/**
 * A new gap counts, since a finding that can no longer be seen has not been fixed. `live` is the cluster at the base of a change:
 * objects that the change lost and the edits bring back may have what they had there.
 */
export function regressionsBetween(before: Judgement, after: Judgement, live: Judgement | undefined): Regression[] {
  const restores = after.rendered.resources.length > before.rendered.resources.length;
  const present = once(() => new Set(before.rendered.resources.map(keyOf)));
  const isBack = (occurrence: Occurrence): boolean => {
    const { subject } = occurrence.hazard;
    return restores && subject !== undefined && !present().has(keyOf(subject)) && !isWorseThan(occurrence, live);
  };
  const worse = [...after.occurrences.values()].filter(
    (occurrence) => occurrence.severity !== "notice" && isWorseThan(occurrence, before) && !isBack(occurrence),
  );
  const knownGaps = new Set([...before.gaps, ...((restores && live?.gaps) || [])].map(gapKey));
  const wasRendered = releaseKeysOf(before.rendered, "rendered");
  const failures = after.rendered.failures.length > before.rendered.failures.length ? after.rendered.failures : [];
  const unseen = [
    ...[...failures, ...after.gaps.filter((gap) => !knownGaps.has(gapKey(gap)))].map(({ origin }) => origin),
    ...after.rendered.releases
      .filter((release) => release.basis === "inferred" && wasRendered.has(releaseKey(release)))
      .map(({ owner }) => owner.node.origin),
  ];
  return [
    ...worse.map(({ rule, hazard }) => ({
      rule: rule.id,
      hazard,
      paths: originsBehind(hazard).map(({ source }) => source.path),
    })),
    ...unseen.map(({ source }) => ({ paths: [source.path] })),
  ];
}

export function costsBetween(before: Judgement, after: Judgement, mended: readonly Occurrence[]): Regression[] {
  const bySubject = new Map<string, { rule: string; hazard: Hazard }[]>();
  for (const { rule, hazard } of mended) if (hazard.subject) addTo(bySubject, keyOf(hazard.subject), { rule: rule.id, hazard });
  return objectsWorseOff(before.model, after.model).map((resource) => ({
    paths: [resource.node.origin.source.path],
    isCost: true,
    mended: bySubject.get(keyOf(resource)),
  }));
}
