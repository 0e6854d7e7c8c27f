import { execFileSync, spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@jest/globals";
import { commitFiles, gitRepository, temporaryFolder } from "./support/repository.js";

// Offline, with an empty cache: an install that needed any dependency, or ran a build, would fail.
const npm = (cwd: string, ...args: string[]) =>
  execFileSync("npm", [...args, "--offline", "--cache", temporaryFolder(), "--silent"], { cwd, encoding: "utf8" }).trim();

function packed() {
  const folder = temporaryFolder();
  return join(folder, npm(".", "pack", "--pack-destination", folder));
}

function cloned() {
  const repository = gitRepository({});
  for (const path of ["package.json", "package-lock.json", "dist", "docs", "action.yml"])
    cpSync(path, join(repository, path), { recursive: true });
  commitFiles(repository, {});
  return `git+${pathToFileURL(repository)}`;
}

test.each([
  ["npm pack", packed],
  ["a git URL", cloned],
])("installed from %s, unwedge checks a repository", (_, source) => {
  const project = temporaryFolder({ "package.json": "{}" });
  npm(project, "install", "--allow-git=all", source());
  const { status, stdout } = spawnSync(join(project, "node_modules/.bin/unwedge"), ["check", resolve("fixtures/fleet")], {
    encoding: "utf8",
  });
  expect([status, stdout]).toEqual([1, expect.stringContaining("pdb-blocks-drain")]);
});
