import { effectsInFull, effectsList } from "../report/markdown-effects.js";
import { paragraphs, prose } from "../report/markdown-text.js";
import { effectsText } from "../report/text-effects.js";
import { printJson } from "../report/text-safety.js";
import { joinBlocks, place } from "../report/text-style.js";
import { runReview } from "../review/review.js";
import { UserError } from "../source/errors.js";
import { code } from "../yaml/prose.js";
import { type CommonOptions, folderRequest } from "./request.js";
import { EXIT, outputStyle, printToStderr, withProgress } from "./terminal.js";

export interface DiffOptions extends CommonOptions {
  readonly format: "text" | "markdown" | "json";
}

export async function diff(directory: string, options: DiffOptions): Promise<number> {
  const request = folderRequest(directory, options);
  if (!request.base) throw new UserError("There is no commit to compare with yet. `unwedge render` prints everything.");
  const { findings, gaps, comparison } = await withProgress({ ...request, fixesFor: "never" }, runReview);
  const [changes, removedClusters] = [comparison?.effects() ?? [], comparison?.removedClusters ?? []];
  const remarks = [
    ...(changes.length + removedClusters.length === 0 ? ["No rendered object changes."] : []),
    ...removedClusters.map((name) => `The cluster ${code(name)} is no longer found.`),
  ];
  const formats = {
    json: () => printJson({ version: 1, changes, removedClusters }),
    markdown: () => `${paragraphs(effectsList(changes).join("\n"), ...remarks.map(prose), effectsInFull(changes))}\n`,
    text: () => joinBlocks([...effectsText(changes, outputStyle()), remarks]),
  };
  process.stdout.write(formats[options.format]());

  // What does not build is in no difference, so the reader must hear of it.
  const failures = [
    ...findings
      .filter(({ rule, severity }) => rule === "build-fails" && severity === "error")
      .map(({ location, message }) => `${place(location)}: ${message}`),
    ...gaps.filter(({ failsCheck }) => failsCheck).map((gap) => `${place(gap)}: ${gap.reason}`),
  ];
  printToStderr(gaps.filter((gap) => gap.touchesChange && !gap.failsCheck).map((gap) => `gap: ${place(gap)}: ${gap.reason}`));
  printToStderr(failures.map((failure) => `error: ${failure}`));
  return failures.length > 0 ? EXIT.failed : EXIT.passed;
}
