import type { Entry } from "../render/entry.js";
import { groupedBy } from "../source/groups.js";
import { baseName, parentPath } from "../source/paths.js";
import type { Workspace } from "../source/workspace.js";
import { type Node, presentAt, textAt } from "../yaml/node.js";
import { readYaml } from "../yaml/parse.js";
import { alternativesAmong, type KeyedFile, namesOfAlternative, repeatedKeys } from "./alternatives.js";
import { isBroken, mayHold, objectsIn, valuesOfKey } from "./contents.js";
import { environmentIn, isNamedAsPatch, listsClusters } from "./layout.js";
import type { Target } from "./target.js";

/** Files with apiVersion and kind that configure a tool and are never applied. */
const TOOL_API =
  /^(skaffold|backstage\.io|kind\.x-k8s\.io|k3d\.io|eksctl\.io|kubeadm\.k8s\.io|ksail\.io|kuttl\.dev|(cli|chainsaw)\.kyverno\.io|kpt\.dev|audit\.k8s\.io|(\w+\.)*config\.k8s\.io)\/|^builtin$/;
/** Folders that sort one application's objects by kind. */
const KIND_FOLDER =
  /^(\d+[-_])?(deployment|statefulset|daemonset|workload|service|ingress|pdb|budget|poddisruptionbudget|polic(y|ie)|hpa|autoscal\w+|pvc|claim|storage\w*|volume|namespace|release|configmap|secret|job|cronjob|rbac)e?s?$/i;

const SHARED_FOLDER = /^_?(common|shared)$/;

interface LooseFile extends KeyedFile {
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
  const files = paths.flatMap((path) => readLooseFile(workspace, path) ?? []);
  return groupsIn("", files).flatMap(toTarget);
}

/** `files` are all that lie in the folder or below it. */
function groupsIn(path: string, files: readonly LooseFile[]): Group[] {
  const isHere = (other: { path: string }): boolean => parentPath(other.path) === path;
  const subfolderOf = (file: LooseFile): string => file.path.slice(0, file.path.indexOf("/", path.length + 1));
  const deeper = files.filter((file) => !isHere(file));
  const below = [...groupedBy(deeper, subfolderOf)].flatMap(([subfolder, inside]) => {
    const name = baseName(subfolder);
    const apart = listsClusters(baseName(path)) || environmentIn(name) !== undefined || (path === "" && !KIND_FOLDER.test(name));
    return groupsIn(subfolder, inside).map((group) => (apart ? { ...group, apart } : group));
  });
  const own = alternativesAmong(files.filter(isHere)).map((found) => ({ ...found, path, apart: found.variant !== undefined }));
  const groups = [...own, ...withSharedFolders(below.filter(isHere)), ...below.filter((group) => !isHere(group))];
  const joined = groups.filter((group) => !group.apart).flatMap((group) => group.files);
  if (joined.length === 0 || repeatedKeys(joined).size > 0) return groups.map((group) => ({ ...group, apart: true }));
  return [{ path, files: joined }, ...groups.filter((group) => group.apart)];
}

function readLooseFile(workspace: Workspace, path: string): LooseFile | undefined {
  if (isNamedAsPatch(path) && !objectsIn(workspace, path).some(isWholeWorkload)) return undefined;
  if (readYaml(workspace, path).error) return { path, keys: [], template: !isBroken(workspace, path) };
  const objects = objectsIn(workspace, path);
  const hasDirective = mayHold(workspace, path, /\$patch/) && objects.some((node) => valuesOfKey(node, "$patch").length > 0);
  if (!objects.some(isObject) || objects.some(isPatch) || hasDirective) return undefined;
  return { path, keys: objects.flatMap(keyOf), template: false };
}

/** Many applications may each bring the same Namespace or CRD, so those do not tell alternatives apart. */
function keyOf(node: Node): string[] {
  const [kind, name] = [textAt(node, "kind"), textAt(node, "metadata", "name")];
  if (name === undefined || kind === "Namespace" || kind === "CustomResourceDefinition") return [];
  return [[kind, textAt(node, "metadata", "namespace"), name].join("/")];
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

function isWholeWorkload(node: Node): boolean {
  return [["selector"], ["template", "metadata", "labels"], ["template", "spec", "containers", 0, "image"]].every((path) =>
    presentAt(node, "spec", ...path),
  );
}

/** A workload with no selector is taken for a patch, unless it has pod labels and also containers or a number of replicas. */
function isPatch(node: Node): boolean {
  if (!/^(Deployment|StatefulSet|DaemonSet)$/.test(textAt(node, "kind") ?? "") || presentAt(node, "spec", "selector"))
    return false;
  const hasSubstance = presentAt(node, "spec", "template", "spec", "containers") ?? presentAt(node, "spec", "replicas");
  return !presentAt(node, "spec", "template", "metadata", "labels") || !hasSubstance;
}

/** A folder such as `common` beside `dev` and `prod` is applied with each of them. */
function withSharedFolders(groups: readonly Group[]): readonly Group[] {
  const shared = groups.filter(({ path }) => SHARED_FOLDER.test(baseName(path)));
  const files = shared.flatMap((group) => group.files);
  const environments = groups.filter(({ path }) => environmentIn(baseName(path)) !== undefined);
  if (environments.length === 0 || environments.some((group) => repeatedKeys([...group.files, ...files]).size > 0)) return groups;
  return groups
    .filter((group) => !shared.includes(group))
    .map((group) => (environments.includes(group) ? { ...group, files: [...group.files, ...files] } : group));
}

function toTarget({ path, files, variant }: Group): Target[] {
  const pathsOf = (template: boolean): string[] => files.filter((file) => file.template === template).map((file) => file.path);
  const parts = pathsOf(false).sort();
  if (parts.length === 0) return [];
  const entry: Entry = { path, tool: "kubectl", parts, templates: pathsOf(true) };
  return [{ entry, foundBy: "it holds manifests that nothing builds", variant, names: namesOfAlternative(path, variant) }];
}
