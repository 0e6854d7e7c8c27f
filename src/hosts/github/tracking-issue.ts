import { outdatedBody } from "../../publish/notes.js";
import type { Telling } from "../../publish/summary.js";
import { duplicateBody, type PostedTracker, trackerChange, trackerOf } from "../../publish/tracking.js";
import type { Review } from "../../review/types/result.js";
import { messageOf } from "../../source/errors.js";
import { code } from "../../yaml/prose.js";
import { ONCE, refusalOf } from "./api.js";
import { AUDIT_EVENTS } from "./commits.js";
import type { Job } from "./job.js";
import { say } from "./log.js";
import { sendOnce } from "./send-once.js";

/** An audit that someone starts on another branch says nothing about the clusters. */
export function keepsTracker({ inputs, runner: { event, ref, payload } }: Job): boolean {
  const trunk = payload.repository?.default_branch;
  return inputs.trackingIssue && AUDIT_EVENTS.includes(event) && (event !== "workflow_dispatch" || ref === `refs/heads/${trunk}`);
}

/** Brings the tracking issue up to date. It never throws, and returns what went wrong, if anything. */
export async function syncTracker(job: Job, review: Review, telling: Telling): Promise<string | undefined> {
  const { rest, repository } = job.client;
  const wanted = trackerOf(review, telling);
  try {
    let issues = await ownIssues(job);
    if (issues.length === 0 && wanted.keys.length > 0) {
      await sendOnce(
        () => rest.issues.create({ ...repository, title: wanted.title, body: wanted.body, ...ONCE }),
        async () => (await ownIssues(job)).length > 0,
      );
      // A request that seemed lost, or another run, may have made one too.
      issues = await ownIssues(job);
    }
    const [issue, ...doubles] = issues;
    if (!issue) return undefined;
    const change = trackerChange(issue, wanted);
    if (change) await update(job, issue.id, { body: change.body, state: change.open ? "open" : "closed" });
    for (const { id } of doubles)
      await update(job, id, { body: duplicateBody(issue.id), state: "closed", state_reason: "not_planned" });
    say(`The tracking issue is ${job.runner.repositoryUrl}/issues/${issue.id}.`);
    return undefined;
  } catch (error) {
    return refusalOf(error) === "permission"
      ? "The tracking issue needs the permission `issues: write`, which this token lacks. Add it under `permissions:` in the workflow."
      : `The tracking issue could not be brought up to date: ${code(messageOf(error))}.`;
  }
}

export async function markTrackerOutdated(job: Job, reason: string): Promise<void> {
  const [issue] = await ownIssues(job);
  if (issue) await update(job, issue.id, { body: outdatedBody(issue.body, job.runner.sha ?? "", reason, job.runner.runUrl) });
}

interface IssueFields {
  readonly body: string;
  readonly state?: "open" | "closed";
  readonly state_reason?: "not_planned";
}

async function update({ client }: Job, issue: number, fields: IssueFields): Promise<void> {
  await client.rest.issues.update({ ...client.repository, issue_number: issue, ...fields });
}

/** This job's issues, oldest first. An `id` is an issue's number. */
async function ownIssues({ client, scope }: Job): Promise<(PostedTracker & { readonly id: number })[]> {
  const { rest, repository } = client;
  const creator = await client.identity.login();
  const listed = await rest.paginate(rest.issues.listForRepo, { ...repository, state: "all", creator, per_page: 100 });
  const issues = listed
    .filter((issue) => !issue.pull_request)
    .map(({ number, body, user, state }) => ({ id: number, body: body ?? "", author: user?.login ?? "", open: state === "open" }))
    .sort((a, b) => a.id - b.id);
  return client.own(issues, ({ id }) => id, scope, "audit");
}
