import type { Anchor } from "../../publish/anchors.js";
import { type Marker, readMarker, type Scope } from "../../publish/markers.js";
import { Api, ONCE, statusOf } from "./api.js";
import { Identity } from "./identity.js";

export interface ChangedFile {
  readonly filename: string;
  readonly patch?: string;
}

export interface Comment {
  readonly id: number;
  readonly body: string;
  readonly author: string;
}

export interface InlineComment extends Comment {
  readonly nodeId: string;
  readonly path: string;
  readonly replyTo?: number;
  /** Absent when it is outdated. */
  readonly anchor?: Anchor;
}

interface NewComment {
  readonly anchor: Anchor;
  readonly body: string;
}

interface ThreadPage {
  readonly nodes?: readonly {
    readonly isResolved?: boolean;
    readonly comments?: { readonly nodes?: readonly { id?: string; databaseId?: number }[] };
  }[];
  readonly pageInfo?: { readonly hasNextPage?: boolean; readonly endCursor?: string };
}

const THREADS = `query($owner: String!, $repo: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) { reviewThreads(first: 100, after: $cursor) {
    nodes { isResolved comments(first: 1) { nodes { id databaseId } } }
    pageInfo { hasNextPage endCursor }
  } } }
}`;

/** The calls that a review makes. Those that it can do without throw only on a fault that will pass. */
export class Client extends Api {
  readonly identity = new Identity(this);

  async mergeBase(base: string, head: string): Promise<string | undefined> {
    const basehead = `${base}...${head}`;
    const asked = this.rest.repos.compareCommitsWithBasehead({ ...this.repository, basehead, per_page: 1, ...ONCE });
    return asked.then(({ data }) => data.merge_base_commit.sha).catch(() => undefined);
  }

  async currentHead(pull: number): Promise<string> {
    return (await this.rest.pulls.get(this.pull(pull))).data.head.sha;
  }

  async changedFiles(pull: number): Promise<ChangedFile[] | undefined> {
    return this.rest.paginate(this.rest.pulls.listFiles, { ...this.pull(pull), per_page: 100 }).catch(() => undefined);
  }

  async inlineComments(pull: number): Promise<InlineComment[]> {
    const comments = await this.rest.paginate(this.rest.pulls.listReviewComments, { ...this.pull(pull), per_page: 100 });
    return comments.map(({ id, node_id: nodeId, body, user, in_reply_to_id: replyTo, path, line, start_line: startLine }) => {
      // The types are wrong here: an outdated comment's line is null, and so is a deleted account.
      const anchor = typeof line === "number" ? { path, startLine: startLine ?? line, line } : undefined;
      return { id, nodeId, path, body, author: user?.login ?? "", replyTo: replyTo ?? undefined, anchor };
    });
  }

  async conversation(pull: number): Promise<Comment[]> {
    const { rest, repository } = this;
    const comments = await rest.paginate(rest.issues.listComments, { ...repository, issue_number: pull, per_page: 100 });
    return comments.map(({ id, body, user }) => ({ id, body: body ?? "", author: user?.login ?? "" }));
  }

  /** Those that this token wrote, with a marker of that scope and kind. `issueOf` is the number of a comment's pull request or issue. */
  async own<C extends Comment>(
    comments: readonly C[],
    issueOf: (comment: C) => number,
    scope: Scope,
    kind: Marker["kind"],
  ): Promise<(C & Marker)[]> {
    const found: (C & Marker)[] = [];
    for (const comment of comments) {
      const marker = readMarker(scope, comment.body);
      if (marker?.kind === kind && (await this.identity.is(comment.author, issueOf(comment))))
        found.push({ ...comment, ...marker });
    }
    return found;
  }

  /** The ids, of both kinds, of comments that start a resolved thread. Only GraphQL knows; without it, none is. */
  async resolvedThreads(pull: number): Promise<Set<string | number>> {
    const ids = new Set<string | number>();
    let cursor: string | undefined;
    do {
      const variables = { ...this.repository, number: pull, cursor };
      const data = await this.query<{ repository?: { pullRequest?: { reviewThreads?: ThreadPage } } }>(THREADS, variables);
      const page = data?.repository?.pullRequest?.reviewThreads;
      for (const thread of page?.nodes ?? []) {
        const first = thread.isResolved ? thread.comments?.nodes?.[0] : undefined;
        for (const id of [first?.id, first?.databaseId]) if (id) ids.add(id);
      }
      cursor = page?.pageInfo?.hasNextPage && page.pageInfo.endCursor !== cursor ? page.pageInfo.endCursor : undefined;
    } while (cursor);
    return ids;
  }

  /** Always a COMMENT: a request for changes would outlive the fix, and the job's status is what blocks. */
  async createReview(pull: number, commit: string, body: string, comments: readonly NewComment[]): Promise<void> {
    const review = { commit_id: commit, event: "COMMENT", body, comments: comments.map(commentFields) } as const;
    await this.rest.pulls.createReview({ ...this.pull(pull), ...review, ...ONCE });
  }

  async createInline(pull: number, commit: string, comment: NewComment): Promise<void> {
    await this.rest.pulls.createReviewComment({ ...this.pull(pull), commit_id: commit, ...commentFields(comment), ...ONCE });
  }

  async updateInline(id: number, body: string): Promise<void> {
    await this.rest.pulls.updateReviewComment({ ...this.repository, comment_id: id, body }).catch(unlessGone);
  }

  async deleteInline(id: number): Promise<void> {
    await this.rest.pulls.deleteReviewComment({ ...this.repository, comment_id: id }).catch(unlessGone);
  }

  async createComment(pull: number, body: string): Promise<void> {
    await this.rest.issues.createComment({ ...this.repository, issue_number: pull, body, ...ONCE });
  }

  async updateComment(id: number, body: string): Promise<void> {
    await this.rest.issues.updateComment({ ...this.repository, comment_id: id, body });
  }

  async deleteComment(id: number): Promise<void> {
    await this.rest.issues.deleteComment({ ...this.repository, comment_id: id }).catch(unlessGone);
  }
}

function commentFields({ anchor: { path, startLine, line }, body }: NewComment) {
  const range = startLine < line && ({ start_line: startLine, start_side: "RIGHT" } as const);
  return { path, body, line, side: "RIGHT", ...range } as const;
}

/** Someone deleted the comment first, or an earlier try did. */
function unlessGone(error: unknown): void {
  if (statusOf(error) !== 404) throw error;
}
