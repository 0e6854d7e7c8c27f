import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute } from "node:path";
import { globMatcher, isGlob } from "../../../config/globs.js";
import { addressOf } from "../../../source/address.js";
import { cached } from "../../../source/cached.js";
import { folderSnapshot } from "../../../source/folder.js";
import { childPath, joinPath } from "../../../source/paths.js";
import type { Setback } from "../../../source/remote/setback.js";
import { isRange, pickVersion } from "../../../source/remote/versions.js";
import { Workspace } from "../../../source/workspace.js";
import { textAt } from "../../../yaml/node.js";
import { type Chart, readChartYaml } from "./chart.js";
import { loadChart, type UnloadedChart } from "./load-chart.js";
import type { RenderContext } from "../../core/context.js";

/** A chart that is not in the repository, by whatever is known of it. */
export interface WantedChart {
  readonly name: string;
  readonly url?: string;
  readonly version?: string;
  readonly digest?: string;
  readonly within?: { readonly source: { readonly url: string }; readonly path: string };
}

/** What `charts:` has to offer for a chart. */
export interface Offer {
  /** The keys that match it. */
  readonly keys: readonly string[];
  readonly copy?: Chart | UnloadedChart;
  /** Nothing in the copy tells whether it is the revision that is wanted. */
  readonly isUnverified?: boolean;
  /** There is a copy, but only of another version. */
  readonly isOutdated?: boolean;
}

const NO_OFFER: Offer = { keys: [] };
const NO_COPY: Setback = { kind: "failed", error: "the copy that `charts:` names does not exist; make it before the check" };

const versionOf = cached((chart: Chart): string => textAt(readChartYaml(chart.files, "Chart.yaml"), "version") ?? "");

/** Exact keys come before globs. */
const mappingsOf = cached((charts: ReadonlyMap<string, string>) =>
  [...charts]
    .map(([key, path]) => ({ key, path, isExact: !isGlob(key), matches: globMatcher(key.includes(":") ? addressOf(key) : key) }))
    .sort((a, b) => Number(b.isExact) - Number(a.isExact)),
);

export function mappedChart({ workspace, config }: RenderContext, wanted: WantedChart): Offer {
  if (config.charts.size === 0) return NO_OFFER;
  const names = namesOf(wanted);
  const mappings = mappingsOf(config.charts).filter(({ matches }) => names.some(matches));
  const keys = mappings.map(({ key }) => key);
  const range = wanted.version?.replace("_", "+") ?? "";
  const isUnverified = wanted.within !== undefined || !isRange(range);
  let isOutdated = false;
  for (const { path, isExact } of mappings) {
    const copies = copiesAt(workspace, path.replaceAll("*", wanted.name), wanted.name);
    if (copies.length === 0 && isExact) return { keys, copy: NO_COPY };
    const loaded = copies.filter((copy): copy is Chart => !("error" in copy));
    const version = pickVersion(loaded.map(versionOf), isUnverified || range === "" ? "*" : range);
    const fitting = loaded.find((copy) => versionOf(copy) === version) ?? (isUnverified || range === "" ? loaded[0] : undefined);
    const copy = fitting ?? copies.find((other) => "error" in other);
    if (copy) return { keys, copy, isUnverified };
    isOutdated ||= copies.length > 0;
  }
  return { keys, isOutdated };
}

/** Its name, its path in its repository, and each of those after the repository's address. */
function namesOf({ name, url, within }: WantedChart): string[] {
  if (within) return [name, within.path, joinPath(addressOf(within.source.url), within.path)];
  if (url === undefined) return [name];
  return [name, url.startsWith("oci://") ? addressOf(url) : `${addressOf(url)}/${name}`];
}

/** The chart at the path or, in a folder of charts, those that are named as `helm pull` names them. */
function copiesAt(workspace: Workspace, path: string, name: string): (Chart | UnloadedChart)[] {
  if (isAbsolute(path))
    return workspace.memo(`helm:outside-charts:${path}:${name}`, () => {
      const real = existsSync(path) ? realpathSync(path) : undefined;
      return real === undefined ? [] : copiesAt(new Workspace(folderSnapshot(dirname(real))), basename(real), name);
    });
  const kind = workspace.kind(path);
  if (kind === "missing") return [];
  if (kind !== "directory" || workspace.kind(childPath(path, "Chart.yaml")) !== "missing")
    return [loadChart(workspace, path, false)];
  return workspace
    .list(path)
    .filter((entry) => entry.startsWith(name) && /^(-v?\d+\.\d.*|\.tgz)?$/.test(entry.slice(name.length)))
    .map((entry) => loadChart(workspace, childPath(path, entry), false));
}
