import { childPath, isWithin, joinPath, leavesRoot, parentPath, relativePath } from "../../source/paths.js";
import type { Workspace } from "../../source/workspace.js";
import { itemsAt, type MapNode, type Node, textAt } from "../../yaml/node.js";
import { type Artifact, plainArtifact } from "../core/artifact.js";
import { withoutIgnored } from "./source-ignore.js";

/** The workspace folder `root` is the folder `mount` of Flux's artifact. `mount` is not empty when only part of a repository is reviewed. */
export interface SourceRoot {
  readonly root: string;
  readonly mount: string;
}

export const REPOSITORY_ROOT: SourceRoot = { root: "", mount: "" };

/** A path of a Flux spec, which cannot leave the artifact. */
export function artifactPath(written: string | undefined): string {
  return relativePath("", written ?? "");
}

export function workspacePath({ root, mount }: SourceRoot, path: string): string | undefined {
  return isWithin(mount, path) ? joinPath(root, relativePath(mount, path)) : undefined;
}

/** The root under which most of these paths exist: the repository, a folder above the entry, or a repository that the workspace is a folder of. */
export function inferSourceRoot(workspace: Workspace, entry: string, paths: readonly string[]): SourceRoot {
  const telling = [...new Set(paths)].filter((path) => path !== "");
  const roots: SourceRoot[] = [];
  for (let root = entry; root !== ""; root = parentPath(root)) roots.unshift({ root, mount: "" });
  const mounts = new Set<string>();
  for (const path of telling) {
    if (workspace.kind(path.split("/")[0] ?? "") !== "missing") continue;
    for (let mount = parentPath(path); mount !== ""; mount = parentPath(mount)) mounts.add(mount);
  }
  const mounted = [...mounts].sort((a, b) => a.length - b.length).slice(0, 20);
  let best = { place: REPOSITORY_ROOT, found: 0 };
  for (const place of [REPOSITORY_ROOT, ...roots, ...mounted.map((mount) => ({ root: "", mount }))]) {
    const found = telling.filter((path) => workspace.kind(workspacePath(place, path) ?? "..") === "directory").length;
    if (found > best.found) best = { place, found };
    if (found === telling.length) break;
  }
  return best.place;
}

/** The files that a Flux source starts from. */
export function sourceFiles(workspace: Workspace, place: SourceRoot, followsSymlinks: boolean): Artifact {
  const plain = plainArtifact(workspace, place.root);
  const mounted = place.mount === "" ? plain : mountedArtifact(plain, place.mount);
  return followsSymlinks ? mounted : withoutSymlinks(workspace, mounted);
}

/** What is left of them after `.sourceignore`, and the `ignore` and `sparseCheckout` of the source's `spec`. */
export function withSourceIgnore(workspace: Workspace, files: Artifact, place: SourceRoot, spec?: MapNode): Artifact {
  const sparse = itemsAt(spec, "sparseCheckout").map((folder) => artifactPath(textAt(folder)));
  const kept = [...sparse, ...itemsAt(spec, "include").map(includedFolder)].map((folder) => `!/${folder}/`);
  const patterns = [...(sparse.length > 0 ? ["/*", ...kept] : []), textAt(spec, "ignore") ?? ""].join("\n");
  return withoutIgnored(workspace, files, place.root, patterns);
}

export function includedFolder(include: Node): string {
  return artifactPath(textAt(include, "toPath") ?? textAt(include, "repository", "name"));
}

function withoutSymlinks(workspace: Workspace, inner: Artifact): Artifact {
  const isLinked = (path: string): boolean => {
    const located = inner.locate(path);
    return !leavesRoot(located) && (workspace.realPath(located) !== located || workspace.kind(located) === "outside");
  };
  const isLeftOut = (path: string, kind = inner.kind(path)): boolean => kind !== "missing" && !leavesRoot(path) && isLinked(path);
  return {
    ...inner,
    id: `${inner.id}:no-symlinks`,
    kind(path) {
      const kind = inner.kind(path);
      return isLeftOut(path, kind) ? "missing" : kind;
    },
    list: (directory) => (isLeftOut(directory) ? [] : inner.list(directory)),
    whyLeftOut: (path) =>
      isLeftOut(path)
        ? "is reached through a symlink, and Flux leaves symlinks out of its source. Name the real path"
        : undefined,
  };
}

function mountedArtifact(inner: Artifact, mount: string): Artifact {
  const below = (path: string): string => relativePath(mount, path);
  return {
    id: `${inner.id}:at:${mount}`,
    kind: (path) => (leavesRoot(path) ? "outside" : isWithin(mount, path) ? inner.kind(below(path)) : "missing"),
    list: (directory) => (isWithin(mount, directory) ? inner.list(below(directory)) : []),
    locate: (path) => (isWithin(mount, path) ? inner.locate(below(path)) : childPath("..", path)),
    whyUnseen: (path) => (isWithin(mount, path) ? inner.whyUnseen(below(path)) : "lies outside the folder that is reviewed"),
  };
}
