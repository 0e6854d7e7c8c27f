import type { Resource } from "../render/core/output.js";
import { booleanAt, itemsAt, presentAt, type FieldPath } from "../yaml/node.js";
import { isInferred } from "./objects.js";
import { asAmount, asCount, asText, podsOf, read, type Amount, type Reading } from "./reading.js";

export interface Strategy {
  /** "RollingUpdate", "Recreate" or "OnDelete". "Staged" is an Argo Rollout that keeps every old pod until the new ones are promoted. */
  readonly type: Reading<string>;
  readonly maxSurge: Reading<Amount>;
  readonly maxUnavailable: Reading<Amount>;
  /** The map that holds those two. */
  readonly rollingPath: FieldPath;
  /** Infinite where the kind has no deadline. */
  readonly deadline: Reading<number>;
  readonly minReady: Reading<number>;
}

/** How many pods a rollout adds, and how many old ones it removes, before any new one is Ready. */
interface Pace {
  readonly surge: number;
  readonly unavailable: number;
}

const QUARTER: Amount = { number: 25, percent: true };
const NONE: Amount = { number: 0, percent: false };
const ONE: Amount = { number: 1, percent: false };

export function strategyOf(resource: Resource): Strategy | undefined {
  const { kind, node } = resource;
  const { apiVersion } = resource;
  const isOldest = apiVersion === "extensions/v1beta1";
  const build = (
    type: Reading<string>,
    rollingPath: FieldPath,
    surge: Amount,
    unavailable: Amount,
    deadline: number,
  ): Strategy => ({
    // An inferred object shows what the values say. What they leave out is up to the chart.
    type: isInferred(resource) && !type.written && !presentAt(node, ...rollingPath) ? { ...type, assumed: true } : type,
    maxSurge: read(node, [...rollingPath, "maxSurge"], asAmount, surge),
    maxUnavailable: read(node, [...rollingPath, "maxUnavailable"], asAmount, unavailable),
    rollingPath,
    deadline: read(node, ["spec", "progressDeadlineSeconds"], asCount, deadline),
    minReady: read(node, ["spec", "minReadySeconds"], asCount, 0),
  });
  const typeAt = (field: string, fallback: string): Reading<string> => {
    const type = read(node, ["spec", field, "type"], asText, fallback);
    return type.value === "" ? { ...type, value: fallback } : type;
  };

  if (kind === "Deployment") {
    const step = isOldest ? ONE : QUARTER;
    return build(
      typeAt("strategy", "RollingUpdate"),
      ["spec", "strategy", "rollingUpdate"],
      step,
      step,
      isOldest ? Infinity : 600,
    );
  }
  if (kind === "DaemonSet" || kind === "StatefulSet") {
    const fallback = isOldest || apiVersion === "apps/v1beta1" ? "OnDelete" : "RollingUpdate";
    return build(typeAt("updateStrategy", fallback), ["spec", "updateStrategy", "rollingUpdate"], NONE, ONE, Infinity);
  }
  if (kind !== "Rollout") return undefined;
  const canary = presentAt(node, "spec", "strategy", "canary");
  const isStaged =
    presentAt(node, "spec", "strategy", "blueGreen") !== undefined || presentAt(canary, "trafficRouting") !== undefined;
  const type = read(node, ["spec", "strategy"], () => (isStaged ? "Staged" : "RollingUpdate"), "RollingUpdate");
  return build(type, ["spec", "strategy", "canary"], QUARTER, QUARTER, 600);
}

/** Undefined unless the strategy replaces pods gradually and its numbers can be read. */
export function paceAt(strategy: Strategy | undefined, replicas: number): Pace | undefined {
  if (strategy?.type.value === "Staged") return { surge: replicas, unavailable: 0 };
  if (strategy?.type.value !== "RollingUpdate" || !strategy.maxSurge.value || !strategy.maxUnavailable.value) return undefined;
  const surge = podsOf(strategy.maxSurge.value, replicas, Math.ceil);
  const unavailable = podsOf(strategy.maxUnavailable.value, replicas, Math.floor);
  // When both round to zero, the controller removes one pod so that it can move at all.
  return { surge, unavailable: surge === 0 && unavailable === 0 ? 1 : unavailable };
}

/** A new pod must be Ready before any old one goes. */
export function isSurgeFirst(strategy: Strategy | undefined, replicas: number | undefined): boolean {
  return replicas !== undefined && replicas > 0 && paceAt(strategy, replicas)?.unavailable === 0;
}

/** How many new pods must run before a surge-first rollout stops an old one. */
export function podsAheadOf({ node }: Resource, strategy: Strategy | undefined, replicas: number): number {
  const scalesDown = booleanAt(node, "spec", "strategy", "canary", "dynamicStableScale") === true;
  return strategy?.type.value === "Staged" && !scalesDown ? replicas : 1;
}

/** A canary with steps runs both revisions side by side on purpose, so its pace is not ours to change. */
export function hasCanarySteps(resource: Resource): boolean {
  return itemsAt(resource.node, "spec", "strategy", "canary", "steps").length > 0;
}
