import { setTimeout as sleep } from "node:timers/promises";
import type { PatchedFile } from "../../publish/patch.js";
import { messageOf } from "../../source/errors.js";
import { code } from "../../yaml/prose.js";
import { type Api, refusalOf } from "./api.js";
import type { PullPayload } from "./runner.js";

const CREATE_COMMIT = `mutation($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }`;
const MERGE_WAITS_MS = [1000, 2000, 4000, 8000];
const NO_PERMISSION = "the token lacks the permission `contents: write`";

export interface NewCommit {
  readonly branch: string;
  /** GitHub refuses the commit unless the branch still points here. */
  readonly parent: string;
  readonly message: { readonly headline: string; readonly body: string };
  readonly files: readonly PatchedFile[];
}

/** Neither field is set when the branch has moved, or when there is no telling whether the commit was made. */
export interface CommitResult {
  readonly commit?: string;
  /** Why GitHub will not have it, as a clause. */
  readonly refusal?: string;
}

/** The calls that commit to a pull request's branch. */
export class PullBranch {
  constructor(
    private readonly api: Api,
    private readonly number: number,
  ) {}

  /** The pull request as it is now. Just after a push, GitHub needs a moment for its test merge. */
  async pull(): Promise<PullPayload & { readonly state: string }> {
    for (let asked = 0; ; asked++) {
      const { data } = await this.api.rest.pulls.get(this.api.pull(this.number));
      const wait = data.state === "open" && data.mergeable === null ? MERGE_WAITS_MS[asked] : undefined;
      if (wait === undefined) return data;
      await sleep(wait);
    }
  }

  /** GitHub reports the role "maintain" as "write", and "triage" as "read". */
  async mayPush(username: string): Promise<boolean> {
    const answer = await unlessRefused(this.api.rest.repos.getCollaboratorPermissionLevel({ ...this.api.repository, username }));
    return ["admin", "maintain", "write"].includes(answer?.data.permission ?? "");
  }

  async isProtected(branch: string): Promise<boolean> {
    return (await unlessRefused(this.api.rest.repos.getBranch({ ...this.api.repository, branch })))?.data.protected === true;
  }

  /** The pull request's commit whose message has this line. */
  async commitWith(line: string): Promise<string | undefined> {
    const { rest } = this.api;
    const commits = await unlessRefused(rest.paginate(rest.pulls.listCommits, { ...this.api.pull(this.number), per_page: 100 }));
    return commits?.find(({ commit }) => commit.message.split("\n").includes(line))?.sha;
  }

  async commit({ branch, parent, message, files }: NewCommit): Promise<CommitResult> {
    const { owner, repo } = this.api.repository;
    const input = {
      branch: { repositoryNameWithOwner: `${owner}/${repo}`, branchName: branch },
      expectedHeadOid: parent,
      message,
      fileChanges: { additions: files.map(({ path, bytes }) => ({ path, contents: bytes.toString("base64") })) },
    };
    try {
      type Created = { createCommitOnBranch?: { commit?: { oid?: string } } | null };
      const { data, errors: [error] = [] } = await this.api.graphql<Created>(CREATE_COMMIT, { input }, 0);
      const commit = data?.createCommitOnBranch?.commit?.oid;
      if (commit || !error || error.type === "STALE_DATA" || /expected branch to point/i.test(error.message ?? ""))
        return { commit };
      return { refusal: refusalText(error.message ?? "", error.type) };
    } catch (error) {
      return refusalOf(error) === "fault" ? {} : { refusal: refusalText(messageOf(error)) };
    }
  }
}

function refusalText(message: string, type = ""): string {
  if (/not accessible by/i.test(message)) return NO_PERMISSION;
  const isRule = /protect|rule violation/i.test(`${type} ${message}`);
  return `${isRule ? "the branch is protected" : "GitHub refused the commit"}: ${code(message)}`;
}

async function unlessRefused<T>(call: Promise<T>): Promise<T | undefined> {
  return call.catch((error: unknown) => {
    if (refusalOf(error) !== "permission") throw error;
    return undefined;
  });
}
