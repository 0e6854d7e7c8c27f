import { setMaxListeners } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { messageOf } from "../../source/errors.js";
import { LastingCache } from "../../source/remote/cache.js";
import type { FetchLimits } from "../../source/remote/limits.js";
import { type HostToken, Remote } from "../../source/remote/remote.js";
import { type Setback, SetbackError } from "../../source/remote/setback.js";
import type { Workspace } from "../../source/workspace.js";

/** For one run of helm. */
export interface HelmLimits {
  readonly seconds: number;
  readonly outputBytes: number;
}

export interface JobOptions {
  /** Download every kind of source. */
  readonly fetch?: boolean;
  /** Download from chart repositories, if from nowhere else. */
  readonly fetchCharts?: boolean;
  readonly hostToken?: HostToken;
  readonly onProgress?: (activity: string) => void;
  readonly fetchLimits?: Partial<FetchLimits>;
  readonly helmLimits?: Partial<HelmLimits>;
}

export interface Job<T> {
  /** Equal keys must mean equal work. */
  readonly key: string;
  readonly activity: string;
  /** What it mostly waits for. */
  readonly needs: "processor" | "network";
  work(): Promise<T | Setback>;
}

/** What a job gives until it is done. No one sees the gap that this makes, since the step is then repeated. */
export const PENDING: Setback = { kind: "failed", error: "it is not ready yet" };

/** Each round can reveal more work: a download, then its render, then the sources of the Applications that it holds. */
const MOST_ROUNDS = 64;
const DOWNLOADS_AT_ONCE = 8;

/** Runs downloads and helm in the background for a render that is itself synchronous, and remembers each result by what went into it. */
export class Jobs {
  readonly cache = new LastingCache();
  readonly remote: Remote;
  private readonly jobs = new Map<string, { done: Promise<void>; result?: object }>();
  private readonly queues = {
    processor: pLimit(Math.max(2, availableParallelism())),
    network: pLimit(DOWNLOADS_AT_ONCE),
  };
  private readonly stopper = new AbortController();
  private waiting = new Set<Promise<void>>();
  private round = 0;
  private root?: string;

  constructor(readonly options: JobOptions = {}) {
    setMaxListeners(0, this.stopping);
    this.remote = new Remote({
      cache: this.cache,
      stopping: this.stopping,
      limits: options.fetchLimits,
      hostToken: options.hostToken,
    });
  }

  /** Fires on `dispose`. */
  get stopping(): AbortSignal {
    return this.stopper.signal;
  }

  /** Repeats the step until it asks for nothing that is not ready. With no job to do, that is once. */
  async settle<T>(step: () => T): Promise<T> {
    for (let round = 1; ; round++) {
      const waiting = new Set<Promise<void>>();
      this.waiting = waiting;
      this.round = round;
      const result = step();
      if (waiting.size === 0) return result;
      await Promise.all(waiting);
    }
  }

  /** The job's result. Until there is one it is `PENDING`, and the workspace caches nothing that is being computed. */
  request<T extends object>(workspace: Workspace, job: Job<T>): T | Setback {
    const known = this.jobs.get(job.key);
    if (known?.result) return known.result as T | Setback;
    workspace.doNotCache();
    if (!known && this.round >= MOST_ROUNDS)
      return {
        kind: "failed",
        error: `it lies behind a chain of more than ${MOST_ROUNDS} downloads and renders; break the circle`,
      };
    this.waiting.add(known?.done ?? this.start(job));
    return PENDING;
  }

  /** An empty folder that lasts until `dispose`. */
  newFolder(): string {
    this.stopping.throwIfAborted();
    this.root ??= mkdtempSync(join(tmpdir(), "unwedge-"));
    return mkdtempSync(join(this.root, "job-"));
  }

  dispose(): void {
    this.stopper.abort();
    this.cache.trim();
    if (this.root) rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  private start(job: Job<object>): Promise<void> {
    const done: Promise<void> = this.queues[job.needs](() => {
      this.options.onProgress?.(job.activity);
      return job.work();
    })
      .catch(setbackOf)
      .then((result) => void this.jobs.set(job.key, { done, result }));
    this.jobs.set(job.key, { done });
    return done;
  }
}

function setbackOf(error: unknown): Setback {
  if (error instanceof SetbackError) return error.setback;
  return {
    kind: "failed",
    error: `the work on it stopped with ${(error as NodeJS.ErrnoException).code ?? messageOf(error)}; run the check again`,
  };
}

/** Runs the work with a queue of jobs, and removes their temporary files afterwards. */
export async function withJobs<T>(options: JobOptions, work: (jobs: Jobs) => Promise<T>): Promise<T> {
  const jobs = new Jobs(options);
  try {
    return await work(jobs);
  } finally {
    jobs.dispose();
  }
}
