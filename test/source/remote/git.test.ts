import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test } from "@jest/globals";
import { fetchedPlaceOf } from "../../../src/source/mounts.js";
import { useEnvironment } from "../../render/helm/releases.js";
import { startGitServer } from "../../support/remote/git-server.js";
import { filesOf } from "../../support/remote/impatient.js";
import { BASIC, LOGIN, type Server, startServer } from "../../support/remote/server.js";
import { commitFiles, gitRepository, runGit, temporaryFolder } from "../../support/repository.js";

useEnvironment(() => ({ GIT_CONFIG_NOSYSTEM: "1" }));

const commits: Record<string, string> = {};
let server: Server;
let folder: string;
const apps = (reference = {}) => ({ kind: "git", url: `${server.url}/team/apps.git`, ...reference }) as const;

beforeAll(() => {
  folder = gitRepository({});
  for (const version of ["1.0.0", "1.1.0", "2.0.0-rc.1"]) {
    commits[version] = commitFiles(folder, { "deploy/version": version });
    runGit(folder, "tag", "--annotate", "--message=release", `v${version}`);
  }
  runGit(folder, "branch", "stable", "v1.0.0");
  commitFiles(folder, { "deploy/version": "next" });
});

beforeEach(async () => {
  process.env.XDG_CACHE_HOME = process.env.HOME = temporaryFolder();
  server = await startGitServer({ "team/apps": folder, "team/secrets": folder });
});

function useCredentialHelper() {
  const helper = `!f() { echo username=${LOGIN.username}; echo password=${LOGIN.password}; }; f`;
  process.env.HOME = temporaryFolder({ ".gitconfig": `[credential "${server.url}"]\n  helper = "${helper}"\n` });
}

test.each([
  [{}, "next"],
  [{ branch: "stable" }, "1.0.0"],
  [{ tag: "v1.1.0", branch: "stable" }, "1.1.0"],
  [{ semver: ">=1.0.0, <3", tag: "v1.0.0" }, "1.1.0"],
  [{ semver: ">=1.0.0-0" }, "2.0.0-rc.1"],
  [{ revision: "stable" }, "1.0.0"],
  [{ revision: "refs/tags/v1.1.0" }, "1.1.0"],
  [{ revision: "1.0.*" }, "1.0.0"],
])("%j gives %s", async (reference, version) => {
  expect(await filesOf(apps(reference))).toMatchObject({ files: { "deploy/version": version } });
});

test.each([40, 8])("a commit is found by %i of its digits, and its files know where they come from", async (length) => {
  const { root } = (await filesOf(apps({ commit: commits["1.0.0"]!.slice(0, length) }))) as { root: string };
  expect(fetchedPlaceOf(`${root}/deploy/version`)).toEqual({ revision: commits["1.0.0"] });
});

test.each([{ tag: "v9" }, { branch: "--upload-pack=x" }, { semver: "3.x" }, { commit: "1".repeat(40) }])(
  "%j is absent",
  async (reference) => {
    expect(await filesOf(apps(reference))).toMatchObject({ kind: "absent" });
  },
);

test("a repository that is not found may be private, if the cluster logs in to it", async () => {
  const url = `${server.url}/team/none`;
  expect(await filesOf(apps({ url }))).toMatchObject({ kind: "failed", error: expect.stringContaining("no such repository") });
  expect(await filesOf(apps({ url, hasLogin: true }))).toMatchObject({ kind: "out-of-reach" });
});

test("a commit is downloaded once for all runs", async () => {
  await filesOf(apps({ tag: "v1.0.0" }));
  server.requests.length = 0;
  expect(await filesOf(apps({ commit: commits["1.0.0"] }))).toMatchObject({ files: { "deploy/version": "1.0.0" } });
  expect(server.requests).toEqual([]);
});

test.each([
  [503, /answers 503/],
  ["cut off", /cut off/],
  ["silent", /timed out/],
] as const)("%s is a failure to look", async (fault, error) => {
  server.fault = () => fault;
  expect(await filesOf(apps())).toEqual({ kind: "failed", error: expect.stringMatching(error) });
});

test("a failure that passes is tried again", async () => {
  server.fault = () => (server.requests.length === 1 ? 503 : undefined);
  expect(await filesOf(apps())).toMatchObject({ files: { "deploy/version": "next" } });
});

test("size and time are bounded", async () => {
  const large = await startGitServer({ large: gitRepository({ blob: "x".repeat(2 << 20) }) });
  expect(await filesOf(apps({ url: `${large.url}/large` }), { fetchLimits: { bytes: 1 << 20 } })).toMatchObject({
    error: expect.stringContaining("limit of 1 MiB"),
  });
  server.fault = () => "silent";
  expect(await filesOf(apps(), { fetchLimits: { seconds: 0.5, silentSeconds: 30 } })).toMatchObject({
    error: expect.stringContaining("longer than 0.5 s"),
  });
});

test("a symlink cannot lead into the repository under review", async () => {
  const linked = gitRepository({ real: "theirs" });
  symlinkSync("real", join(linked, "inside"));
  symlinkSync("../../../ours", join(linked, "outside"));
  commitFiles(linked, {});
  const { url } = await startGitServer({ linked });
  expect(await filesOf(apps({ url: `${url}/linked` }), { files: { ours: "ours" } })).toHaveProperty("files", {
    real: "theirs",
    inside: "theirs",
  });
});

test("a repository on the disk is not fetched", async () => {
  for (const url of [`file://${folder}`, folder]) expect(await filesOf(apps({ url }))).toHaveProperty("error");
});

test.each([
  ["fetching is off", { fetch: false, fetchCharts: true }],
  ["private network", { config: { private: ["127.0.0.*"] } }],
])("no connection is opened: %s", async (error, options) => {
  expect(await filesOf(apps(), options)).toEqual({ kind: "out-of-reach", error: expect.stringContaining(error) });
  expect(server.requests).toEqual([]);
});

describe("behind a login", () => {
  beforeEach(() => void (server.login = BASIC));

  test("it is out of reach without one", async () => {
    expect(await filesOf(apps())).toEqual({ kind: "out-of-reach", error: expect.stringContaining("needs a login") });
  });

  test("git's helper logs in, and nothing of the repository is kept", async () => {
    useCredentialHelper();
    expect(await filesOf(apps())).toMatchObject({ files: { "deploy/version": "next" } });
    expect(
      readdirSync(process.env.XDG_CACHE_HOME!, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()),
    ).toEqual([]);
  });

  test("the workflow's token serves its own host, and no other that this redirects to", async () => {
    server.login = `Basic ${btoa("x-access-token:workflow")}`;
    expect(await filesOf(apps(), { hostToken: { origin: server.url, token: "workflow" } })).toHaveProperty("files");
    const moved = await startServer(({ url }) => ({ status: 302, headers: { location: server.url + url } }));
    const hostToken = { origin: moved.url, token: "workflow" };
    expect(await filesOf(apps({ url: `${moved.url}/team/apps` }), { hostToken })).toMatchObject({ kind: "out-of-reach" });
  });

  test("a 404 for a login that is not for this repository is out of reach too", async () => {
    useCredentialHelper();
    server.fault = () => 404;
    expect(await filesOf(apps())).toMatchObject({ kind: "out-of-reach" });
  });

  test("a fork has the login for another tag of what the base uses, and for nothing else", async () => {
    useCredentialHelper();
    const base = [apps({ tag: "v1.0.0" })];
    expect(await filesOf(apps({ tag: "v1.1.0" }), { base })).toHaveProperty("files");
    expect(await filesOf(apps({ url: `${server.url}/team/secrets` }), { base })).toMatchObject({ kind: "out-of-reach" });
    expect(server.requests.filter(({ path, authorization }) => path.includes("secrets") && authorization)).toEqual([]);
  });
});

test("a fork reaches no other host, not even by a redirect", async () => {
  const known = await startServer(({ url = "" }) =>
    url.startsWith("/team") ? { status: 302, headers: { location: server.url + url } } : undefined,
  );
  const base = [apps({ url: `${known.url}/used` })];
  expect(await filesOf(apps(), { base })).toMatchObject({ kind: "failed", error: expect.stringContaining("fork") });
  expect(await filesOf(apps({ url: `${known.url}/team/apps` }), { base })).toMatchObject({ kind: "failed" });
  expect(server.requests).toEqual([]);
});

describe("a checkout under sources:", () => {
  const files = { "vendor/any/version": "any", "vendor/one/version": "one" };
  const mapping = (entries: Record<string, string>) => ({ files, config: { sources: new Map(Object.entries(entries)) } });

  test("takes the place of a download, and one for the very revision comes first", async () => {
    const options = mapping({ "127.0.0.1/team/apps": "vendor/any", "git@127.0.0.1:team/apps.git@v1.0.0": "vendor/one" });
    expect(await filesOf(apps({ tag: "v1.0.0" }), options)).toMatchObject({ files: { version: "one" }, isUnverified: false });
    expect(await filesOf(apps({ tag: "v1.1.0" }), options)).toMatchObject({ files: { version: "any" }, isUnverified: true });
    expect(server.requests).toEqual([]);
  });

  test("may lie outside the repository, and must exist", async () => {
    expect(await filesOf(apps(), mapping({ "127.0.0.1/team/apps": folder }))).toMatchObject({
      files: { "deploy/version": "next" },
    });
    expect(await filesOf(apps(), mapping({ "127.0.0.1/team/apps": "vendor/none" }))).toMatchObject({ kind: "failed" });
  });
});
