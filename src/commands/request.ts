import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { STDIN_PATH } from "../render/core/hidden.js";
import type { ReviewArguments } from "../report/fix-command.js";
import type { ReviewRequest } from "../review/types/request.js";
import { messageOf, UserError } from "../source/errors.js";
import { pathBelow, workTreeSnapshot } from "../source/folder.js";
import { changesBackTo, commitSnapshot, mergeBase, tryGit, withoutUntracked } from "../source/git.js";
import { memorySnapshot, overlaySnapshot, type Snapshot } from "../source/snapshot.js";
import { checkFileSize } from "../source/limits.js";
import { decodeText } from "../source/text.js";
import { Workspace } from "../source/workspace.js";

export interface CommonOptions extends Omit<ReviewArguments, "directory"> {
  readonly trackedOnly?: boolean;
}

export function folderRequest(directory: string, options: CommonOptions): ReviewRequest {
  const found = statSync(directory, { throwIfNoEntry: false });
  if (found?.isFile())
    throw new UserError(`${directory} is a file. Give the repository's folder, and name one file in it with --entry.`);
  pinHookRepository();
  const folder = workTreeSnapshot(directory);
  const entry = options.entry === undefined ? undefined : pathBelow(directory, resolve(directory, options.entry));
  if (options.entry !== undefined && entry === undefined)
    throw new UserError(`--entry ${options.entry} lies outside ${directory}.`);
  const commit = options.base === undefined ? undefined : mergeBase(directory, options.base);
  const base = commit === undefined ? undefined : changesBackTo(directory, commit);
  const given = readConfigFile(directory, options.config);
  const configPath = given && !isAbsolute(given.path) ? given.path : undefined;
  const configFile = given && commit && !configPath ? { ...given, baseText: textAtBase(directory, commit, given.path) } : given;
  const head = options.trackedOnly ? overlaySnapshot(folder, withoutUntracked(directory)) : folder;
  const repository: ReviewRequest["repository"] = () => wholeRepository(directory, folder, commit);
  return { head, base, entry, configFile, configPath, repository, ...passedOn(options) };
}

function passedOn({ cluster, rule, namespace, owner, fetch, fetchCharts }: CommonOptions): Partial<ReviewRequest> {
  return { cluster, rules: rule, namespaces: namespace, owners: owner, fetch, fetchCharts };
}

/** A folder that is in no git repository is its own top. */
function topOf(directory: string): string {
  const up = existsSync(resolve(directory, ".git")) ? "" : tryGit(directory, ["rev-parse", "--show-cdup"]);
  return resolve(realpathSync(directory), up ?? "");
}

function wholeRepository(directory: string, own: Snapshot, commit: string | undefined): { files: Snapshot; folder: string } {
  const top = topOf(directory);
  const folder = pathBelow(top, realpathSync(directory)) ?? "";
  if (commit !== undefined) return { files: commitSnapshot(top, commit), folder };
  return { files: folder === "" ? own : workTreeSnapshot(top), folder };
}

/** In a linked work tree git gives hooks a GIT_DIR, under which it would take a reviewed subfolder for the top. */
function pinHookRepository(): void {
  if (!process.env.GIT_DIR) return;
  process.env.GIT_DIR = resolve(process.env.GIT_DIR);
  process.env.GIT_WORK_TREE = resolve(process.env.GIT_WORK_TREE ?? ".");
}

export async function readStdin(mostBytes?: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
      checkFileSize((size += chunk.length), mostBytes);
      chunks.push(chunk);
    }
  } catch (error) {
    throw new UserError(`Cannot read standard input: ${messageOf(error)}.`);
  }
  const text = decodeText(Buffer.concat(chunks));
  // A build that fails further up a pipe prints nothing, and that must not pass for a clean result.
  if (text.trim() === "") throw new UserError("Standard input is empty. Did the command before the pipe fail?");
  return text;
}

export async function stdinRequest(options: CommonOptions): Promise<ReviewRequest> {
  const head = memorySnapshot({ [STDIN_PATH]: await readStdin() });
  return { head, entry: STDIN_PATH, configFile: readConfigFile(".", options.config), ...passedOn(options) };
}

/** A file of the repository is under review even when it lies outside the reviewed folder. Undefined for any other. */
function textAtBase(directory: string, commit: string, file: string): string | undefined {
  const top = topOf(directory);
  const path = pathBelow(top, realpathSync(file));
  if (path === undefined || tryGit(top, ["check-ignore", "--", path])) return undefined;
  return new Workspace(commitSnapshot(top, commit)).text(path).content ?? "";
}

function readConfigFile(directory: string, given: string | undefined): ReviewRequest["configFile"] {
  if (given === undefined) return undefined;
  const file = existsSync(given) ? resolve(given) : resolve(directory, given);
  try {
    return {
      path: pathBelow(directory, file) ?? file,
      text: decodeText(readFileSync(file)),
      root: resolve(directory),
      mayLeaveFolder: true,
    };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(
      `Cannot read the configuration ${given}: ${code === "ENOENT" ? "it does not exist" : code === "EISDIR" ? "it is a folder" : code}.`,
    );
  }
}
