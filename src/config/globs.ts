import picomatch from "picomatch";
import { messageOf, UserError } from "../source/errors.js";
import { code } from "../yaml/prose.js";
import { linearTest } from "./linear-regexp.js";

export type Matcher = (text: string) => boolean;

const LONGEST_GLOB = 2000;

/** False for a name that stands only for itself. */
export function isGlob(text: string): boolean {
  return /[*?[\]{}()|\\"]|^!|^\.\//.test(text);
}

/** Matches a whole name or path, in linear time whatever the glob. Throws a UserError for one that cannot be used. */
export function globMatcher(glob: string, options: picomatch.PicomatchOptions = {}): Matcher {
  if (!isGlob(glob)) return (text) => text === glob;
  try {
    const test = linearTest(picomatch.makeRe(glob, { dot: true, windows: false, maxLength: LONGEST_GLOB, ...options }));
    const answers = new Map([
      [glob, true],
      ["", false],
    ]);
    return (text) => answers.get(text) ?? answers.set(text, test(text)).get(text) === true;
  } catch (error) {
    throw new UserError(`${code(glob)} cannot be used as a glob: ${messageOf(error)}. Write a simpler one.`);
  }
}

export function anyGlobMatcher(globs: readonly string[], options?: picomatch.PicomatchOptions): Matcher {
  const matchers = globs.map((glob) => globMatcher(glob, options));
  return (text) => matchers.some((matches) => matches(text));
}

/** The configuration's globs start at the reviewed folder, and one that matches a folder takes in what is in it. */
export function pathMatcher(globs: readonly string[]): Matcher {
  const patterns = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, "")).filter(Boolean);
  return anyGlobMatcher(patterns.flatMap((glob) => [glob, `${glob}/**`]));
}
