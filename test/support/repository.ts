import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "@jest/globals";

/** Path to content; null deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

export function writeFiles(root: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    if (content === null) rmSync(file);
    else writeFileSync(file, content);
  }
}

/** A folder that is removed after the test file has run. */
export function temporaryFolder(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "unwedge-test-")));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}

export function runGit(root: string, ...args: string[]) {
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false", "core.autocrlf=false"].flatMap(
    (setting) => ["-c", setting],
  );
  return execFileSync("git", [...settings, ...args], { cwd: root, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Writes the files, commits everything and returns the commit. */
export function commitFiles(root: string, files: Files, message = "change") {
  writeFiles(root, files);
  runGit(root, "add", "--all");
  runGit(root, "commit", "--quiet", "--allow-empty", "--message", message);
  return runGit(root, "rev-parse", "HEAD");
}

export function gitRepository(files: Files) {
  const root = temporaryFolder();
  runGit(root, "init", "--quiet", "--initial-branch=main");
  commitFiles(root, files, "start");
  return root;
}
