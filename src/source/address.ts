// Addresses of repositories, charts and files. They may hold credentials, so this is the one place that takes one apart or shows one.

export interface Address {
  /** Lower case, without a `git::` before it. "ssh" for the form `git@host:path`, and empty when none is written. */
  readonly scheme: string;
  /** Lower case, without the port. */
  readonly host: string;
  readonly port?: string;
  /** As written, without the slash or colon before it. */
  readonly path: string;
}

const SCHEME = /^([a-z][a-z\d+.-]*):\/\//i;
const HOST_AND_PORT = /^(\[[^\]]*\]|(?:\$\{[^}]*\}|[^/:])*)(?::(\d+)(?=\/|$))?[:/]?/;
/** What may be an address in running text. */
const WORD = /[^\s"'`<>]+/g;
const BARE_HOST = /^[\w-]+(\.[\w-]+)+/;
/** Flux's `${name}`, Kubernetes' `$(name)`, a shell's `$NAME` and a template's `{{name}}` only stand for a credential. */
const PLACEHOLDER = /^(\$\$?\{[\w.]+\}|\$\(\w+\)|\$[A-Z_]+|\{\{[^{}]*\}\})$/;
/** These choose a revision or tune a clone. */
const PUBLIC_PARAMETER = /^(ref|version|timeout|submodules|depth)$/;
const CREDENTIAL_PARAMETER = /token|secret|passw|pwd|credential|signature|(^|[-_]|api|access|ssh)key$|^(sig|auth|pass|jwt)$/i;
const HIDDEN = "…";

/** Reads a URL, the form `git@host:path`, or a bare `host/path`. User information and the query are dropped. */
export function parseAddress(text: string): Address {
  const written = text.trim().replace(/^\w+::/, "");
  const scheme = SCHEME.exec(written);
  const afterScheme = written.slice(scheme?.[0].length);
  const location = afterScheme.slice(userInfoLength(afterScheme)).replace(/[?#].*/s, "");
  const [authority = "", host = "", port] = HOST_AND_PORT.exec(location) ?? [];
  return {
    scheme: scheme?.[1]?.toLowerCase() ?? (authority.endsWith(":") ? "ssh" : ""),
    host: host.toLowerCase(),
    port,
    path: location.slice(authority.length),
  };
}

/** A repository's host and path, which are the same for the HTTPS and SSH spellings of its URL. */
export function addressOf(url: string): string {
  const { host, path } = parseAddress(url);
  return `${host}/${path.toLowerCase().replace(/^\//, "")}`.replace(/(\.git)?\/?$/, "");
}

/** Takes the user information and the query's values out of every address in a text. */
export function redactAddresses(text: string): string {
  return redact(text, (parameter) => !PUBLIC_PARAMETER.test(parameter));
}

/** The same for an object's own data, where most queries are harmless and matter: only parameters named like credentials go. */
export function redactCredentials(text: string): string {
  return redact(text, (parameter) => CREDENTIAL_PARAMETER.test(parameter));
}

function redact(text: string, isPrivate: (parameter: string) => boolean): string {
  if (!text.includes("@") && !text.includes("?")) return text;
  return text.replace(WORD, (word) => {
    const [start = "", ...afterSchemes] = word.split("://");
    if (afterSchemes.length === 0 && !isBareAddress(start)) return word;
    const first = afterSchemes.length === 0 ? withoutUserInfo(start) : start;
    return withoutQuery([first, ...afterSchemes.map(withoutUserInfo)].join("://"), isPrivate);
  });
}

/** A path or a query after the host tells an address from an e-mail address, and a dot in the host from an image's digest. */
function isBareAddress(word: string): boolean {
  const location = word.slice(userInfoLength(word));
  const host = BARE_HOST.exec(location)?.[0];
  return host !== undefined && /^[:/?]\S/.test(location.slice(host.length));
}

/** The length of `user:password@`. People leave `@`, `/`, `?` and `#` in a password unescaped. */
function userInfoLength(afterScheme: string): number {
  const authority = /^[^/?#]*/.exec(afterScheme)?.[0] ?? "";
  if (authority.includes("@")) return authority.lastIndexOf("@") + 1;
  const endsInsidePassword = /^[^.:[$]+:(?!\d+$|\$)/.test(authority);
  return endsInsidePassword ? afterScheme.indexOf("@") + 1 : 0;
}

/** A user name goes too, since hosts take a token in its place. */
function withoutUserInfo(afterScheme: string): string {
  const length = userInfoLength(afterScheme);
  const userInfo = afterScheme.slice(0, Math.max(length - 1, 0));
  const isPublic = /^(\w+::)?git$/.test(userInfo) || PLACEHOLDER.test(userInfo.slice(userInfo.indexOf(":") + 1));
  return isPublic ? afterScheme : afterScheme.slice(length);
}

function withoutQuery(address: string, isPrivate: (parameter: string) => boolean): string {
  const start = address.indexOf("?");
  if (start < 0) return address;
  const query = address
    .slice(start)
    .replace(/([?&])(?:([^=&?]*)=)?([^&?]+)/g, (whole, mark: string, name: string | undefined, value: string) =>
      !isPrivate(name ?? "") || PLACEHOLDER.test(value) ? whole : `${mark}${name === undefined ? "" : `${name}=`}${HIDDEN}`,
    );
  return address.slice(0, start) + query;
}
