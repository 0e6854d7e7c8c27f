import { defaults } from "@actions/github/lib/utils";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { Octokit } from "@octokit/rest";
import Bottleneck from "bottleneck/light.js";
import { messageOf } from "../../source/errors.js";
import { say } from "./log.js";
import type { Runner } from "./runner.js";

const REQUEST_TIMEOUT_MS = 30_000;
/** All waits for rate limits in one run. The verdict is known by then, and someone is waiting for it. */
const MOST_WAIT_SECONDS = 180;
const MOST_WAITS_PER_REQUEST = 3;
const GATEWAY_FAULTS = [502, 503, 504];

/** For a call that creates something, which has no idempotency key, and for one that is not worth the wait. */
export const ONCE = { request: { retries: 0 } };

/** Why GitHub did not do what was asked. After a "fault", it may have done it all the same. */
export type Refusal = "rate limit" | "permission" | "invalid" | "fault";

interface HttpError {
  readonly status?: number;
  readonly response?: { readonly headers: Readonly<Record<string, string | undefined>> };
}

/** GraphQL answers 200 to most refusals, and names them in the body. */
export interface GraphqlAnswer<T> {
  readonly data?: T | null;
  readonly errors?: readonly { readonly type?: string; readonly message?: string }[];
}

/** GitHub's API for one repository, through the runner's proxy. It waits out short rate limits, and repeats after a server error. */
export class Api {
  readonly rest: Octokit;
  readonly repository: { readonly owner: string; readonly repo: string };
  private readonly graphqlUrl: string;
  private waited = 0;

  constructor({ owner, repo, apiUrl, graphqlUrl }: Runner, token: string) {
    const proxyFetch = defaults.request?.fetch as typeof fetch;
    const quiet = (): void => undefined;
    // A run writes too little to reach a secondary limit by itself, so it does without the plugin's pause before each write.
    const unpaced = new Bottleneck.Group({ maxConcurrent: 1 });
    const onLimit = (seconds: number, _options: unknown, _octokit: unknown, waits: number): boolean =>
      this.mayWait(seconds, waits);
    this.repository = { owner, repo };
    this.graphqlUrl = graphqlUrl;
    this.rest = new (Octokit.plugin(nameSecondaryLimits, retry, throttling))({
      auth: token || undefined,
      baseUrl: apiUrl,
      userAgent: "unwedge",
      log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
      retry: { retries: 2, doNotRetry: Array.from({ length: 100 }, (_, offset) => 400 + offset) },
      throttle: { onRateLimit: onLimit, onSecondaryRateLimit: onLimit, write: unpaced, notifications: unpaced },
      request: {
        fetch: (url: string, init: RequestInit) => proxyFetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }),
      },
    });
  }

  /** The parameters that name a pull request. */
  pull(number: number): { owner: string; repo: string; pull_number: number } {
    return { ...this.repository, pull_number: number };
  }

  /** Undefined when GraphQL is not on offer. A passing fault throws, since a guess would undo what people did to the comments. */
  async query<T>(query: string, variables: object = {}): Promise<T | undefined> {
    const answer = await this.graphql<T>(query, variables, 1).catch((error: unknown) => {
      if (refusalOf(error) === "rate limit" || GATEWAY_FAULTS.includes(statusOf(error) ?? 0)) throw error;
    });
    return answer?.data ?? undefined;
  }

  async graphql<T>(query: string, variables: object, retries: number): Promise<GraphqlAnswer<T>> {
    const response = await this.rest.request({
      method: "POST",
      url: this.graphqlUrl,
      data: { query, variables },
      request: { retries },
    });
    const answer = (response.data ?? {}) as GraphqlAnswer<T>;
    // The plugin does not know Enterprise Server's path for GraphQL.
    if (answer.errors?.some(({ type }) => type === "RATE_LIMITED")) throw new Error("GraphQL's rate limit is reached");
    return answer;
  }

  private mayWait(seconds: number, waits: number): boolean {
    if (waits >= MOST_WAITS_PER_REQUEST || this.waited + seconds > MOST_WAIT_SECONDS) return false;
    this.waited += seconds;
    say(`GitHub's rate limit was reached. Waiting ${seconds} s.`);
    return true;
  }
}

/** The throttling plugin knows a secondary limit by its wording, while GitHub promises only the header. */
function nameSecondaryLimits(octokit: Pick<Octokit, "hook">): void {
  octokit.hook.error("request", (error) => {
    if ((error as HttpError).response?.headers["retry-after"] && [403, 429].includes(statusOf(error) ?? 0))
      error.message = `secondary rate limit: ${error.message}`;
    throw error;
  });
}

export function statusOf(error: unknown): number | undefined {
  return (error as HttpError).status;
}

export function refusalOf(error: unknown): Refusal {
  const status = statusOf(error) ?? 500;
  const exhausted = status === 403 && (error as HttpError).response?.headers["x-ratelimit-remaining"] === "0";
  if (status === 429 || exhausted || /rate limit/i.test(messageOf(error))) return "rate limit";
  // A private repository answers 404 to a token that may not see it.
  if (status === 401 || status === 403 || status === 404) return "permission";
  return status < 500 ? "invalid" : "fault";
}
