import { closeSync, type Dirent, fstatSync, openSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { UserError } from "./errors.js";
import { outsideCone, submoduleCommit, tryGit } from "./git.js";
import { baseName, childPath, leavesRoot, parentPath } from "./paths.js";
import { type EntryType, overlaySnapshot, type Snapshot } from "./snapshot.js";
import { checkFileSize } from "./limits.js";

/** A folder, with the files that a sparse checkout leaves out. Those are read from the git repository in `objects`. */
export function workTreeSnapshot(root: string, objects = root): Snapshot {
  const folder = folderSnapshot(root);
  const skipped = outsideCone(root, objects);
  return skipped.size > 0 ? overlaySnapshot(folder, skipped) : folder;
}

export function folderSnapshot(root: string): Snapshot {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`${root} is not a folder.`);
  const listings = new Map<string, Map<string, EntryType>>();
  const symlinks = new Set<string>();
  let ignored: Set<string> | undefined;

  const list = (directory: string): Map<string, EntryType> | undefined => {
    const known = listings.get(directory);
    if (known) return known;
    // Asking the parent first means that no symlink on the way is ever followed by the file system.
    if (directory !== "" && list(parentPath(directory))?.get(baseName(directory)) !== "directory") return undefined;
    const listing = new Map<string, EntryType>();
    for (const entry of readFolder(root, directory)) {
      if (entry.name === ".git") continue;
      if (entry.isFile()) listing.set(entry.name, "file");
      else if (entry.isDirectory()) listing.set(entry.name, "directory");
      else if (entry.isSymbolicLink()) {
        listing.set(entry.name, "symlink");
        symlinks.add(childPath(directory, entry.name));
      }
    }
    listings.set(directory, listing);
    return listing;
  };

  return {
    list,
    read(path) {
      const file = `${root}/${path}`;
      return symlinks.has(path) ? readlinkSync(file, "buffer") : readWithinLimit(file);
    },
    commitOf: (path) => submoduleCommit(root, path),
    isIgnored: (path) => (ignored ??= ignoredPaths(root)).has(path),
  };
}

function readWithinLimit(file: string): Uint8Array {
  const descriptor = openSync(file, "r");
  try {
    checkFileSize(fstatSync(descriptor).size);
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function readFolder(root: string, directory: string): Dirent[] {
  try {
    return readdirSync(join(root, directory), { withFileTypes: true });
  } catch (error) {
    throw new UserError(`Cannot read the folder ${directory || root}: ${(error as NodeJS.ErrnoException).code}.`);
  }
}

function ignoredPaths(root: string): Set<string> {
  const output = tryGit(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]) ?? "";
  const paths = output.split("\0").map((path) => path.replace(/\/$/, ""));
  // When the root itself is ignored, the user asked for it by name.
  return new Set(paths.includes(".") ? [] : paths);
}

/** A path on disk as a snapshot of `root` would name it. Undefined when it lies outside. */
export function pathBelow(root: string, path: string): string | undefined {
  const below = relative(root, path).replaceAll(sep, "/");
  return leavesRoot(below) || isAbsolute(below) ? undefined : below;
}
