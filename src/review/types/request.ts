import type { JobOptions } from "../../render/core/jobs.js";
import type { Changes, Snapshot } from "../../source/snapshot.js";

export interface ReviewRequest extends Omit<JobOptions, "fetchLimits" | "helmLimits"> {
  readonly head: Snapshot;
  /** What turns the head back into the base. Without it, the review is an audit of everything. */
  readonly base?: Changes;
  /** The change comes from a fork, so its author may have no right to write to the repository. */
  readonly fromFork?: boolean;
  /** A configuration file of the snapshot. By default `.unwedge.yaml`, if there is one. */
  readonly configPath?: string;
  /** A configuration that the user named from outside the snapshot. */
  readonly configFile?: {
    readonly path: string;
    readonly text: string;
    /** The reviewed folder on disk. */
    readonly root?: string;
    /** Given when the file is under review too. Without it, the file serves both sides. */
    readonly baseText?: string;
    /** Whether it may map charts from outside the reviewed folder. By default it may, unless it is under review. */
    readonly mayLeaveFolder?: boolean;
  };
  /** The whole repository, at the base if there is one, and the reviewed folder's path in it. CODEOWNERS is read there. */
  readonly repository?: () => { readonly files: Snapshot; readonly folder: string };
  /** Only the clusters that this name, folder or glob means, or any of several. */
  readonly cluster?: string | readonly string[];
  /** Only the findings of these rules, in these namespaces and of these owners. Each may be a glob. */
  readonly rules?: readonly string[];
  readonly namespaces?: readonly string[];
  readonly owners?: readonly string[];
  /** Build just this folder or file as one cluster. */
  readonly entry?: string;
  /** The lowest severity that fixes are looked for. By default warnings. */
  readonly fixesFor?: "error" | "warning" | "notice" | "never";
}
