import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { decodeText } from "../../../source/text.js";
import type { Json } from "../../../yaml/node.js";
import type { Chart } from "../chart/chart.js";
import type { ChartRenderer } from "../chart-renderer.js";
import type { DeclaredRelease } from "../declare/declared-release.js";
import type { HelmResult } from "./helm-process.js";

/** Any supported cluster serves these. `helm template` knows their groups but not their kinds, and charts that ask would pick an older API. */
const BUILT_IN_KINDS = [
  "apps/v1/Deployment",
  "apps/v1/StatefulSet",
  "apps/v1/DaemonSet",
  "autoscaling/v2/HorizontalPodAutoscaler",
  "batch/v1/CronJob",
  "networking.k8s.io/v1/Ingress",
  "networking.k8s.io/v1/IngressClass",
  "networking.k8s.io/v1/NetworkPolicy",
  "policy/v1/PodDisruptionBudget",
];

/** The arguments of `helm template` that depend on the release. Repository text comes only after `=` or `--`. */
export function templateArguments(release: DeclaredRelease): string[] {
  return [
    `--namespace=${release.namespace || "default"}`,
    `--api-versions=${[...BUILT_IN_KINDS, ...(release.apiVersions ?? [])].join()}`,
    ...(release.kubeVersion === undefined ? [] : [`--kube-version=${release.kubeVersion}`]),
    ...(release.includeCrds ? ["--include-crds"] : []),
    ...(release.skipHooks ? ["--no-hooks"] : []),
    "--",
    release.name,
  ];
}

/** A `trial` is a render with values of our own making, which the chart's schema need not accept. */
export async function runTemplate(
  charts: ChartRenderer,
  chart: Chart,
  args: readonly string[],
  values: Json,
  trial = false,
): Promise<HelmResult> {
  const home = homeOf(charts, chart);
  const run = (...flags: string[]): Promise<HelmResult> =>
    charts.helm({
      args: ["template", "--values=-", "--skip-tests", ...flags, ...args, "./chart"],
      home,
      input: JSON.stringify(values),
    });
  if (!trial) return run();
  const result = await run("--skip-schema-validation");
  // The flag came with Helm 3.16.
  return result.error?.startsWith("unknown flag") ? run() : result;
}

const homes = new WeakMap<ChartRenderer, Map<string, string>>();

/** A folder with the chart written out under `chart/`, once for each content. */
function homeOf(charts: ChartRenderer, chart: Chart): string {
  const written = homes.get(charts) ?? new Map<string, string>();
  homes.set(charts, written);
  let home = written.get(chart.digest);
  if (home !== undefined) return home;
  home = charts.newFolder();
  for (const [name, { bytes }] of chart.files) {
    if (name.split(/[\\/]/).includes("..") || (name.endsWith("values.schema.json") && refersElsewhere(decodeText(bytes))))
      continue;
    const file = join(home, "chart", name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, bytes);
  }
  written.set(chart.digest, home);
  return home;
}

/** Helm would open a connection or a file for what a schema refers to, so such a schema is left out. */
function refersElsewhere(schema: string): boolean {
  let refers = false;
  try {
    JSON.parse(schema, (key, value: unknown) => {
      if (typeof value !== "string") return value;
      if (/^\$(ref|dynamicRef|recursiveRef)$/.test(key)) refers ||= !value.startsWith("#");
      if (key === "$schema")
        refers ||= !/^https?:\/\/json-schema\.org\/((draft-0[467]|draft\/(2019-09|2020-12))\/)?schema#?$/.test(value);
      return value;
    });
  } catch {
    return true;
  }
  return refers;
}
