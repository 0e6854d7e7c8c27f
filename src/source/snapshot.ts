import { baseName, childPath, parentPath } from "./paths.js";

export type EntryType = "file" | "directory" | "symlink";

/** A read-only tree of files. Symlinks are never followed here. */
export interface Snapshot {
  list(directory: string): ReadonlyMap<string, EntryType> | undefined;
  /** A file's bytes or a symlink's target. Throws when it cannot be read or is over the size limit. */
  read(path: string): Uint8Array;
  /** True for what is on disk but would never be committed. It can be read, but is not searched for manifests. */
  isIgnored?(path: string): boolean;
  /** The commit of the git submodule at this path. */
  commitOf?(path: string): string | undefined;
}

export interface ChangedFile {
  readonly type: "file" | "symlink";
  readonly isIgnored?: boolean;
  read(): Uint8Array;
}

/** Paths that differ from some snapshot, each with its other content, or null when it is absent. */
export type Changes = ReadonlyMap<string, ChangedFile | null> & {
  /** Git submodules that are at another commit, with that commit. Their files are not among the paths. */
  readonly submodules?: ReadonlyMap<string, string>;
  /** The repository's changed files that lie outside the snapshot's folder, from the top of the repository. */
  readonly outside?: () => readonly string[];
};

/** The same changes of submodules and of outside files, with other paths. */
export function withPaths({ submodules, outside }: Changes, paths: Iterable<readonly [string, ChangedFile | null]>): Changes {
  return Object.assign(new Map(paths), { submodules, outside });
}

export function textFile(text: string): ChangedFile {
  return { type: "file", read: () => Buffer.from(text) };
}

/** The snapshot with changes laid over it. As in git, a folder exists only while it holds something. */
export function overlaySnapshot(under: Snapshot, changes: Changes): Snapshot {
  const touched = new Map<string, Set<string>>();
  for (const changed of changes.keys()) {
    for (let path = changed; path !== ""; path = parentPath(path)) {
      touched.set(parentPath(path), (touched.get(parentPath(path)) ?? new Set<string>()).add(baseName(path)));
    }
  }
  const listings = new Map<string, Map<string, EntryType>>();
  const list = (directory: string): ReadonlyMap<string, EntryType> | undefined => {
    const names = touched.get(directory);
    if (!names) return under.list(directory);
    let listing = listings.get(directory);
    if (!listing) {
      listing = new Map(under.list(directory));
      for (const name of names) {
        const path = childPath(directory, name);
        const type = changes.get(path)?.type ?? (touched.has(path) && list(path) ? "directory" : undefined);
        if (type) listing.set(name, type);
        else listing.delete(name);
      }
      listings.set(directory, listing);
    }
    return listing.size > 0 || directory === "" ? listing : undefined;
  };
  return {
    list,
    read: (path) => changes.get(path)?.read() ?? under.read(path),
    isIgnored: (path) => changes.get(path)?.isIgnored ?? under.isIgnored?.(path) ?? false,
    commitOf: (path) => changes.submodules?.get(path) ?? under.commitOf?.(path),
  };
}

export function snapshotOfFiles(files: Changes): Snapshot {
  const nothing: Snapshot = {
    list: (directory) => (directory === "" ? new Map() : undefined),
    read: () => {
      throw new Error("there is no such file");
    },
  };
  return overlaySnapshot(nothing, files);
}

export function memorySnapshot(files: Readonly<Record<string, string>>): Snapshot {
  return snapshotOfFiles(new Map(Object.entries(files).map(([path, text]) => [path, textFile(text)])));
}
