import { baseName, childPath, joinPath, parentPath } from "../../source/paths.js";
import { isSlipFor } from "../../source/slips.js";
import type { Workspace } from "../../source/workspace.js";
import { booleanAt, itemsAt, mapAt, type MapNode, type Node, nodeAt, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { addressOf } from "../../source/address.js";
import { isOwnRepository, type KnownSource } from "../core/own-repository.js";
import { matchingFiles, matchingFolders } from "./git-generator.js";
import { hasWildcard } from "./glob.js";

interface Tally {
  readonly present: Set<string>;
  readonly absent: Set<string>;
  /** Weak evidence: it asks for the root or a bare wildcard and that would work here, or for a path that is a typo of one here. */
  plausible: boolean;
  usesDefaultBranch: boolean;
}

const DEFAULT_BRANCH = /^(HEAD|main|master|)$/;
const COMMIT_OR_TAG = /^([\da-f]{7,64}$|refs\/tags\/|[v^~<>= ]*\d+(\.[\dx*]|$)|\*$)|[-/@]v?\d+\.\d+\.\d+/;

/** An Application's sources. `sources` wins over `source`. */
export function sourcesOf(application: Node): MapNode[] {
  const several = itemsAt(application, "spec", "sources").filter((source) => source.kind === "map");
  const single = mapAt(application, "spec", "source") ?? mapAt(application, "spec", "sourceHydrator", "drySource");
  return several.length > 0 || !single ? several : [single];
}

/** Both `source` and `sources`, in the `spec` of an Application or of a set's template. */
export function sourcesWrittenIn(spec: Node | undefined): Node[] {
  return [nodeAt(spec, "source"), ...itemsAt(spec, "sources")].filter((source) => source !== undefined);
}

/** Splits `$name/path`, a values file in the source that has `ref: name`. */
export function referencedFile(name: string, sources: readonly MapNode[]): { source: MapNode; path: string } | undefined {
  const [, ref, path = ""] = /^\$([\w-]+)\/(.*)$/.exec(name) ?? [];
  const source = ref === undefined ? undefined : sources.find((candidate) => textAt(candidate, "ref") === ref);
  return source && { source, path: joinPath(path) };
}

/**
 * Works out which `repoURL`s mean the files under review. A checkout may have no remote or be a fork,
 * so this goes by the files: a URL is this repository when most of the paths that it is given exist here.
 */
export class ThisRepository {
  private readonly tallies = new Map<string, Tally>();
  private readonly accepted = new Set<string>();

  constructor(private readonly workspace: Workspace) {}

  /** Equal for instances that give the same answers. */
  get id(): string {
    return [...this.accepted].map((url) => `${url}@${this.tallies.get(url)?.usesDefaultBranch}`).join();
  }

  get isIdentified(): boolean {
    return this.accepted.size > 0;
  }

  observeSources(sources: readonly MapNode[]): void {
    for (const source of sources) {
      for (const file of itemsAt(source, "helm", "valueFiles")) {
        const found = referencedFile(textAt(file) ?? "", sources);
        const exists = found !== undefined && this.workspace.kind(found.path) === "file";
        if (found && (exists || !booleanAt(source, "helm", "ignoreMissingValueFiles")))
          this.count(found.source, found.path, exists);
      }
      const written = textAt(source, "path");
      if (written === undefined || textAt(source, "chart")) continue;
      const path = joinPath(written);
      const exists = this.workspace.kind(path) === "directory";
      if (path === "") this.tallyOf(source).plausible ||= this.buildsFromRoot(source);
      else if (!exists && this.isMistyped(path)) this.tallyOf(source).plausible = true;
      else this.count(source, path, exists);
    }
  }

  observeGenerator(git: MapNode): void {
    for (const [field, find] of [
      ["directories", matchingFolders],
      ["files", matchingFiles],
    ] as const) {
      for (const entry of itemsAt(git, field).filter((item) => !booleanAt(item, "exclude"))) {
        const pattern = textAt(entry, "path") ?? "";
        // A tag in a matrix stands for at least a name.
        const exists = find(this.workspace, pattern.replace(/\{\{[^{}]*\}\}/g, "*")).length > 0;
        if (exists && pattern.split("/").every(hasWildcard)) this.tallyOf(git).plausible = true;
        else this.count(git, pattern, exists);
      }
    }
  }

  /** `provenUrl` is where Flux reads the cluster from. A URL stays accepted, so that a path which is missing below it is a failure. */
  decide(provenUrl?: string): void {
    // A nested path is less likely to be here by chance.
    const weightOf = ({ present }: Tally): number => [...present].reduce((sum, path) => sum + path.split("/").length, 0);
    const ranked = [...this.tallies].sort(
      ([, a], [, b]) => b.present.size - a.present.size || a.absent.size - b.absent.size || weightOf(b) - weightOf(a),
    );
    for (const [url, { present, absent, plausible }] of ranked) {
      const known: KnownSource[] = [...this.accepted].map((other) => ({ url: other, proven: false }));
      if (provenUrl !== undefined && !url.includes("${")) known.push({ url: provenUrl, proven: true });
      const convincing = isOwnRepository({ url, present: [...present], absent: absent.size }, known);
      if (convincing || (plausible && absent.size === 0 && ranked.length === 1 && provenUrl === undefined))
        this.accepted.add(url);
    }
  }

  /** For a source or a git generator. */
  isKnown(source: MapNode): boolean {
    return this.accepted.has(urlOf(source));
  }

  /** What a source or a git generator reads, as a phrase, when that is not the files under review. */
  whyElsewhere(source: MapNode): string | undefined {
    const url = textAt(source, "repoURL") ?? "";
    if (!this.isIdentified) return pathsAreNotHere(url);
    if (!this.isKnown(source)) return `another repository, ${code(url)}`;
    const revision = revisionOf(source);
    const sideBranch = !DEFAULT_BRANCH.test(revision) && this.tallies.get(urlOf(source))?.usesDefaultBranch;
    return sideBranch || COMMIT_OR_TAG.test(revision) ? `another revision of this repository, ${code(revision)}` : undefined;
  }

  private buildsFromRoot(source: MapNode): boolean {
    return (
      booleanAt(source, "directory", "recurse") ??
      this.workspace.list("").some((name) => /^(kustomization\.ya?ml|Chart\.yaml)$/.test(name))
    );
  }

  /** A nested path that is a slip away from a folder that is here. */
  private isMistyped(path: string): boolean {
    const [parent, name] = [parentPath(path), baseName(path)];
    if (parent === "" || this.workspace.kind(parent) !== "directory") return false;
    return this.workspace
      .list(parent)
      .some((other) => isSlipFor(name, other) && this.workspace.kind(childPath(parent, other)) === "directory");
  }

  private count(source: MapNode, path: string, exists: boolean): void {
    // A folder that an old revision had says nothing against this one.
    if (exists || !COMMIT_OR_TAG.test(revisionOf(source))) this.tallyOf(source)[exists ? "present" : "absent"].add(path);
  }

  private tallyOf(source: MapNode): Tally {
    const url = urlOf(source);
    const tally = this.tallies.get(url) ?? { present: new Set(), absent: new Set(), plausible: false, usesDefaultBranch: false };
    this.tallies.set(url, tally);
    tally.usesDefaultBranch ||= DEFAULT_BRANCH.test(revisionOf(source));
    return tally;
  }
}

export function pathsAreNotHere(url: string): string {
  return `${code(url)}, which is taken for another repository because its paths are not here`;
}

/** Equal for sources that read the same files. */
export function branchOf(source: MapNode): string {
  return `${urlOf(source)} ${revisionOf(source).replace(DEFAULT_BRANCH, "")}`;
}

function revisionOf(source: MapNode): string {
  return (textAt(source, "targetRevision") ?? textAt(source, "revision") ?? "").replace(/^refs\/heads\//, "");
}

function urlOf(source: MapNode): string {
  return addressOf(textAt(source, "repoURL") ?? "");
}
