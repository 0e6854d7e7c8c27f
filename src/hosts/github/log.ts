import { appendFileSync } from "node:fs";
import * as core from "@actions/core";
import { reachOf } from "../../report/fix-wording.js";
import { inert } from "../../report/text-safety.js";
import type { Finding, Location, ReviewGap } from "../../review/types/result.js";
import { messageOf, UserError } from "../../source/errors.js";

// Everything that the Action prints goes through here, since the runner takes commands from its output.

/** A step keeps ten annotations of each level. The verdict needs one of the errors, and a hint one of the warnings. */
const MOST_ANNOTATIONS = 9;
/** GitHub drops a step's summary whole when it is over 1 MiB. */
export const JOB_SUMMARY_BYTES = 1_000_000;

export function say(text: string): void {
  core.info(inert(text));
}

export function warn(text: string): void {
  core.warning(inert(text), { title: "unwedge" });
}

export function fail(text: string): void {
  core.setFailed(inert(text));
}

export function failWith(error: unknown): void {
  fail(reasonOf(error));
}

export function reasonOf(error: unknown): string {
  return error instanceof UserError ? error.message : `unwedge could not finish: ${messageOf(error)}`;
}

export function writeJobSummary(markdown: string): void {
  try {
    if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, markdown);
  } catch (error) {
    warn(`The job summary could not be written: ${messageOf(error)}`);
  }
}

export function logFinding({ severity, title, rule, message }: Finding, { path, line }: Location): void {
  say(`${severity} [${rule}] ${title} (${path}, line ${line}). ${message}`);
}

export function logUnreviewed({ reason }: ReviewGap, { path, line }: Location): void {
  say(`not reviewed (${path}, line ${line}). ${reason}`);
}

export function annotate(findings: readonly Finding[], placeOf: (finding: Finding) => Location): void {
  for (const severity of ["error", "warning"] as const) {
    for (const finding of findings.filter((other) => other.severity === severity).slice(0, MOST_ANNOTATIONS)) {
      const { path, line } = placeOf(finding);
      const lines = [
        finding.message,
        ...(finding.fix ? [`Fix: ${finding.fix.title}. ${reachOf(finding.fix)}`] : []),
        `The job summary has more. Rule: ${finding.rule}`,
      ];
      core[severity](lines.map(inert).join("\n"), { title: inert(finding.title), file: inert(path), startLine: line });
    }
  }
}
