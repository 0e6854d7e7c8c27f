import { findingLine, type Venue } from "../report/markdown-finding.js";
import { findingsMarkdown } from "../report/markdown-group.js";
import { folded, paragraphs } from "../report/markdown-text.js";
import { altersChecks, type Finding, type Review } from "../review/types/result.js";
import { childPath } from "../source/paths.js";
import type { Anchored } from "./anchors.js";
import { keyOf, MOST_KEYS, type Scope, withMarker } from "./markers.js";
import { type Draft, type Situation, SUGGESTION, type Thread } from "./plan.js";

/** GitHub takes 65,536 characters. This is in bytes, which are never fewer, and leaves room for a marker or a note. */
export const MOST_BODY_BYTES = 60_000;

export interface FindingsDraft extends Draft {
  readonly findings: readonly Finding[];
}

/** Undefined when even the shortest form is too long, which leaves the findings to the summary. */
export function draftOf({ anchor, findings, suggested }: Anchored, venue: Venue, scope: Scope): FindingsDraft | undefined {
  const keys = findings.slice(0, MOST_KEYS).map(keyOf);
  const forms = [
    { hasSuggestion: suggested !== undefined, text: () => findingsMarkdown(findings, venue, suggested) },
    { hasSuggestion: false, text: () => findingsMarkdown(findings, venue) },
    { hasSuggestion: false, text: () => findings.map((finding) => findingLine(finding, venue)).join("\n") },
  ];
  for (const { hasSuggestion, text } of forms) {
    const body = withMarker(scope, { kind: "finding", keys }, text());
    if (Buffer.byteLength(body) > MOST_BODY_BYTES) continue;
    return { keys, findings, hasSuggestion, body, anchor: { ...anchor, path: childPath(scope.directory, anchor.path) } };
  }
  return undefined;
}

export function situationOf({ findings, gaps }: Review, maxComments: number): Situation {
  const partial = findings.some(({ rule }) => rule === "build-fails") || gaps.some(({ failsCheck }) => failsCheck);
  return { standing: new Set(findings.map(keyOf)), partial, maxComments };
}

/** The text of the review that carries the inline comments. */
export function reviewBody(commit: string): string {
  return `unwedge reviewed ${shortCommit(commit)}.`;
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

/** The body of a comment that is kept only for its replies. Its suggestion can no longer be committed. */
export function closedBody(
  { keys, body }: Thread,
  kind: "fixed" | "replaced",
  commit: string,
  scope: Scope,
  review: Review,
): string {
  const doubt = doubtOf(review);
  const gone = doubt
    ? `**No longer reported** as of ${shortCommit(commit)}: it is fixed, or ${doubt}.`
    : `✅ **Fixed** as of ${shortCommit(commit)}.`;
  const note =
    kind === "fixed"
      ? gone
      : `**Replaced** as of ${shortCommit(commit)}: this still stands, in a newer comment or in the summary.`;
  const earlier = withoutSuggestion(body.slice(body.indexOf("\n") + 1));
  return withMarker(scope, { kind, keys }, paragraphs(note, folded("Earlier comment", earlier)));
}

/** Why a finding may be gone without being fixed. */
function doubtOf(review: Review): string | undefined {
  if (altersChecks(review)) return "this pull request silences it";
  const hides = review.gaps.some(({ touchesChange, leavesUnknown }) => touchesChange && leavesUnknown === "everything");
  return hides ? "a gap hides it" : undefined;
}

export function withoutSuggestion(text: string): string {
  return text.replace(SUGGESTION, "$1yaml");
}
