import { LIMITS } from "../../source/limits.js";
import type { Workspace } from "../../source/workspace.js";
import { code } from "../../yaml/prose.js";
import { type Applied, NOTHING_APPLIED } from "./applied.js";
import { ClusterObjects, objectsOfKind } from "./cluster-objects.js";
import { type Clusters, ClusterView, type Expander, HOME } from "./expander.js";
import { expandHeld } from "./held.js";
import type { Resource } from "./output.js";

/** What an entry holds. Like any expansion, it may depend on the objects that it leads to. */
export type Start = (cluster: ClusterView) => readonly Applied[];

/** One object to expand, or the entry. */
interface Job {
  readonly key: string;
  readonly object?: Resource;
  readonly destination: string;
  /** The position of its expander. */
  readonly stage: number;
  readonly depth: number;
  readonly expand: Start;
}

interface Expansion {
  readonly object: Resource | undefined;
  readonly applied: readonly Applied[];
  readonly view: ClusterView;
  readonly attempts: number;
  /** How often it went from working to failing. */
  readonly relapses: number;
}

const NO_OBJECTS = new ClusterObjects([]);

/**
 * Expands the entry's objects, then theirs, until each is expanded and each look-up has its final answer. Gives what is applied
 * to each destination. Earlier expanders and shallower objects go first, so that little is built from what is about to change.
 */
export function expandAll(workspace: Workspace, start: Start, expanders: readonly Expander[]): Map<string, readonly Applied[]> {
  const expansions = new Map<string, Expansion>();
  const jobsIn = jobFinder(workspace, expanders);
  for (;;) {
    const tree = new Tree(jobsIn, expansions, { key: "", destination: HOME, stage: 0, depth: 0, expand: start });
    const due = tree.nextJobs();
    if (due.length === 0) return new Map([...tree.clusters].map(([destination, { applied }]) => [destination, applied]));
    let added = 0;
    for (const job of due) {
      const expansion = run(job, tree.objectsIn, expansions.get(job.key));
      expansions.set(job.key, expansion);
      for (const { resources } of expansion.applied) added += resources.length;
      if (added > LIMITS.objectsPerCluster) break;
    }
  }
}

type JobFinder = (applied: Applied, destination: string) => readonly Omit<Required<Job>, "depth">[];

/** Each round goes over all that is applied, so what a part holds is worked out once. */
function jobFinder(workspace: Workspace, expanders: readonly Expander[]): JobFinder {
  const known = new Map<Applied, ReturnType<JobFinder>>();
  return (applied, destination) => {
    let jobs = known.get(applied);
    if (jobs && (jobs[0]?.destination ?? destination) === destination) return jobs;
    jobs = expanders.flatMap((expander, stage) =>
      objectsOfKind(applied, expander.kind).flatMap((object) => {
        const ownKey = expander.keyOf(object);
        const expand: Start = (view) => [expandHeld(workspace, object, view, () => expander.expand(object, view))];
        return ownKey === undefined ? [] : { key: `${destination} ${stage} ${ownKey}`, object, destination, stage, expand };
      }),
    );
    known.set(applied, jobs);
    return jobs;
  };
}

function run(job: Job, objectsIn: Clusters, earlier: Expansion | undefined): Expansion {
  const view = new ClusterView(job.destination, objectsIn);
  const applied = job.expand(view).map((part) => (job.object && part !== NOTHING_APPLIED ? { ...part, by: job.object } : part));
  const attempts = (earlier?.attempts ?? 0) + 1;
  const relapses = (earlier?.relapses ?? 0) + (earlier && !fails(earlier.applied) && fails(applied) ? 1 : 0);
  const subject = job.object ?? applied[0]?.resources[0];
  const why = `may not be reviewed as it runs: the objects that it reads still changed after ${LIMITS.attemptsPerObject} tries. Check whether it changes its own input`;
  const unsettled = attempts >= LIMITS.attemptsPerObject && subject ? [limitGap(subject, why)] : [];
  return { object: job.object, applied: [...applied, ...unsettled], view, attempts, relapses };
}

function fails(applied: readonly Applied[]): boolean {
  return applied.some(({ failures }) => failures.length > 0);
}

function limitGap(object: Resource, why: string): Applied {
  const { kind, name, node } = object;
  const gap = { origin: node.origin, reason: `${kind} ${code(name)} ${why}.`, hides: "*", failedToLook: true };
  return { ...NOTHING_APPLIED, gaps: [gap], leads: [{ by: object, folder: "" }] };
}

/** What the expansions so far make of the entry. One whose object is no longer applied is not a part of it. */
class Tree {
  readonly clusters = new Map<string, ClusterObjects>();
  private readonly jobs = new Map<string, Job>();
  private readonly placed = new Map<string, { count: number; stages: Applied[][] }>();
  private readonly limitsMet = new Set<string>();

  constructor(
    private readonly jobsIn: JobFinder,
    private readonly expansions: ReadonlyMap<string, Expansion>,
    entry: Job,
  ) {
    this.place(NOTHING_APPLIED, HOME, 0);
    this.visit(entry);
    for (const [destination, { stages }] of this.placed) this.clusters.set(destination, new ClusterObjects(stages.flat()));
  }

  readonly objectsIn: Clusters = (destination) => this.clusters.get(destination) ?? NO_OBJECTS;

  /** The jobs that are due at the earliest stage and depth. */
  nextJobs(): Job[] {
    const due: Job[] = [];
    for (const job of [...this.jobs.values()].sort(byPriority)) {
      if (due[0] && byPriority(due[0], job) !== 0) break;
      if (this.isDue(job)) due.push(job);
    }
    return due;
  }

  private isDue(job: Job): boolean {
    const expansion = this.expansionOf(job);
    if (!expansion) return true;
    // A failure can take away the very object that caused it. In a cluster that object stays, and so does the failure.
    const failsForGood = expansion.relapses > 1 && fails(expansion.applied);
    return !failsForGood && expansion.attempts < LIMITS.attemptsPerObject && !expansion.view.holdsFor(this.objectsIn);
  }

  private expansionOf({ key, object }: Job): Expansion | undefined {
    const expansion = this.expansions.get(key);
    return expansion?.object?.node === object?.node ? expansion : undefined;
  }

  private visit(job: Job): void {
    this.jobs.set(job.key, job);
    // Until it is redone, the expansion of an object's earlier version keeps its own objects in sight.
    for (const applied of this.expansions.get(job.key)?.applied ?? []) {
      const destination = applied.destination ?? job.destination;
      this.place(applied, destination, job.stage);
      for (const { key, object, stage, expand } of this.jobsIn(applied, destination)) {
        if (this.jobs.has(key) || this.stopsAt(object, destination, job.depth + 1)) continue;
        this.visit({ key, object, destination, stage, depth: job.depth + 1, expand });
      }
    }
  }

  private place(applied: Applied, destination: string, stage: number): void {
    const cluster = this.placed.get(destination) ?? { count: 0, stages: [] };
    this.placed.set(destination, cluster);
    cluster.count += applied.resources.length;
    (cluster.stages[stage] ??= []).push(applied);
  }

  /** Each limit is reported once in a cluster, at the first object that it stops. */
  private stopsAt(object: Resource, destination: string, depth: number): boolean {
    const limit = this.limitAt(destination, depth);
    if (limit === undefined) return false;
    if (!this.limitsMet.has(destination + limit)) this.place(limitGap(object, `was not followed: ${limit}`), destination, 0);
    this.limitsMet.add(destination + limit);
    return true;
  }

  private limitAt(destination: string, depth: number): string | undefined {
    if (depth > LIMITS.includeDepth)
      return `it lies deeper than the limit of ${LIMITS.includeDepth} Kustomizations, Applications and charts. Check for one that makes another without end`;
    if (this.jobs.size > LIMITS.expansionsPerEntry)
      return `its entry is over the limit of ${LIMITS.expansionsPerEntry} Kustomizations, Applications and charts. Split the entry, or exclude a part of it`;
    if ((this.placed.get(destination)?.count ?? 0) > LIMITS.objectsPerCluster)
      return `its cluster is over the limit of ${LIMITS.objectsPerCluster} objects. Check for objects that are applied many times`;
    return undefined;
  }
}

function byPriority(a: Job, b: Job): number {
  return a.stage - b.stage || a.depth - b.depth;
}
