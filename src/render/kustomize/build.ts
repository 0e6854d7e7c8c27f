import type { MapNode, Node } from "../../yaml/node.js";
import type { Origin } from "../../yaml/origin.js";
import type { Gap, Output, Problem, ReleaseReport } from "../core/output.js";
import type { KustomizeContext } from "./context.js";
import { ObjectSet } from "./object-set.js";
import { remembered } from "./objects.js";
import { refuse, unlessRefused } from "./refusal.js";

/** What one kustomization and its components have gathered so far. */
export class Build {
  readonly objects = new ObjectSet();
  /** Gaps whose objects an enclosing `namespace` moves. Those of charts are kept apart, as it does not move theirs. */
  gaps = new Set<Gap>();
  readonly chartGaps = new Set<Gap>();
  readonly failures = new Set<Problem>();
  readonly releases = new Set<ReleaseReport>();
  /** The `configurations` files in force, by content. */
  readonly configurations = new Map<string, MapNode>();
  readonly vars = new Map<string, Node>();
  /** Every folder included, at any depth, and the line that asks for it. */
  readonly folders = new Map<string, Origin>();
  /** Files and folders included, counting repeats, and the longest chain of them. */
  includes = 0;
  height = 0;
  /** How many components each component that was looked at would run. */
  readonly componentCounts = new Map<string, number>();
  /** Some of the real build's objects cannot be seen. */
  lacksObjects = false;

  /** Runs a step and records its refusal, so that the steps beside it are checked too. */
  attempt(step: () => void): void {
    unlessRefused(step, (problem) => void this.failures.add(problem));
  }

  /** Refuses for want of an object, unless it may be among those that cannot be seen. */
  missTarget(origin: Origin, reason: string): void {
    if (!this.lacksObjects) refuse(origin, reason);
  }

  missObjects(problem: Problem): void {
    this.gaps.add({ ...problem, hides: "*" });
    this.lacksObjects = true;
  }

  /** Records a step that cannot be run, after which any object may differ from the real one. */
  missEdits(problem: Gap, cause: Node): void {
    this.gaps.add(problem);
    this.lacksObjects = true;
    this.objects.editAll(remembered(cause, "partial", (object) => (object.partial ? object : { ...object, partial: true })));
  }

  output(): Output {
    const manifests = this.failures.size > 0 ? [] : this.objects.list().map((object) => object.manifest);
    return { manifests, gaps: [...this.gaps, ...this.chartGaps], failures: [...this.failures], releases: [...this.releases] };
  }
}

/** A build, and the folder whose kustomization is acting on it. */
export interface Site {
  readonly context: KustomizeContext;
  readonly build: Build;
  readonly directory: string;
  /** The nearest `namespace` of this kustomization or an enclosing one, which charts inherit. */
  readonly namespace?: Node;
  /** The folders being built around this one, outermost first. */
  readonly trail: readonly string[];
}
