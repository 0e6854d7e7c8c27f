import { diffArrays } from "diff";
import type { Evidence, Finding, Fix, Location, Severity } from "../review/result.js";
import { code, listOf } from "../yaml/prose.js";
import { fenced, link, paragraphs, prose, shownLine, span, spans } from "./markdown-text.js";

/** What a report knows of the place where it will be read. */
export interface Venue {
  /** A line of the review as the reader knows it. */
  place(location: Location): Location & { readonly url?: string };
  ruleUrl(rule: string): string | undefined;
  fixCommand(rule: string): string;
}

export const PLAIN_VENUE: Venue = { place: (location) => location, ruleUrl: () => undefined, fixCommand: (rule) => `unwedge fix --rule ${rule}` };

export const SEVERITY_MARK: Readonly<Record<Severity, string>> = { error: "🛑", warning: "⚠️", notice: "ℹ️" };

export const MOST_IN_FULL = 5;
const MOST_EVIDENCE = 8;
const MOST_DIFF_LINES = 80;

/** Findings that belong together: what gets stuck, why, and the fix. `suggested` is shown as a suggestion, any other fix as a diff. */
export function findingsMarkdown(findings: readonly Finding[], venue: Venue, suggested?: Fix): string {
  const shown = findings.slice(0, MOST_IN_FULL);
  const lastWithFix = new Map(shown.map((finding) => [finding.fix, finding]));
  const told = new Set<string>();
  const sections = shown.map((finding) => {
    const { fix } = finding;
    const chain = chainOf(finding, venue).filter((step) => !told.has(step));
    for (const step of chain) told.add(step);
    return paragraphs(
      `${SEVERITY_MARK[finding.severity]} **${prose(finding.title)}**`,
      explanation(finding),
      chain.join("\n"),
      fix !== null && lastWithFix.get(fix) === finding && fixMarkdown(fix, venue, fix === suggested),
    );
  });
  const rest = findings.slice(MOST_IN_FULL);
  const toApply = shown.find(({ fix }) => fix !== null && fix !== suggested);
  return paragraphs(
    ...sections,
    rest.length > 0 && `Also: ${listOf(rest.map(({ resource }) => span(resourceName(resource))), 20)}. The summary lists each.`,
    toApply && `To apply it, run ${span(venue.fixCommand(toApply.rule))}.`,
    footer(shown, venue),
  );
}

/** One line of a list. */
export function findingLine(finding: Finding, venue: Venue): string {
  return `- ${SEVERITY_MARK[finding.severity]} ${prose(finding.title)} · ${placeLink(finding.location, venue)} · ${ruleLink(finding.rule, venue)}`;
}

/** Where there is a link to follow, the end of the path is enough. */
export function placeLink(location: Location, venue: Venue, length: "short" | "full" = "short"): string {
  const { path, line, url } = venue.place(location);
  const shown = url && length === "short" ? path.split("/").slice(-2).join("/") : path;
  return link(span(`${shown || "."}:${line}`), url);
}

function ruleLink(rule: string, venue: Venue): string {
  return link(span(rule), venue.ruleUrl(rule));
}

function resourceName({ kind, namespace, name }: Finding["resource"]): string {
  return `${kind} ${namespace ? `${namespace}/` : ""}${name}`;
}

function explanation({ message, fineIn, basis }: Finding): string {
  const sentences = [prose(message)];
  if (fineIn.length > 0) sentences.push(`${spans(fineIn)} ${fineIn.length === 1 ? "is" : "are"} fine.`);
  if (basis === "inferred") sentences.push("Read from the release's values, without its chart.");
  return sentences.join(" ");
}

/** The lines that the verdict rests on, starting at the finding's own. A value and what supplies it share an item. */
function chainOf(finding: Finding, venue: Venue): string[] {
  const { location, excerpt, evidence, resource } = finding;
  const isOwnLine = ({ path, line }: Location): boolean => path === location.path && line === location.line;
  const own: Evidence = { ...location, note: code(resourceName(resource)), text: excerpt?.lines[location.line - excerpt.startLine]?.trim() };
  const steps = evidence.some(isOwnLine) ? evidence : [resource.kind === "File" ? { ...own, note: "" } : own, ...evidence];
  const chains: Evidence[][] = [];
  for (const step of steps) {
    const chain = step.supplies ? chains.at(-1) : undefined;
    if (chain) chain.push(step);
    else chains.push([step]);
  }
  const quote = (step: Evidence): string => (step.text ? `${prose(code(step.text))} (${placeLink(step, venue)})` : placeLink(step, venue));
  return chains.slice(0, MOST_EVIDENCE).map((chain) => {
    // A quoted definition says all that its note would.
    const notes = chain.filter((step, index) => step.note && (index === 0 || !step.text)).map(({ note }) => prose(note));
    const [value, ...suppliers] = chain.map(quote);
    return `- ${notes.length > 0 ? `${notes.join("; ")}: ` : ""}${value}${suppliers.length > 0 ? ` ← ${suppliers.join(", ")}` : ""}`;
  });
}

function fixMarkdown(fix: Fix, venue: Venue, asSuggestion: boolean): string {
  const heading = `**Fix:** ${prose(fix.title)}.${fix.note ? ` ${prose(fix.note)}` : ""}`;
  if (asSuggestion) return paragraphs(heading, ...fix.edits.map(({ text }) => fenced("suggestion", linesOf(text))));
  const diffs = fix.edits.map((edit) => `In ${placeLink({ path: edit.path, line: edit.startLine }, venue, "full")}:\n${diffBlock(edit.replaces, edit.text)}`);
  return paragraphs(heading, ...diffs);
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.split("\n");
}

function diffBlock(before: string, after: string): string {
  const parts = diffArrays(linesOf(before), linesOf(after));
  const lines = parts.flatMap(({ value, added, removed }) => value.map((line) => `${added ? "+" : removed ? "-" : " "}${shownLine(line)}`));
  return fenced("diff", lines.length > MOST_DIFF_LINES ? [...lines.slice(0, MOST_DIFF_LINES), `@@ ${lines.length - MOST_DIFF_LINES} more lines @@`] : lines);
}

function footer(findings: readonly Finding[], venue: Venue): string {
  const checkedIn = [...new Set(findings.flatMap(({ fix }) => fix?.checkedIn ?? []))];
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  const ignorable = findings.find(({ resource }) => resource.kind !== "File");
  const parts = [
    checkedIn.length > 0 && `Fix checked against ${spans(checkedIn)}`,
    ...rules.map((rule) => (venue.ruleUrl(rule) ? ruleLink(rule, venue) : span(`unwedge explain ${rule}`))),
    ignorable && `To ignore: ${span(`# unwedge-ignore: ${ignorable.rule} -- reason`)} at ${placeLink(ignorable.location, venue)}`,
  ];
  return `<sub>${parts.filter(Boolean).join(" · ")}</sub>`;
}
