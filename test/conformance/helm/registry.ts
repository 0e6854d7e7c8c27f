import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { create } from "tar";
import { inFolder } from "../../render/helm/releases.js";
import { temporaryFolder } from "../../support/repository.js";

export function packageChart(files: Record<string, string>) {
  const folder = temporaryFolder(inFolder("web", files));
  create({ cwd: folder, file: join(folder, "chart.tgz"), gzip: true, sync: true }, ["web"]);
  return readFileSync(join(folder, "chart.tgz"));
}

const digestOf = (bytes: Buffer) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
const json = (value: object) => Buffer.from(JSON.stringify(value));
const MANIFEST = "application/vnd.oci.image.manifest.v1+json";

/** What a request for the archive of a version meets. */
type Archive = Buffer | "404" | "hang";

/** Serves the chart `web` on loopback, as an HTTP chart repository at the root and as the OCI repository `charts/web`. */
export async function startRegistry(versions: Record<string, Archive>) {
  const routes = new Map<string, Archive>();
  const manifestDigests = new Map<string, string>();
  const entries = Object.keys(versions).map((version) => ({
    apiVersion: "v2",
    name: "web",
    version,
    urls: [`web-${version}.tgz`],
  }));
  routes.set("/index.yaml", json({ apiVersion: "v1", entries: { web: entries } }));
  routes.set("/v2/", json({}));
  routes.set("/v2/charts/web/tags/list", json({ name: "charts/web", tags: Object.keys(versions) }));
  for (const [version, archive] of Object.entries(versions)) {
    const blob = (mediaType: string, content: Archive) => {
      const bytes = typeof content === "string" ? Buffer.from(content) : content;
      routes.set(`/v2/charts/web/blobs/${digestOf(bytes)}`, content);
      return { mediaType, digest: digestOf(bytes), size: bytes.length };
    };
    const config = blob("application/vnd.cncf.helm.config.v1+json", json({ apiVersion: "v2", name: "web", version }));
    const manifest = json({
      schemaVersion: 2,
      mediaType: MANIFEST,
      config,
      layers: [blob("application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive)],
    });
    for (const reference of [version, digestOf(manifest)]) routes.set(`/v2/charts/web/manifests/${reference}`, manifest);
    manifestDigests.set(version, digestOf(manifest));
    routes.set(`/web-${version}.tgz`, archive);
  }

  const requests: string[] = [];
  const server = createServer(({ url = "", method }, response) => {
    const path = url.replace(/\?.*/, "");
    const body = routes.get(path) ?? "404";
    requests.push(path);
    if (body === "hang") return;
    if (body === "404") return void response.writeHead(404).end();
    const type = path.includes("/manifests/") ? MANIFEST : "application/octet-stream";
    response
      .writeHead(200, { "content-type": type, "content-length": body.length, "docker-content-digest": digestOf(body) })
      .end(method === "HEAD" ? undefined : body);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { http: `http://${host}`, oci: `oci://${host}/charts`, manifestDigests, requests, close };
}
