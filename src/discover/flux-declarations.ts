import { parentPath } from "../source/paths.js";
import type { Workspace } from "../source/workspace.js";
import { mapAt, presentAt, textAt } from "../yaml/node.js";
import { readYaml } from "../yaml/parse.js";
import { instanceSpecIn } from "../render/flux/instance.js";
import { inferSourceRoot, workspacePath } from "../render/flux/source-root.js";
import { fixedPart } from "../render/flux/sources.js";
import { FLUX_KUSTOMIZATION, isBroken, isMeantAs, mayHold, mentions, objectsIn, valuesOnLines } from "./contents.js";

/** As a key only: the large files, such as CRDs and dashboards, have the word in their prose. */
const SYNC_KEY = /(?<![\w./-])sync["']?\s*:/;

/** A Flux Kustomization or a FluxInstance's `sync`, as one file writes it. */
export interface Declaration {
  readonly file: string;
  readonly name: string;
  /** The folder that it builds, up to any variable. Absent when that is not known to be a folder of the workspace. */
  readonly folder?: string;
  /** The folder matches only the end of the path, as it does when the workspace is part of a repository, or by chance. */
  readonly mounted?: boolean;
  readonly hasVariables: boolean;
  readonly remote: boolean;
}

export function kustomizationsIn(workspace: Workspace, file: string): Declaration[] {
  if (isBroken(workspace, file)) return salvaged(workspace, file);
  return objectsIn(workspace, file).flatMap((node) => {
    if (!isMeantAs(FLUX_KUSTOMIZATION, node)) return [];
    const name = textAt(node, "metadata", "name") ?? "";
    const sourceKind = textAt(node, "spec", "sourceRef", "kind");
    const usualSource = sourceKind === "GitRepository" && textAt(node, "spec", "sourceRef", "name") === "flux-system";
    const path = textAt(node, "spec", "path") ?? (usualSource && name === "flux-system" ? "" : undefined);
    const direct = sourceKind !== "ExternalArtifact" && (usualSource || fixedPart(path) !== "");
    const remote = presentAt(node, "spec", "kubeConfig") !== undefined;
    return { ...declare(workspace, file, name, direct ? path : undefined), remote };
  });
}

export function syncsIn(workspace: Workspace, file: string): Declaration[] {
  if (!mayHold(workspace, file, SYNC_KEY) || !mayHold(workspace, file, /FluxInstance|instance/)) return [];
  if (isBroken(workspace, file))
    return mentions(workspace, file, "FluxInstance", "instance:") && mentions(workspace, file, " sync:")
      ? salvaged(workspace, file)
      : [];
  return objectsIn(workspace, file).flatMap((node) => {
    const sync = mapAt(instanceSpecIn(node), "sync");
    const path = textAt(sync, "path");
    // The root of an image or a bucket may be any folder of the repository.
    const isVague = fixedPart(path) === "" && (textAt(sync, "kind") ?? "GitRepository") !== "GitRepository";
    return path === undefined || isVague ? [] : [declare(workspace, file, "flux-system", path)];
  });
}

/** A cluster whose entry file is broken must fail, not vanish. */
function salvaged(workspace: Workspace, file: string): Declaration[] {
  const linesOf = (key: string): readonly string[] =>
    readYaml(workspace, file).error?.overLimit ? [] : valuesOnLines(workspace, file, key);
  const [name = ""] = linesOf("name");
  const paths = linesOf("path").filter((path) => !path.startsWith("/") && fixedPart(path) !== "");
  return (paths.length > 0 ? paths : [undefined]).map((path) => declare(workspace, file, name, path));
}

function declare(workspace: Workspace, file: string, name: string, written: string | undefined): Declaration {
  const declaration = { file, name, hasVariables: written?.includes("${") ?? false, remote: false };
  if (written === undefined || (declaration.hasVariables && fixedPart(written) === "")) return declaration;
  const path = fixedPart(written);
  const place = inferSourceRoot(workspace, parentPath(file), [path]);
  const folder = workspacePath(place, path);
  return folder !== undefined && workspace.kind(folder) === "directory"
    ? { ...declaration, folder, mounted: place.mount !== "" }
    : declaration;
}
