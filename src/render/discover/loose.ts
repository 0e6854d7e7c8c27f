import { baseName, parentPath } from "../../source/paths.js";
import type { Workspace } from "../../source/workspace.js";
import { type Node, presentAt, textAt } from "../../yaml/node.js";
import { readYaml } from "../../yaml/parse.js";
import { isTemplate, objectsIn } from "./flux-declarations.js";
import { environmentIn, isNamedAsPatch, listsClusters, namesFor } from "./layout.js";
import type { Target } from "./target.js";

/** Files with apiVersion and kind that configure a tool and are never applied. */
const TOOL_API =
  /^(skaffold|backstage\.io|kind\.x-k8s\.io|k3d\.io|eksctl\.io|kubeadm\.k8s\.io|ksail\.io|kuttl\.dev|(cli|chainsaw)\.kyverno\.io|kpt\.dev|audit\.k8s\.io|(\w+\.)*config\.k8s\.io)\/|^builtin$/;
/** Folders that sort one application's objects by kind. */
const KIND_FOLDER =
  /^(\d+[-_])?(deployment|statefulset|daemonset|workload|service|ingress|pdb|budget|poddisruptionbudget|polic(y|ie)|hpa|autoscal\w+|pvc|claim|storage\w*|volume|namespace|release|configmap|secret|job|cronjob|rbac)e?s?$/i;

interface LooseFile {
  readonly path: string;
  /** The objects that cannot be in one cluster twice. */
  readonly keys: readonly string[];
  readonly template: boolean;
}

interface Group {
  readonly path: string;
  readonly files: readonly LooseFile[];
  /** It is one of several alternatives, and joins no other group. */
  readonly apart?: boolean;
  readonly variant?: string;
}

/**
 * Groups manifests that nothing builds. Each top-level folder is one group, unless it holds alternatives:
 * subfolders or files that are named for environments, or that define the same object.
 */
export function groupLooseManifests(workspace: Workspace, paths: readonly string[]): Target[] {
  const folders = new Map<string, { files: LooseFile[]; subfolders: Set<string> }>();
  const folderAt = (path: string): { files: LooseFile[]; subfolders: Set<string> } => {
    let folder = folders.get(path);
    if (!folder) {
      folder = { files: [], subfolders: new Set() };
      folders.set(path, folder);
      if (path !== "") folderAt(parentPath(path)).subfolders.add(path);
    }
    return folder;
  };
  for (const file of paths.flatMap((path) => readLooseFile(workspace, path) ?? []))
    folderAt(parentPath(file.path)).files.push(file);

  const groupsIn = (path: string): Group[] => {
    const { files, subfolders } = folderAt(path);
    const below = [...subfolders].flatMap((subfolder) => {
      const name = baseName(subfolder);
      const apart =
        listsClusters(baseName(path)) || environmentIn(name) !== undefined || (path === "" && !KIND_FOLDER.test(name));
      return groupsIn(subfolder).map((group) => (apart ? { ...group, apart } : group));
    });
    const groups = [...splitFiles(path, files), ...below];
    const joinable = groups.filter((group) => !group.apart);
    const joined = joinable.flatMap((group) => group.files);
    if (joined.length === 0 || repeatedKeys(joined).size > 0) return groups.map((group) => ({ ...group, apart: true }));
    return [{ path, files: joined }, ...groups.filter((group) => group.apart)];
  };
  return groupsIn("").flatMap(toTarget);
}

function readLooseFile(workspace: Workspace, path: string): LooseFile | undefined {
  if (isNamedAsPatch(path)) return undefined;
  const text = workspace.text(path).content ?? "";
  if (readYaml(workspace, path).error) {
    const isManifest = path.endsWith(".json")
      ? /^\s*\{\s*"(apiVersion|kind)"/.test(text)
      : /^apiVersion: *["']?([\w.-]+\/)?v\d/m.test(text) && /^kind:/m.test(text);
    return isManifest ? { path, keys: [], template: isTemplate(text) } : undefined;
  }
  const objects = objectsIn(workspace, path);
  if (!objects.some(isObject) || objects.some(isPatch) || text.includes("$patch:")) return undefined;
  const counted = objects.filter(
    (node) =>
      textAt(node, "metadata", "name") !== undefined &&
      !/^(Namespace|CustomResourceDefinition)$/.test(textAt(node, "kind") ?? ""),
  );
  return {
    path,
    keys: [
      ...new Set(
        counted.map((node) =>
          [textAt(node, "kind"), textAt(node, "metadata", "namespace"), textAt(node, "metadata", "name")].join("/"),
        ),
      ),
    ],
    template: false,
  };
}

function isObject(node: Node): boolean {
  const apiVersion = textAt(node, "apiVersion");
  return (
    apiVersion !== undefined &&
    !TOOL_API.test(apiVersion) &&
    textAt(node, "kind") !== undefined &&
    presentAt(node, "metadata") !== undefined
  );
}

/** A workload with no selector is a part of one, unless it has pod labels with containers or a count. */
function isPatch(node: Node): boolean {
  if (!/^(Deployment|StatefulSet|DaemonSet)$/.test(textAt(node, "kind") ?? "") || presentAt(node, "spec", "selector"))
    return false;
  const hasSubstance = presentAt(node, "spec", "template", "spec", "containers") ?? presentAt(node, "spec", "replicas");
  return !presentAt(node, "spec", "template", "metadata", "labels") || !hasSubstance;
}

function repeatedKeys(files: readonly LooseFile[]): Set<string> {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const key of files.flatMap((file) => file.keys)) (seen.has(key) ? repeated : seen).add(key);
  return repeated;
}

/** Files of one folder that define the same object are alternatives. Each goes with its environment's files and with those that all share. */
function splitFiles(folder: string, files: readonly LooseFile[]): Group[] {
  const repeated = repeatedKeys(files);
  if (repeated.size === 0) return files.length > 0 ? [{ path: folder, files }] : [];
  const variantOf = ({ path, keys }: LooseFile): string | undefined =>
    environmentIn(baseName(path)) ?? (keys.some((key) => repeated.has(key)) ? baseName(path).replace(/\.\w+$/, "") : undefined);
  const variants = new Map<string | undefined, LooseFile[]>();
  for (const file of files) variants.set(variantOf(file), [...(variants.get(variantOf(file)) ?? []), file]);
  const shared = variants.get(undefined) ?? [];
  return [...variants].flatMap(([variant, own]) =>
    variant === undefined ? [] : [{ path: folder, files: [...own, ...shared], apart: true, variant }],
  );
}

function toTarget({ path, files, variant }: Group): Target[] {
  const pathsOf = (template: boolean): string[] => files.filter((file) => file.template === template).map((file) => file.path);
  const parts = pathsOf(false).sort();
  if (parts.length === 0) return [];
  const names =
    variant === undefined
      ? namesFor(path)
      : [...(environmentIn(variant) === variant ? [variant] : []), ...namesFor(path).map((name) => `${name}/${variant}`)];
  return [
    {
      entry: { path, tool: "kubectl", parts, templates: pathsOf(true) },
      foundBy: "it holds manifests that nothing builds",
      names,
    },
  ];
}
