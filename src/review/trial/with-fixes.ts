import { findFixes, type VerifiedFix } from "../../fixes/fixes.js";
import type { ChangedObject, Fixable } from "../../fixes/trial.js";
import { findUndos } from "../../fixes/undo.js";
import { keyOf } from "../../model/objects.js";
import { cached } from "../../source/cached.js";
import { groupedBy } from "../../source/groups.js";
import { type Occurrences, reportedAs, shownName } from "../describe/findings.js";
import type { Secrecy } from "../describe/secrecy.js";
import type { ReviewRequest } from "../types/request.js";
import { type Finding, type Fix, rankOf } from "../types/result.js";
import { HeadTestbed, occurrenceId } from "./testbed.js";

/** Gives each finding its verified fix. `occurrences` are in the order of `findings`. */
export async function withFixes(
  findings: readonly Finding[],
  occurrences: readonly Occurrences[],
  testbed: HeadTestbed,
  { fixesFor = "warning", onProgress }: ReviewRequest,
): Promise<Finding[]> {
  const fixables = new Map<Finding, Fixable>();
  for (const [index, finding] of findings.entries()) {
    const { rule, severity, cause } = finding;
    const instances = occurrences[index]?.map((occurrence) => ({ ...occurrence, id: occurrenceId(occurrence) })) ?? [];
    if (rankOf(severity) >= rankOf(fixesFor)) fixables.set(finding, { rule, severity, cause, instances });
  }
  onProgress?.("Verifying fixes");
  const { fixes, withheld } = await findFixes([...fixables.values()], testbed);
  const undos = await findUndos([...fixables.values()], fixes, testbed);
  const described = cached((fix: VerifiedFix) => describeFix(fix, testbed.secrecy));
  return findings.map((finding) => {
    const fixable = fixables.get(finding);
    if (!fixable) return finding;
    const [fix, undo] = [fixes.get(fixable), undos.get(fixable)];
    return {
      ...finding,
      fix: fix ? described(fix) : null,
      whyNoFix: fix ? undefined : withheld.get(fixable),
      undo: undo && { was: undo.was, fix: undo.fix && described(undo.fix) },
    };
  });
}

function describeFix({ reach, overrides, ...fix }: VerifiedFix, secrecy: Secrecy): Fix {
  return {
    ...fix,
    changes: changesOf(reach, secrecy),
    overrides: overrides.map(({ path, line, endLine, text }) => ({
      path,
      line,
      comment: secrecy.linesOf(path, line, endLine) ? text : "(hidden, as it may hold a secret)",
    })),
  };
}

function changesOf(reach: readonly ChangedObject[], secrecy: Secrecy): Fix["changes"] {
  const byObject = groupedBy(reach, ({ resource }) => keyOf(reportedAs(resource)));
  return [...byObject.values()].map((changes) => ({
    resource: shownName(reportedAs(changes[0].resource), secrecy),
    clusters: [...new Set(changes.map(({ cluster }) => cluster))].sort(),
  }));
}
