import { createHash } from "node:crypto";
import { once } from "../../../source/cached.js";
import { SetbackError } from "../../../source/remote/setback.js";
import { decodeText } from "../../../source/text.js";
import { mapAt, type MapNode, toJson } from "../../../yaml/node.js";
import { derivedFrom, fileOrigin } from "../../../yaml/origin.js";
import { HELM_YAML, parseYaml } from "../../../yaml/parse.js";
import { code } from "../../../yaml/prose.js";
import { mergeValues, noValues, withOrigins } from "../values.js";

export interface ChartFile {
  readonly bytes: Uint8Array;
  /** Its workspace path, when an edit there changes what is deployed. */
  readonly path?: string;
}

export type ChartFiles = ReadonlyMap<string, ChartFile>;

/** A chart in memory, with its subcharts unpacked under `charts/`. */
export interface Chart {
  readonly digest: string;
  readonly files: ChartFiles;
}

/** Helm itself refuses a chart that unpacks to more than 100 MiB. */
export const CHART_LIMITS = { bytes: 100 * 1024 * 1024, files: 20_000, depth: 10 } as const;

function overLimit(cause: string): SetbackError {
  return new SetbackError("failed", `${cause}; list what it does not need in \`.helmignore\``);
}

export function checkChartSize(files: number, bytes: number): void {
  if (files > CHART_LIMITS.files) throw overLimit(`it has more than ${CHART_LIMITS.files.toLocaleString("en")} files`);
  if (bytes > CHART_LIMITS.bytes) throw overLimit(`it is larger than ${CHART_LIMITS.bytes / 1024 / 1024} MiB`);
}

export function chartOf(files: ChartFiles): Chart {
  // An empty folder is a submodule that is not checked out.
  if (!files.has("Chart.yaml"))
    throw new SetbackError(files.size === 0 ? "out-of-reach" : "failed", "it has no `Chart.yaml`; check its path");
  // It is not asked for when there is no helm to run.
  const digest = once(() => {
    const hash = createHash("sha256");
    for (const [name, { bytes }] of files) hash.update(`${name}\0${bytes.length}\0`).update(bytes);
    return hash.digest("hex");
  });
  return {
    files,
    get digest() {
      return digest();
    },
  };
}

export function filesUnder(folder: string, files: ChartFiles): [string, ChartFile][] {
  return [...files].map(([name, file]) => [`${folder}/${name}`, file]);
}

/** A YAML file of the chart. Origins are "derived" unless it is in the repository. */
export function readChartYaml(files: ChartFiles, name: string): MapNode | undefined {
  const file = files.get(name);
  const map = file && mapAt(parseYaml(file.path ?? name, decodeText(file.bytes), HELM_YAML).documents[0]);
  return map && file.path === undefined ? (withOrigins(map, ({ origin }) => derivedFrom(origin)) as MapNode) : map;
}

/** The chart as Flux packages it for `valuesFiles`. */
export function withDefaultsFrom(chart: Chart, names: readonly string[], mayBeMissing = false): Chart {
  const missing = names.find((name) => !chart.files.has(name));
  if (missing !== undefined && !mayBeMissing) throw new SetbackError("absent", `it has no values file ${code(missing)}`);
  if (names.length > 0 && !names.some((name) => chart.files.has(name))) return chart;
  const defaults = names
    .flatMap((name) => readChartYaml(chart.files, name) ?? [])
    .reduce(mergeValues, noValues(fileOrigin("values.yaml")));
  return chartOf(new Map(chart.files).set("values.yaml", { bytes: Buffer.from(JSON.stringify(toJson(defaults))) }));
}
