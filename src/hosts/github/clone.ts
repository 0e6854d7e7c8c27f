import { messageOf, UserError } from "../../source/errors.js";
import { git, promisorRemote, tryGit } from "../../source/git.js";
import { jobFolder, type Runner } from "./runner.js";

const FETCH_OPTIONS = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"];
const FETCH_TIMEOUT_MS = 10 * 60_000;
/** Gives up on a server that sends nothing for a minute. */
const STALL_LIMIT = { GIT_HTTP_LOW_SPEED_LIMIT: "1", GIT_HTTP_LOW_SPEED_TIME: "60" };
/** The last is git's own "all of it". */
const DEPTHS = [50, 1000, 2 ** 31 - 1];

/** The job's git repository, which fetches what it lacks. Its work tree and its branches are never touched. */
export class Clone {
  readonly directory: string;
  /** The commit of the work tree. */
  readonly checkedOut?: string;
  /** Fetching by depth would cut the history of a full clone, which later steps may need. */
  private readonly shallow: boolean;

  /** An empty repository stands in for a missing checkout, and for a partial clone, which would fetch its files without the token. */
  constructor(
    checkout: string | undefined,
    private readonly runner: Runner,
    private readonly token: string,
  ) {
    const usable = checkout && promisorRemote(checkout) === undefined ? checkout : undefined;
    this.directory = usable ?? jobFolder();
    this.checkedOut = checkout && tryGit(checkout, ["rev-parse", "--verify", "--quiet", "HEAD"]);
    if (!usable) git(this.directory, ["init", "--quiet", "--bare"]);
    const origin = checkout && !usable && tryGit(checkout, ["remote", "get-url", "origin"]);
    if (origin) git(this.directory, ["remote", "add", "--", "origin", origin]);
    this.shallow = !usable || this.ask("rev-parse", "--is-shallow-repository") === "true";
  }

  /** Makes sure that the commit is here, or says what could not be had and why. */
  require(commit: string, what: string): string {
    const reason = this.has(commit) ? undefined : this.fetch([commit]);
    if (reason === undefined) return commit;
    const hint = "Give the job the permission `contents: read`, or check out with `fetch-depth: 0`.";
    throw new UserError(`Cannot get ${what} ${commit}, so nothing was reviewed. ${hint} (${reason})`);
  }

  /** The commit that a SHA or a full ref of the server names, if it can be had. */
  find(name: string): string | undefined {
    const isRef = name.startsWith("refs/");
    if (!isRef && this.has(name)) return name;
    if (this.fetch([name]) !== undefined) return undefined;
    return isRef ? this.ask("rev-parse", "--verify", "--quiet", "FETCH_HEAD") : name;
  }

  /** Read from the object itself, because a shallow clone's log says that it has none. */
  parentsOf(commit: string): string[] {
    const [header = ""] = (this.ask("cat-file", "commit", commit) ?? "").split("\n\n");
    return [...header.matchAll(/^parent (\w+)$/gm)].map(([, parent = ""]) => parent);
  }

  /** Undefined when the two share no history. `askServer` saves fetching the history of a shallow clone. */
  async mergeBase(base: string, head: string, askServer: () => Promise<string | undefined>): Promise<string | undefined> {
    const told = this.shallow ? await askServer() : undefined;
    if (told) return this.require(told, "the merge base");
    this.require(base, "the base commit");
    if (!this.shallow) return this.ask("merge-base", base, head);
    for (const depth of DEPTHS) {
      const reason = this.fetch([base, head], depth);
      if (reason !== undefined)
        throw new UserError(`Cannot get the history of the base commit ${base}, so nothing was reviewed. (${reason})`);
      const found = this.ask("merge-base", base, head);
      if (found) return found;
    }
    return undefined;
  }

  private has(commit: string): boolean {
    return this.ask("cat-file", "-e", `${commit}^{commit}`) !== undefined;
  }

  private ask(...args: string[]): string | undefined {
    return tryGit(this.directory, args);
  }

  /** Tries the checkout's remote and then the server, each with the token and then with git's own credentials. Returns why all failed. */
  private fetch(names: readonly string[], depth = 1): string | undefined {
    const options = this.shallow ? [...FETCH_OPTIONS, `--depth=${depth}`] : FETCH_OPTIONS;
    const remotes = [...(this.ask("remote", "get-url", "origin") ? ["origin"] : []), this.runner.repositoryUrl];
    let reason: string | undefined;
    for (const remote of remotes) {
      for (const env of this.token ? [this.tokenEnvironment(), {}] : [{}]) {
        try {
          git(this.directory, ["fetch", ...options, "--", remote, ...names], {
            env: { ...STALL_LIMIT, ...env },
            timeoutMs: FETCH_TIMEOUT_MS,
          });
          return undefined;
        } catch (error) {
          reason ??= messageOf(error);
        }
      }
    }
    return reason;
  }

  /** Settings that send the token to the GitHub server alone. In the environment, they reach no file and no list of processes. */
  private tokenEnvironment(): NodeJS.ProcessEnv {
    const server = `http.${this.runner.serverUrl}/`;
    const settings = [
      // An empty value drops the header that actions/checkout may have left: GitHub refuses a request with two.
      [`${server}.extraheader`, ""],
      [`${server}.extraheader`, `Authorization: Basic ${Buffer.from(`x-access-token:${this.token}`).toString("base64")}`],
      [`${server}.followRedirects`, "false"],
    ];
    const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
    const env: NodeJS.ProcessEnv = { GIT_CONFIG_COUNT: String(first + settings.length) };
    for (const [index, [key, value]] of settings.entries()) {
      env[`GIT_CONFIG_KEY_${first + index}`] = key;
      env[`GIT_CONFIG_VALUE_${first + index}`] = value;
    }
    return env;
  }
}
