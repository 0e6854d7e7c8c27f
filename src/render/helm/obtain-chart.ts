import { fetchedPlaceOf } from "../../source/mounts.js";
import { joinPath, leavesRoot, parentPath } from "../../source/paths.js";
import { downloadChart } from "../../source/remote/chart-repository.js";
import { orSetback, type Setback } from "../../source/remote/setback.js";
import { identityOf } from "../../source/workspace.js";
import { code } from "../../yaml/prose.js";
import { PENDING } from "../core/jobs.js";
import { openSource, UNKNOWN_ADDRESS, visitFor } from "../core/other-sources.js";
import { unpackChart } from "./chart/archive.js";
import { type Chart, chartOf, filesUnder, withDefaultsFrom } from "./chart/chart.js";
import { type Dependency, folderOf, missingDependencies, placeholderFor } from "./chart/dependencies.js";
import { loadChart, type UnloadedChart } from "./chart/load-chart.js";
import { mappedChart } from "./chart/mapped-charts.js";
import type { RenderContext } from "../core/context.js";
import type { ChartSource } from "./declare/declared-release.js";
import { helmOf } from "./run/helm.js";

export const NO_HELM: Setback = { kind: "failed", error: "`helm` is not on the PATH; install it before the check" };

/** One chart, without the dependencies that it lacks. */
interface Supply {
  readonly chart: Chart | UnloadedChart;
  /** The keys of `charts:` that match it. */
  readonly keys?: readonly string[];
  /** It stands in for what the cluster would download. */
  readonly isCopy?: boolean;
  readonly isUnverified?: boolean;
}

/** A dependency that cannot be had. An empty chart takes its place. */
export interface Lack {
  readonly dependency: Dependency;
  readonly setback: Setback;
}

/** A release's chart with its dependencies. It is `PENDING` while any of them is being downloaded. */
export interface ObtainedChart extends Supply {
  readonly lacks: readonly Lack[];
}

type RemoteChart = Omit<ChartSource, "origin" | "path">;

export function obtainChart(context: RenderContext, source: ChartSource): ObtainedChart {
  const { workspace } = context;
  const { path, defaultsFrom, defaultsMayBeMissing } = source;
  const supply = path === undefined ? supplyOf(context, source) : { chart: loadChart(workspace, path, !fetchedPlaceOf(path)) };
  const main = supply.chart;
  if ("error" in main) return { ...supply, lacks: [] };
  const wanted = workspace.memo(`helm:lacked:${identityOf(main)}`, () => missingDependencies(main.files));
  if (wanted.length === 0 && !defaultsFrom) return { ...supply, lacks: [] };

  const parts = wanted.map((dependency) => ({ dependency, ...supplyOfDependency(context, dependency, path) }));
  if (parts.some(({ chart }) => chart === PENDING)) return { chart: PENDING, lacks: [] };
  const inputs = [
    identityOf(main),
    parts.map(({ chart }) => !("error" in chart) && chart.digest),
    defaultsFrom,
    defaultsMayBeMissing,
  ];
  const assemble = (): Chart => {
    const added = parts.flatMap(({ dependency, chart }, index) =>
      filesUnder(`charts/dependency-${index}`, "error" in chart ? placeholderFor(dependency) : chart.files),
    );
    const whole = chartOf(new Map([...main.files, ...added]));
    return defaultsFrom ? withDefaultsFrom(whole, defaultsFrom, defaultsMayBeMissing) : whole;
  };
  return {
    ...supply,
    chart: workspace.memo(`helm:assembled:${JSON.stringify(inputs)}`, () => orSetback(assemble)),
    keys: [supply, ...parts].flatMap((part: Supply) => part.keys ?? []),
    lacks: parts.flatMap(({ dependency, chart }) => ("error" in chart ? [{ dependency, setback: chart }] : [])),
  };
}

/** A folder whose parent is missing or empty may lie in a submodule. */
function supplyOfDependency(context: RenderContext, dependency: Dependency, root: string | undefined): Supply {
  const { workspace } = context;
  const supply = supplyOf(context, remoteChartOf(dependency));
  const folder = root === undefined || supply.isCopy ? undefined : folderOf(dependency, root);
  if (folder === undefined || workspace.kind(folder) !== "missing" || workspace.list(parentPath(folder)).length === 0)
    return supply;
  return { ...supply, chart: { kind: "absent", error: `its folder ${code(folder)} does not exist` } };
}

function remoteChartOf({ name, version, repository }: Dependency): RemoteChart {
  const url = repository.replace(/\/$/, "");
  return { name, version, url: url.startsWith("oci://") ? `${url}/${name}` : url };
}

function supplyOf(context: RenderContext, remote: RemoteChart): Supply {
  const { keys, copy, isUnverified, isOutdated } = mappedChart(context, remote);
  if (copy) return { chart: copy, keys, isCopy: true, isUnverified };
  if (remote.within) return { ...fromRepository(context, remote.within), keys };
  const { fetch, fetchCharts } = context.jobs.options;
  const remedy = isOutdated ? "update the copy under `charts:`, which is of another version" : "map a copy under `charts:`";
  const obstacle = whyNotFetchable(remote, remedy);
  if (obstacle) return { chart: obstacle, keys };
  if (!fetch && !fetchCharts)
    return { chart: { kind: "out-of-reach", error: `fetching is off; turn on \`fetch-charts\` or ${remedy}` }, keys };
  return { chart: helmOf(context.jobs).isInstalled ? download(context, remote) : NO_HELM, keys };
}

function whyNotFetchable({ name, version = "", url = "" }: RemoteChart, remedy: string): Setback | undefined {
  if ([name, version, url].some((text) => text.includes("${"))) return UNKNOWN_ADDRESS;
  if (!/^(https?|oci):\/\/[^\s/]/.test(url))
    return { kind: "out-of-reach", error: `it is not in an HTTP or OCI repository that is declared here; ${remedy}` };
  if (!/^\w[\w.+-]*$/.test(name) || /[^ -~]/.test(url + version) || /[{}]/.test(url + version))
    return { kind: "out-of-reach", error: `its address is not valid; ${remedy}` };
  return undefined;
}

function download(
  context: RenderContext,
  { name, url = "", version, digest, plainHttp, hasLogin }: RemoteChart,
): Chart | Setback {
  const address = { name, url, version, digest, plainHttp };
  return context.jobs.request(context.workspace, {
    key: `chart:${JSON.stringify([address, hasLogin, context.config.private])}`,
    activity: `Downloading the chart ${name}`,
    needs: "network",
    work: async () => chartOf(unpackChart(await downloadChart(visitFor(context, `${url} ${name}`, hasLogin), address))),
  });
}

function fromRepository(context: RenderContext, { source, path }: NonNullable<ChartSource["within"]>): Supply {
  const opened = path.includes("${") ? UNKNOWN_ADDRESS : openSource(context, source);
  if ("error" in opened) return { chart: opened };
  const { root, isUnverified, submodules } = opened;
  const folder = joinPath(root, path);
  if (!leavesRoot(path) && context.workspace.kind(folder) !== "missing")
    return { chart: loadChart(context.workspace, folder, false), isUnverified, isCopy: isUnverified };
  const kind = isUnverified || submodules?.size ? "out-of-reach" : "absent";
  return { chart: { kind, error: `its repository has no folder ${code(path)}` } };
}
