import { addTo } from "../source/groups.js";
import { overlaps } from "../source/line-edits.js";
import type { Edit } from "../yaml/edit/lines.js";
import { editsOf, mayBeFix } from "./attempts.js";
import { type Explanation, explanationsOf } from "./comments.js";
import { byRelevance } from "./reach.js";
import { type ChangedObject, clustersOf, type Fixable, isMended, survives, type Testbed, type TrialResult } from "./trial.js";
import { regressionsOf, Verification, type VerifiedAttempt } from "./verify.js";

export interface VerifiedFix {
  readonly title: string;
  readonly note?: string;
  readonly edits: readonly Edit[];
  readonly checkedIn: readonly string[];
  readonly reach: readonly ChangedObject[];
  readonly overrides: readonly Explanation[];
}

export interface FoundFixes {
  readonly fixes: ReadonlyMap<Fixable, VerifiedFix>;
  /** Why a finding that may have a fix was given none. */
  readonly withheld: ReadonlyMap<Fixable, string>;
}

/** A verified fix for each finding that has one. Their edits are on different lines, and were also verified all together. */
export async function findFixes(findings: readonly Fixable[], testbed: Testbed): Promise<FoundFixes> {
  const { verified, withheld } = await Verification.of(findings, testbed);
  const compatible = verified.every(({ trial }) => trial === verified[0]?.trial)
    ? verified
    : await keepCompatible([], verified, testbed);
  const fixes = new Map<Fixable, VerifiedFix>();
  for (const { attempts, edits } of joinOverlapping(compatible, testbed)) {
    const remedies = attempts.flatMap((attempt) => attempt.remedies);
    const mended = attempts.flatMap((attempt) => attempt.findings);
    const reach = attempts.flatMap((attempt) => attempt.reach);
    const fix: VerifiedFix = {
      title: [...new Set(remedies.map(({ remedy }) => remedy.title))].join("; "),
      note: [...new Set(remedies.flatMap(({ notes }) => notes))].join(" ") || undefined,
      edits,
      reach: byRelevance(reach, mended),
      overrides: explanationsOf(remedies),
      checkedIn: [...new Set(attempts.flatMap(({ checkedIn }) => checkedIn))],
    };
    for (const finding of mended) fixes.set(finding, fix);
  }
  return { fixes, withheld };
}

/** Fixes that each work alone can still clash. The earlier one stays, as findings come in order of severity. */
async function keepCompatible(
  kept: readonly VerifiedAttempt[],
  more: readonly VerifiedAttempt[],
  testbed: Testbed,
): Promise<readonly VerifiedAttempt[]> {
  const all = [...kept, ...more];
  // As they are offered. Written in one go, two fixes that set the same key would be merged, and hide that they write it twice.
  const edits = [...joinOverlapping(all, testbed)].flatMap((suggestion) => suggestion.edits);
  const findings = all.flatMap((attempt) => attempt.findings);
  const clashes = (trial: TrialResult): boolean =>
    regressionsOf(trial, all).length > 0 || findings.some((finding) => survives(finding, trial));
  const trial = await testbed.tryEdits(edits, { first: clustersOf(findings), isDecided: clashes });
  if (!clashes(trial) && findings.every((finding) => isMended(finding, trial))) return all;
  if (more.length === 1) return kept;
  const half = more.length >> 1;
  return keepCompatible(await keepCompatible(kept, more.slice(0, half), testbed), more.slice(half), testbed);
}

interface Suggestion {
  readonly attempts: readonly VerifiedAttempt[];
  readonly edits: readonly Edit[];
}

/** GitHub refuses two suggestions for one line, so fixes that meet become one. */
function joinOverlapping(attempts: readonly VerifiedAttempt[], testbed: Testbed): Set<Suggestion> {
  const suggestions = new Set<Suggestion>();
  const byPath = new Map<string, Suggestion[]>();
  const add = (suggestion: Suggestion): void => {
    const met = new Set(
      suggestion.edits.flatMap((edit) =>
        (byPath.get(edit.path) ?? []).filter((other) => suggestions.has(other) && overlaps(other.edits, edit)),
      ),
    );
    if (met.size === 0) {
      suggestions.add(suggestion);
      for (const { path } of suggestion.edits) addTo(byPath, path, suggestion);
      return;
    }
    const joined = [...met, suggestion].flatMap((part) => part.attempts);
    const edits = editsOf(joined, testbed);
    if (!edits || !mayBeFix(edits, testbed)) return;
    for (const other of met) suggestions.delete(other);
    add({ attempts: joined, edits });
  };
  for (const attempt of attempts) add({ attempts: [attempt], edits: attempt.edits });
  return suggestions;
}
