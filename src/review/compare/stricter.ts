import { groupedBy } from "../../source/groups.js";
import { overlaps } from "../../source/line-edits.js";
import { type Finding, type Fix, rankOf, type Review, type ReviewGap } from "../types/result.js";

// One change, reviewed under the settings that it proposes and under those that are merged.

export interface Leeway {
  /** The proposed settings only show what could not be seen, so they may clear gaps, and warnings that were guesses. */
  readonly clearsGuesses: boolean;
  /** The merged configuration's own file, whose lines the head no longer has. */
  readonly configPath?: string;
}

/** The first review, with whatever only the second finds. `heldBack` says whether there was any such thing. */
export function stricterOf(proposed: Review, merged: Review, leeway: Leeway): { review: Review; heldBack: boolean } {
  const counts = ({ location, severity, basis, rule }: Finding): boolean =>
    location.path !== leeway.configPath &&
    !(leeway.clearsGuesses && severity !== "error" && (basis === "inferred" || rule === "unresolved-variable"));
  const hidden = lackedBy(proposed.findings, merged.findings.filter(counts));
  const gapId = ({ path, line, reason, failsCheck, touchesChange }: ReviewGap): string =>
    JSON.stringify([path, line, reason, failsCheck, touchesChange]);
  const known = new Set(proposed.gaps.map(gapId));
  const gaps = merged.gaps.filter(
    (gap) => !leeway.clearsGuesses && gap.touchesChange && gap.path !== leeway.configPath && !known.has(gapId(gap)),
  );
  const fixes = proposed.findings.flatMap(({ fix }) => fix ?? []);
  const withFixes = hidden.map((finding) => ({ ...finding, fix: fixBeside(fixes, finding.fix, leeway), undo: undefined }));
  const [first, second] = [proposed.comparison, merged.comparison];
  const isFixed = new Set(second?.fixed.map(placeOf));
  const hiddenIn = hidden.flatMap(({ clusters }) => clusters);
  const review: Review = {
    ...proposed,
    clusters: union(proposed.clusters, hiddenIn),
    findings: joined(proposed.findings, withFixes),
    gaps: [...gaps, ...proposed.gaps].sort((a, b) => Number(b.failsCheck) - Number(a.failsCheck)),
    comparison: first && {
      ...first,
      affectedClusters: union(first.affectedClusters, hiddenIn),
      fixed: first.fixed.filter((finding) => leeway.clearsGuesses || isFixed.has(placeOf(finding))),
    },
  };
  return { review, heldBack: hidden.length + gaps.length > 0 };
}

function placeOf({ rule, location }: Finding): string {
  return `${rule} ${location.path}:${location.line}`;
}

/** A release's objects have other names when they are inferred, so there the line alone tells. */
function twinsIn(findings: readonly Finding[]): (finding: Finding) => Finding[] {
  const byPlace = groupedBy(findings, placeOf);
  return (finding) =>
    (byPlace.get(placeOf(finding)) ?? []).filter(
      (twin) => twin.basis !== finding.basis || twin.aliases[0] === finding.aliases[0],
    );
}

/** Clusters are counted, not named, since the settings may rename them. */
function lackedBy(shown: readonly Finding[], others: readonly Finding[]): Finding[] {
  const twinsOf = twinsIn(shown);
  return others.filter((finding) => {
    const asSevere = twinsOf(finding).filter(({ severity }) => rankOf(severity) >= rankOf(finding.severity));
    return asSevere.length === 0 || asSevere.flatMap(({ clusters }) => clusters).length < finding.clusters.length;
  });
}

/** Errors first, then by file and line, and each fingerprint once. */
function joined(shown: readonly Finding[], hidden: readonly Finding[]): Finding[] {
  const twinsOf = twinsIn(hidden);
  const kept = shown.filter((finding) => twinsOf(finding).every(({ severity }) => rankOf(severity) < rankOf(finding.severity)));
  const seen = new Set<string>();
  return [...hidden, ...kept]
    .sort(
      ({ severity, location: a }, { severity: other, location: b }) =>
        rankOf(other) - rankOf(severity) || Number(a.path > b.path) - Number(a.path < b.path) || a.line - b.line,
    )
    .filter(({ fingerprint }) => !seen.has(fingerprint) && seen.add(fingerprint));
}

/** Two findings' fixes are the same object, or lie on different lines. */
function fixBeside(others: readonly Fix[], fix: Fix | null, { configPath }: Leeway): Fix | null {
  if (!fix || fix.edits.some(({ path }) => path === configPath)) return null;
  const rival = others.find(({ edits }) => fix.edits.some((edit) => overlaps(edits, edit)));
  if (!rival) return fix;
  return JSON.stringify(rival.edits) === JSON.stringify(fix.edits) ? rival : null;
}

function union(names: readonly string[], more: readonly string[]): string[] {
  return [...new Set([...names, ...more])];
}
