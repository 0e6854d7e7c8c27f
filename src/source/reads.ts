/** One step's result, and what it read to get there. A repository has tens of thousands, so each list is made on first use. */
export class Computation {
  value: unknown = undefined;
  /** Paths whose content or existence was read. A folder's listing is its path and a slash. */
  reads: string[] | undefined = undefined;
  /** Those of them whose content was read. */
  opened: string[] | undefined = undefined;
  uses: Computation[] | undefined = undefined;
  attached: object[] | undefined = undefined;
  cacheable = true;
  /** The number of the last walk that visited it, so that a walk visits it once. */
  walk = 0;

  /** `caller` is the step that waits for it, while it runs. */
  constructor(public caller: Computation | undefined) {}

  // Most lists keep one item, and a push to an empty one makes room for 17.

  read(path: string): void {
    if (!this.reads) this.reads = [path];
    else if (this.reads.at(-1) !== path) this.reads.push(path);
  }

  open(path: string): void {
    if (!this.opened) this.opened = [path];
    else this.opened.push(path);
  }

  use(other: Computation): void {
    if (!this.uses) this.uses = [other];
    else if (this.uses.at(-1) !== other) this.uses.push(other);
  }
}

let walks = 0;

/** Everything that a result was made from. Most are never asked about, so each set is gathered on first use. */
export class Reads {
  private gatheredFiles: Set<string> | undefined;
  private gatheredPaths: Set<string> | undefined;

  /** Only a workspace looks into `step`. */
  constructor(readonly step: Computation) {}

  /** The files whose content was read, or asked for and found unreadable. Symlinks are resolved. */
  get files(): ReadonlySet<string> {
    return (this.gatheredFiles ??= this.gather(({ opened }) => opened));
  }

  /** Those, each path that was looked up whether or not it exists, and each listed folder as its path and a slash. */
  get paths(): ReadonlySet<string> {
    return (this.gatheredPaths ??= this.gather(({ reads }) => reads));
  }

  /** What the steps on the way have attached. */
  get attached(): ReadonlySet<object> {
    return this.gather(({ attached }) => attached);
  }

  private gather<T>(of: (computation: Computation) => readonly T[] | undefined): Set<T> {
    const walk = ++walks;
    const found = new Set<T>();
    const queue = [this.step];
    const add = (item: T): unknown => found.add(item);
    const enqueue = (used: Computation): void => {
      if (used.walk !== walk) queue.push(used);
      used.walk = walk;
    };
    for (const computation of queue) {
      of(computation)?.forEach(add);
      computation.uses?.forEach(enqueue);
    }
    return found;
  }
}
