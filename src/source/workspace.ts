import { messageOf } from "./errors.js";
import { LIMITS } from "./limits.js";
import { Mounts } from "./mounts.js";
import { baseName, childPath, joinPath, leavesRoot, parentPath } from "./paths.js";
import { Computation, Reads } from "./reads.js";
import { type Changes, overlaySnapshot, type Snapshot } from "./snapshot.js";
import { decodeText } from "./text.js";

/** "outside" is a path or symlink that leaves the repository; it is never read. */
export type PathKind = "file" | "directory" | "missing" | "outside";

export type FileContent<T> =
  { readonly content: T; readonly error?: undefined } | { readonly content?: undefined; readonly error: string };

interface Resolved {
  readonly kind: PathKind;
  readonly path: string;
  /** It lies behind too many symlinks. It counts as a file that cannot be read, so that it is not passed over as missing. */
  readonly isPastLimit?: boolean;
}

export interface Traced<T> {
  readonly value: T;
  readonly reads: Reads;
}

/**
 * A snapshot, with symlinks resolved, and a cache of what was computed from it.
 * The cache knows what each result read, so a workspace made by `withChanges` recomputes only what the changes reach.
 */
export class Workspace {
  private readonly cache = new Map<string, Computation>();
  private current: Computation | undefined;
  private readonly dirty = new Set<string>();
  private readonly staleness = new Map<Computation, boolean>();
  private root: Workspace = this;
  private changes: Changes = new Map();
  private readonly snapshot: Mounts;

  constructor(snapshot: Snapshot) {
    this.snapshot = new Mounts(snapshot);
  }

  /** Makes fetched files readable at a `mountPoint`, here and in every workspace that shares this one's cache. */
  mount(point: string, open: () => Snapshot): void {
    this.root.snapshot.add(point, open);
  }

  withChanges(more: Changes): Workspace {
    const submodules = new Map([...(this.changes.submodules ?? []), ...(more.submodules ?? [])]);
    const changes = Object.assign(new Map([...this.changes, ...more]), { submodules });
    const before = this.root.snapshot;
    const derived = new Workspace(overlaySnapshot(before, changes));
    derived.root = this.root;
    derived.changes = changes;
    for (const changed of changes.keys()) {
      derived.dirty.add(changed);
      for (let path = changed; path !== ""; path = parentPath(path)) {
        const [parent, name] = [parentPath(path), baseName(path)];
        if (before.list(parent)?.get(name) === derived.snapshot.list(parent)?.get(name)) break;
        derived.dirty.add(path).add(`${parent}/`);
      }
    }
    return derived;
  }

  /** Computes once. The key must name every input that `compute` does not read through this workspace. */
  memo<T>(key: string, compute: () => T): T {
    const known = this.cache.get(key) ?? (this === this.root ? undefined : this.inherited(key));
    const computation = known ?? this.run(compute);
    if (known) this.current?.use(known);
    else if (computation.cacheable) (this.isStale(computation) ? this : this.root).cache.set(key, computation);
    return computation.value as T;
  }

  /** Runs a step, and tells what it read, also by way of cached results. */
  trace<T>(compute: () => T): Traced<T> {
    const computation = this.run(compute);
    return { value: computation.value as T, reads: new Reads(computation) };
  }

  /** Adds a fact to the trace of the step that is running, and of every step that uses its result. */
  attach(fact: object): void {
    if (this.current) (this.current.attached ??= []).push(fact);
  }

  commitOf(submodule: string): string | undefined {
    return this.snapshot.commitOf(submodule);
  }

  /** False when a result that was traced before `withChanges` is certain to be the same here. */
  alters({ step }: Reads): boolean {
    return this.isStale(step);
  }

  /** Frees what was computed for this workspace's own changes. A result that it shares with others may keep it alive. */
  forget(): void {
    if (this !== this.root) this.cache.clear();
  }

  /** Keeps every `memo` that is running now out of the cache, because its result rests on something that may change. */
  doNotCache(): void {
    for (let step = this.current; step; step = step.caller) step.cacheable = false;
  }

  kind(path: string): PathKind {
    return this.resolve(path).kind;
  }

  /** The path with every symlink followed. */
  realPath(path: string): string {
    return this.resolve(path).path;
  }

  /** The names in a folder, sorted. Empty for anything else. */
  list(directory: string): readonly string[] {
    const { kind, path } = this.resolve(directory);
    if (kind !== "directory") return [];
    this.note(`${path}/`);
    return [...(this.snapshot.list(path)?.keys() ?? [])].sort();
  }

  /** Every file that could be committed, sorted. Symlinks are left out, as their targets are listed themselves. */
  files(): readonly string[] {
    return this.memo("files", () => {
      const files: string[] = [];
      const walk = (directory: string): void => {
        this.note(`${directory}/`);
        for (const [name, type] of this.snapshot.list(directory) ?? []) {
          const path = childPath(directory, name);
          if (name === "node_modules" || this.snapshot.isIgnored(path)) continue;
          if (type === "directory") walk(path);
          else if (type === "file") files.push(path);
        }
      };
      walk("");
      return files.sort();
    });
  }

  bytes(path: string): FileContent<Uint8Array> {
    return this.memo(`bytes:${path}`, () => this.read(path));
  }

  private read(path: string): FileContent<Uint8Array> {
    const resolved = this.resolve(path);
    if (resolved.kind !== "file") return { error: UNREADABLE[resolved.kind] };
    this.current?.open(resolved.path);
    if (resolved.isPastLimit) return { error: `it leads through more than the limit of ${LIMITS.symlinkHops} symlinks in a row` };
    try {
      return { content: this.snapshot.read(resolved.path) };
    } catch (error) {
      return { error: (error as NodeJS.ErrnoException).code ?? messageOf(error) };
    }
  }

  text(path: string): FileContent<string> {
    return this.memo(`text:${path}`, () => this.decoded(path));
  }

  /** Like `text`, but a file that nothing else has needed is not kept. */
  glance(path: string): FileContent<string> {
    return this.root.cache.has(`text:${path}`) ? this.text(path) : this.decoded(path);
  }

  private decoded(path: string): FileContent<string> {
    const bytes = this.root.cache.has(`bytes:${path}`) ? this.bytes(path) : this.read(path);
    return bytes.content ? { content: decodeText(bytes.content) } : bytes;
  }

  private run(compute: () => unknown): Computation {
    const caller = this.current;
    const computation = new Computation(caller);
    // A step that throws has still read what it read, and whoever catches that depends on it.
    caller?.use(computation);
    this.current = computation;
    try {
      computation.value = compute();
    } finally {
      this.current = caller;
      computation.caller = undefined;
    }
    return computation;
  }

  private resolve(path: string, hops = 0): Resolved {
    if (leavesRoot(path)) {
      this.note(path);
      return { kind: "outside", path };
    }
    if (path === "") return { kind: "directory", path };
    let parent = parentPath(path);
    const name = baseName(path);
    let real = path;
    let listing = this.snapshot.list(parent);
    // Only real folders have a listing, so the common case needs no walk from the root.
    if (!listing) {
      const resolved = this.resolve(parent, hops);
      if (resolved.isPastLimit) return resolved;
      if (resolved.kind !== "directory") return { kind: resolved.kind === "outside" ? "outside" : "missing", path };
      parent = resolved.path;
      real = childPath(parent, name);
      listing = this.snapshot.list(parent);
    }
    this.note(real);
    const type = listing?.get(name);
    if (type !== "symlink") return { kind: type ?? "missing", path: real };
    if (hops >= LIMITS.symlinkHops) return { kind: "file", path: real, isPastLimit: true };
    return this.memo(`symlink:${hops}:${real}`, () => {
      this.note(real);
      const target = decodeText(this.snapshot.read(real));
      return target.startsWith("/") ? { kind: "outside", path } : this.resolve(joinPath(parent, target), hops + 1);
    });
  }

  private note(path: string): void {
    this.current?.read(path);
  }

  private inherited(key: string): Computation | undefined {
    const computation = this.root.cache.get(key);
    return computation && !this.isStale(computation) ? computation : undefined;
  }

  private isStale(computation: Computation): boolean {
    if (this.dirty.size === 0) return false;
    let stale = this.staleness.get(computation);
    if (stale === undefined) {
      const { reads, uses } = computation;
      stale = reads?.some((path) => this.dirty.has(path)) === true || uses?.some((used) => this.isStale(used)) === true;
      this.staleness.set(computation, stale);
    }
    return stale;
  }
}

const UNREADABLE = {
  missing: "it does not exist",
  directory: "it is a folder",
  outside: "it lies outside the repository",
} as const;

const identities = new WeakMap<object, number>();
let nextIdentity = 1;

/** A number that stands for an immutable object in a `memo` key. */
export function identityOf(value: object | undefined): number {
  if (!value) return 0;
  let identity = identities.get(value);
  if (identity === undefined) identities.set(value, (identity = nextIdentity++));
  return identity;
}
