import type { Entry } from "../entry.js";
import type { Outline } from "./outline.js";

/** Something that is reviewed as a cluster, or as several when it deploys to others. */
export interface Target {
  readonly entry: Entry;
  readonly foundBy: string;
  /** Names for it, best first, when its entry's path does not give the best. */
  readonly names?: readonly string[];
}

export interface OutlinedTarget extends Target {
  readonly outline: Outline;
}

export interface Candidate extends Target {
  /** The files or folders that another cluster must build for this one to be just a part of it. */
  readonly marks: readonly string[];
}

/** The candidates that are not part of another. Of two that hold each other, the earlier stays. */
export function outermost(candidates: readonly Candidate[], outline: (target: Target) => Outline, taken: readonly OutlinedTarget[]): OutlinedTarget[] {
  const holds = ({ footprint, remoteOnly }: Outline, { entry, marks }: Candidate): boolean => !remoteOnly.has(entry.path) && marks.every((mark) => footprint.builds(mark));
  let kept: (Candidate & OutlinedTarget)[] = [];
  for (const candidate of candidates) {
    if ([...taken, ...kept].some((other) => holds(other.outline, candidate))) continue;
    const outlined = { ...candidate, outline: outline(candidate) };
    kept = [...kept.filter((other) => !holds(outlined.outline, other)), outlined];
  }
  return kept;
}

export function byDepth({ entry: a }: Target, { entry: b }: Target): number {
  return a.path.split("/").length - b.path.split("/").length || (a.path < b.path ? -1 : 1);
}
