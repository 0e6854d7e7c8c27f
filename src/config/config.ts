import type { ChartProfile } from "../knowledge/chart-profile.js";
import type { Operator } from "../knowledge/operator.js";
import type { MapNode, Node } from "../yaml/node.js";
import type { Location, Origin } from "../yaml/origin.js";

export type Severity = "error" | "warning" | "notice";
export type Level = Severity | "off";

export interface ClusterSettings {
  readonly path?: string;
  /** What Flux's `spec.path` is relative to. */
  readonly sourceRoot?: string;
  /** Versions, such as "1.34" and "2.9". */
  readonly kubernetes?: string;
  readonly flux?: string;
  /** The size of a fixed pool. */
  readonly nodes?: number;
  /** Each pool's name, to its count, size, labels and taints. */
  readonly pools?: MapNode;
  /** A file that lists the cluster's nodes. */
  readonly nodesFrom?: { readonly path: string; readonly origin: Origin };
  readonly spareCapacity?: boolean;
  /** Values that live outside Git, with the line of the configuration that gives each. */
  readonly variables?: ReadonlyMap<string, { readonly value: string; readonly origin: Origin }>;
  /** References to the ConfigMaps and Secrets whose variables reach every Flux Kustomization. */
  readonly substituteFrom?: readonly Node[];
  readonly rules?: ReadonlyMap<string, Level>;
  /** How Argo CD has it registered: `server`, `labels` and `annotations`, as in a cluster Secret. */
  readonly argocd?: MapNode;
  readonly origin?: Origin;
}

export interface IgnoreEntry {
  readonly rule: string;
  /** `Kind/namespace/name` or `Kind/name`; each part may be a glob. */
  readonly resource?: string;
  /** A glob on the finding's file. */
  readonly path?: string;
  readonly clusters?: readonly string[];
  readonly reason: string;
  /** The last day on which it counts, as YYYY-MM-DD. */
  readonly expires?: string;
  readonly location: Location;
  readonly origin: Origin;
}

export interface Config {
  /** The file that this came from, relative to the reviewed folder when it is inside it. */
  readonly path?: string;
  readonly clusters: ReadonlyMap<string, ClusterSettings>;
  /** A chart's name or a glob, to a folder or archive: a workspace path, or an absolute one, which only `--config` may give. */
  readonly charts: ReadonlyMap<string, string>;
  /** An address, with `@revision` or without, to the folder of its checkout. Paths are as in `charts`. */
  readonly sources: ReadonlyMap<string, string>;
  /** Globs of hosts that are never contacted. */
  readonly private: readonly string[];
  readonly rules: ReadonlyMap<string, Level>;
  readonly exclude: readonly string[];
  /** In-house knowledge, which comes before what is built in. */
  readonly profiles: readonly ChartProfile[];
  readonly operators: readonly Operator[];
  readonly ignore: readonly IgnoreEntry[];
  /** Ignore comments that do not count yet, as they come from a fork. No file sets this. */
  readonly waitingComments?: ReadonlySet<string>;
}

export const EMPTY_CONFIG: Config = {
  clusters: new Map(),
  charts: new Map(),
  sources: new Map(),
  private: [],
  rules: new Map(),
  exclude: [],
  profiles: [],
  operators: [],
  ignore: [],
};
