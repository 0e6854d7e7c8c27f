import { setTimeout as sleep } from "node:timers/promises";
import { isSummaryFor } from "../../publish/markers.js";
import { answeredBody, outcomeText, type TickOutcome } from "../../publish/notes.js";
import { byHand, patchedFiles } from "../../publish/patch.js";
import { concerns, isTask, type Task, tasksOf, ticksIn } from "../../publish/tasks.js";
import { FORK_REFUSAL } from "../../publish/summary.js";
import { mendTogether } from "../../review/fix-files.js";
import { runReview } from "../../review/review.js";
import { digestOf } from "../../source/digest.js";
import { messageOf, UserError } from "../../source/errors.js";
import { code, plural } from "../../yaml/prose.js";
import { type NewCommit, PullBranch } from "./branch.js";
import { pullCommits } from "./commits.js";
import { JOB_LOGIN } from "./identity.js";
import type { Job } from "./job.js";
import { JOB_SUMMARY_BYTES, say, warn, writeJobSummary } from "./log.js";
import { headFilesOf, reviewRequest } from "./request.js";
import type { PullPayload } from "./runner.js";
import { githubVenue } from "./venue.js";

const MOST_ATTEMPTS = 4;
/** The API's view of a pull request lags behind its branch. */
const SETTLE_MS = 1000;

/** An edit of our summary comment that ticks a box. */
interface Tick {
  readonly pull: number;
  readonly comment: number;
  readonly editor: string;
  /** All ticked tasks, not only this edit's: of several runs that wait in a concurrency group, GitHub keeps the last. */
  readonly ids: readonly string[];
  /** A line of the commit's message that names the event, by which a repeat is known. */
  readonly trailer: string;
}

/** Commits the fixes that were ticked in the summary comment. It gives no verdict, and sets no output. */
export async function commitTicks(job: Job): Promise<void> {
  if (!job.inputs.commitFixes)
    throw new UserError(
      "unwedge does not run on the event `issue_comment`, except to commit ticked fixes with `commit-fixes: true`.",
    );
  const tick = await tickOf(job);
  if (!tick) return;
  const outcome = await carryOut(job, tick).catch(async (error: unknown) => {
    await answer(job, tick, { settled: [], refusal: `the run stopped: ${messageOf(error).replace(/\.$/, "")}` });
    throw error;
  });
  if (outcome) await answer(job, tick, outcome);
  else say("An earlier run has committed these ticks.");
}

async function tickOf({ runner, client, scope }: Job): Promise<Tick | undefined> {
  const { action, issue, comment, changes, sender } = runner.payload;
  const [before, after = ""] = [changes?.body?.from, comment?.body];
  if (action !== "edited" || !issue?.pull_request || !comment || before === undefined || !isSummaryFor(scope, after))
    return void say("This is no edit of this review's summary comment, so there is nothing to do.");
  const [earlier, ids] = [ticksIn(before), ticksIn(after)];
  if (ids.every((id) => earlier.includes(id))) return void say("The edit ticks no box, so there is nothing to do.");
  if (!(await client.identity.is(comment.user?.login ?? "", issue.number)))
    return void warn("This token did not write that comment, so its ticks do not count. Both jobs need the same `github-token`.");
  const trailer = `Unwedge-Tick: ${digestOf(comment.id, comment.updated_at, before, after).slice(0, 16)}`;
  return { pull: issue.number, comment: comment.id, editor: sender?.login ?? "", ids, trailer };
}

/** Undefined for an event that has been carried out before. Each attempt starts from the branch as it is then. */
async function carryOut(job: Job, tick: Tick): Promise<TickOutcome | undefined> {
  const branch = new PullBranch(job.client, tick.pull);
  if (!(await branch.mayPush(tick.editor))) return { settled: [], refusal: `${code(tick.editor)} has no write permission here` };
  const startsWorkflows = ((await job.client.identity.login()) ?? JOB_LOGIN) !== JOB_LOGIN;
  let sent: Work | undefined;
  const done = ({ settled, changed, tasks }: Work, commit: string): TickOutcome => ({
    settled,
    changed,
    committed: { commit, fixes: tasks.length, startsWorkflows },
  });
  for (let attempt = 1; ; attempt++) {
    const pull = await branch.pull();
    const made = await branch.commitWith(tick.trailer);
    if (made) return sent && done(sent, made);
    if (pull.state === "closed") return { settled: [], refusal: "the pull request is closed" };
    if (attempt > MOST_ATTEMPTS) return { settled: [], refusal: "the branch kept moving, or GitHub kept failing. Tick again" };

    const work = await workOut(job, tick, pull);
    if (work.tasks.length === 0) return { settled: work.settled, changed: work.changed };
    // An app or a person may be allowed past a branch's rules where the editor is not. The job's token never is.
    const isBarred = !work.refusal && startsWorkflows && (await branch.isProtected(work.commit.branch));
    const refusal = work.refusal ?? (isBarred ? "the branch is protected" : undefined);
    const result = refusal ? { refusal } : await branch.commit(work.commit);
    if (result.commit) return done(work, result.commit);
    if (result.refusal) return { settled: [], refusal: result.refusal, instead: work.instead };
    sent = work;
    await sleep(SETTLE_MS);
  }
}

/** The ticked fixes, as the pull request needs them now. */
interface Work extends TickOutcome {
  readonly tasks: readonly Task[];
  readonly commit: NewCommit;
}

async function workOut(job: Job, tick: Tick, pull: PullPayload): Promise<Work> {
  const commits = await pullCommits(pull, `refs/pull/${tick.pull}/merge`, job.clone, job.client);
  job.clone.require(commits.pull.head, "the head commit");
  const request = reviewRequest(job, commits);
  const review = await runReview(request);
  const head = headFilesOf(job, request, commits.pull);
  const tasks = tasksOf(review.findings, head).filter((task) => tick.ids.some((id) => isTask(id, task)));
  const settled = tick.ids.filter((id) => tasks.some((task) => isTask(id, task)) || !concerns(id, review.findings));
  const files = patchedFiles(tasks, head, job.scope.directory);
  const work = {
    tasks,
    settled,
    changed: tick.ids.length - settled.length,
    commit: { branch: pull.head?.ref ?? "", parent: commits.pull.head, message: commitMessage(tasks, tick), files },
  };
  const fixes = tasks.map(({ fix }) => fix);
  // Each fix was verified alone, and with all the others, but not with just these.
  if (fixes.length > 1 && !(await mendTogether(request, review, fixes)))
    return { ...work, refusal: "the ticked fixes do not work together. Tick one at a time" };
  const instead = (bytes: number): string => byHand(tasks, files, githubVenue(job, commits, head), bytes);
  return { ...work, instead, refusal: commits.pull.fromFork ? FORK_REFUSAL : undefined };
}

/** It holds no repository text, which could close an issue or skip a workflow from there. */
function commitMessage(tasks: readonly Task[], { editor, pull, trailer }: Tick): NewCommit["message"] {
  const rules = new Set(tasks.flatMap(({ findings }) => findings.map(({ rule }) => rule)));
  return {
    headline: `Apply ${plural(tasks.length, "fix", "fixes")} from unwedge`,
    body: `For ${[...rules].join(", ")}. Ticked by ${editor} in #${pull}.\n\n${trailer}`,
  };
}

/** Says what happened at the top of the summary, as that reads now. */
async function answer({ client }: Job, tick: Tick, outcome: TickOutcome): Promise<void> {
  const text = outcomeText(outcome);
  (outcome.refusal ? warn : say)(text.replaceAll("**", ""));
  writeJobSummary(`${text}\n\n${outcome.instead?.(JOB_SUMMARY_BYTES) ?? ""}`);
  try {
    const summary = (await client.conversation(tick.pull)).find(({ id }) => id === tick.comment);
    if (summary) await client.updateComment(summary.id, answeredBody(summary.body, tick.ids, outcome));
  } catch (error) {
    warn(`The summary comment could not be brought up to date: ${code(messageOf(error))}.`);
  }
}
