import type { RenderContext } from "../context.js";
import type { Output } from "../output.js";
import { localChartValues } from "./chart/local-chart.js";
import type { DeclaredRelease } from "./declare/declared-release.js";
import { inferredOutput } from "./inferred-output.js";

const outputs = new WeakMap<DeclaredRelease, Output>();

export function renderRelease(context: RenderContext, release: DeclaredRelease): Output {
  if (release.failures.length > 0) return { manifests: [], gaps: release.gaps, failures: release.failures, releases: [] };
  const defaults = release.chart.path === undefined ? undefined : localChartValues(context.workspace, release.chart.path);
  const output = (defaults ? undefined : outputs.get(release)) ?? inferredOutput(context, release, "it is not rendered", defaults);
  outputs.set(release, output);
  return output;
}
