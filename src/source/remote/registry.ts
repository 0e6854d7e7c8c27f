import { isIP } from "node:net";
import { contentDigest } from "../digest.js";
import { isLoopback } from "./hosts.js";
import { addressFrom, Challenge, download, type Download, jsonIn } from "./http.js";
import { registryLogin } from "./logins.js";
import type { Visit } from "./remote.js";
import { LoginNeeded, PassingFailure, SetbackError } from "./setback.js";
import { isExactVersion, pickVersion } from "./versions.js";

/** An artifact in an OCI registry. The digest wins over the range, and that over the tag. */
export interface OciReference {
  /** Such as `oci://registry.example.com/team/app`. */
  readonly url: string;
  readonly digest?: string;
  readonly semver?: string;
  /** A Go regular expression that narrows the tags that the range chooses from. */
  readonly semverFilter?: string;
  readonly tag?: string;
  /** Media types of the layer to take, best first. Without any, the first layer is taken. */
  readonly layerTypes?: readonly string[];
  /** The registry is declared `insecure`. */
  readonly plainHttp?: boolean;
}

export interface Layer {
  /** Of the manifest. */
  readonly digest: string;
  readonly bytes: Buffer;
}

interface Manifest {
  readonly layers: readonly { mediaType?: string; digest?: string }[];
}

const DIGEST = /^sha256:[0-9a-f]{64}$/;
const TAG = /^\w[\w.-]{0,127}$/;
const REPOSITORY = /^oci:\/\/([^/@\\?#]+)\/((?:\w[\w.-]*\/)*\w[\w.-]*)\/?$/;
const MANIFEST_TYPES = "application/vnd.oci.image.manifest.v1+json, application/vnd.docker.distribution.manifest.v2+json";
const MOST_TAG_PAGES = 200;

/** `tagsLast` trusts a tag that is an exact version never to move, as holds for charts. It is then not asked for again. */
export async function pullLayer(visit: Visit, reference: OciReference, { tagsLast = false } = {}): Promise<Layer> {
  const [, host = "", name] = REPOSITORY.exec(reference.url) ?? [];
  if (name === undefined) throw new SetbackError("failed", "its address is not that of an OCI repository; correct it");
  const isLocal = isLoopback(addressFrom(`http://${host}`).hostname);
  const isPlain = reference.plainHttp === true || isLocal;
  const isHub = /^(index\.)?docker\.io$/.test(host);
  const path = isHub && !name.includes("/") ? `library/${name}` : name;
  const base = addressFrom(`${isPlain ? "http" : "https"}://${isHub ? "registry-1.docker.io" : host}/v2/${path}/`);
  visit.admit(base);
  // A pull request could mark any registry as insecure, to have its login sent in the clear.
  const findLogin = async (): Promise<string | undefined> =>
    isPlain && !isLocal ? undefined : visit.shared(["registry login", host], () => registryLogin(host));
  return visit.withLogin(findLogin, async (login) => {
    const repository = new Repository(visit, base, path, login);
    const wanted = await repository.resolve(reference);
    const pull = (): Promise<Layer> => repository.pull(wanted, reference.layerTypes ?? []);
    const lasts = tagsLast && isExactVersion(wanted.replace("_", "+"));
    return lasts || DIGEST.test(wanted) ? visit.kept(["layer", base.href, wanted, reference.layerTypes, login], pull) : pull();
  });
}

/** One repository of a registry, as the distribution specification has it. */
class Repository {
  private authorization?: string;

  constructor(
    private readonly visit: Visit,
    private readonly base: URL,
    private readonly name: string,
    private readonly login: string | undefined,
  ) {}

  /** A tag or a digest. A tag cannot hold the + of a version, so registries have _ in its place. */
  async resolve({ digest, semver, semverFilter = "", tag = "latest" }: OciReference): Promise<string> {
    const wanted = digest ?? (semver === undefined ? tag : await this.newestTag(semver, semverFilter)).replace("+", "_");
    if ((digest === undefined ? TAG : DIGEST).test(wanted)) return wanted;
    throw new SetbackError("failed", "its tag or digest is not valid; correct it");
  }

  async pull(wanted: string, layerTypes: readonly string[]): Promise<Layer> {
    const { digest, layers } = await this.get(`manifests/${wanted}`, {
      headers: { accept: MANIFEST_TYPES },
      ifNotFound: { kind: "absent", error: "its registry has no such version (404)" },
      read: (answer) => ({ digest: checked(answer.body, wanted), layers: jsonIn<Manifest>(answer).layers ?? [] }),
    });
    const typed = layerTypes.flatMap((type) => layers.filter(({ mediaType }) => mediaType === type));
    const layer = (layerTypes.length === 0 ? layers : typed)[0]?.digest ?? "";
    if (!DIGEST.test(layer)) throw new SetbackError("failed", "it has no layer of the expected type; check its address");
    const bytes = await this.visit.kept(["blob", this.base.href, layer, this.login], () =>
      this.get(`blobs/${layer}`, {
        ifNotFound: { kind: "absent", error: "its registry has lost its content (404)" },
        read: ({ body }) => (checked(body, layer), body),
      }),
    );
    return { digest, bytes };
  }

  private async newestTag(range: string, filter: string): Promise<string> {
    const tags = await this.visit.shared(["tags", this.base.href, this.login], () => this.listTags());
    const pattern = (await import("re2js")).RE2JS.compile(filter);
    const tag = pickVersion(
      tags.filter((name) => pattern.matcher(name).find()).map((name) => name.replace("_", "+")),
      range,
    );
    if (tag === undefined) throw new SetbackError("absent", "its registry has no version in that range");
    return tag;
  }

  private async listTags(): Promise<string[]> {
    const tags: string[] = [];
    let query: string | undefined = "";
    for (let page = 0; query !== undefined; page++) {
      if (page === MOST_TAG_PAGES)
        throw new SetbackError("failed", `its registry lists more than ${MOST_TAG_PAGES} pages of tags; name an exact version`);
      query = await this.get<string | undefined>(`tags/list${query}`, {
        ifNotFound: { kind: "absent", error: "its registry has no such repository (404)" },
        read(answer) {
          for (const tag of jsonIn<{ tags: string[] | null }>(answer).tags ?? []) tags.push(tag);
          return /<[^>?]*(\?[^>]*)>;\s*rel="?next/.exec(String(answer.headers.link))?.[1];
        },
      });
    }
    return tags;
  }

  private async get<T>(path: string, options: Download<T>): Promise<T> {
    const ask = (): Promise<T> =>
      download(this.visit, new URL(path, this.base), { ...options, authorization: this.authorization });
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Challenge)) throw error;
      this.authorization = /^bearer /i.test(error.header) ? await this.tokenFor(error.header) : this.login;
      if (this.authorization === undefined) throw error;
      return ask();
    }
  }

  private async tokenFor(challenge: string): Promise<string> {
    const field = (name: string): string => new RegExp(`\\b${name}="([^"]*)"`, "i").exec(challenge)?.[1] ?? "";
    const realm = addressFrom(field("realm"), this.base);
    realm.searchParams.set("service", field("service"));
    realm.searchParams.set("scope", `repository:${this.name}:pull`);
    const { token, access_token } = await download(this.visit, realm, {
      authorization: isSameService(realm, this.base) ? this.login : undefined,
      ifNotFound: { kind: "absent", error: "its registry has no such repository (404)" },
      read: jsonIn<{ token: string; access_token: string }>,
    });
    if (!token && !access_token) throw new LoginNeeded("401");
    return `Bearer ${token ?? access_token}`;
  }
}

/** A login is traded for a token on the registry's own host or beside it, as `auth.docker.io` is. */
function isSameService(realm: URL, registry: URL): boolean {
  if (realm.protocol !== registry.protocol) return false;
  const parent = registry.hostname.replace(/^[^.]*/, "");
  const hasSiblings = isIP(registry.hostname) === 0 && parent.lastIndexOf(".") > 0;
  return realm.hostname === registry.hostname || (hasSiblings && `.${realm.hostname}`.endsWith(parent));
}

/** The digest of the bytes, which must be the expected one when that is a digest. */
function checked(bytes: Buffer, expected: string): string {
  const digest = contentDigest(bytes);
  if (DIGEST.test(expected) && digest !== expected) throw new PassingFailure("its download is corrupt");
  return digest;
}
