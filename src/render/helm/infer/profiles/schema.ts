import type { Json, Primitive } from "../../../../yaml/node.js";

// Keys are dotted and relative to the component's `at`. A leading `/` starts from the top of the chart's values.

/** Holds when each switch is as given, and each other key is written, is not, or has one of the listed values. */
export type Condition = Readonly<Record<string, boolean | "written" | "unwritten" | readonly Primitive[]>>;

export interface ChartProfile {
  readonly charts: readonly string[];
  /** The chart versions that were rendered to check it. */
  readonly checked: readonly string[];
  /** The range that it applies to. The first profile that fits is used. */
  readonly versions?: string;
  /** Must be part of the chart's URL, for a name that unrelated charts share. */
  readonly publisher?: string;
  /** Charts with a profile that this one includes by default, under their own names and with the defaults in question unchanged. */
  readonly subcharts?: readonly string[];
  /** A top-level key of this name in any chart is probably this chart. */
  readonly oftenSubchart?: boolean;
  readonly components: readonly ComponentProfile[];
}

export interface ComponentProfile {
  /** Absent for the main component. */
  readonly name?: string;
  /** The maps that hold its keys, by precedence. The top of the values when absent. */
  readonly at?: readonly string[];
  /** `*` is the chart's full name. By default, that and the component's name. */
  readonly objectName?: string;
  /** A key whose value, when it is set, ends the object's name. */
  readonly nameSuffix?: string;
  readonly when?: Condition;
  /** It is a Deployment unless one of these holds. */
  readonly statefulWhen?: readonly Condition[];
  readonly daemonWhen?: Condition;
  /** Pod labels beyond the usual name and instance. */
  readonly labels?: Readonly<Record<string, string>>;
  /** Its pods carry the chart's name as their own. True by default for the main component alone. */
  readonly answersToChartName?: boolean;
  /** The key for the count, which is 1 unless `defaults` says otherwise. Absent when the chart always runs one. */
  readonly replicas?: string;
  /** Without this switch, the chart runs one pod at most. */
  readonly singleUnless?: string;
  /** For a chart that does not use the conventional keys. */
  readonly autoscaler?: { readonly on: string; readonly min: string; readonly max: string };
  /** The key for the strategy, or the type that is built in. The strategy is not judged when this is absent. */
  readonly strategy?: string | { readonly fixed: "Recreate" | "RollingUpdate" };
  readonly budget?: BudgetProfile;
  /** The key of each persistence map, and the name of its claim. */
  readonly claims?: Readonly<Record<string, string>>;
  /** What the claims need besides their own switches. */
  readonly claimsWhen?: Condition;
  /** An admission webhook that it serves, which fails closed by default. */
  readonly webhook?: { readonly failurePolicy?: string; readonly when?: Condition };
  /** The chart's own values, for the keys named above. */
  readonly defaults?: Readonly<Record<string, Json>>;
}

export interface BudgetProfile {
  /** The map that holds its fields. Empty when they are in the component's own. */
  readonly at: string;
  /** The switch. Without one, setting a field makes the budget. */
  readonly on?: string;
  /** The fields that the chart reads; both by default. */
  readonly fields?: readonly ("minAvailable" | "maxUnavailable")[];
  /** What having several replicas does: it is needed as well as the switch, it stands in for the switch, or it alone decides. */
  readonly severalReplicas?: "needed" | "enough" | "decide";
  /** Absent when it differs between versions. */
  readonly withBoth?: "maxUnavailable wins" | "writes both";
  /** The first chart version that reads `unhealthyPodEvictionPolicy`. */
  readonly policySince?: string;
}
