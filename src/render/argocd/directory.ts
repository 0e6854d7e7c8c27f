import { childPath, relativePath } from "../../source/paths.js";
import type { Workspace } from "../../source/workspace.js";
import { booleanAt, itemsAt, type MapNode, type Node, nodeAt, textAt } from "../../yaml/node.js";
import { fileOrigin } from "../../yaml/origin.js";
import { HELM_YAML, readYaml } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";
import type { Manifest, Output } from "../core/output.js";
import { unreadFile } from "../core/unread.js";
import { globMatcher } from "./glob.js";

const MANIFEST_FILE = /\.(ya?ml|json|jsonnet)$/;
const SKIP_MARKER = "+argocd:skip-file-rendering";

/** A folder of plain manifests, as Argo CD reads it. `options` is the source's `directory`. */
export function readDirectory(workspace: Workspace, folder: string, options: MapNode | undefined): Output {
  const recurse = booleanAt(options, "recurse") ?? false;
  const [include, exclude] = [textAt(options, "include"), textAt(options, "exclude")];
  return workspace.memo(`argocd:directory:${JSON.stringify([folder, recurse, include, exclude])}`, () => {
    const included = include ? globMatcher(include, { braces: true }) : () => true;
    const excluded = exclude ? globMatcher(exclude, { braces: true }) : () => false;
    const files = manifestFiles(workspace, workspace.realPath(folder), recurse).filter((path) => {
      const relative = relativePath(workspace.realPath(folder), path);
      return included(relative) && !excluded(relative);
    });
    const outputs = files.map((path) => workspace.memo(`argocd:file:${path}`, () => readManifestFile(workspace, path)));
    const failures = outputs.flatMap((output) => output.failures ?? []);
    const manifests = failures.length > 0 ? [] : outputs.flatMap((output) => output.manifests ?? []);
    return { manifests, failures, gaps: outputs.flatMap((output) => output.gaps ?? []), releases: [] };
  });
}

function manifestFiles(workspace: Workspace, folder: string, recurse: boolean): string[] {
  return workspace.list(folder).flatMap((name) => {
    const path = childPath(folder, name);
    const kind = workspace.kind(path);
    if (kind !== "directory") return kind !== "missing" && MANIFEST_FILE.test(name) ? [path] : [];
    // Argo CD follows a symlink to a file, but not to a folder.
    const descends = recurse && workspace.realPath(path) === path;
    return descends ? manifestFiles(workspace, path, recurse) : [];
  });
}

function readManifestFile(workspace: Workspace, path: string): Partial<Output> {
  const text = workspace.text(path).content;
  if (text?.includes(SKIP_MARKER)) return {};
  if (path.endsWith(".jsonnet"))
    return { gaps: [{ origin: fileOrigin(path), reason: `${code(path)} is Jsonnet, which is not evaluated.`, hides: "*" }] };
  // Argo CD gives JSON to a JSON parser.
  const { documents, error } = readYaml(workspace, path, { ...HELM_YAML, standard: /^\s*\{\s*"/.test(text ?? "") });
  if (error?.overLimit) return { gaps: [{ ...unreadFile(error), hides: "*" }] };
  const unreadable = error && { origin: error.origin, reason: `${code(path)} cannot be read: ${error.reason}.` };
  const stray = documents.find((document) => !textAt(document, "kind"));
  const problem = unreadable ?? (stray && { origin: stray.origin, reason: `A document in ${code(path)} has no \`kind\`.` });
  if (!problem) return { manifests: documents.flatMap(objectsIn) };
  // Argo CD passes over a file that it cannot load, unless the file looks as if it was meant to be a manifest.
  const words = path.endsWith(".json") ? ['"apiVersion":', '"kind":', '"metadata":'] : ["apiVersion:", "kind:", "metadata:"];
  return text === undefined || words.every((word) => text.includes(word)) ? { failures: [problem] } : {};
}

function objectsIn(document: Node): Manifest[] {
  if (document.kind !== "map") return [];
  return nodeAt(document, "items")?.kind === "list" ? itemsAt(document, "items").flatMap(objectsIn) : [{ node: document }];
}
