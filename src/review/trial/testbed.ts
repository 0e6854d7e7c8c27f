import type { ChangedObject, Regression, Testbed, TrialPlan, TrialResult } from "../../fixes/trial.js";
import { isEncryptedFile } from "../../render/core/encryption.js";
import type { Resource } from "../../render/core/output.js";
import { submodulesIn } from "../../render/core/submodules.js";
import { fetchedPlaceOf } from "../../source/mounts.js";
import { isWithin } from "../../source/paths.js";
import type { Edit } from "../../yaml/edit/lines.js";
import type { ChangedLines } from "../compare/changed-lines.js";
import type { ClusterPair } from "../compare/compare.js";
import { gapKey, type Judgement, type Occurrence } from "../judge/judge.js";
import type { Secrecy } from "../describe/secrecy.js";
import { type Render, Side } from "../judge/side.js";
import { changedObjects } from "./changed-objects.js";
import { editedTexts, withTexts } from "./edited-texts.js";
import { costsBetween, regressionsBetween } from "./regressions.js";

/** Each wave of a trial renders this many times as many clusters as the last, so that a bad edit costs a fleet only a few. */
const WAVE_GROWTH = 4;

export function occurrenceId({ cluster, key }: Pick<Occurrence, "cluster" | "key">): string {
  return `${cluster}\n${key}`;
}

/** Tries edits on the head. A shared file can reach clusters that the review left out, so those are judged too. */
export class HeadTestbed implements Testbed {
  private readonly judgements: Map<string, Judgement>;
  /** Fixes that had to be told apart in halves are tried all together once more, which is often the trial that they began with. */
  private readonly completed = new Map<string, TrialResult>();

  constructor(
    private readonly head: Side,
    judgements: readonly Judgement[],
    readonly secrecy: Secrecy,
    readonly change?: ChangedLines,
    /** The clusters that the change reaches. In those the base is what runs now, and everywhere else the head is. */
    private readonly pairs: readonly ClusterPair[] = [],
  ) {
    this.judgements = new Map(judgements.map((judgement) => [judgement.rendered.name, judgement]));
  }

  textOf(path: string): string | undefined {
    return this.head.workspace.text(path).content;
  }

  ownerOf({ applier: { owner } }: Resource, cluster: string): Resource | undefined {
    return this.judgements.get(cluster)?.rendered.resources.find(({ node }) => node === owner?.node);
  }

  prefersLine(path: string, line: number): boolean {
    return this.change?.isInDiff(path, line) ?? false;
  }

  mayOffer(edit: Edit): boolean {
    // Another repository cannot be changed from here, nor through a checkout of it.
    const checkouts = [...this.head.config.sources.values(), ...submodulesIn(this.head.workspace).map(({ path }) => path)];
    if (fetchedPlaceOf(edit.path) || checkouts.some((copy) => copy !== "" && isWithin(copy, edit.path))) return false;
    // SOPS signs the values that it leaves readable too, and refuses to decrypt a file in which one has changed.
    if (isEncryptedFile(this.textOf(edit.path) ?? "")) return false;
    const isShown = this.secrecy.linesOf(edit.path, edit.startLine, edit.endLine) !== undefined;
    return isShown && this.secrecy.mask(edit.text, edit.path) === edit.text;
  }

  async tryEdits(edits: readonly Edit[], plan: TrialPlan): Promise<TrialResult> {
    const key = JSON.stringify([edits.map((edit) => JSON.stringify(edit)).sort(), [...plan.first].sort()]);
    const result = this.completed.get(key) ?? (await this.runTrial(edits, plan));
    if (result.isComplete) this.completed.set(key, result);
    return result;
  }

  private async runTrial(edits: readonly Edit[], plan: TrialPlan): Promise<TrialResult> {
    const { head } = this;
    const renders = await head.render();
    const reading = (paths: readonly string[]): Render[] =>
      renders.filter(({ reads }) => paths.some((path) => reads.files.has(path)));
    const clustersReading = (paths: readonly string[]): string[] => reading(paths).map((render) => render.plan.name);
    const isFirst = (render: Render): number => Number(plan.first.has(render.plan.name));
    const due = reading(edits.map(({ path }) => path)).sort((a, b) => isFirst(b) - isFirst(a));
    const workspace = withTexts(head.workspace, editedTexts(head.workspace, [{ edits }]));
    const edited = new Side(
      { ...head.context, workspace },
      due.map((render) => render.plan),
    );
    const tally: Tally = { regressions: [], changed: [], gone: new Map() };
    for (let size = WAVE_GROWTH; ; size *= WAVE_GROWTH) {
      const wave = due.splice(0, size);
      const results = await edited.render(wave.map((render) => render.plan));
      for (const [index, before] of wave.entries()) this.compare(before, results[index] ?? before, edited, plan, tally);
      const result = { ...tally, isComplete: due.length === 0, clustersReading };
      if (!result.isComplete && !plan.isDecided(result)) continue;
      workspace.forget();
      return result;
    }
  }

  private compare(old: Render, now: Render, edited: Side, plan: TrialPlan, tally: Tally): void {
    const { name, unclaimed } = old.plan;
    const judged = (): Judgement => this.judgements.get(name) ?? this.head.audit(old);
    const changed = changedObjects(old.cluster, now.cluster, judged);
    // A cluster can read the file and still get the same, and then there is nothing to judge.
    if (changed.length === 0 && !plan.first.has(name) && problemsOf(old) === problemsOf(now)) return;
    const before = judged();
    const { base, sameCluster } = this.pairs.find(({ head }) => head?.plan.name === name) ?? { base: before, sameCluster: true };
    const after = edited.judge(now, sameCluster ? base?.model : undefined);
    const occurrences = [...before.occurrences.values()];
    for (const occurrence of occurrences) tally.gone.set(occurrenceId(occurrence), !after.occurrences.has(occurrence.key));
    const mended = occurrences.filter(({ key }) => !after.occurrences.has(key));
    // A folder that may be deployed nowhere does not stand in the way of a fix for a real cluster.
    if (unclaimed && mended.length === 0) return;
    tally.regressions.push(...regressionsBetween(before, after), ...costsBetween(before, after, mended));
    tally.changed.push(...changed);
  }
}

/** What a trial has seen so far. */
interface Tally {
  readonly regressions: Regression[];
  readonly changed: ChangedObject[];
  readonly gone: Map<string, boolean>;
}

function problemsOf({ cluster: { gaps, failures, unresolvedVariables } }: Render): string {
  return [...[...gaps, ...failures].map(gapKey), unresolvedVariables.length].join("\n");
}
