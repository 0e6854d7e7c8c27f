import { parseAddress } from "../address.js";
import { SUBMODULE, SYMLINK } from "../git.js";
import { LIMITS } from "../limits.js";
import { type GitRun, runGit, UnlistedCommit } from "./git-process.js";
import { addressFrom } from "./http.js";
import { OverLimit, tooLarge } from "./limits.js";
import type { Visit } from "./remote.js";
import { LoginNeeded, NoRoute, NotFound, SetbackError } from "./setback.js";
import type { Tree, TreeFile } from "./tree.js";
import { pickVersion } from "./versions.js";

/** A revision of a git repository. Of the fields after `url`, the first that is given counts. With none, it is the default branch. */
export interface GitReference {
  readonly url: string;
  readonly commit?: string;
  /** Whatever git would take: a commit, a tag, a branch or a whole ref. Failing those, a range of tags, as in Argo CD. */
  readonly revision?: string;
  readonly semver?: string;
  readonly tag?: string;
  readonly branch?: string;
}

/** One way to reach a repository. */
interface Route extends Pick<GitRun, "loggedIn"> {
  readonly url: string;
  /** Its host, in the form that is checked and remembered. */
  readonly server: URL;
}

const COMMIT = /^[0-9a-f]{40}$/;
const SHORT_COMMIT = /^[0-9a-f]{7,40}$/;

/** The files of a revision, read from git's objects: nothing is checked out, so no hook or filter runs. `folder` is an empty one. */
export async function fetchRevision(visit: Visit, reference: GitReference, folder: string): Promise<Tree> {
  const routes = routesTo(reference.url).filter(({ loggedIn }) => visit.mayLogIn || !loggedIn);
  for (const { server } of routes) visit.admit(server);
  await runGit(visit.remote, ["init", "--quiet", "--bare", "--template="], { folder });
  let cause: SetbackError | undefined;
  for (const route of routes) {
    try {
      return await new Clone(visit, route, folder).read(reference);
    } catch (error) {
      if (!(error instanceof SetbackError)) throw error;
      if (error.kind === "absent" || error instanceof OverLimit) throw error;
      // GitHub answers 404 to a token that is not for this repository.
      const addsNothing = cause instanceof LoginNeeded && (error instanceof NoRoute || error instanceof NotFound);
      if (!addsNothing) cause = error;
    }
  }
  throw visit.withoutLogin(cause);
}

/** A runner seldom has an SSH key, so the same repository is tried over HTTPS too. */
function routesTo(address: string): Route[] {
  const { scheme, host, port, path } = parseAddress(address);
  if (!/^(https?|ssh|git|)$/.test(scheme) || /^\w+::/.test(address))
    throw new SetbackError("out-of-reach", "its protocol is not one that is fetched; map a checkout under `sources:`");
  if (!/^[\w[][\w.:\]-]*$/.test(host) || /^-|[^\w.~%+@/-]/.test(path))
    throw new SetbackError("failed", "its address is not valid; correct it");
  // Git is given an address made of the parts that were checked, so that it cannot read another host into it.
  const at = (protocol: string, withPort?: string): URL =>
    addressFrom(`${protocol}://${host}${withPort ? `:${withPort}` : ""}/${path}`);
  const anonymous = (server: URL): Route => ({ url: server.href, server });
  if (scheme === "git") return [anonymous(at("git", port))];
  const web = anonymous(scheme === "ssh" ? at("https") : at(scheme || "https", port));
  const overWeb = [web, { ...web, loggedIn: true }];
  if (scheme !== "ssh") return overWeb;
  const user = /^(?:ssh:\/\/)?(\w[\w.-]*@)/.exec(address)?.[1] ?? "";
  const url = address.includes("://") ? `ssh://${user}${at("ssh", port).host}/${path}` : `${user}${host}:${path}`;
  const overSsh = { url, server: at("ssh", port === "22" ? undefined : port), loggedIn: true };
  return port === undefined || port === "22" ? [overSsh, ...overWeb] : [overSsh];
}

class Clone {
  private readonly run: GitRun;

  constructor(
    private readonly visit: Visit,
    private readonly route: Route,
    folder: string,
  ) {
    this.run = { folder, loggedIn: route.loggedIn, followsRedirects: !visit.remote.isConfined };
  }

  async read(reference: GitReference): Promise<Tree> {
    const { commit, ref } = await this.resolve(reference);
    const fetch = (): Promise<Tree> => this.fetch(commit, ref);
    // We never learn git's login, so it cannot lock an entry of the cache, which forks may be able to read.
    return this.route.loggedIn || !COMMIT.test(commit) ? fetch() : this.visit.kept(["git", this.route.url, commit], fetch);
  }

  private async resolve({ commit, revision, semver, tag, branch }: GitReference): Promise<{ commit: string; ref?: string }> {
    const pinned = (commit ?? COMMIT.exec(revision ?? "")?.[0])?.toLowerCase();
    if (pinned !== undefined) {
      if (!SHORT_COMMIT.test(pinned)) throw new SetbackError("absent", "its commit is not the id of one");
      return { commit: pinned };
    }
    const refs = await this.listRefs(
      revision?.startsWith("refs/") && !/^refs\/(heads|tags)\//.test(revision) ? revision : undefined,
    );
    const tags = [...refs.keys()].flatMap((name) => /^refs\/tags\/(.*)/.exec(name)?.[1] ?? []);
    const newest = (range: string): string => `refs/tags/${pickVersion(tags, range) ?? ""}`;
    const candidates = (): string[] => {
      if (revision)
        return [
          revision,
          `refs/tags/${revision}`,
          `refs/heads/${revision}`,
          ...(/[*x<>=~^]/.test(revision) ? [newest(revision)] : []),
        ];
      if (semver) return [newest(semver)];
      return [tag ? `refs/tags/${tag}` : branch ? `refs/heads/${branch}` : "HEAD"];
    };
    const ref = candidates().find((name) => refs.has(name));
    if (ref !== undefined) return { commit: refs.get(ref) ?? "", ref };
    if (revision && SHORT_COMMIT.test(revision)) return { commit: revision };
    throw new SetbackError("absent", "its repository has no such branch or tag");
  }

  /** Each ref's commit. */
  private listRefs(also: string | undefined): Promise<Map<string, string>> {
    const { url, loggedIn } = this.route;
    return this.visit.shared(["refs", url, loggedIn, also], async () => {
      const listing = await this.online(["ls-remote", "--", url, "HEAD", "refs/heads/*", "refs/tags/*", ...(also ? [also] : [])]);
      // An annotated tag is followed by the commit that it names, which takes its place.
      return new Map(
        Array.from(listing.toString().matchAll(/^([0-9a-f]+)\t(.*?)(?:\^\{\})?$/gm), ([, id = "", name = ""]) => [name, id]),
      );
    });
  }

  private async fetch(commit: string, ref: string | undefined): Promise<Tree> {
    const fetch = (...args: string[]): Promise<Buffer> =>
      this.online(["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", ...args]);
    const fetchHistory = (): Promise<Buffer> =>
      fetch("--", this.route.url, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*", ...(ref ? [ref] : []));
    if (!COMMIT.test(commit)) await fetchHistory();
    else
      await fetch("--depth=1", "--", this.route.url, commit).catch((error: unknown) => {
        if (error instanceof UnlistedCommit) return fetchHistory();
        throw error;
      });
    const found = (await this.local(["cat-file", "--batch-check=%(objectname)"], `${commit}^{commit}\n`)).toString().trim();
    if (!COMMIT.test(found)) throw new SetbackError("absent", "its repository has no such commit");
    return { revision: found, ...(await this.filesOf(found)) };
  }

  private async filesOf(commit: string): Promise<Omit<Tree, "revision">> {
    const listing = (await this.local(["ls-tree", "-r", "-l", "-z", commit])).toString();
    const entries = Array.from(listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g), ([, mode, id = "", size, path = ""]) => ({
      mode,
      id,
      size: Number(size),
      path,
    }));
    const blobs = entries.filter(({ mode }) => mode !== SUBMODULE);
    const wanted = blobs.filter(({ size }) => size <= LIMITS.fileBytes);
    const { bytes: mostBytes } = this.visit.remote.limits;
    if (wanted.reduce((sum, { size }) => sum + size, 0) > mostBytes) throw tooLarge(mostBytes);
    const contents = await this.local(["cat-file", "--batch=%(objectname)"], wanted.map(({ id }) => `${id}\n`).join(""));
    let offset = 0;
    const files = blobs.map(({ mode, id, size, path }): TreeFile => {
      if (size > LIMITS.fileBytes) return { path, size };
      const start = offset + id.length + 1;
      offset = start + size + 1;
      return { path, size, bytes: contents.subarray(start, start + size), isSymlink: mode === SYMLINK };
    });
    return { files, submodules: new Map(entries.filter(({ mode }) => mode === SUBMODULE).map(({ path, id }) => [path, id])) };
  }

  private online(args: readonly string[]): Promise<Buffer> {
    const { remote } = this.visit;
    return remote.attempts.at(this.route.server, () => runGit(remote, args, this.run), this.route.loggedIn ? "logged in" : "");
  }

  private local(args: readonly string[], input?: string): Promise<Buffer> {
    return runGit(this.visit.remote, args, { folder: this.run.folder, input });
  }
}
