import type { ClusterPlan } from "../discover/cluster-plan.js";
import type { RenderedCluster } from "../render/core/output.js";
import { inert, printJson } from "../report/text-safety.js";
import { joinBlocks, place, prose, type TextStyle } from "../report/text-style.js";
import { listClusters } from "../review/render.js";
import { type Location, locationOf } from "../yaml/origin.js";
import { plural } from "../yaml/prose.js";
import { placedProblems } from "./problems.js";
import { type CommonOptions, folderRequest } from "./request.js";
import { EXIT, outputStyle, printToStderr, withProgress } from "./terminal.js";

export interface ClustersOptions extends CommonOptions {
  readonly format: "text" | "json";
  readonly verbose?: boolean;
  readonly unclaimed?: boolean;
}

interface ClusterSummary {
  readonly name: string;
  readonly entry: string;
  readonly entries: readonly string[];
  readonly unclaimed: boolean;
  readonly sourceRoot: string;
  readonly foundBy: string;
  readonly objects: number;
  readonly variableSources: readonly { name: string; state: string; location?: Location }[];
  readonly gaps: readonly (Location & { reason: string })[];
  readonly failures: readonly (Location & { reason: string })[];
}

/** Rows of one kind in the whole listing, shared out among the clusters, so that a long one stays readable. */
const ROW_BUDGET = 40;

export async function clusters(directory: string, options: ClustersOptions): Promise<number> {
  const listing = await withProgress(folderRequest(directory, options), (request) =>
    listClusters(request, options.unclaimed ?? false),
  );
  const summaries = listing.renders
    .map(({ plan, cluster }) => summarize(plan, cluster))
    .sort((a, b) => Number(a.unclaimed) - Number(b.unclaimed));
  const gaps = listing.gaps.map(({ origin, reason }) => ({ ...locationOf(origin), reason }));
  if (options.format === "json") {
    process.stdout.write(printJson(summaries));
    printToStderr(gaps.map(({ path, line, reason }) => `gap: ${path}:${line}: ${reason}`));
    return EXIT.passed;
  }
  const style = outputStyle();
  const mostRows = options.verbose ? Infinity : Math.ceil(ROW_BUDGET / summaries.length);
  const count = summaries.filter(({ unclaimed }) => !unclaimed).length;
  const apart = listing.unclaimed.length > 0 ? `, and ${listing.unclaimed.length} unclaimed` : "";
  const isDescribed = summaries.length > count;
  process.stdout.write(
    joinBlocks([
      ...summaries.map((summary) => describe(style, summary, mostRows)),
      isDescribed ? [] : listUnclaimed(style, listing.unclaimed, options.verbose ? Infinity : ROW_BUDGET / 4),
      gaps.map((gap) => `${place(gap)}: ${prose(style, gap.reason)}`),
      [count > 0 || apart ? `${plural(count, "cluster")}${apart}.` : "No Kubernetes manifests were found."],
    ]),
  );
  return EXIT.passed;
}

function listUnclaimed(style: TextStyle, plans: readonly ClusterPlan[], most: number): string[] {
  if (plans.length === 0) return [];
  const { bold, dim } = style.colors;
  return [
    `${bold("Unclaimed")} ${dim("(no controller is known to apply these, so they get warnings at most)")}`,
    ...cut(
      style,
      plans.map(({ name }) => inert(name)),
      most,
    ).map((row) => `  ${row}`),
  ];
}

function cut(style: TextStyle, rows: readonly string[], most: number): readonly string[] {
  return rows.length > most + 1 ? [...rows.slice(0, most), style.colors.dim(`and ${rows.length - most} more (--verbose)`)] : rows;
}

function summarize(plan: ClusterPlan, cluster: RenderedCluster): ClusterSummary {
  const problems = (kind: "gaps" | "failures"): ClusterSummary["gaps"] =>
    placedProblems([cluster], () => cluster[kind]).map(({ path, line, reason }) => ({ path, line, reason }));
  return {
    name: plan.name,
    entry: plan.entry || ".",
    entries: plan.entries.map((entry) => entry || "."),
    unclaimed: plan.unclaimed ?? false,
    sourceRoot: plan.sourceRoot || ".",
    foundBy: plan.foundBy,
    objects: cluster.resources.filter(({ chart }) => chart?.basis !== "inferred").length,
    variableSources: cluster.variableSources.map(({ name, state, origin }) => ({
      name,
      state,
      location: locationOf(origin),
    })),
    gaps: problems("gaps"),
    failures: problems("failures"),
  };
}

function describe(style: TextStyle, summary: ClusterSummary, mostRows: number): string[] {
  const { bold, dim } = style.colors;
  const rows = (label: string, values: readonly string[]): string[] =>
    cut(style, values, mostRows).map((value, index) => `  ${dim((index === 0 ? label : "").padEnd(12))} ${value}`);
  const problem = (at: ClusterSummary["gaps"][number]): string => `${place(at)}: ${prose(style, at.reason)}`;
  const variables = summary.variableSources.map(
    ({ name, state, location }) => `${prose(style, name)} (${state}${location ? `, ${place(location)}` : ""})`,
  );
  return [
    `${bold(inert(summary.name))} ${dim(`(${plural(summary.objects, "object")}${summary.unclaimed ? ", unclaimed" : ""})`)}`,
    ...rows("entry point", summary.entries.map(inert)),
    ...rows("source root", [inert(summary.sourceRoot)]),
    ...rows("found by", [prose(style, summary.foundBy)]),
    ...rows("variables", variables),
    ...rows("failures", summary.failures.map(problem)),
    ...rows("gaps", summary.gaps.map(problem)),
  ];
}
