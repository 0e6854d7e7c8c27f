import type { Regression } from "../../fixes/trial.js";
import { objectsWorseOff } from "../../model/costs.js";
import { keyOf } from "../../model/objects.js";
import { releaseKey } from "../../render/core/output.js";
import { type Hazard, originsBehind } from "../../rules/rule.js";
import { addTo } from "../../source/groups.js";
import { gapKey, isWorseThan, type Judgement, type Occurrence } from "../judge/judge.js";

/** A new gap counts, since a finding that can no longer be seen has not been fixed. */
export function regressionsBetween(before: Judgement, after: Judgement): Regression[] {
  const worse = [...after.occurrences.values()].filter(
    (occurrence) => occurrence.severity !== "notice" && isWorseThan(occurrence, before),
  );
  const knownGaps = new Set(before.gaps.map(gapKey));
  const wasRendered = new Set(before.rendered.releases.filter(({ basis }) => basis === "rendered").map(releaseKey));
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
