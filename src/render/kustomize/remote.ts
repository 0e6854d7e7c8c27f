import { isWithin, joinPath, leavesRoot } from "../../source/paths.js";
import { code } from "../../yaml/prose.js";
import type { Artifact } from "../core/artifact.js";
import { importSource } from "../core/imports.js";
import { problemsOf, reachOf, revisionOf, unverifiedCopyGap } from "../core/other-sources.js";
import { submodulesIn } from "../core/submodules.js";
import { refuse } from "./refusal.js";
import { remoteAddress } from "./remote-address.js";
import type { RenderContext } from "../core/context.js";

// A build names a remote base's files `.git/<its place in the workspace>/<path>`, so it needs no second artifact.
const REMOTE_PATH = /^\.git\/([^/]+)(?:\/(.*))?$/s;

/** The top of the remote base that a path of a build lies in, or "" for a path of the artifact itself. */
export function topOf(path: string): string {
  const place = REMOTE_PATH.exec(path)?.[1];
  return place === undefined ? "" : `.git/${place}`;
}

/** An artifact whose builds can follow remote bases and files. */
export function withRemotes(artifact: Artifact, context: RenderContext): Artifact {
  const { workspace } = context;
  const split = (path: string): { root: string; file: string } | undefined => {
    if (!path.startsWith(".git/")) return undefined;
    const [, place, below = ""] = REMOTE_PATH.exec(path) ?? [];
    const root = place?.replaceAll("\\", "/");
    return root === undefined ? undefined : { root, file: joinPath(root, below) };
  };
  const remotely =
    <T>(own: (path: string) => T, remote: (file: string, root: string) => T) =>
    (path: string): T => {
      const place = split(path);
      return place ? remote(place.file, place.root) : own(path);
    };
  return {
    id: `${artifact.id}+${reachOf(context)}`,
    kind: remotely(
      (path) => artifact.kind(path),
      (file) => workspace.kind(file),
    ),
    list: remotely(
      (path) => artifact.list(path),
      (file) => workspace.list(file),
    ),
    locate: remotely(
      (path) => artifact.locate(path),
      (file) => file,
    ),
    whyLeftOut: remotely(
      (path) => artifact.whyLeftOut?.(path),
      () => undefined,
    ),
    whyUnseen: remotely(
      (path) => artifact.whyUnseen(path),
      (file, root) =>
        submodulesIn(workspace, root).some(({ path }) => isWithin(path, file)) ? "is in a git submodule" : undefined,
    ),
    openRemote(written, origin) {
      const { source, folder: writtenFolder } = remoteAddress(written);
      const folder = joinPath(writtenFolder);
      if (leavesRoot(folder)) refuse(origin, `${code(written)} names a path outside its repository.`);
      const opened = importSource(context, source, origin, folder);
      if ("error" in opened) {
        const { gaps, failures } = problemsOf(opened, code(written), { origin, contents: written });
        for (const failure of failures) refuse(origin, failure.reason);
        return { gap: gaps[0] };
      }
      const path = joinPath(`.git/${opened.root.replaceAll("/", "\\") || "\\"}`, folder);
      if (!opened.isUnverified) return { path };
      return workspace.kind(joinPath(opened.root, folder)) === "missing"
        ? {
            gap: {
              origin,
              contents: written,
              reason: `The checkout that is mapped for ${code(written)} lacks that folder. Check out the revision that it names.`,
            },
          }
        : { path, gap: unverifiedCopyGap(code(source.url), origin, revisionOf(source)) };
    },
  };
}
