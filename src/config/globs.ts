import picomatch from "picomatch";

/** The configuration's globs start at the reviewed folder, and one that matches a folder takes in what is in it. */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, "")).filter(Boolean);
  const withContents = patterns.flatMap((glob) => [glob, `${glob}/**`]);
  return patterns.length === 0 ? () => false : picomatch(withContents, { dot: true });
}
