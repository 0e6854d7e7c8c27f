import { globMatcher, type Matcher } from "../../config/globs.js";
import { joinPath, leavesRoot } from "../../source/paths.js";
import type { Snapshot } from "../../source/snapshot.js";
import { Workspace } from "../../source/workspace.js";

/** GitHub takes the first of these that exists, and none of 3 MB or more. */
const LOCATIONS = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];
const MOST_BYTES = 3_000_000;
const OWNER = /^(@[\w-]+(\/[\w.-]+)?|[^@\s]+@[^@\s]+\.[^@\s]+)$/;
/** What .gitignore has and CODEOWNERS lacks: negation, ranges and an escaped `#`. GitHub skips such a line. */
const UNSUPPORTED = /^!|^\\#|(?<!\\)\[/;

export interface Ownership {
  /** Everyone that the file names. */
  readonly owners: readonly string[];
  /** For a path of the reviewed folder. */
  of(path: string): readonly string[];
}

/** Undefined when the repository has no CODEOWNERS. `folder` is the reviewed one, from the repository's top. */
export function readOwnership(repository: Snapshot, folder: string): Ownership | undefined {
  const files = new Workspace(repository);
  const location = LOCATIONS.find((path) => files.kind(path) === "file");
  const text = location && files.text(location).content;
  if (text === undefined || Buffer.byteLength(text) >= MOST_BYTES) return undefined;
  const rules = text.split("\n").flatMap((line) => {
    const words = line.match(/(?:\\.|\S)+/g) ?? [];
    const comment = words.findIndex((word) => word.startsWith("#"));
    const [pattern, ...owners] = comment < 0 ? words : words.slice(0, comment);
    const isValid = pattern !== undefined && !UNSUPPORTED.test(pattern) && owners.every((owner) => OWNER.test(owner));
    return isValid ? [{ matches: patternMatcher(pattern), owners: [...new Set(owners)] }] : [];
  });
  return {
    owners: [...new Set(rules.flatMap(({ owners }) => owners))],
    of(path) {
      const fromTop = joinPath(folder, path);
      return (leavesRoot(fromTop) ? undefined : rules.findLast(({ matches }) => matches(fromTop))?.owners) ?? [];
    },
  };
}

/** As in .gitignore, except that `docs/*` takes in no subfolder. A glob is compiled only for a path that it might match. */
function patternMatcher(pattern: string): Matcher {
  if (pattern === "*") return () => true;
  const bare = pattern.replace(/^\/|\/$/g, "");
  const isAnchored = pattern.slice(0, -1).includes("/");
  const glob = (isAnchored ? "" : "**/") + bare.replace(/\\.|[(){}|+@!"^$]/g, (text) => (text.length > 1 ? text : `\\${text}`));
  const globs = pattern.endsWith("/") ? [`${glob}/**/*`] : pattern.endsWith("/*") ? [glob] : [glob, `${glob}/**/*`];
  const literals = bare.split(/[*?/\\]/);
  let matchers: Matcher[] | undefined;
  return (path) =>
    literals.every((literal) => path.includes(literal)) &&
    (matchers ??= globs.map((each) => globMatcher(each))).some((matches) => matches(path));
}
