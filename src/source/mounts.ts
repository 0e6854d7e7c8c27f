import { baseName, parentPath } from "./paths.js";
import type { EntryType, Snapshot } from "./snapshot.js";

// Fetched files appear at `.git/<address>@<revision>/<path>`. No repository can have files of its own there, and no listing leads there.

const MOUNTED = /^(\.git\/[^@]+@([^/]+))(?:\/(.*))?$/s;

export function mountPoint(address: string, revision: string): string {
  const parts = address.split("/").filter((part) => !/^\.*$/.test(part));
  return `.git/${parts.map(encodeURIComponent).join("/")}@${revision}`;
}

/**
 * Undefined for a path of the repository under review.
 * The revision is a commit, a digest, or "checkout" for a folder that `sources:` names outside the repository.
 */
export function fetchedPlaceOf(workspacePath: string): { readonly revision: string } | undefined {
  const revision = MOUNTED.exec(workspacePath)?.[2];
  return revision === undefined ? undefined : { revision };
}

/** A snapshot with others mounted in it. What is mounted never changes, so results that read it stay valid. */
export class Mounts implements Snapshot {
  private readonly mounted = new Map<string, Snapshot>();
  private readonly parents = new Map<string, Map<string, EntryType>>();

  constructor(private readonly own: Snapshot) {}

  add(point: string, open: () => Snapshot): void {
    if (this.mounted.has(point)) return;
    this.mounted.set(point, open());
    const siblings = this.parents.get(parentPath(point)) ?? new Map<string, EntryType>();
    this.parents.set(parentPath(point), siblings.set(baseName(point), "directory"));
  }

  list(directory: string): ReadonlyMap<string, EntryType> | undefined {
    if (this.mounted.size === 0) return this.own.list(directory);
    const [snapshot, path] = this.locate(directory);
    return this.parents.get(directory) ?? snapshot.list(path);
  }

  read(path: string): Uint8Array {
    const [snapshot, inside] = this.locate(path);
    return snapshot.read(inside);
  }

  isIgnored(path: string): boolean {
    return this.own.isIgnored?.(path) ?? false;
  }

  commitOf(path: string): string | undefined {
    return this.own.commitOf?.(path);
  }

  private locate(path: string): [Snapshot, string] {
    const [, point = "", , inside = ""] = MOUNTED.exec(path) ?? [];
    const snapshot = this.mounted.get(point);
    return snapshot ? [snapshot, inside] : [this.own, path];
  }
}
