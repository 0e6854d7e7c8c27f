import type { Finding, Fix, Review } from "../review/types/result.js";
import { printJson } from "./text-safety.js";

const FORMAT_VERSION = 1;

/** The machine-readable report that docs/reports.md describes. */
export function jsonReport(review: Review): string {
  const { comparison } = review;
  return printJson({
    version: FORMAT_VERSION,
    clusters: review.clusters,
    findings: review.findings.map(findingJson),
    gaps: review.gaps.map(({ path, line, clusters, reason, touchesChange, failsCheck, outsideSlice }) => ({
      path,
      line,
      clusters,
      reason,
      touchesChange,
      failsCheck,
      outsideSlice,
    })),
    suppressions: review.suppressions,
    comparison: comparison && {
      affectedClusters: comparison.affectedClusters,
      removedClusters: comparison.removedClusters,
      fixed: comparison.fixed.map(findingJson),
      copied: comparison.copied.map(findingJson),
      olderFindings: comparison.older.length,
      unusedFiles: comparison.unusedFiles,
      addedSuppressions: comparison.addedSuppressions,
      configChanges: comparison.configChanges,
      waitingForMerge: comparison.waitingForMerge,
    },
  });
}

function fixJson({ title, note, edits, checkedIn, changes, overrides }: Fix): object {
  return {
    title,
    note,
    edits: edits.map(({ path, startLine, endLine, text }) => ({ path, startLine, endLine, text })),
    checkedIn,
    changes,
    overrides,
  };
}

function findingJson(finding: Finding): object {
  const { resource, location, cause, fix, undo } = finding;
  return {
    rule: finding.rule,
    severity: finding.severity,
    basis: finding.basis,
    clusters: finding.clusters,
    resource: { kind: resource.kind, namespace: resource.namespace, name: resource.name },
    title: finding.title,
    message: `${finding.title}. ${finding.message}`,
    location: { path: location.path, line: location.line },
    cause: cause && { path: cause.path, line: cause.line },
    evidence: finding.evidence.map(({ path, line, note, elsewhere }) => ({ path, line, note, url: elsewhere?.url })),
    fix: fix && fixJson(fix),
    whyNoFix: finding.whyNoFix,
    undo: undo && { was: undo.was, fix: undo.fix && fixJson(undo.fix) },
    impact: finding.impact,
    fineIn: finding.fineIn,
    owners: finding.owners ?? [],
    fingerprint: finding.fingerprint,
  };
}
