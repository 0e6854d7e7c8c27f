import { childPath, parentPath } from "../../source/paths.js";
import type { Workspace } from "../../source/workspace.js";
import { plainArtifact } from "../artifact.js";
import type { Entry } from "../entry.js";
import { findKustomization } from "../kustomize/index.js";
import { closureOf } from "./footprint.js";
import { isDataFile, traitsOf } from "./sniff.js";
import { isKustomizationFile } from "./survey.js";

/** How to build a file or folder that the user names. A folder with no kustomization is scanned as Flux would. */
export function entryAt(workspace: Workspace, named: string): Entry {
  const path =
    workspace.kind(named) === "file" && (isKustomizationFile(named) || /(^|\/)Chart\.yaml$/.test(named))
      ? parentPath(named)
      : named;
  if (workspace.kind(path) === "file") return { path, tool: "kubectl", parts: [path] };
  const artifact = plainArtifact(workspace);
  const isChart = findKustomization(artifact, path) === undefined && workspace.kind(childPath(path, "Chart.yaml")) === "file";
  if (isChart) return { path, tool: "helm" };
  const usesFlux = closureOf(workspace, artifact, path).files.some((file) => {
    const traits = isDataFile(file) && !isKustomizationFile(file) ? traitsOf(workspace, file) : undefined;
    return traits?.fluxKustomization === true || traits?.fluxInstance === true;
  });
  return { path, tool: usesFlux ? "flux" : "kubectl" };
}
