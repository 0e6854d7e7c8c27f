import { clusterSettings, configuredClusters, folderAlias } from "../config/clusters.js";
import { HOME } from "../render/core/expander.js";
import type { RenderContext } from "../render/core/context.js";
import { UserError } from "../source/errors.js";
import { joinPath } from "../source/paths.js";
import { findArgoRoots } from "./argo-roots.js";
import { controllerCharts } from "./charts.js";
import type { ClusterPlan, Discovery } from "./cluster-plan.js";
import { traceEntry } from "./traced-entry.js";
import { groupByDestination } from "./destinations.js";
import { findFluxRoots, FluxLayout } from "./flux-roots.js";
import { unreadFiles } from "./gaps.js";
import { withJointRoots } from "./joint-roots.js";
import { isFollowed } from "./leads.js";
import { findLeftovers } from "./leftovers.js";
import { misaimedSettings } from "./misaimed-settings.js";
import { entryAt } from "./named-entry.js";
import { nameClusters, withShortNames } from "./names.js";
import { withChartsTheyInstall } from "./outermost.js";
import { findOverlays } from "./overlays.js";
import { missingPlan, plansOf } from "./plan.js";
import { Survey } from "./survey.js";
import { choicesOf, type Deploy, type Target } from "./target.js";

/** The clusters of a repository, by name. With `entry`, just those that start there. */
export async function discoverClusters(context: RenderContext, options: { entry?: string }): Promise<Discovery> {
  const { workspace, config, jobs } = context;
  // Names are settled last, but settings can change what a cluster reads, so here they go by any name that it may get.
  const deploy: Deploy = (target) => {
    const settings = clusterSettings(config, [...choicesOf(target), folderAlias(target.entry.path)]);
    return { ...target, traced: traceEntry(context, target.entry, new Map([[HOME, settings]])) };
  };
  const planned = (targets: readonly Target[]): Discovery["plans"] =>
    plansOf(nameClusters(groupByDestination(withShortNames(targets, config), config), config, workspace));
  if (options.entry !== undefined) {
    const path = joinPath(options.entry);
    return { plans: planned([await jobs.settle(() => deploy(namedTarget(context, path)))]).map(asPartial), gaps: [] };
  }

  const paths = configuredClusters(config);
  const exists = ({ path }: { path: string }): boolean => ["file", "directory"].includes(workspace.kind(path));
  const configured = await jobs.settle(() =>
    paths
      .filter(exists)
      .map(({ name, path }) => deploy({ entry: entryAt(context, path), name, foundBy: "the configuration names it" })),
  );
  // A list of nodes describes a cluster, and nothing applies it.
  const nodeLists = [...config.clusters.values()].flatMap(({ nodesFrom }) => nodesFrom?.path ?? []);
  const survey = new Survey(workspace, [...config.exclude, ...nodeLists]);
  const layout = new FluxLayout(context, survey);
  // Each stage waits for helm, since a chart's output may claim what the next stage would take for unused.
  const known = [...configured, ...(await jobs.settle(() => findFluxRoots(layout, deploy, configured)))];
  const writers = known.some(isFollowed) ? [] : controllerCharts(survey);
  const argo = withChartsTheyInstall(await jobs.settle(() => findArgoRoots(survey, deploy, known, writers)), writers);
  const roots = [...known, ...(await jobs.settle(() => withJointRoots(argo, config, deploy)))];
  const found = [...roots, ...(await findLeftovers(context, survey, deploy, roots))];
  const isRepeat = ({ name, entry }: Target): boolean =>
    name === undefined && entry.valuesFile === undefined && configured.some((other) => other.entry.path === entry.path);
  const targets = [...found, ...findOverlays(survey, layout, found)].filter((target) => !isRepeat(target));

  const plans = [...planned(targets), ...paths.filter((one) => !exists(one)).map((one) => missingPlan(one, config))];
  return {
    plans: plans.map((plan) => (plan.unclaimed ? asPartial(plan) : plan)).sort((a, b) => (a.name < b.name ? -1 : 1)),
    gaps: [...misaimedSettings(context, plans), ...unreadFiles(survey, found)],
  };
}

function asPartial(plan: ClusterPlan): ClusterPlan {
  return { ...plan, render: (context) => ({ ...plan.render(context), partial: true }) };
}

function namedTarget(context: RenderContext, path: string): Target {
  const kind = context.workspace.kind(path);
  if (kind === "missing" || kind === "outside")
    throw new UserError(`The entry ${path} ${kind === "missing" ? "does not exist" : "lies outside the repository"}.`);
  const entry = entryAt(context, path);
  const configured = configuredClusters(context.config).find((own) => own.path === entry.path);
  return { entry, name: configured?.name, foundBy: "it was given as the entry" };
}
