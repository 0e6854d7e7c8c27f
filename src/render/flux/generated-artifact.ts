import picomatch from "picomatch";
import { anyGlobMatcher, type Matcher } from "../../config/globs.js";
import { digestOf } from "../../source/digest.js";
import { UserError } from "../../source/errors.js";
import { baseName, childPath, isWithin, joinPath, leavesRoot, parentPath, relativePath } from "../../source/paths.js";
import { identityOf, type PathKind } from "../../source/workspace.js";
import { itemsAt, type Node, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { Artifact } from "../core/artifact.js";
import { artifactPath } from "./source-root.js";

/** One `copy` of an ArtifactGenerator, or one `include`: the path `from` of a source appears at `to`. */
interface Copy {
  /** Absent when the source is out of reach. */
  readonly source?: Artifact;
  readonly from: string;
  readonly to: string;
  /** Takes a file's path below `from`. */
  readonly takes?: (path: string) => boolean;
}

/** The ExternalArtifact that one entry of an ArtifactGenerator makes, or a clause that says why it cannot be known. */
export function generatedArtifact(definition: Node, sourceOf: (alias: string) => Artifact | undefined): Artifact | string {
  const operations = itemsAt(definition, "copy");
  const strategy = operations
    .map((operation) => textAt(operation, "strategy") ?? "Overwrite")
    .find((name) => name !== "Overwrite");
  if (strategy) return `is made with the copy strategy ${code(strategy)}, which is not evaluated`;
  try {
    const copies = operations.map((operation) => readCopy(operation, sourceOf));
    if (copies.every((copy) => !copy.source)) return "is made from another repository";
    return copiedArtifact(`generated:${identityOf(definition)}`, copies);
  } catch (error) {
    if (error instanceof UserError) return "is made with a glob that cannot be read";
    throw error;
  }
}

/** Later copies win. `id` must tell apart copies that take different files. */
export function copiedArtifact(id: string, inOrder: readonly Copy[]): Artifact {
  const copies = inOrder.toReversed();
  const sourcePath = (copy: Copy, path: string): string => joinPath(copy.from, relativePath(copy.to, path));
  const kindIn = (copy: Copy, path: string): PathKind => {
    if (!copy.source) return "missing";
    if (!isWithin(copy.to, path)) return isWithin(path, copy.to) ? "directory" : "missing";
    const kind = copy.source.kind(sourcePath(copy, path));
    return kind === "file" && copy.takes?.(relativePath(copy.to, path)) === false ? "missing" : kind;
  };
  const kind = (path: string): PathKind =>
    leavesRoot(path) ? "outside" : (copies.map((copy) => kindIn(copy, path)).find((found) => found !== "missing") ?? "missing");
  const holdersOf = (path: string): Copy[] => copies.filter((copy) => isWithin(copy.to, path));
  const namesIn = (copy: Copy, directory: string): readonly string[] => {
    if (isWithin(copy.to, directory)) return copy.source?.list(sourcePath(copy, directory)) ?? [];
    return isWithin(directory, copy.to) ? relativePath(directory, copy.to).split("/", 1) : [];
  };
  return {
    id: digestOf(
      id,
      copies.map(({ source, from, to }) => [source?.id, from, to]),
    ),
    kind,
    list: (directory) =>
      [...new Set(copies.flatMap((copy) => namesIn(copy, directory)))]
        .filter((name) => kind(childPath(directory, name)) !== "missing")
        .sort(),
    locate(path) {
      const holders = holdersOf(path).filter((copy) => copy.source);
      const copy = holders.find((holder) => kindIn(holder, path) !== "missing") ?? holders[0];
      return copy?.source?.locate(sourcePath(copy, path)) ?? childPath("..", path);
    },
    whyUnseen: (path) =>
      holdersOf(path)
        .map((copy) => (copy.source ? copy.source.whyUnseen(sourcePath(copy, path)) : "comes from another repository"))
        .find(Boolean),
    whyLeftOut: (path) =>
      holdersOf(path)
        .map((copy) => copy.source?.whyLeftOut?.(sourcePath(copy, path)))
        .find(Boolean),
  };
}

function readCopy(operation: Node, sourceOf: (alias: string) => Artifact | undefined): Copy {
  const [, alias = "", pattern = ""] = /^@([^/]*)\/?(.*)$/.exec(textAt(operation, "from") ?? "") ?? [];
  const destination = (textAt(operation, "to") ?? "").replace(/^@artifact/, "");
  const source = sourceOf(alias);
  const { base, glob } = picomatch.scan(pattern);
  const from = artifactPath(base);
  const matcher = (globs: string[]): Matcher => anyGlobMatcher(globs.filter(Boolean), { noextglob: true, nonegate: true });
  const excluded = matcher(itemsAt(operation, "exclude").map((item) => textAt(item) ?? ""));
  const included = glob === "" ? () => true : matcher([glob]);
  const takes = (path: string): boolean => {
    const whole = joinPath(from, path);
    for (let folder = parentPath(path); folder !== ""; folder = parentPath(folder)) if (excluded(folder)) return false;
    return included(path) && ![path, whole, baseName(whole)].some((name) => name !== "" && excluded(name));
  };
  // As with cp, a folder that is named without a glob is copied itself, and a trailing slash means "into".
  const keepsName = glob === "" && (source?.kind(from) === "directory" || destination === "" || destination.endsWith("/"));
  return { source, from, to: joinPath(artifactPath(destination), keepsName ? baseName(from) : ""), takes };
}
