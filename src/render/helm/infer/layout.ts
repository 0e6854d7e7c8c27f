import type { BudgetProfile } from "../../../knowledge/chart-profile.js";
import type { FieldPath, Json } from "../../../yaml/node.js";

/** One setting of a chart. */
export interface Key {
  /** Where the values hold it. Absent when the chart has it built in. */
  readonly path?: FieldPath;
  /** What applies when the values do not set it. */
  readonly fallback?: Json;
  /** The key may not mean what it seems to, so even a written value is only assumed. */
  readonly doubtful?: boolean;
  /** A chart default may lie beneath, which only an explicit null takes away. */
  readonly needsNull?: boolean;
  /** The template tests the value for truth, and so skips a 0. */
  readonly skipsZero?: boolean;
}

export type WorkloadKind = "Deployment" | "StatefulSet" | "DaemonSet" | "Job" | "CronJob";

export interface StrategyLayout {
  readonly type: Key;
  readonly rolling?: { readonly whole: Key; readonly maxSurge: Key; readonly maxUnavailable: Key };
}

export interface BudgetLayout {
  /** The value that turns the budget on. */
  readonly at: FieldPath;
  readonly minAvailable?: Key;
  readonly maxUnavailable?: Key;
  readonly policy?: Key;
  /** What the chart does when it has both fields. By default, maxUnavailable is taken to win. */
  readonly withBoth?: BudgetProfile["withBoth"];
  /** `skipsZero` is known for both fields. */
  readonly knowsZeros?: boolean;
  /** The `minAvailable` that the chart writes when it has neither field. */
  readonly withNeither?: number;
}

export interface AutoscalerLayout {
  readonly at: FieldPath;
  readonly min: Key;
  readonly max: Key;
}

export type ClaimLayout = ExistingClaim | OwnClaim;

interface ExistingClaim {
  readonly existing: FieldPath;
}

export interface OwnClaim {
  /** The value that turns the claim on. */
  readonly at: FieldPath;
  readonly name: string;
  /** One mode or a list of them. */
  readonly accessModes: Key;
  readonly storageClass: Key;
  readonly size: Key;
}

export interface ContainerLayout {
  readonly name: string;
  readonly resources?: FieldPath;
  readonly startupProbe?: FieldPath;
  /** The keys that hold host ports. Under hostNetwork, any declared port is one. */
  readonly hostPorts: readonly FieldPath[];
}

/** How a component's pods are known to selectors. */
export interface Identity {
  /** Names that stand for the whole chart or release. */
  readonly names: readonly string[];
  /** Names that stand for this component within it. */
  readonly parts: readonly string[];
  /** A selector that names the chart and no component picks this one. */
  readonly answersToChartName: boolean;
  /** Labels that a profile vouches for. */
  readonly labels?: Readonly<Record<string, string>>;
  /** Maps of pod labels in the values. */
  readonly writtenLabels: readonly FieldPath[];
}

/** Where a release's values keep the fields of a custom resource. */
export interface ResourceLayout extends Pick<Layout, "objectName" | "at" | "fallbacks"> {
  readonly apiVersion: string;
  readonly kind: string;
  readonly fields: readonly (readonly [FieldPath, Key])[];
}

/** Where a release's values keep the settings of one workload. Conventions and chart profiles both give these. */
export interface Layout {
  /** Empty for the main component. */
  readonly component: string;
  readonly objectName: string;
  readonly at: FieldPath;
  /** The top-level key that it is read from, when nothing but the values says that the chart has that key. */
  readonly guessedKey?: string;
  readonly kind: WorkloadKind;
  /** How far the fallbacks can be trusted. */
  readonly fallbacks: "checked" | "assumed" | "unknown";
  readonly identity: Identity;
  readonly replicas: Key;
  /** The chart runs no more than this, whatever `replicas` says. */
  readonly mostReplicas?: number;
  readonly autoscaler?: AutoscalerLayout;
  /** Absent when neither the values nor a profile tell. */
  readonly strategy?: StrategyLayout;
  readonly budget?: BudgetLayout;
  readonly claims: readonly ClaimLayout[];
  /** The claims that each pod gets for itself, if the workload is a StatefulSet. */
  readonly claimTemplates?: readonly OwnClaim[];
  /** The chart is known to add none of its own to those. */
  readonly hasNoOtherTemplates?: boolean;
  /** Fields of the workload's spec and of its pod's, by their Kubernetes names. */
  readonly specFields: ReadonlyMap<string, Key>;
  readonly podFields: ReadonlyMap<string, Key>;
  readonly containers: readonly ContainerLayout[];
  /** The failure policy of each admission webhook that it serves. */
  readonly webhookPolicies?: readonly Key[];
}
