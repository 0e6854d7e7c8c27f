import { spawnSync } from "node:child_process";
import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UserError } from "./errors.js";
import { checkFileSize, LIMITS } from "./limits.js";
import { type ChangedFile, type Changes, type Snapshot, snapshotOfFiles } from "./snapshot.js";

interface GitOptions {
  readonly input?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly timeoutMs?: number;
}

/** Runs git in a folder and returns its output. Throws a UserError with git's own words. */
export function git(directory: string, args: readonly string[], options: GitOptions = {}): Buffer {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0", ...options.env };
  const result = spawnSync("git", args, {
    cwd: directory,
    input: options.input,
    env,
    timeout: options.timeoutMs,
    maxBuffer: 2 ** 30,
  });
  if (result.status === 0) return result.stdout;
  const reason = result.error?.message ?? result.stderr.toString().trim().split("\n")[0];
  throw new UserError(`git ${args[0] === "-c" ? args[2] : args[0]} failed: ${reason}`);
}

/** The trimmed output, or undefined when git says no. */
export function tryGit(directory: string, args: readonly string[], options?: GitOptions): string | undefined {
  try {
    return git(directory, args, options).toString().trim();
  } catch {
    return undefined;
  }
}

/** The files of a commit below `directory`, read from git objects without a checkout. */
export function commitSnapshot(directory: string, commit: string, subfolder = ""): Snapshot {
  const blobs = records(
    git(directory, ["ls-tree", "-r", "-z", "--end-of-options", subfolder ? `${commit}:${subfolder}` : commit]),
  ).map((record) => {
    const tab = record.indexOf("\t");
    const [mode = "", , id = ""] = record.slice(0, tab).split(" ");
    return { path: record.slice(tab + 1), mode, id };
  });
  return snapshotOfFiles(readLazily(directory, commit, blobs));
}

/**
 * What turns `head` (or the working tree, untracked files included) back into `base`.
 * Paths are relative to `directory`, or to `subfolder` when `directory` is the top of the repository.
 */
export function changesBackTo(directory: string, base: string, head?: string, subfolder = ""): Changes {
  const relative = subfolder ? `--relative=${subfolder}/` : "--relative";
  const args = ["diff", "--raw", "-z", "--no-renames", "--no-abbrev", "--no-ext-diff", relative, "--end-of-options", base];
  const fields = records(git(directory, [...args, ...(head ? [head] : []), "--"]));
  const blobs: Blob[] = [];
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const [mode = "", , id = ""] = (fields[index] ?? "").slice(1).split(" ");
    blobs.push({ path: fields[index + 1] ?? "", mode, id });
  }
  const outside = (): string[] => {
    const others = ["--", ":/", `:(exclude,literal)${subfolder || "."}`];
    const names = ["diff", "--name-only", "-z", "--no-renames", "--no-relative", "--end-of-options", base];
    return records(git(directory, [...names, ...(head ? [head] : []), ...others]));
  };
  return Object.assign(new Map([...(head ? [] : withoutUntracked(directory)), ...readLazily(directory, base, blobs)]), {
    submodules: submodulesOf(blobs),
    outside,
  });
}

/** What takes the files that git does not track out of the working tree. */
export function withoutUntracked(directory: string): Changes {
  const untracked = records(git(directory, ["ls-files", "-z", "--others", "--exclude-standard"]));
  return new Map(untracked.map((path) => [path.replace(/\/$/, ""), null]));
}

/** The files below `directory` that a sparse checkout leaves off the disk. Their contents are read from the repository in `objects`. */
export function outsideCone(directory: string, objects: string): Changes {
  // Asking git takes as long as reading a hundred files, and an ordinary clone shows that it has no patterns.
  if (existsSync(join(directory, ".git/HEAD")) && !existsSync(join(directory, ".git/info/sparse-checkout"))) return new Map();
  if (tryGit(directory, ["config", "--bool", "core.sparseCheckout"]) !== "true") return new Map();
  const blobs = records(git(directory, ["ls-files", "-z", "-t", "--stage"])).flatMap((record) => {
    const [, mode, id = "", path = ""] = /^S (\d+) (\w+) 0\t(.*)$/s.exec(record) ?? [];
    // Git before 2.36 goes on calling a file skipped after someone has written it.
    return mode && !lstatSync(join(directory, path), { throwIfNoEntry: false }) ? [{ path, mode, id }] : [];
  });
  return readLazily(objects, git(directory, ["rev-parse", "HEAD"]).toString().trim(), blobs);
}

/** The remote that holds what a partial clone lacks. Undefined for any other repository. */
export function promisorRemote(directory: string): string | undefined {
  const settings = tryGit(directory, ["config", "--get-regexp", "^remote\\..*\\.promisor$", "^true$"]);
  return /^remote\.(.+)\.promisor /.exec(settings ?? "")?.[1];
}

/** Undefined for HEAD before the first commit, when everything is new. */
export function mergeBase(directory: string, ref: string): string | undefined {
  const base = tryGit(directory, ["merge-base", "--end-of-options", ref, "HEAD"]);
  if (base) return base;
  if (tryGit(directory, ["rev-parse", "--git-dir"]) === undefined)
    throw new UserError(`--base needs a git repository, and ${directory} is not in one.`);
  if (ref === "HEAD") return undefined;
  if (!tryGit(directory, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]))
    throw new UserError(`There is no commit or branch named ${ref}. Fetch it first.`);
  throw new UserError(`${ref} and HEAD share no history here. In a shallow clone, run git fetch --unshallow.`);
}

interface Blob {
  readonly path: string;
  readonly mode: string;
  readonly id: string;
}

const ABSENT = "000000";
export const SUBMODULE = "160000";
export const SYMLINK = "120000";
const LIKELY_READ = /(\.(ya?ml|tpl|env|sourceignore)|\/Kustomization)$/;

function records(output: Buffer): string[] {
  return output.toString().split("\0").filter(Boolean);
}

/** A process per file would dominate the run, so the first read of a manifest fetches all of them. */
function readLazily(directory: string, commit: string, blobs: readonly Blob[]): Changes {
  const present = blobs.filter(({ mode }) => mode !== ABSENT && mode !== SUBMODULE);
  const manifests = present.filter(({ path }) => LIKELY_READ.test(path)).map(({ id }) => id);
  fetchMissing(directory, commit, manifests);
  const contents = new Map<string, Buffer | number>();
  const read = ({ path, id }: Blob): Buffer => {
    if (!contents.has(id)) {
      const ids = LIKELY_READ.test(path) ? manifests : [id];
      const unread = ids.filter((other) => !contents.has(other));
      for (const [key, content] of readBlobs(directory, unread)) contents.set(key, content);
    }
    const content = contents.get(id);
    if (typeof content === "number") checkFileSize(content);
    if (typeof content !== "object") throw new Error("git does not have its content");
    return content;
  };
  const files = new Map<string, ChangedFile | null>(blobs.filter(({ mode }) => mode === ABSENT).map(({ path }) => [path, null]));
  for (const blob of present) files.set(blob.path, { type: blob.mode === SYMLINK ? "symlink" : "file", read: () => read(blob) });
  return Object.assign(files, { submodules: submodulesOf(blobs) });
}

function submodulesOf(blobs: readonly Blob[]): Map<string, string> {
  return new Map(blobs.filter(({ mode }) => mode === SUBMODULE).map(({ path, id }) => [path, id]));
}

/** The commit that a submodule of the working tree is at, or that the index names when it is not checked out. */
export function submoduleCommit(directory: string, path: string): string | undefined {
  const [mode, staged] = tryGit(directory, ["ls-files", "--stage", "--", `:(literal)${path}`])?.split(" ") ?? [];
  if (mode !== SUBMODULE) return undefined;
  return existsSync(join(directory, path, ".git")) ? tryGit(join(directory, path), ["rev-parse", "HEAD"]) : staged;
}

/** A partial clone would fetch blobs one request at a time, and a failure would look like a broken file. */
function fetchMissing(directory: string, commit: string, ids: readonly string[]): void {
  const remote = ids.length > 0 ? promisorRemote(directory) : undefined;
  if (remote === undefined) return;
  const listing = git(directory, ["rev-list", "--objects", "--no-walk", "--missing=print", "--end-of-options", commit]);
  const lines = new Set(listing.toString().split("\n"));
  const missing = ids.filter((id) => lines.has(`?${id}`));
  if (missing.length === 0) return;
  const options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--filter=blob:none", "--stdin"];
  try {
    git(directory, ["-c", "fetch.negotiationAlgorithm=noop", "fetch", ...options, "--", remote], {
      input: `${missing.join("\n")}\n`,
    });
  } catch (error) {
    throw new UserError(
      `This partial clone lacks ${missing.length} of the files to review, and cannot fetch them from ${remote}. Try again when it can be reached. (${messageOf(error)})`,
    );
  }
}

/** Each blob's content, or just its size when it is over the limit. */
function readBlobs(directory: string, ids: readonly string[]): Map<string, Buffer | number> {
  const blobs = new Map<string, Buffer | number>();
  const wanted: [string, number][] = [];
  const sizes = git(directory, ["cat-file", "--batch-check"], { input: `${[...new Set(ids)].join("\n")}\n` });
  for (const line of sizes.toString().split("\n")) {
    const [id = "", type, size] = line.split(" ");
    if (type !== "blob") continue;
    if (Number(size) > LIMITS.fileBytes) blobs.set(id, Number(size));
    else wanted.push([id, Number(size)]);
  }
  const output = git(directory, ["cat-file", "--batch"], { input: wanted.map(([id]) => `${id}\n`).join("") });
  let offset = 0;
  for (const [id, size] of wanted) {
    const start = output.indexOf(0x0a, offset) + 1;
    blobs.set(id, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}
