import { baseName, childPath, parentPath } from "../source/paths.js";
import type { RenderContext } from "../render/core/context.js";
import type { Workspace } from "../source/workspace.js";
import { plainArtifact } from "../render/core/artifact.js";
import type { Entry } from "../render/entry.js";
import { scanDirectory } from "../render/flux/scan.js";
import { findKustomization } from "../render/kustomize/index.js";
import { FLUX_KUSTOMIZATION, holds, isBroken, isManifest } from "./contents.js";
import { filesOfEntry } from "./traced-entry.js";
import { syncsIn } from "./flux-declarations.js";
import { isDataFile, isKustomizationFile } from "./survey.js";

/** How to build a file or folder that the user names. A folder with no kustomization is scanned as Flux would. */
export function entryAt(context: RenderContext, named: string): Entry {
  const { workspace } = context;
  const namesBuild = workspace.kind(named) === "file" && (isKustomizationFile(named) || baseName(named) === "Chart.yaml");
  const path = namesBuild ? parentPath(named) : named;
  if (workspace.kind(path) === "file") return { path, tool: "kubectl", parts: [path] };
  const hasKustomization = findKustomization(plainArtifact(workspace), path) !== undefined;
  if (!hasKustomization && workspace.kind(childPath(path, "Chart.yaml")) === "file") return { path, tool: "helm" };
  const usesFlux = [...filesOfEntry(context, { path, tool: "kubectl" })].some(
    (file) => isDataFile(file) && (holds(workspace, file, FLUX_KUSTOMIZATION) || syncsIn(workspace, file).length > 0),
  );
  if (usesFlux) return { path, tool: "flux" };
  return { path, tool: "kubectl", parts: hasKustomization ? undefined : partsWithJson(workspace, path) };
}

/** Flux's scan passes over JSON manifests, which kubectl applies. Undefined when there are none. */
function partsWithJson(workspace: Workspace, directory: string): string[] | undefined {
  const { resources, folders } = scanDirectory({ workspace, artifact: plainArtifact(workspace) }, directory);
  const paths = folders.flatMap((folder) => workspace.list(folder).map((name) => childPath(folder, name)));
  const json = paths.filter((path) => path.endsWith(".json") && isManifest(workspace, path));
  const isPart = (path: string): boolean =>
    workspace.kind(path) === "directory" || isManifest(workspace, path) || isBroken(workspace, path);
  return json.length > 0 ? [...resources.filter(isPart), ...json] : undefined;
}
