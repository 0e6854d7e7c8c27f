import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isFluxKustomization } from "../../src/render/flux/objects.js";
import { renderClusters } from "../../src/review/render.js";
import { folderSnapshot } from "../../src/source/folder.js";
import { Workspace } from "../../src/source/workspace.js";
import { textAt, toJson } from "../../src/yaml/node.js";
import type { Measurement } from "./measure.js";

export interface Workload {
  /** The YAML files that some cluster reads. */
  readonly usedFiles: readonly string[];
  /** One that only one of several clusters reads. */
  readonly ownFile?: string;
  /** The arguments of `flux` for each Flux Kustomization of each cluster whose path is in the repository. */
  readonly fluxBuilds: readonly (readonly string[])[];
}

export async function workloadOf(folder: string, scratch: string): Promise<Workload> {
  const head = folderSnapshot(folder);
  const renders = await renderClusters({ head });
  const usedFiles = new Workspace(head)
    .files()
    .filter((path) => /\.ya?ml$/.test(path) && renders.some(({ plan }) => plan.mayRead(path)));
  const fluxBuilds = renders.flatMap(({ plan, cluster }, clusterIndex) =>
    cluster.resources.filter(isFluxKustomization).flatMap(({ node, name, namespace }, index) => {
      const path = join(plan.sourceRoot, textAt(node, "spec", "path") ?? "");
      if (!existsSync(join(folder, path)) || !usedFiles.some((used) => used.startsWith(join(path, "/")))) return [];
      const file = join(scratch, `kustomization-${clusterIndex}-${index}.json`);
      writeFileSync(file, JSON.stringify(toJson(node)));
      return [
        ["build", "kustomization", name, "--namespace", namespace, "--path", path, "--kustomization-file", file, "--dry-run"],
      ];
    }),
  );
  const own = renders.length > 1 && usedFiles.find((path) => renders.filter(({ plan }) => plan.mayRead(path)).length === 1);
  return { usedFiles: usedFiles.map((path) => join(folder, path)), ownFile: own ? join(folder, own) : undefined, fluxBuilds };
}

/** A build that fails, such as on a remote base while offline, still counts with the time that it took. */
export function runFluxBuilds(flux: string, folder: string, builds: Workload["fluxBuilds"]): Measurement {
  const start = performance.now();
  const failed = builds.filter((args) => spawnSync(flux, args, { cwd: folder, stdio: "ignore" }).status !== 0);
  return {
    seconds: (performance.now() - start) / 1000,
    megabytes: 0,
    output: `${builds.length} builds, ${failed.length} failed`,
  };
}
