import { fixCommand } from "../report/fix-command.js";
import { jsonReport } from "../report/json.js";
import { PLAIN_VENUE } from "../report/markdown-finding.js";
import { markdownReport } from "../report/markdown.js";
import { sarifReport } from "../report/sarif.js";
import { textReport } from "../report/text.js";
import { type FailOn, fails, type Review } from "../review/types/result.js";
import { runReview } from "../review/review.js";
import { UserError } from "../source/errors.js";
import { tryGit } from "../source/git.js";
import { type CommonOptions, folderRequest, stdinRequest } from "./request.js";
import { EXIT, outputStyle, withProgress } from "./terminal.js";

export interface CheckOptions extends CommonOptions {
  readonly format: "text" | "json" | "markdown" | "sarif";
  readonly failOn: FailOn;
  readonly failOnGaps?: boolean;
  readonly verbose?: boolean;
}

export async function check(directory: string, options: CheckOptions): Promise<number> {
  if (directory === "-" && (options.base ?? options.entry) !== undefined)
    throw new UserError("--base and --entry need a folder, not standard input.");
  const request = directory === "-" ? await stdinRequest(options) : folderRequest(directory, options);
  const review = await withProgress(request, runReview);
  process.stdout.write(formatted(review, directory, options));
  return fails(review, options.failOn, options.failOnGaps) ? EXIT.failed : EXIT.passed;
}

function formatted(review: Review, directory: string, options: CheckOptions): string {
  const { format, verbose, failOn, failOnGaps } = options;
  const reviewedWith = { ...options, directory };
  // Whatever can fail the run is never folded away.
  const showNotices = verbose === true || failOn === "notice";
  switch (format) {
    case "json":
      return jsonReport(review);
    case "markdown":
      return markdownReport(review, {
        showNotices,
        venue: { ...PLAIN_VENUE, fixCommand: (rule) => fixCommand(reviewedWith, rule) },
      });
    case "sarif":
      return sarifReport(review, {
        pathPrefix: directory === "-" ? undefined : tryGit(directory, ["rev-parse", "--show-prefix"]),
      });
    case "text":
      return textReport(review, outputStyle(), { verbose, showNotices, showGaps: failOnGaps, reviewedWith });
  }
}
