import { childPath } from "../../source/paths.js";
import { findKustomization, type KustomizeContext } from "../kustomize/index.js";

export interface Scan {
  /** YAML files, and folders that have a kustomization of their own, in Flux's order. */
  readonly resources: readonly string[];
  /** The folders that were looked through. */
  readonly folders: readonly string[];
}

/** What Flux builds from a folder that has no kustomization. */
export function scanDirectory({ workspace, artifact }: KustomizeContext, directory: string): Scan {
  return workspace.memo(`flux-scan:${artifact.id}:${directory}`, () => {
    const resources: string[] = [];
    const folders: string[] = [];
    const visited = new Set<string>();
    const walk = (folder: string): void => {
      const real = workspace.realPath(artifact.locate(folder));
      if (visited.has(real)) return;
      visited.add(real);
      folders.push(folder);
      for (const name of artifact.list(folder)) {
        const path = childPath(folder, name);
        if (artifact.kind(path) !== "directory") {
          if (name.endsWith(".yaml") || name.endsWith(".yml")) resources.push(path);
        } else if (findKustomization(artifact, path) === undefined) walk(path);
        else resources.push(path);
      }
    };
    walk(directory);
    return { resources, folders };
  });
}
