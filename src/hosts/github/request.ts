import { readFileSync, statSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { headFiles, type HeadFiles } from "../../publish/head-lines.js";
import { followedBranches } from "../../review/followed-branches.js";
import type { ReviewRequest } from "../../review/types/request.js";
import { UserError } from "../../source/errors.js";
import { pathBelow, workTreeSnapshot } from "../../source/folder.js";
import { changesBackTo, commitSnapshot, tryGit } from "../../source/git.js";
import { baseName, joinPath, leavesRoot, parentPath } from "../../source/paths.js";
import { memorySnapshot, overlaySnapshot, type Snapshot } from "../../source/snapshot.js";
import { decodeText } from "../../source/text.js";
import { Workspace } from "../../source/workspace.js";
import { code } from "../../yaml/prose.js";
import type { Commits, PullRequest } from "./commits.js";
import type { Job } from "./job.js";
import { say } from "./log.js";

const PRIVILEGED_EVENTS: readonly string[] = ["pull_request_target", "issue_comment"];

export function reviewRequest(job: Job, commits: Commits): ReviewRequest {
  const { runner, inputs, checkout, clone } = job;
  const head = reviewedFiles(job, commits);
  return {
    head,
    base:
      commits.base === undefined ? undefined : changesBackTo(clone.directory, commits.base, commits.reviewed, checkout.prefix),
    repository: () => ({ files: commitSnapshot(clone.directory, commits.base ?? commits.reviewed), folder: checkout.prefix }),
    cluster: inputs.slice.cluster,
    rules: inputs.slice.rule,
    namespaces: inputs.slice.namespace,
    owners: inputs.slice.owner,
    fetch: inputs.fetch,
    fetchCharts: inputs.fetchCharts,
    hostToken: inputs.token ? { origin: runner.serverUrl, token: inputs.token } : undefined,
    fromFork: commits.pull?.fromFork,
    ...configuration(job, head, commits),
  };
}

/** Only comments and commits need the head commit, so it is fetched when asked for, and the verdict stands without it. */
export function headFilesOf({ clone, checkout }: Job, request: ReviewRequest, { head }: PullRequest): HeadFiles {
  return headFiles(
    request.head,
    () => (clone.find(head) ? commitSnapshot(clone.directory, head) : memorySnapshot({})),
    checkout.prefix,
  );
}

/** False also when the commit cannot be rendered, which leads to the stricter comparison. */
export async function isFollowedAt(job: Job, branch: string, commit: string): Promise<boolean> {
  try {
    const head = commitSnapshot(job.clone.directory, commit, job.checkout.prefix);
    const request = { head, ...configuration(job, head, { reviewed: commit }) };
    return (await followedBranches(request, `${job.runner.owner}/${job.runner.repo}`)).has(branch);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    say(`The default branch does not tell which branches its clusters follow. ${error.message}`);
    return false;
  }
}

/** The folder is read where it can be, because earlier steps may have put charts there. */
function reviewedFiles({ runner, checkout: { folder, prefix }, clone }: Job, { reviewed, pull }: Commits): Snapshot {
  const { directory, checkedOut } = clone;
  const inCommit = tryGit(directory, ["cat-file", "-t", `${reviewed}:${prefix}`]) === "tree";
  // A privileged run must not let the pull request name a file that an earlier step left on disk.
  const onDisk = !PRIVILEGED_EVENTS.includes(runner.event) && statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  if (!inCommit && !(onDisk && checkedOut === reviewed))
    throw new UserError(`The input working-directory, ${code(prefix)}, is not a folder in ${reviewed}.`);
  if (onDisk && checkedOut === reviewed) return workTreeSnapshot(folder, directory);
  if (onDisk && pull && checkedOut === pull.head) {
    const merging = changesBackTo(directory, reviewed, clone.require(pull.head, "the head commit"), prefix);
    return overlaySnapshot(workTreeSnapshot(folder, directory), merging);
  }
  return commitSnapshot(directory, reviewed, prefix);
}

/** The name is tried from the reviewed folder, then from the workspace. A file of the repository is read from each side's own commit. */
function configuration(job: Job, head: Snapshot, commits: Commits): Pick<ReviewRequest, "configPath" | "configFile"> {
  const { folder, prefix } = job.checkout;
  const name = job.inputs.config;
  if (!name) return {};
  for (const file of [resolve(folder, name), resolve(job.runner.workspace, name)]) {
    const path = pathBelow(folder, file);
    if (path !== undefined && head.list(parentPath(path))?.has(baseName(path))) return { configPath: path };
    if (path !== undefined) continue;
    const place = { path: relative(folder, file).replaceAll(sep, "/"), root: folder };
    const committed = committedTexts(joinPath(prefix, place.path), job, commits);
    if (committed) return { configFile: { ...place, ...committed } };
    if (statSync(file, { throwIfNoEntry: false })?.isFile())
      return { configFile: { ...place, text: decodeText(readFileSync(file)) } };
  }
  throw new UserError(`The input config names ${code(name)}, and there is no such file.`);
}

/** Undefined for a file that is not the repository's, such as one that an earlier step wrote. */
function committedTexts(path: string, { clone }: Job, commits: Commits): { text: string; baseText: string } | undefined {
  if (leavesRoot(path)) return undefined;
  const filesAt = (commit: string): Workspace => new Workspace(commitSnapshot(clone.directory, commit));
  const reviewed = filesAt(commits.reviewed);
  if (reviewed.kind(path) === "missing") return undefined;
  const file = reviewed.text(path);
  if (file.error !== undefined) throw new UserError(`Cannot read the configuration file ${code(path)}: ${file.error}.`);
  return { text: file.content, baseText: filesAt(commits.base ?? commits.reviewed).text(path).content ?? "" };
}
