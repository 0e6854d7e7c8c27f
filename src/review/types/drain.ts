import type { Finding, Fix, Location } from "./result.js";

// What `unwedge drain` hands to its reports. The prose follows the rules of a review's.

export type DrainVerdict = "clear" | "blocked" | "unknown";
export type ObjectId = Finding["resource"];

/** Something that stands in a drain's way. */
export interface Obstacle {
  /** "may block" rests on something that cannot be confirmed. A "risk" leaves the verdict as it is. */
  readonly effect: "blocks" | "may block" | "risk";
  /** The rule whose page explains it. */
  readonly rule?: string;
  readonly resource: ObjectId;
  /** With no full stop. */
  readonly title: string;
  readonly message: string;
  /** In a repository: the line to edit. */
  readonly location?: Location;
  /** In a repository it is verified, and has edits. */
  readonly fix?: Pick<Fix, "title" | "note" | "edits"> | null;
  /** `check` does not report it, because of an ignore or the configuration. */
  readonly suppressed?: boolean;
  /** In a dump: the pods of this node that it concerns. */
  readonly pods?: readonly string[];
}

/** A workload that is left with no Ready pod. */
export interface Outage {
  readonly resource: ObjectId;
  readonly until: "its replacement is Ready" | "the node is back" | "a node has room" | "it is created again";
  /** What stops with it, such as an admission webhook that fails closed. */
  readonly serves?: string;
  /** "inferred" when it is read from a release's values, without the chart. */
  readonly basis?: Finding["basis"];
}

/** The longest that the drain of one node takes, by what its pods declare. */
export interface DrainTime {
  readonly seconds: number;
  /** How often a budget makes it wait for a replacement. What that takes beyond the pod's probes is not in `seconds`. */
  readonly waits: number;
  readonly slowest?: ObjectId;
}

/** A node, or a pool that stands for each of its nodes. */
export interface NodeDrain {
  readonly name: string;
  readonly kind: "node" | "pool";
  /** A node's pool. */
  readonly pool?: string;
  readonly cordoned?: boolean;
  readonly verdict: DrainVerdict;
  readonly obstacles: readonly Obstacle[];
  readonly outages: readonly Outage[];
  /** Absent when the drain is blocked. */
  readonly time?: DrainTime;
}

/** Something that cannot be seen, and that may hold any node. */
export interface DrainGap {
  readonly reason: string;
  readonly location?: Location;
}

export interface ClusterDrain {
  readonly name: string;
  readonly verdict: DrainVerdict;
  /** Without them, whether evicted pods find room is not checked. */
  readonly nodesKnown: boolean;
  readonly nodes: readonly NodeDrain[];
  readonly gaps: readonly DrainGap[];
}

export interface DrainReport {
  readonly source: "repository" | "dump";
  readonly verdict: DrainVerdict;
  readonly clusters: readonly ClusterDrain[];
}

/** With no parts, the verdict is "unknown". */
export function worstVerdict(parts: readonly { readonly verdict: DrainVerdict }[]): DrainVerdict {
  const has = (wanted: DrainVerdict): boolean => parts.some(({ verdict }) => verdict === wanted);
  return has("blocked") ? "blocked" : has("unknown") || parts.length === 0 ? "unknown" : "clear";
}

export function verdictOf(obstacles: readonly Obstacle[], hasGaps: boolean): DrainVerdict {
  const has = (wanted: Obstacle["effect"]): boolean => obstacles.some(({ effect }) => effect === wanted);
  return has("blocks") ? "blocked" : has("may block") || hasGaps ? "unknown" : "clear";
}
