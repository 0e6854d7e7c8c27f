import { productionFirst } from "../config/cluster-list.js";
import type { Comparison, Finding, Impact, Review, ReviewGap, Severity } from "../review/types/result.js";
import { listOf, plural } from "../yaml/prose.js";
import { effectsInFull, effectsList } from "./markdown-effects.js";
import { findingLine, placeLink, PLAIN_VENUE, SEVERITY_MARK, UNKNOWN_MARK, type Venue } from "./markdown-finding.js";
import { cutList, findingList, findingsByOwner, type List, sizeOf } from "./markdown-list.js";
import { folded, paragraphs, prose, span, clusterSpans, tableRow } from "./markdown-text.js";

export interface MarkdownOptions {
  readonly showNotices?: boolean;
  readonly venue?: Venue;
  /** Findings that the reader has in full elsewhere. They get one line. */
  readonly inline?: ReadonlySet<Finding>;
  /** Markdown to put under the headline. */
  readonly remarks?: readonly string[];
  /** The most bytes that the report may take, and where the reader finds what does not fit. */
  readonly limit?: { readonly bytes: number; readonly restIsIn: string };
}

const IMPACTS: readonly [Impact, string][] = [
  ["rollout", "Rollout"],
  ["drain", "Drain"],
  ["node loss", "Node loss"],
  ["apply", "Apply"],
];
const MOST_CLUSTERS_IN_A_ROW = 12;
/** Of a limited report, what each list other than the findings may take. */
const SHARE_OF_A_LIST = 1 / 16;

/** The whole review: a table of clusters, the findings, and what was not judged. */
export function markdownReport(review: Review, options: MarkdownOptions = {}): string {
  const { venue = PLAIN_VENUE, limit = { bytes: Infinity, restIsIn: "" } } = options;
  const list: List = (lines, bytes = limit.bytes * SHARE_OF_A_LIST) => cutList(lines, bytes, limit.restIsIn);
  const listed = review.findings.filter(({ severity }) => options.showNotices || severity !== "notice");
  const effects = review.comparison?.effects() ?? [];
  const top = paragraphs(
    `### unwedge: ${headline(review)}`,
    ...(options.remarks ?? []),
    effects.length > 0 && list(effectsList(effects), limit.bytes / 4),
    unreviewedNotes(
      review.gaps.filter(({ failsCheck }) => failsCheck),
      venue,
      list,
    ),
    clusterTable(review, list),
  );
  const bottom = paragraphs(
    review.comparison && changeNotes(review.comparison, venue, list),
    settingNotes(
      review.gaps.filter(({ standing, failsCheck }) => standing && !failsCheck),
      venue,
      list,
    ),
    gapNotes(
      review.gaps.filter((gap) => gap.touchesChange && !gap.standing && !gap.failsCheck && !gap.outsideSlice),
      venue,
      list,
    ),
    footnote(review, !options.showNotices),
  );
  const room = limit.bytes - sizeOf([top, bottom, "\n\n\n"]);
  const findings =
    !review.comparison && listed.some(({ owners }) => owners?.length)
      ? findingsByOwner(listed, venue, room, list)
      : findingList(listed, options.inline ?? new Set(), venue, room, list);
  return `${paragraphs(top, findings, effectsInFull(effects, room - sizeOf([findings, "\n"])), bottom)}\n`;
}

/** Such as "2 new errors and 1 new warning". */
export function headline({ findings, gaps, comparison }: Review): string {
  const counts = (["error", "warning"] as const).flatMap((severity) => {
    const count = countOf(findings, severity);
    return count === 0 ? [] : [plural(count, comparison ? `new ${severity}` : severity)];
  });
  const unreviewed = gaps.filter(({ failsCheck }) => failsCheck).length;
  if (unreviewed > 0) counts.push(`${plural(unreviewed, "part")} that could not be reviewed`);
  return listOf(counts) || (comparison ? "no new errors or warnings" : "no errors or warnings");
}

export function countOf(findings: readonly Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

/** A row for each cluster with something to tell. Clusters with equal rows share one. */
function clusterTable({ findings, gaps, comparison }: Review, list: List): string {
  const serious = (all: readonly Finding[]): Finding[] => all.filter(({ severity }) => severity !== "notice");
  const [found, fixed] = [serious(findings), serious(comparison?.fixed ?? [])];
  const columns = IMPACTS.filter(
    ([impact]) => impact !== "apply" || [...found, ...fixed].some((finding) => finding.impact === impact),
  );
  const [foundIn, fixedIn] = [byCluster(found), byCluster(fixed)];
  const unknownIn = unknownByCluster(gaps, found);
  const rows = new Map<string, string[]>();
  for (const cluster of productionFirst([...new Set([...foundIn.keys(), ...fixedIn.keys(), ...unknownIn.keys()])])) {
    const cells = columns.map(([impact]) => {
      const within = (all: Finding[] = []): Finding[] => all.filter((finding) => finding.impact === impact);
      const isUnknown = [impact, "everything" as const].some((what) => unknownIn.get(cluster)?.has(what));
      return tableCell(within(foundIn.get(cluster)), within(fixedIn.get(cluster)).length, isUnknown, comparison ? " new" : "");
    });
    const key = cells.join("\n");
    rows.set(key, [...(rows.get(key) ?? []), cluster]);
  }
  if (rows.size === 0) return "";
  const header = [tableRow(["Cluster", ...columns.map(([, title]) => title)]), tableRow(["---", ...columns.map(() => "---")])];
  return [
    ...header,
    list([...rows].map(([cells, clusters]) => tableRow([clusterSpans(clusters, MOST_CLUSTERS_IN_A_ROW), ...cells.split("\n")]))),
  ].join("\n");
}

/** What the review cannot call fine in each cluster. A build that fails hides its objects, as a gap does. */
function unknownByCluster(gaps: readonly ReviewGap[], found: readonly Finding[]): Map<string, Set<ReviewGap["leavesUnknown"]>> {
  const unbuilt = found
    .filter(({ rule }) => rule === "build-fails")
    .map(({ clusters }) => ({ clusters, leavesUnknown: "everything" as const }));
  const unknown = new Map<string, Set<ReviewGap["leavesUnknown"]>>();
  for (const { clusters, leavesUnknown } of [
    ...gaps.filter((gap) => gap.touchesChange && gap.leavesUnknown && !gap.outsideSlice),
    ...unbuilt,
  ])
    for (const cluster of clusters)
      unknown.set(cluster, (unknown.get(cluster) ?? new Set<typeof leavesUnknown>()).add(leavesUnknown));
  return unknown;
}

function byCluster(findings: readonly Finding[]): Map<string, Finding[]> {
  const index = new Map<string, Finding[]>();
  for (const finding of findings) {
    for (const cluster of finding.clusters) {
      if (!index.has(cluster)) index.set(cluster, []);
      index.get(cluster)?.push(finding);
    }
  }
  return index;
}

function tableCell(found: readonly Finding[], fixed: number, isUnknown: boolean, suffix: string): string {
  const counts = (["error", "warning"] as const).filter((severity) => countOf(found, severity) > 0);
  const parts = counts.map((severity) => `${SEVERITY_MARK[severity]} ${countOf(found, severity)}${suffix}`);
  // An error already says that it is not fine.
  if (isUnknown && !counts.includes("error")) parts.push(`${UNKNOWN_MARK} unknown`);
  return [...parts, ...(fixed > 0 ? [`✅ ${fixed} fixed`] : [])].join(", ") || "–";
}

function changeNotes(
  { removedClusters, fixed, copied, addedSuppressions, configChanges, waitingForMerge, unusedFiles }: Comparison,
  venue: Venue,
  list: List,
): string {
  const mended = fixed.filter(({ severity }) => severity !== "notice").map(({ title }) => `- ${prose(title)}`);
  const settings = (waiting: boolean): string[] => [
    ...addedSuppressions
      .filter(({ waitsForMerge = false }) => waitsForMerge === waiting)
      .map(({ rule, reason, location, matches }) => {
        return `- Ignores ${span(rule)} at ${placeLink(location, venue)}, hiding ${plural(matches, "finding")}: ${span(reason)}`;
      }),
    ...configChanges.filter((change) => waitingForMerge.includes(change) === waiting).map((change) => `- ${prose(change)}`),
  ];
  const loosened = [...settings(false), ...removedClusters.map((name) => `- The cluster ${span(name)} is no longer found`)];
  const waiting = settings(true);
  const inherited = copied.filter(({ severity }) => severity !== "notice").map((finding) => findingLine(finding, venue));
  const unused = unusedFiles.map((path) => `- ${span(path)}`);
  return paragraphs(
    loosened.length > 0 && `**This change alters what is checked**\n\n${list(loosened)}`,
    waiting.length > 0 &&
      `**These settings count once they are merged**\n\n${list(waiting)}\n\nUntil then they hide no finding. To rely on one, merge it on its own first.`,
    inherited.length > 0 && `**A new cluster inherits what the base already had from the same lines**\n\n${list(inherited)}`,
    mended.length > 0 && folded(`${plural(mended.length, "finding")} fixed`, list(mended)),
    unused.length > 0 && folded(`${plural(unused.length, "changed file")} that no cluster uses`, list(unused)),
  );
}

function unreviewedNotes(gaps: readonly ReviewGap[], venue: Venue, list: List): string {
  return gaps.length === 0 ? "" : `**Not reviewed, which fails the check**\n\n${list(gapLines(gaps, venue))}`;
}

function settingNotes(gaps: readonly ReviewGap[], venue: Venue, list: List): string {
  return gaps.length === 0 ? "" : `**Settings that miss their clusters**\n\n${list(gapLines(gaps, venue))}`;
}

function gapNotes(gaps: readonly ReviewGap[], venue: Venue, list: List): string {
  return gaps.length === 0 ? "" : folded(`${plural(gaps.length, "gap")}: what could not be seen`, list(gapLines(gaps, venue)));
}

function gapLines(gaps: readonly ReviewGap[], venue: Venue): string[] {
  return gaps.map(
    (gap) =>
      `- ${placeLink(gap, venue)}${gap.clusters.length > 0 ? ` in ${clusterSpans(gap.clusters)}` : ""}: ${prose(gap.reason)}`,
  );
}

function footnote({ clusters, findings, gaps, comparison }: Review, foldNotices: boolean): string {
  const notices = new Map<string, number>();
  for (const { rule, severity } of findings)
    if (foldNotices && severity === "notice") notices.set(rule, (notices.get(rule) ?? 0) + 1);
  const reviewed = comparison?.affectedClusters ?? clusters;
  const older = comparison?.older.length ?? 0;
  const outside = gaps.filter(({ touchesChange, outsideSlice }) => touchesChange && outsideSlice).length;
  const parts = [
    reviewed.length > 0 ? `Reviewed ${clusterSpans(reviewed)}` : "The change reaches no cluster",
    older > 0 && `${plural(older, "older finding")} not shown: run ${span("unwedge check")}`,
    outside > 0 && `${plural(outside, "gap")} outside this slice`,
    notices.size > 0 && `Notices: ${[...notices].map(([rule, count]) => `${count} ${span(rule)}`).join(", ")}`,
  ];
  return `<sub>${parts.filter(Boolean).join(" · ")}</sub>`;
}
