import { type Problem, releaseKey, type ReleaseReport } from "../render/core/output.js";
import { code } from "../yaml/prose.js";
import { defineRule, type Hazard, type Severity } from "./rule.js";

const RENDERED_BEFORE =
  "It rendered before this change. If it now needs a value from outside Git, give that value a default in `values.yaml`.";
const NEVER_RENDERED = "The release is new, so check that it needs no value from outside Git.";

export const buildFails = defineRule({
  id: "build-fails",
  summary: "Flux, kustomize or helm would refuse to build this, so nothing in it is applied",
  impact: "apply",
  *check(cluster) {
    for (const failure of cluster.rendered.failures) yield hazardOf(failure, "error");
    if (cluster.before) yield* newTemplateErrors(cluster.rendered.releases, cluster.before.rendered.releases);
  },
});

/** Where values may come from outside Git, the base shows whether those in Git were enough. */
function* newTemplateErrors(releases: readonly ReleaseReport[], earlier: readonly ReleaseReport[]): Generator<Hazard> {
  if (!releases.some(({ templateError }) => templateError)) return;
  const bases = new Map(earlier.map((release) => [releaseKey(release), release.basis]));
  const unrendered = new Set(earlier.filter(({ basis }) => basis === "inferred").map(({ chartName }) => chartName));
  for (const release of releases) {
    const { templateError: error, chartName } = release;
    if (!error) continue;
    const basis = bases.get(releaseKey(release));
    if (basis === "rendered") yield hazardOf(error, error.doubt ? "warning" : "error", error.doubt ?? RENDERED_BEFORE);
    else if (!unrendered.has(chartName)) yield hazardOf(error, "warning", error.doubt ?? NEVER_RENDERED);
  }
}

function hazardOf({ origin, reason, files }: Problem, severity: Severity, remark?: string): Hazard {
  return {
    severity,
    variant: reason,
    title: `The build ${severity === "error" ? "fails" : "may fail"} at ${code(origin.source.path)}`,
    message: remark ? `${reason} ${remark}` : reason,
    at: origin,
    evidence: [],
    extent: { files },
  };
}
