import { karpenterDeadline } from "../../model/pod-holds.js";
import type { Workload } from "../../model/workloads.js";
import { hidesObjects, type Gap, type Problem } from "../../render/core/output.js";
import type { Hold } from "../../rules/pod-holds-node.js";
import { slowestOf } from "../../simulate/drain-time.js";
import { cached } from "../../source/cached.js";
import { describeFindings, groupOccurrences, reportedAs, shownName } from "../describe/findings.js";
import { describeGaps } from "../describe/gaps.js";
import { Secrecy } from "../describe/secrecy.js";
import { requireClusters } from "../judge/coverage.js";
import type { Judgement, Occurrence } from "../judge/judge.js";
import { Side } from "../judge/side.js";
import { withJobs } from "../../render/core/jobs.js";
import { HeadTestbed } from "../trial/testbed.js";
import { withFixes } from "../trial/with-fixes.js";
import {
  verdictOf,
  worstVerdict,
  type ClusterDrain,
  type DrainReport,
  type NodeDrain,
  type ObjectId,
  type Obstacle,
} from "../types/drain.js";
import type { ReviewRequest } from "../types/request.js";
import type { Finding } from "../types/result.js";
import { declaredDepartures, declaredOutages } from "./declared.js";
import { drainHazards, type DrainHazard } from "./hazards.js";
import { selectNodes, targetsOf, type Target } from "./targets.js";

interface Survey {
  readonly judgement: Judgement;
  readonly targets: readonly Target[];
  readonly hazards: readonly DrainHazard[];
  readonly gaps: readonly Gap[];
}

/** Whether the nodes of a repository's clusters can be drained, wherever their pods may be. `nodes` are names or globs. */
export async function drainRepository(request: ReviewRequest, nodes?: readonly string[]): Promise<DrainReport> {
  return withJobs(request, async (jobs) => {
    request.onProgress?.("Finding clusters");
    const side = await Side.ofRequest(request, jobs);
    requireClusters(side);
    const plans = side.select(request.cluster);
    const claimed = plans.filter(({ unclaimed }) => !unclaimed);
    request.onProgress?.("Rendering clusters");
    const renders = await side.render(claimed.length > 0 ? claimed : plans);
    const all = renders.map((render): Survey => {
      const judgement = side.audit(render);
      const { hazards, undecided } = drainHazards(render, judgement);
      const { gaps, failures } = render.cluster;
      const hiding = [...gaps, ...side.gaps].filter((gap) => !gap.dormant && hidesObjects(gap));
      return {
        judgement,
        hazards,
        targets: targetsOf(judgement.model),
        gaps: [...failures.map(failedBuild), ...hiding, ...undecided],
      };
    });
    const surveys = nodes ? narrowed(all, nodes) : all;
    const secrecy = new Secrecy(
      side.workspace,
      renders.map(({ cluster }) => cluster),
    );
    const findings = await findingsOf(surveys, side, secrecy, request);
    const clusters = surveys.map((survey) => clusterDrain(survey, findings, secrecy));
    return { source: "repository", verdict: worstVerdict(clusters), clusters };
  });
}

function failedBuild({ origin, reason }: Problem): Gap {
  return { origin, reason: `A build fails, so its objects are not known. ${reason}` };
}

/** A name that no described node has may be one of the nodes whose names are not known. Any name may be in a cluster that describes none. */
function narrowed(surveys: readonly Survey[], wanted: readonly string[]): Survey[] {
  const targets = surveys.flatMap((survey) => survey.targets);
  const undescribed = targets.filter(({ pool }) => !pool);
  const chosen = new Set(selectNodes(targets, wanted, undescribed));
  const isUnknown = (survey: Survey): boolean => survey.targets.every(({ pool }) => !pool);
  return surveys
    .map((survey) => ({ ...survey, targets: survey.targets.filter((target) => chosen.has(target) || isUnknown(survey)) }))
    .filter((survey) => survey.targets.length > 0);
}

/** A trial does not see a suppressed hazard, so it would pass any fix for one. Those get none. */
async function findingsOf(
  surveys: readonly Survey[],
  side: Side,
  secrecy: Secrecy,
  request: ReviewRequest,
): Promise<Map<Occurrence, Finding>> {
  const judgements = surveys.map(({ judgement }) => judgement);
  const hazards = surveys.flatMap((survey) => survey.hazards);
  const findings = new Map<Occurrence, Finding>();
  for (const isFixed of [true, false]) {
    const groups = groupOccurrences(
      hazards.flatMap(({ occurrence, suppressed, effect }) => ((!suppressed && effect !== "risk") === isFixed ? occurrence : [])),
    );
    const described = describeFindings(groups, judgements, secrecy);
    const testbed = new HeadTestbed(side, judgements, secrecy);
    for (const [index, finding] of (isFixed ? await withFixes(described, groups, testbed, request) : described).entries())
      for (const occurrence of groups[index] ?? []) findings.set(occurrence, finding);
  }
  return findings;
}

function clusterDrain(
  { judgement, targets, hazards, gaps }: Survey,
  findings: ReadonlyMap<Occurrence, Finding>,
  secrecy: Secrecy,
): ClusterDrain {
  const { model, rendered } = judgement;
  const idOf = cached(({ resource }: Workload): ObjectId => shownName(reportedAs(resource), secrecy));
  const obstacleOf = cached(({ occurrence, effect, suppressed }: DrainHazard): Obstacle[] => {
    const finding = findings.get(occurrence);
    if (!finding) return [];
    const { rule, resource, location, fix } = finding;
    // A finding's own words name every cluster that has it, or are those of the first.
    const [title = "", message = ""] = [occurrence.hazard.title, occurrence.hazard.message].map((text) =>
      secrecy.mask(text, location.path),
    );
    return [{ effect, rule, resource, title, message, location, fix, suppressed }];
  });
  const [outages, departures] = [declaredOutages(model), declaredDepartures(model)];

  const nodes = targets.map((target): NodeDrain => {
    const obstacles = hazards.filter((hazard) => reaches(hazard, target)).flatMap(obstacleOf);
    const verdict = verdictOf(obstacles, gaps.length > 0);
    const { departure, seconds, waits } = slowestOf(departures.filter(({ workload }) => target.mayRun(workload)));
    const down = outages
      .filter(({ workload }) => target.mayRun(workload))
      .map(({ workload, ...outage }) => ({ resource: idOf(workload), ...outage }));
    return {
      name: target.name,
      kind: target.kind,
      pool: target.kind === "node" ? target.pool?.name : undefined,
      verdict,
      obstacles,
      // The parts of a release that is not rendered all go by its name.
      outages: [...new Map(down.map((outage) => [JSON.stringify(outage), outage])).values()],
      time: verdict === "blocked" ? undefined : { seconds, waits, slowest: departure && idOf(departure.workload) },
    };
  });
  const described = describeGaps(
    gaps.map((gap) => ({ cluster: rendered.name, gap, touched: true })),
    secrecy,
  );
  return {
    name: rendered.name,
    verdict: worstVerdict(nodes),
    nodesKnown: model.nodes?.isComplete === true,
    nodes,
    gaps: described.map(({ path, line, reason }) => ({ reason, location: { path, line } })),
  };
}

function reaches({ workloads, occurrence, effect }: DrainHazard, target: Target): boolean {
  const isKarpenters = occurrence.hazard.variant === ("karpenter" satisfies Hold) && effect === "blocks";
  if (isKarpenters && (target.pool?.source !== "NodePool" || karpenterDeadline(target.pool.object))) return false;
  return workloads.length === 0 || workloads.some((workload) => target.mayRun(workload));
}
