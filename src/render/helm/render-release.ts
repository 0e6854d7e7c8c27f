import { once } from "../../source/cached.js";
import { digestOf } from "../../source/digest.js";
import type { Setback } from "../../source/remote/setback.js";
import { identityOf } from "../../source/workspace.js";
import { code } from "../../yaml/prose.js";
import type { Applied } from "../core/applied.js";
import { PENDING } from "../core/jobs.js";
import { revisionOf, unverifiedCopyGap } from "../core/other-sources.js";
import type { Gap, Output, Problem } from "../core/output.js";
import type { ServedApis } from "../core/served-apis.js";
import { unreadFile } from "../core/unread.js";
import { apiVersionsFor, definitionsIn } from "./capabilities.js";
import { templatesOf } from "./chart/anatomy.js";
import type { Chart } from "./chart/chart.js";
import { localChartProblems } from "./chart/local-chart.js";
import type { RenderContext } from "../core/context.js";
import type { DeclaredRelease } from "./declare/declared-release.js";
import { declarationDigest } from "./digests.js";
import { inferredOutput, reportOf, type Unrendered } from "./inferred-output.js";
import { recordRelease } from "./lineage.js";
import { type Lack, NO_HELM, obtainChart, type ObtainedChart } from "./obtain-chart.js";
import { certainFailure, describeRefusal, templateErrorOf } from "./refusal.js";
import { renderedOutput } from "./rendered-output.js";
import { type Rendering, requestRendering } from "./rendering.js";
import { helmOf } from "./run/helm.js";

const NOTHING: Output = { manifests: [], gaps: [], failures: [], releases: [] };

/** What came of the attempt to render a release. */
type Outcome = { readonly chart: Chart; readonly rendering: Rendering } | { readonly failures: readonly Problem[] } | Unrendered;

export type ChartOutput = Output & Pick<Applied, "definitionsOf">;

/** A release's objects: from helm where that can be done, and else from its values, with a gap that says why. */
export function renderRelease(context: RenderContext, release: DeclaredRelease, served?: ServedApis): ChartOutput {
  const obtained = obtainChart(context, release.chart);
  const outcome = attempt(context, release, obtained, served);
  if (outcome === PENDING) return { ...NOTHING, gaps: [{ origin: release.chart.origin, reason: PENDING.error, hides: "*" }] };
  const { chart, keys, lacks, isUnverified } = obtained;
  const state = [
    "error" in chart ? [chart.error, chart.digest] : identityOf(chart),
    "error" in outcome
      ? outcome.error
      : "failures" in outcome
        ? outcome.failures.map(({ reason }) => reason)
        : identityOf(outcome.rendering),
    lacks.map(({ setback }) => setback.error),
    keys,
    isUnverified,
  ];
  // Every pass over the same inputs gets the very same objects, so that whatever is cached on them holds.
  return context.workspace.memo(`helm:output:${identityOf(release)}:${JSON.stringify(state)}`, () => {
    const output = withContents(
      context,
      outputOf(context, { ...release, chartKeys: keys }, obtained, outcome),
      release,
      obtained,
    );
    for (const report of output.releases) recordRelease(report, release);
    return "error" in chart ? output : { ...output, definitionsOf: definitionsIn(chart, release) };
  });
}

function attempt(
  context: RenderContext,
  release: DeclaredRelease,
  { chart, lacks, isCopy }: ObtainedChart,
  served?: ServedApis,
): Outcome {
  const { path, origin, name } = release.chart;
  const failures = [
    ...release.failures,
    ...(release.deployed && path !== undefined ? localChartProblems(context.workspace, path).failures : []),
  ];
  if (failures.length > 0) return { failures };
  const settle = (setback: Setback): Outcome => {
    if (setback.kind !== "absent") return setback;
    // A chart on its own writes releases from placeholder values, and a copy may be stale.
    if (release.generated || (isCopy && setback === chart)) return { ...setback, kind: "out-of-reach" };
    return { failures: [{ origin, reason: `The chart ${code(name)} cannot be had: ${setback.error}.` }] };
  };
  if ("error" in chart) return settle(chart);
  const worst = ["absent", "failed", "out-of-reach"].flatMap((kind) => lacks.filter(({ setback }) => setback.kind === kind))[0];
  if (worst && (worst.setback.kind === "absent" || templatesOf(chart).next().done)) return settle(needing(worst));
  if (!helmOf(context.jobs).isInstalled) return NO_HELM;

  const rendering = requestRendering(context, chart, release, apiVersionsFor(chart, release, served));
  if ("error" in rendering) return rendering;
  // The templates may be nothing without what is lacking, as with a library chart.
  if (worst && ("refusal" in rendering || rendering.objects.length === 0)) return needing(worst);
  if ("objects" in rendering) return { chart, rendering };
  const { refusal } = rendering;
  return context.workspace.memo(
    `helm:refusal:${identityOf(release)}:${identityOf(chart)}:${identityOf(rendering)}:${isCopy}`,
    (): Outcome => {
      const failure = isCopy ? undefined : certainFailure(release, chart, refusal);
      if (failure) return { failures: [failure] };
      const templateError = templateErrorOf(release, chart, refusal, isCopy === true);
      return { kind: "out-of-reach", error: describeRefusal(release, refusal), templateError };
    },
  );
}

function needing({ dependency, setback }: Lack): Setback {
  return { kind: setback.kind, error: `it needs the chart ${code(dependency.name)}, and ${setback.error}` };
}

function outputOf(context: RenderContext, release: DeclaredRelease, obtained: ObtainedChart, outcome: Outcome): Output {
  if ("error" in outcome) return inferredOutput(context, release, outcome);
  if ("rendering" in outcome) return renderedOutput(context, release, outcome.chart, outcome.rendering, obtained);
  return { manifests: [], gaps: release.gaps, failures: outcome.failures, releases: [reportOf(release, "rendered")] };
}

/** Says of each problem what it hides, so that a review can tell whether a change touches it. */
function withContents(
  { workspace }: RenderContext,
  output: Output,
  release: DeclaredRelease,
  { chart, isUnverified }: ObtainedChart,
): Output {
  const { name, origin, version, digest, within, path } = release.chart;
  const subject = `The chart ${code(name)}`;
  const stamp = <T extends Problem>(problem: T): T => {
    // A file that is over the size limit has no text to go by, so a change to the file is what touches it.
    if (problem.origin.source.text === "") return problem;
    // Only a review asks, and only where the change reaches.
    const contents = once(() => digestOf(declarationDigest(release), chart.digest, problem.contents));
    return Object.defineProperty({ ...problem }, "contents", { get: contents, enumerable: true });
  };
  const gaps: Gap[] = output.gaps.map(stamp);
  if (isUnverified) gaps.push(unverifiedCopyGap(subject, origin, within ? revisionOf(within.source) : `${version} ${digest}`));
  if ("error" in chart && chart.unreadable !== undefined && chart.kind === "failed") gaps.push(unreadFile(chart.unreadable));
  else if (path !== undefined) gaps.push(...localChartProblems(workspace, path).gaps.map(stamp));
  return { ...output, gaps, failures: output.failures.map(stamp) };
}
