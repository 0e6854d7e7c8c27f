import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { isGlob, pathMatcher } from "../config/globs.js";
import { reachOf } from "../report/fix-wording.js";
import { unifiedDiff } from "../report/text-diff.js";
import { overriddenComments } from "../report/text-finding.js";
import { joinBlocks, paragraph, place, prose, severityColor, type TextStyle } from "../report/text-style.js";
import { type FixedFiles, fixFiles } from "../review/fix-files.js";
import type { Finding, Fix } from "../review/types/result.js";
import { messageOf, UserError } from "../source/errors.js";
import { pathBelow } from "../source/folder.js";
import { childPath } from "../source/paths.js";
import { decodeText } from "../source/text.js";
import { encodeLike } from "../source/rewrite.js";
import { plural } from "../yaml/prose.js";
import { type CommonOptions, folderRequest } from "./request.js";
import { EXIT, outputStyle, withProgress } from "./terminal.js";

export interface FixOptions extends CommonOptions {
  readonly dryRun?: boolean;
  readonly severity: "warning" | "error" | "notice";
  readonly path?: readonly string[];
}

export async function fix(directory: string, options: FixOptions): Promise<number> {
  const request = folderRequest(directory, options);
  const mayEdit = options.path && pathMatcher(options.path.map((path) => pathInFolder(directory, path)));
  const result = await withProgress({ ...request, fixesFor: options.severity }, (asked) => fixFiles(asked, mayEdit));
  const style = outputStyle();
  // `git apply` takes paths from the current folder, and none that leave it.
  const folder = pathBelow(".", directory) ?? "";
  if (options.dryRun)
    for (const file of result.files) process.stdout.write(unifiedDiff(style, { ...file, path: childPath(folder, file.path) }));
  else writeAll(directory, result.files);
  process.stdout.write((options.dryRun && result.files.length > 0 ? "\n" : "") + summary(style, result, options));
  return EXIT.passed;
}

/** A path that names nothing is refused, since it would look as if there were nothing to fix. */
function pathInFolder(directory: string, path: string): string {
  if (isGlob(path.replace(/^\.\//, ""))) return path;
  const below = pathBelow(directory, resolve(directory, path));
  if (below === undefined || !existsSync(join(directory, below))) throw new UserError(`--path ${path} is not in ${directory}.`);
  return below || "**";
}

/** Every file is checked before any is written, since one fix can span several. */
function writeAll(directory: string, files: FixedFiles["files"]): void {
  const writes = files.map(({ path, before, after }) => {
    if (!existsSync(join(directory, path)))
      throw new UserError(
        `A fix edits ${path}, which is not checked out, so nothing was written. Add its folder with git sparse-checkout add.`,
      );
    const bytes = readFileSync(join(directory, path));
    if (decodeText(bytes) !== before)
      throw new UserError(`${path} changed during the run, so nothing was written. Run the command again.`);
    return { path, bytes: encodeLike(bytes, after) };
  });
  for (const { path, bytes } of writes) {
    try {
      writeFileAtomic.sync(join(directory, path), bytes);
    } catch (error) {
      throw new UserError(`Cannot write ${path}: ${(error as NodeJS.ErrnoException).code ?? messageOf(error)}.`);
    }
  }
}

function summary(
  style: TextStyle,
  { files, fixed, remaining, stoppedAfter }: FixedFiles,
  { dryRun, severity }: FixOptions,
): string {
  const { bold, dim, green } = style.colors;
  const line = (label: string, finding: Finding, text: string): string =>
    `${label} ${place(finding.location)}  ${prose(style, text)} ${dim(`(${finding.rule})`)}`;
  // A note says what a fix costs, which is worth one reading and not twenty.
  const notesShown = new Set<string | undefined>([undefined]);
  const lastWith = new Map(fixed.map((finding) => [finding.fix, finding]));
  const remarksOn = (applied: Fix): string[] => {
    const note = notesShown.has(applied.note) ? undefined : applied.note;
    notesShown.add(note);
    return [...paragraph(style, `${note ?? ""} ${reachOf(applied)}`, "  "), ...overriddenComments(style, applied)];
  };
  const done = fixed.flatMap((finding) => [
    line(green(dryRun ? "would fix" : "fixed"), finding, finding.fix?.title ?? finding.title),
    ...(finding.fix && lastWith.get(finding.fix) === finding ? remarksOn(finding.fix) : []),
  ]);
  const left = remaining.flatMap((finding) => {
    const why = finding.undo?.fix ? "Only setting the change back mends it, and that is left to you." : finding.whyNoFix;
    return [
      line(severityColor(style, finding.severity)(finding.severity), finding, finding.title),
      ...(why ? paragraph(style, why, "  ") : []),
    ];
  });
  const extent = `${plural(fixed.length, "finding")} in ${plural(files.length, "file")}`;
  const outcome = fixed.length > 0 ? `${dryRun ? "Would fix" : "Fixed"} ${extent}.` : "Nothing to fix.";
  const passedOver = remaining.filter((finding) => finding.fix ?? (severity === "error" && finding.severity !== "error")).length;
  const fixless = remaining.length - passedOver;
  const rest = [
    stoppedAfter
      ? `Stopped at the limit of ${stoppedAfter} passes: run the command again for the rest.`
      : passedOver > 0 && `${plural(passedOver, "finding")} left alone, outside --severity or --path.`,
    fixless > 0 && `${plural(fixless, "finding")} without a verified fix: see \`unwedge check\`.`,
  ];
  return joinBlocks([done, left, [[bold(outcome), ...rest].filter(Boolean).join(" ")]]);
}
