import { clusterList } from "../config/cluster-list.js";
import { type Comparison, type Finding, type Fix, offeredFix, type Review, type ReviewGap } from "../review/types/result.js";
import { code, listOf, plural } from "../yaml/prose.js";
import { causeKey, type Findings, groupedBy, severityCounts } from "./causes.js";
import { fixCommand, type ReviewArguments } from "./fix-command.js";
import { findingInBrief, findingInFull } from "./text-finding.js";
import { joinBlocks, paragraph, place, prose, severityColor, type TextStyle } from "./text-style.js";

interface TextOptions {
  /** Every finding in full. */
  readonly verbose?: boolean;
  readonly showNotices?: boolean;
  readonly showGaps?: boolean;
  readonly reviewedWith?: ReviewArguments;
}

/** Up to this many findings are all shown in full. Beyond it, one of each rule and severity is, and the others take a line. */
const MOST_IN_FULL = 12;
/** Of more findings from one changed line, the first is shown in full and a few others take a line. */
const MOST_IN_FULL_OF_A_CAUSE = 3;
const MOST_OF_A_CAUSE = 5;
/** More gaps than this are only counted. */
const MOST_GAPS_LISTED = 3;

export function textReport(review: Review, style: TextStyle, options: TextOptions = {}): string {
  const showNotices = options.verbose === true || options.showNotices === true;
  const listed = review.findings.filter(({ severity }) => showNotices || severity !== "notice");
  const causes = groupedBy(listed, (finding) => causeKey(finding) ?? finding);
  const crowds = options.verbose ? [] : causes.filter(({ length }) => length > MOST_IN_FULL_OF_A_CAUSE);
  const inCrowd = new Set(crowds.flat());
  const single = listed.filter((finding) => !inCrowd.has(finding));
  const shortened = !options.verbose && single.length > MOST_IN_FULL;
  const fixesShown = new Set<Fix | null>();
  const inFull = (finding: Finding): string[] => {
    const lines = findingInFull(style, finding, fixesShown.has(offeredFix(finding)));
    fixesShown.add(offeredFix(finding));
    return lines;
  };
  const ofCrowds = crowds.flatMap((crowd) => [inFull(crowd[0]), sameCause(style, crowd)]);
  const findings = shortened
    ? groupedBy(single, ({ rule, severity }) => `${severity} ${rule}`).flatMap(([first, ...others]) => [
        inFull(first),
        alike(style, first, others),
      ])
    : single.map(inFull);

  const unreviewed = review.gaps.filter(({ failsCheck }) => failsCheck);
  const told = review.gaps.filter((gap) => !gap.failsCheck && (gap.touchesChange || gap.standing === true || options.verbose));
  const gaps = told.filter(({ outsideSlice }) => !outsideSlice);
  const showGaps = options.verbose === true || options.showGaps === true || gaps.length <= MOST_GAPS_LISTED;
  const foldedNotices = showNotices ? [] : review.findings.filter(({ severity }) => severity === "notice");
  const isFolded = shortened || crowds.length > 0 || foldedNotices.length > 0 || !showGaps;
  const summary = [
    verdict(style, review),
    ...(unreviewed.length > 0
      ? [
          style.colors.bold(
            style.colors.red(`${plural(unreviewed.length, "part")} could not be reviewed, which fails the check.`),
          ),
        ]
      : []),
    ...noticeCounts(foldedNotices),
    ...(gaps.length > 0 ? [`${plural(gaps.length, "gap")}: what could not be seen was not judged.`] : []),
    ...(told.length > gaps.length ? [`${plural(told.length - gaps.length, "gap")} outside this slice.`] : []),
    ...suppressionCount(review),
    ...nextSteps(review, isFolded, options.reviewedWith).map(style.colors.dim),
  ];
  const changes = review.comparison ? comparisonLines(style, review.comparison) : [];
  return joinBlocks([
    ...ofCrowds,
    ...findings,
    gapList(style, [...unreviewed, ...gaps.filter(({ standing }) => showGaps || standing)], review.clusters),
    changes,
    summary,
  ]);
}

/** The other findings of a changed line, under the first. */
function sameCause(style: TextStyle, [{ cause, location }, ...others]: Findings): string[] {
  const left = others.length - MOST_OF_A_CAUSE;
  return [
    style.colors.bold(`The change at ${place(cause ?? location)} also brings ${severityCounts(others)}:`),
    ...others.slice(0, MOST_OF_A_CAUSE).map((finding) => findingInBrief(style, finding)),
    ...(left > 0 ? [`  …and ${left} more`] : []),
  ];
}

function alike(style: TextStyle, { rule, severity }: Finding, others: readonly Finding[]): string[] {
  if (others.length === 0) return [];
  const heading = severityColor(style, severity)(`${plural(others.length, `more ${rule} ${severity}`)}:`);
  return [style.colors.bold(heading), ...others.map((finding) => findingInBrief(style, finding))];
}

function gapList(style: TextStyle, gaps: readonly ReviewGap[], clusters: readonly string[]): string[] {
  return gaps.flatMap((gap) => {
    const where =
      gap.clusters.length > 0 && gap.clusters.length < clusters.length ? prose(style, ` in ${clusterList(gap.clusters)}`) : "";
    const label = gap.failsCheck ? style.colors.red("not reviewed:") : style.colors.magenta("gap:");
    return [`${style.colors.bold(label)} ${place(gap)}${where}`, ...paragraph(style, gap.reason, "  ")];
  });
}

function comparisonLines(
  style: TextStyle,
  { removedClusters, fixed, copied, unusedFiles, addedSuppressions, configChanges, waitingForMerge }: Comparison,
): string[] {
  const labelled = (label: string, text: string): string => `${label} ${prose(style, text)}`;
  return [
    ...fixed.filter(({ severity }) => severity !== "notice").map(({ title }) => labelled(style.colors.green("Fixed:"), title)),
    ...copied
      .filter(({ severity }) => severity !== "notice")
      .map(({ title, location }) => `${labelled("Inherited:", title)} (${place(location)})`),
    ...removedClusters.map((name) => labelled("Removed:", `the cluster ${code(name)} is no longer found`)),
    ...unusedFiles.map((path) => labelled("Not reviewed:", `no cluster uses ${code(path)}`)),
    ...addedSuppressions.map(({ rule, reason, location, waitsForMerge }) =>
      labelled(
        waitsForMerge ? "Ignored once merged:" : "Now ignored:",
        `${rule} at ${location.path}:${location.line} (${reason})`,
      ),
    ),
    ...configChanges.map((change) =>
      labelled(waitingForMerge.includes(change) ? "Configuration, once merged:" : "Configuration:", change),
    ),
  ];
}

function verdict(style: TextStyle, { findings, clusters, comparison }: Review): string {
  const { bold, green } = style.colors;
  const reviewed = comparison?.affectedClusters ?? clusters;
  if (comparison && reviewed.length === 0 && findings.length === 0) return bold("The change reaches no cluster.");
  const counts = (["error", "warning", "notice"] as const).flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? [severityColor(style, severity)(plural(count, `${comparison ? "new " : ""}${severity}`))] : [];
  });
  const where =
    reviewed.length > 0 && reviewed.length <= 3 ? prose(style, clusterList(reviewed)) : plural(reviewed.length, "cluster");
  const older = comparison?.older.length ? ` The base already had ${plural(comparison.older.length, "finding")}.` : "";
  return (
    bold(`${counts.length > 0 ? listOf(counts) : green(comparison ? "No new findings" : "No findings")} in ${where}.`) + older
  );
}

function noticeCounts(notices: readonly Finding[]): string[] {
  const counts = groupedBy(notices, ({ rule }) => rule).map((group) => `${group.length} ${group[0].rule}`);
  return counts.length > 0 ? [`Notices: ${counts.join(", ")}.`] : [];
}

function suppressionCount({ suppressions }: Review): string[] {
  const hidden = suppressions.reduce((sum, { matches, waitsForMerge }) => sum + (waitsForMerge ? 0 : matches), 0);
  return hidden > 0 ? [`${plural(hidden, "finding")} ignored, with a reason.`] : [];
}

function nextSteps({ findings }: Review, isFolded: boolean, reviewedWith: ReviewArguments = {}): string[] {
  const serious = findings.filter(({ severity }) => severity !== "notice");
  const fixable = serious.filter(({ fix }) => fix).length;
  const steps = [
    ...(fixable > 0 && reviewedWith.directory !== "-" ? [`\`${fixCommand(reviewedWith)}\` mends ${fixable} of them.`] : []),
    ...(serious.length > 0 ? ["`unwedge explain RULE` says more."] : []),
    ...(isFolded ? ["--verbose shows everything."] : []),
  ];
  return steps.length > 0 ? [steps.join(" ")] : [];
}
