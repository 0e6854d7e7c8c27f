import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Config } from "../../config/config.js";
import { anyGlobMatcher } from "../../config/globs.js";
import { addressOf, parseAddress } from "../../source/address.js";
import { cached } from "../../source/cached.js";
import { folderSnapshot } from "../../source/folder.js";
import { mountPoint } from "../../source/mounts.js";
import { childPath } from "../../source/paths.js";
import { downloadSource, fileNameIn, type SourceReference } from "../../source/remote/download-source.js";
import type { Visit } from "../../source/remote/remote.js";
import type { Setback } from "../../source/remote/setback.js";
import { snapshotOfTree } from "../../source/remote/tree.js";
import { identityOf } from "../../source/workspace.js";
import type { Origin } from "../../yaml/origin.js";
import type { RenderContext } from "./context.js";
import type { Gap, Problems } from "./output.js";

/** `hasLogin` says that the cluster logs in to it, as with a `secretRef`. A 404 then proves nothing. */
export type OtherSource = SourceReference & { readonly hasLogin?: boolean };

/** A source whose files can be read through the workspace. */
export interface OpenedSource {
  /** The workspace path of its top folder, or of the file itself. */
  readonly root: string;
  /** Each submodule's path and commit. Their files are not in the source. */
  readonly submodules?: ReadonlyMap<string, string>;
  /** It is a checkout that `sources:` offers for whatever revision is asked for. */
  readonly isUnverified?: boolean;
}

export const UNKNOWN_ADDRESS: Setback = {
  kind: "out-of-reach",
  error: "its address holds a value that is not known; give the value under `variables:`",
};

/** The files of another repository or artifact: from the checkout that `sources:` names, or else downloaded if that is allowed. */
export function openSource(context: RenderContext, source: OtherSource): OpenedSource | Setback {
  const { workspace, jobs } = context;
  const mapped = openCheckout(context, source);
  if (mapped) return mapped;
  if (JSON.stringify(source).includes("${")) return UNKNOWN_ADDRESS;
  if (!jobs.options.fetch)
    return { kind: "out-of-reach", error: "fetching is off; turn on `fetch` or map a checkout under `sources:`" };
  const address = addressOf(source.url);
  const tree = jobs.request(workspace, {
    key: `source:${JSON.stringify([source, context.config.private])}`,
    activity: `Downloading ${address}`,
    needs: "network",
    work: () => downloadSource(visitFor(context, source.url, source.hasLogin), source, () => jobs.newFolder()),
  });
  if ("error" in tree) return tree;
  const root = mountPoint(address, tree.revision);
  workspace.mount(root, () => snapshotOfTree(tree));
  return { root: source.kind === "file" ? childPath(root, fileNameIn(source.url)) : root, submodules: tree.submodules };
}

/** For the key of a `memo` that opens sources or charts: all that they depend on, apart from the workspace. */
export function reachOf({ config, jobs }: RenderContext): string {
  return `${identityOf(jobs)}:${settingsKeyOf(config)}`;
}

const settingsKeyOf = cached((config: Config) =>
  JSON.stringify([[...config.charts], [...config.sources], config.private, config.profiles]),
);

/** `subject` starts the sentence, as in "The GitRepository `apps`". `contents` should change with all that would be read from it. */
export function problemsOf(
  { kind, error }: Setback,
  subject: string,
  where: Pick<Gap, "origin" | "hides" | "contents">,
): Problems {
  const problem = { ...where, reason: `${subject} cannot be had: ${error}.` };
  return kind === "absent"
    ? { gaps: [], failures: [problem] }
    : { gaps: [{ ...problem, failedToLook: kind === "failed" }], failures: [] };
}

/** For a checkout whose revision is not known. The gap is shown only when a change asks for another revision. */
export function unverifiedCopyGap(subject: string, origin: Origin, revision: string): Gap {
  const reason = `${subject} is read from a copy whose revision is not known, so the change of its revision was not reviewed.`;
  return { origin, reason, contents: revision, dormant: true };
}

/** `source` is the same for every version. */
export function visitFor({ config, jobs }: RenderContext, source: string, hasLogin: boolean | undefined): Visit {
  const isListed = anyGlobMatcher(config.private);
  return jobs.remote.visit({ source, hasLogin, isPrivate: ({ host, hostname }) => isListed(hostname) || isListed(host) });
}

/** The revision as the manifest writes it. */
export function revisionOf(source: SourceReference): string {
  if (source.kind === "git") return source.commit ?? source.revision ?? source.semver ?? source.tag ?? source.branch ?? "HEAD";
  return source.kind === "oci" ? (source.digest ?? source.semver ?? source.tag ?? "latest") : "";
}

function openCheckout({ workspace, config }: RenderContext, source: SourceReference): OpenedSource | Setback | undefined {
  const address = addressOf(source.url);
  const offers = [...config.sources].flatMap(([key, path]) => {
    const revision = /@(.*)/.exec(parseAddress(key).path)?.[1];
    const offered = addressOf(revision === undefined ? key : key.slice(0, -revision.length - 1));
    return offered === address ? [{ path, revision }] : [];
  });
  const offer =
    offers.find(({ revision }) => revision === revisionOf(source)) ?? offers.find(({ revision }) => revision === undefined);
  if (!offer) return undefined;
  const { path, revision } = offer;
  const isUnverified = revision === undefined && source.kind !== "file";
  if (isAbsolute(path) ? !existsSync(path) : workspace.kind(path) === "missing")
    return { kind: "failed", error: "the checkout that `sources:` names does not exist; make it before the check" };
  if (!isAbsolute(path)) return { root: workspace.realPath(path), isUnverified };
  const root = mountPoint(address, revision === undefined ? "checkout" : encodeURIComponent(revision));
  workspace.mount(root, () => folderSnapshot(path));
  return { root, isUnverified };
}
