import { baseName, childPath, joinPath, parentPath } from "../../source/paths.js";
import type { Workspace } from "../../source/workspace.js";
import { booleanAt, fromJson, itemsAt, type MapNode, mapNode, type Node, textAt, withValue } from "../../yaml/node.js";
import { fileOrigin, type Origin } from "../../yaml/origin.js";
import { HELM_YAML, readYaml } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";
import { plainArtifact } from "../core/artifact.js";
import { outcomeOf } from "../core/template/problem.js";
import { globMatcher, hasWildcard } from "./glob.js";
import { flatParameters, GenerationProblem, normalizeName, type TemplateStyle, withGeneratorValues } from "./template.js";

/** A set of parameters for each folder or file that the generator picks. `root` is the workspace path of its repository. */
export function gitParameters(workspace: Workspace, root: string, git: MapNode, style: TemplateStyle): MapNode[] {
  const complete = (own: MapNode, directory: string, file?: string): MapNode => {
    const base = style.go ? own : mapNode(flatParameters(own), own.origin);
    const parameters = withPathParameters(base, { directory, file, prefix: textAt(git, "pathParamPrefix") }, style);
    return withGeneratorValues(parameters, git, style);
  };
  if (itemsAt(git, "directories").length > 0) {
    return picked(itemsAt(git, "directories"), (pattern) => matchingFolders(workspace, pattern, root)).map((path) =>
      complete(emptyMap(git.origin), path),
    );
  }
  return picked(itemsAt(git, "files"), (pattern) => matchingFiles(workspace, pattern, root)).flatMap((path) =>
    parameterFile(workspace, joinPath(root, path)).map((own) => complete(own, parentPath(path) || ".", baseName(path))),
  );
}

/** An exclusion wins wherever it stands in the list. */
function picked(entries: readonly Node[], find: (pattern: string) => readonly string[]): string[] {
  const found = (exclude: boolean): Set<string> =>
    new Set(
      entries
        .filter((entry) => (booleanAt(entry, "exclude") ?? false) === exclude)
        .flatMap((entry) => find(textAt(entry, "path") ?? "")),
    );
  const excluded = found(true);
  return [...found(false)].filter((path) => !excluded.has(path)).sort();
}

/** Go's path.Match, over the folders that are not hidden. */
export function matchingFolders(workspace: Workspace, pattern: string, root = ""): string[] {
  const committed = workspace.memo(`argocd:folders:${root}`, () => {
    const folders = new Set<string>();
    for (const file of filesIn(workspace, root))
      for (let path = parentPath(file); path !== "" && !folders.has(path); path = parentPath(path)) folders.add(path);
    return folders;
  });
  let folders = [""];
  for (const segment of pattern.split("/")) {
    const matches = globMatcher(segment);
    const names = (folder: string): readonly string[] =>
      hasWildcard(segment) ? workspace.list(joinPath(root, folder)).filter(matches) : [segment];
    folders = folders.flatMap((folder) =>
      names(folder)
        .filter((name) => !name.startsWith("."))
        .map((name) => childPath(folder, name)),
    );
    folders = folders.filter((folder) => committed.has(folder));
  }
  return folders;
}

/** As `git ls-files` matches, which is Argo CD's default: `*` crosses folders. */
export function matchingFiles(workspace: Workspace, written: string, root = ""): string[] {
  const pattern = written.replace(/^\.\//, "");
  if (!hasWildcard(pattern)) return plainArtifact(workspace, root).kind(pattern) === "file" ? [pattern] : [];
  const start = pattern.slice(0, pattern.search(/[*?[{\\]/));
  const matches = globMatcher(pattern);
  return filesIn(workspace, root).filter((path) => path.startsWith(start) && matches(path));
}

/** By their paths from `root`. */
function filesIn(workspace: Workspace, root: string): readonly string[] {
  if (root === "") return workspace.files();
  const below = (folder: string): string[] =>
    workspace.list(joinPath(root, folder)).flatMap((name) => {
      const path = childPath(folder, name);
      const inWorkspace = childPath(root, path);
      if (name === ".git" || workspace.realPath(inWorkspace) !== inWorkspace) return [];
      return workspace.kind(inWorkspace) === "directory" ? below(path) : [path];
    });
  return workspace.memo(`argocd:files:${root}`, () => below(""));
}

function parameterFile(workspace: Workspace, path: string): MapNode[] {
  const { documents, error } = readYaml(workspace, path, HELM_YAML);
  if (error) {
    const reason = `${code(path)} cannot be read: ${error.reason}${error.overLimit ? "; split it" : ""}`;
    throw new GenerationProblem(error.origin, reason, outcomeOf(error));
  }
  const [document = emptyMap(fileOrigin(path))] = documents;
  return (document.kind === "list" ? document.items : [document]).map((item) => {
    if (item.kind !== "map")
      throw new GenerationProblem(item.origin, `${code(path)} holds neither a map of parameters nor a list of them`, "fails");
    return item;
  });
}

function emptyMap(origin: Origin): MapNode {
  return mapNode(new Map(), origin);
}

function withPathParameters(
  parameters: MapNode,
  at: { directory: string; file?: string; prefix?: string },
  style: TemplateStyle,
): MapNode {
  const { directory, file, prefix } = at;
  const names = {
    basename: baseName(directory),
    basenameNormalized: normalizeName(baseName(directory)),
    ...(file !== undefined && { filename: file, filenameNormalized: normalizeName(file) }),
  };
  const segments = directory.split("/");
  const key = prefix ? [prefix, "path"] : ["path"];
  if (style.go) return withValue(parameters, key, fromJson({ path: directory, ...names, segments }, parameters.origin));
  const suffixes = [
    ["", directory] as const,
    ...Object.entries(names).map(([name, value]) => [`.${name}`, value] as const),
    ...segments.map((segment, index) => [`[${index}]`, segment] as const),
  ];
  const added = suffixes.map(([suffix, value]) => [key.join(".") + suffix, fromJson(value, parameters.origin)] as const);
  return mapNode(new Map([...parameters.entries, ...added]), parameters.origin);
}
