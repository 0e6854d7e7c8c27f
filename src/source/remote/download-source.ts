import { contentDigest } from "../digest.js";
import { baseName } from "../paths.js";
import { filesInTar, inflateTar } from "./archive.js";
import { fetchRevision, type GitReference } from "./git-repository.js";
import { addressFrom, download } from "./http.js";
import { type OciReference, pullLayer } from "./registry.js";
import type { Visit } from "./remote.js";
import { SetbackError } from "./setback.js";
import type { Tree } from "./tree.js";

/** A git repository, an OCI artifact that is a `.tgz`, or one file over HTTP. */
export type SourceReference =
  | ({ readonly kind: "git" } & GitReference)
  | ({ readonly kind: "oci" } & OciReference)
  | { readonly kind: "file"; readonly url: string };

export async function downloadSource(visit: Visit, source: SourceReference, newFolder: () => string): Promise<Tree> {
  if (source.kind === "git") return fetchRevision(visit, source, newFolder());
  if (source.kind === "file") return downloadFile(visit, addressFrom(source.url));
  const { digest, bytes } = await pullLayer(visit, source);
  const corrupt = (): SetbackError => new SetbackError("failed", "its content is not a sound `.tgz`; push it again");
  const files = filesInTar(inflateTar(bytes, visit.remote.limits.bytes, corrupt), corrupt);
  return { revision: digest, files: files.map((file) => ({ ...file, size: file.bytes.length })) };
}

/** The name that a downloaded file has in its tree. */
export function fileNameIn(url: string): string {
  return baseName(url.replace(/[?#].*/s, "")).replace(/^\.*$/, "index");
}

/** Nothing in an address says that its content lasts, so a file is downloaded on every run. */
async function downloadFile(visit: Visit, url: URL): Promise<Tree> {
  const bytes = await download(visit, url, {
    ifNotFound: { kind: "absent", error: "its server has no such file (404)" },
    read: ({ body }) => body,
  });
  const revision = contentDigest(bytes);
  return { revision, files: [{ path: fileNameIn(url.href), size: bytes.length, bytes }] };
}
