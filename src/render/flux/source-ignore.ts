import ignore, { type Ignore } from "ignore";
import { baseName, childPath, isWithin, leavesRoot, parentPath } from "../../source/paths.js";
import { identityOf, type PathKind, type Workspace } from "../../source/workspace.js";
import type { Artifact } from "../core/artifact.js";

interface Rule {
  /** The folder of the artifact that its patterns are relative to. */
  readonly directory: string;
  readonly keeps: boolean;
  readonly matcher: Ignore;
}

const IGNORE_FILE = ".sourceignore";
const VERSION_CONTROL = /(^|\/)\.git(ignore|modules|attributes)?(\/|$)/;
const MEDIA = /\.(jpe?g|gif|png|wmv|flv|tar\.gz|zip)$/;
const TOOLING =
  /(^|\/)(\.github|\.circleci|\.(travis|gitlab-ci|drone|goreleaser)\.yml|(appveyor|codeship-(services|steps))\.yml|(cloudbuild|\.sops|\.flux)\.yaml)(\/|$)/;

/** The artifact without what source-controller leaves out of it. `root` is the workspace folder that it is made from. */
export function withoutIgnored(workspace: Workspace, artifact: Artifact, root: string, specIgnore: string): Artifact {
  const specRules = workspace.memo(`flux-ignore-spec:${specIgnore}`, () => rulesIn("", specIgnore));
  // Only the files above a path are read, so that a build does not depend on every folder of the repository.
  const fileRules = (directory: string): readonly Rule[] =>
    workspace.memo(`flux-ignore:${artifact.id}:${directory}`, () => {
      const path = childPath(directory, IGNORE_FILE);
      const text = artifact.kind(path) === "file" ? workspace.text(artifact.locate(path)).content : undefined;
      return [...(directory === "" ? [] : fileRules(parentPath(directory))), ...rulesIn(directory, text ?? "")];
    });

  /** Unlike git, Flux judges each file by the last pattern that matches it or a folder above it, so a file in an ignored folder can be taken back. */
  const hides = (path: string, suffix: string): boolean => {
    const whole = path + suffix;
    const inherited = fileRules(parentPath(path));
    const rules = specRules.length === 0 ? inherited : [...inherited, ...specRules];
    const rule = rules.findLast(({ directory, matcher }) =>
      matcher.ignores(directory ? whole.slice(directory.length + 1) : whole),
    );
    if (rule) return !rule.keeps;
    // One pattern of the user's, anywhere, switches off every default but those for version control.
    return (
      VERSION_CONTROL.test(whole) ||
      ((MEDIA.test(whole) || TOOLING.test(whole)) && rules.length === 0 && !hasRules(workspace, root))
    );
  };
  const kind = (path: string): PathKind => {
    const found = artifact.kind(path);
    if (path === "" || leavesRoot(path) || (found !== "file" && found !== "directory")) return found;
    if (found === "file") return hides(path, "") ? "missing" : found;
    return hides(path, "/") && list(path).length === 0 ? "missing" : found;
  };
  const list = (directory: string): readonly string[] =>
    artifact.list(directory).filter((name) => kind(childPath(directory, name)) !== "missing");
  return {
    ...artifact,
    id: `${artifact.id}:ignore:${identityOf(specRules)}`,
    kind,
    list,
    whyLeftOut: (path) =>
      artifact.kind(path) === kind(path)
        ? artifact.whyLeftOut?.(path)
        : "is left out of Flux's source by its ignore rules. Take it back with a `!` pattern in `.sourceignore` or `spec.ignore`",
  };
}

function hasRules(workspace: Workspace, root: string): boolean {
  const holdsRules = (path: string): boolean =>
    baseName(path) === IGNORE_FILE && isWithin(root, path) && rulesIn("", workspace.text(path).content ?? "").length > 0;
  return workspace.memo(`flux-has-ignore-rules:${root}`, () => workspace.files().some(holdsRules));
}

/** Lines in a row that all hide, or all keep, are one rule. */
function rulesIn(directory: string, text: string): Rule[] {
  const rules: Rule[] = [];
  for (const line of text.split(/\r?\n/)) {
    if (line.trim() === "" || line.startsWith("#")) continue;
    const keeps = line.startsWith("!");
    if (rules.at(-1)?.keeps !== keeps)
      rules.push({ directory, keeps, matcher: ignore({ ignorecase: false, allowRelativePaths: true }) });
    rules.at(-1)?.matcher.add(line.replace(/^!/, "").replace(/^!/, "\\!"));
  }
  return rules;
}
