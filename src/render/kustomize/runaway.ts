import { LIMITS } from "../../source/limits.js";
import { parentPath } from "../../source/paths.js";
import { itemsAt, type Node } from "../../yaml/node.js";
import type { Origin } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import type { Problem } from "../core/output.js";
import type { Site } from "./build.js";
import { localPath } from "./files.js";
import { readKustomization } from "./kustomization.js";
import { writtenText } from "./values.js";

/** A cycle or a limit. It ends the whole build at once, since it depends on the way that a folder was reached. */
export class Runaway extends Error {
  constructor(readonly problem: Problem) {
    super(problem.reason);
  }
}

export function cycle(path: string, origin: Origin): Runaway {
  return new Runaway({
    origin,
    reason: `${code(path || ".")} is or contains a folder that is being built, which kustomize refuses as a cycle. Remove this entry.`,
  });
}

/** kustomize also takes it for a cycle when a folder, at any depth, includes a folder above itself. */
export function checkNotAbove({ directory }: Site, folders: ReadonlyMap<string, Origin>): void {
  for (let path = directory; path !== "";) {
    path = parentPath(path);
    const origin = folders.get(path);
    if (origin) throw cycle(path, origin);
  }
}

export function count(site: Site, entry: Node, includes: number, height: number): void {
  checkLimits(site, entry, includes, height);
  site.build.includes += includes;
  site.build.height = Math.max(site.build.height, height);
}

/** Checks the build as it would be with some more includes, of the given height. */
export function checkLimits({ build, trail }: Site, entry: Node, includes: number, height: number): void {
  const check = (amount: number, limit: number, what: string): void => {
    if (amount <= limit) return;
    const reason = `This takes the build past the limit of ${limit.toLocaleString("en")} ${what}.`;
    throw new Runaway({ origin: entry.origin, reason });
  };
  check(build.includes + includes, LIMITS.includesPerBuild, "included files and folders, counting repeats");
  check(trail.length + height, LIMITS.includeDepth, "kustomizations inside one another");
  check(build.objects.size, LIMITS.objectsPerCluster, "objects");
}

/** Counts ahead, so that components that fan out fail before they are run. */
export function countComponents(site: Site, directory: string, depth: number): number {
  const { context, build } = site;
  let total = build.componentCounts.get(directory);
  if (total !== undefined || depth > LIMITS.includeDepth) return total ?? 0;
  total = 0;
  build.componentCounts.set(directory, total);
  for (const entry of itemsAt(readKustomization(context, directory).node, "components")) {
    const path = localPath(context, directory, writtenText(entry));
    if (path !== undefined) total += 1 + countComponents(site, path, depth + 1);
  }
  build.componentCounts.set(directory, total);
  return total;
}
