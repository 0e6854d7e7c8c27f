import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import semver from "semver";
import writeFileAtomic from "write-file-atomic";
import { code } from "../../../yaml/prose.js";
import { unpackChart } from "../chart/archive.js";
import { type Chart, chartOf, ChartProblem, checkChartSize } from "../chart/chart.js";
import type { ChartRenderer } from "../chart-renderer.js";
import type { ChartSource } from "../declare/declared-release.js";

export type RemoteChart = Pick<ChartSource, "name" | "version" | "digest" | "url" | "plainHttp">;

const DIGEST = /^sha256:[0-9a-f]{64}$/;
const LOOPBACK = /^oci:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?\//;

/** Why helm must not be asked for this chart. Any other scheme would be handed to a plugin. */
export function whyNotFetchable({ name, version = "", url }: RemoteChart): string | undefined {
  if (url === undefined || !/^(https?|oci):\/\/[^\s/]/.test(url))
    return "it is not in an HTTP or OCI repository that is declared here";
  if ([name, version, url].some((text) => text.includes("${"))) return "its address holds a value that is not known";
  if (!/^\w[\w.+-]*$/.test(name) || /[^ -~]/.test(url + version)) return "its address is not valid";
  return undefined;
}

/** An exact version never changes, so it is kept on disk between runs. */
export async function downloadChart(charts: ChartRenderer, remote: RemoteChart): Promise<Chart> {
  const cacheFile = cacheFileOf(remote);
  const cached =
    cacheFile &&
    (await readFile(cacheFile)
      .then((archive) => chartOf(unpackChart(archive)))
      .catch(() => undefined));
  if (cached) return cached;

  const home = charts.newFolder();
  const destination = charts.newFolder();
  const result = await charts.helm({ args: ["pull", `--destination=${destination}`, ...addressOf(remote)], home, online: true });
  await rm(home, { recursive: true, force: true });
  if (result.error !== undefined)
    throw new ChartProblem(`its download failed (${result.refused ? code(withoutDetails(result.error)) : result.error})`);
  const file = join(destination, (await readdir(destination))[0] ?? "");
  checkChartSize(1, (await stat(file)).size);
  const archive = await readFile(file);
  const chart = chartOf(unpackChart(archive));
  // A cache that cannot be written only costs the next run a download.
  if (cacheFile)
    await mkdir(dirname(cacheFile), { recursive: true })
      .then(() => writeFileAtomic(cacheFile, archive))
      .catch(() => undefined);
  return chart;
}

/** Repository text comes only after `=` or `--`, where it cannot be taken for a flag. */
function addressOf({ name, version = "", digest = version, url = "", plainHttp }: RemoteChart): string[] {
  if (!url.startsWith("oci://")) return [`--repo=${url}`, `--version=${version}`, "--", name];
  const flags = plainHttp || LOOPBACK.test(url) ? ["--plain-http"] : [];
  if (DIGEST.test(digest)) return [...flags, "--", `${url}@${digest}`];
  // A tag cannot hold the + of a version, so registries have _ in its place.
  const wanted = version.replace("_", "+");
  return semver.validRange(wanted) === null
    ? [...flags, "--", `${url}:${version}`]
    : [...flags, `--version=${wanted}`, "--", url];
}

/** A URL may hold a password or a signature, and the ports of a connection differ from run to run. */
function withoutDetails(message: string): string {
  return message.replace(/\b(https?|oci):\/\/[^\s"]*/g, "…").replace(/\S+->\S+/g, "…");
}

function cacheFileOf({ name, version = "", digest = version, url }: RemoteChart): string | undefined {
  if (!DIGEST.test(digest) && semver.valid(version) === null) return undefined;
  const configured = process.env.XDG_CACHE_HOME ?? process.env.LOCALAPPDATA ?? "";
  const root = isAbsolute(configured) ? configured : join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join(
    root,
    "unwedge",
    "charts",
    `${createHash("sha256")
      .update(JSON.stringify([url, name, version, digest]))
      .digest("hex")}.tgz`,
  );
}
