import { resolve } from "node:path";
import { jsonReport } from "../report/json.js";
import { markdownReport } from "../report/markdown.js";
import { sarifReport } from "../report/sarif.js";
import { textReport } from "../report/text.js";
import { type FailOn, fails, type Review } from "../review/result.js";
import { runReview } from "../review/review.js";
import { UserError } from "../source/errors.js";
import { changesBackTo, mergeBase, tryGit } from "../source/git.js";
import type { Changes } from "../source/snapshot.js";
import { type CommonOptions, folderRequest, stdinRequest } from "./request.js";
import { EXIT, outputStyle, withProgress } from "./terminal.js";

export interface CheckOptions extends CommonOptions {
  readonly base?: string;
  readonly format: "text" | "json" | "markdown" | "sarif";
  readonly failOn: FailOn;
  readonly failOnGaps?: boolean;
  readonly verbose?: boolean;
}

export async function check(directory: string, options: CheckOptions): Promise<number> {
  if (directory === "-" && (options.base ?? options.entry) !== undefined) throw new UserError("--base and --entry need a folder, not standard input.");
  pinHookRepository();
  const request = directory === "-" ? await stdinRequest(options) : folderRequest(directory, options);
  const base = options.base === undefined ? undefined : changesSince(directory, options.base);
  const review = await withProgress((onProgress) => runReview({ ...request, base, onProgress }));
  process.stdout.write(formatted(review, directory, options));
  return fails(review, options.failOn, options.failOnGaps) ? EXIT.failed : EXIT.passed;
}

/** In a linked work tree git gives hooks a GIT_DIR, under which it would take a reviewed subfolder for the top. */
function pinHookRepository(): void {
  if (!process.env.GIT_DIR) return;
  process.env.GIT_DIR = resolve(process.env.GIT_DIR);
  process.env.GIT_WORK_TREE = resolve(process.env.GIT_WORK_TREE ?? ".");
}

/** Undefined before the first commit, when everything is new. */
function changesSince(directory: string, ref: string): Changes | undefined {
  const isUnborn = ref === "HEAD" && tryGit(directory, ["rev-parse", "--revs-only", "HEAD"]) === "";
  return isUnborn ? undefined : changesBackTo(directory, mergeBase(directory, ref));
}

function formatted(review: Review, directory: string, { format, verbose, failOn, failOnGaps }: CheckOptions): string {
  // Whatever can fail the run is never folded away.
  const showNotices = verbose === true || failOn === "notice";
  switch (format) {
    case "json":
      return jsonReport(review);
    case "markdown":
      return markdownReport(review, { showNotices });
    case "sarif":
      return sarifReport(review, { pathPrefix: directory === "-" ? undefined : tryGit(directory, ["rev-parse", "--show-prefix"]) });
    case "text":
      return textReport(review, outputStyle(), { verbose, showNotices, showGaps: failOnGaps });
  }
}
