import { statSync } from "node:fs";
import { drainJson } from "../report/drain/json.js";
import { drainMarkdown } from "../report/drain/markdown.js";
import { drainText } from "../report/drain/text.js";
import { drainDump } from "../review/drain/dump.js";
import { drainRepository } from "../review/drain/repository.js";
import type { DrainReport } from "../review/types/drain.js";
import { UserError } from "../source/errors.js";
import { LIMITS } from "../source/limits.js";
import { type CommonOptions, folderRequest, readStdin } from "./request.js";
import { EXIT, outputStyle, withProgress } from "./terminal.js";

export interface DrainOptions extends CommonOptions {
  readonly format: "text" | "markdown" | "json";
  readonly node?: readonly string[];
  /** False under `--no-budgets`. */
  readonly budgets: boolean;
  readonly verbose?: boolean;
}

export async function drain(directory: string, options: DrainOptions): Promise<number> {
  const report = directory === "-" ? await ofDump(options) : await ofRepository(directory, options);
  const formats = {
    json: () => drainJson(report),
    markdown: () => drainMarkdown(report, options.verbose),
    text: () => drainText(report, outputStyle(), options.verbose),
  };
  process.stdout.write(formats[options.format]());
  return report.verdict === "clear" ? EXIT.passed : EXIT.failed;
}

async function ofDump({ config, cluster, entry, node, budgets }: DrainOptions): Promise<DrainReport> {
  if ((config ?? cluster ?? entry) !== undefined)
    throw new UserError("--config, --cluster and --entry need a folder, not standard input.");
  return drainDump(await readStdin(LIMITS.dumpBytes), { nodes: node, hasNoBudgets: !budgets });
}

async function ofRepository(directory: string, options: DrainOptions): Promise<DrainReport> {
  if (!options.budgets) throw new UserError("--no-budgets needs a dump on standard input, not a folder.");
  if (statSync(directory, { throwIfNoEntry: false })?.isFile())
    throw new UserError(
      `${directory} is a file. Give the repository's folder, or a dump on standard input: unwedge drain - < ${directory}`,
    );
  return withProgress(folderRequest(directory, options), (request) => drainRepository(request, options.node));
}
