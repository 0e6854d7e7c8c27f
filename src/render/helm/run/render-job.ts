import { createHash } from "node:crypto";
import { cached } from "../../../source/cached.js";
import { type Json, toJson } from "../../../yaml/node.js";
import { anatomyOf } from "../chart/anatomy.js";
import type { Chart } from "../chart/chart.js";
import type { ChartRenderer, Setback } from "../chart-renderer.js";
import type { DeclaredRelease } from "../declare/declared-release.js";
import { TRACED_DOCUMENT } from "../trace/fields.js";
import { type Binding, planProbe, readProbe, tracedAmong } from "../trace/probe.js";
import { agreesOnVerdicts, comparesUnknown, standInValues, unknownsIn } from "../trace/unknowns.js";
import { type ChartObject, readChartOutput } from "./chart-output.js";
import { runTemplate, templateArguments } from "./template.js";

/** What helm made of a chart and values. It holds no origins of the repository, so every release with equal inputs shares it. */
export interface Rendering {
  readonly objects: readonly ChartObject[];
  readonly bindings: ReadonlyMap<ChartObject, readonly Binding[]>;
}

/** Helm's own error, which may quote values. */
export interface Refusal {
  readonly refusal: string;
}

const probesByChart = cached<Chart, Map<string, Promise<Binding[][] | undefined>>>(() => new Map());

/** Stands for all that helm is given, apart from the chart. */
export const inputDigest = cached((release: DeclaredRelease): string => {
  const inputs = [templateArguments(release), toJson(release.values), unknownsIn(release.values).map(({ path }) => path)];
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
});

/** Undefined while helm is still at work. */
export function requestRendering(
  charts: ChartRenderer,
  chart: Chart,
  release: DeclaredRelease,
): Rendering | Refusal | Setback | undefined {
  return charts.request(`render:${chart.digest}:${inputDigest(release)}`, `Rendering the chart ${release.chart.name}`, () =>
    render(charts, chart, release),
  );
}

async function render(charts: ChartRenderer, chart: Chart, release: DeclaredRelease): Promise<Rendering | Refusal | Setback> {
  const { values } = release;
  const args = templateArguments(release);
  const undecided = { error: "what it renders depends on a value that is not known; give the value under `variables:`" };
  if (comparesUnknown(chart, values)) return undecided;
  const result = await runTemplate(charts, chart, args, toJson(values));
  if (result.error !== undefined) return result.refused ? { refusal: result.error } : result;
  const objects = readChartOutput(result.output);

  const tryValues = async (trialValues: Json): Promise<ChartObject[] | undefined> => {
    const trial = await runTemplate(charts, chart, args, trialValues, true);
    return trial.error === undefined ? readChartOutput(trial.output, TRACED_DOCUMENT) : undefined;
  };
  for (const standIns of standInValues(values)) {
    const trial = await tryValues(standIns);
    if (trial && !agreesOnVerdicts(objects, trial, values)) return undecided;
  }
  const probes = probesByChart(chart);
  for (const cautious of [false, true]) {
    const probe = planProbe(objects, anatomyOf(chart).defaults, values, cautious);
    if (!probe) continue;
    const probing =
      probes.get(probe.shape) ?? tryValues(probe.values).then((probed) => probed && readProbe(probe, objects, probed));
    probes.set(probe.shape, probing);
    const found = await probing;
    if (found) return { objects, bindings: new Map(tracedAmong(objects).map((object, index) => [object, found[index] ?? []])) };
  }
  return { objects, bindings: new Map() };
}
