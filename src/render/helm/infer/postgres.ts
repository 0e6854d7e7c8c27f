import type { FieldPath } from "../../../yaml/node.js";
import type { Release } from "../release.js";
import { Draft } from "./draft.js";
import { chartNames } from "./names.js";
import { Reader } from "./reader.js";
import { Section } from "./section.js";
import type { Subchart } from "./subcharts.js";
import { mayBe } from "./versions.js";

// CloudNativePG's `cluster` chart, rendered at 0.8.1. It makes the operator's resource and no workload of its own.

const DEFAULT_INSTANCES = 3;

/** The database of a release of that chart, or those of its subcharts. */
export function draftDatabases(release: Release, subcharts: readonly Subchart[]): Draft[] {
  const charts = [
    { chart: release.chart, top: [] },
    ...subcharts.filter(({ enabled }) => enabled).map(({ chart, key }) => ({ chart, top: [key] })),
  ];
  return charts.flatMap(({ chart, top }) =>
    chart?.name === "cluster" && chart.url?.includes("cloudnative-pg")
      ? [draftDatabase(release, top, mayBe(chart.version, ">=0.1.1"))]
      : [],
  );
}

function draftDatabase(release: Release, top: FieldPath, readsBudgetSwitch: boolean): Draft {
  const section = new Section(release.values, [top]);
  const { fullName } = chartNames(release, section, String(top[0] ?? "cluster"));
  const reader = new Reader(release, { at: section.path("cluster"), fallbacks: release.valuesComplete ? "checked" : "assumed" });
  const draft = new Draft(
    "postgresql.cnpg.io/v1",
    "Cluster",
    { name: fullName, namespace: release.namespace },
    reader.originAt(),
  );
  const instances = section.key("cluster.instances", DEFAULT_INSTANCES);
  const budgetSwitch = readsBudgetSwitch ? section.key("cluster.enablePDB", true) : { fallback: true };
  draft.set(["spec", "instances"], reader.count(instances), instances);
  draft.set(["spec", "enablePDB"], reader.read(budgetSwitch), budgetSwitch);
  return draft;
}
