import { RE2JS } from "re2js";

const TOKEN = /\\.|\[[!^]?[^\]]+\]|\*+|./gsu;

/**
 * Argo CD's globs, in which `*` also matches a slash; a caller that must not cross one matches segment by segment.
 * They come from manifests, so they run on an engine that cannot backtrack. One that is malformed matches nothing.
 */
export function globMatcher(glob: string, options: { braces?: boolean } = {}): (text: string) => boolean {
  if (!hasWildcard(glob)) return (text) => text === glob;
  let depth = 0;
  const pattern = glob.replace(TOKEN, (token) => {
    if (token.startsWith("*")) return ".*";
    if (token === "?") return ".";
    if (token.length > 2 && token.startsWith("[")) return token.replace(/^\[!/, "[^");
    if ((options.braces && token === "{") || (depth > 0 && token === "}")) {
      depth += token === "{" ? 1 : -1;
      return token === "{" ? "(?:" : ")";
    }
    if (depth > 0 && token === ",") return "|";
    return RE2JS.quote(token.replace(/^\\(?=.)/, ""));
  });
  try {
    const compiled = RE2JS.compile(pattern);
    return (text) => compiled.matches(text);
  } catch {
    return () => false;
  }
}

export function hasWildcard(glob: string): boolean {
  return /[*?[{\\]/.test(glob);
}
