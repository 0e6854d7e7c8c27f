import { childPath, parentPath } from "../../source/paths.js";
import type { Workspace } from "../../source/workspace.js";
import { itemsAt, type Node, nodeAt, sameValue, textAt } from "../../yaml/node.js";
import type { ClusterObjects } from "../core/cluster-objects.js";
import type { Resource } from "../core/output.js";
import { isOwnRepository, isSameRepository } from "../core/own-repository.js";
import type { ObjectName } from "../core/resources.js";
import { findReferenced, fluxKustomizations, referenceKey } from "./objects.js";
import { artifactPath, type SourceRoot, workspacePath } from "./source-root.js";

/** A source that delivers files of this repository. */
export interface OwnSource {
  /** False when it may be another revision or layout, so that a path which is missing here proves nothing. */
  readonly certain: boolean;
  /** The tag, commit or range that it is pinned to, when the cluster's entry is not. */
  readonly pin?: string;
  /** The folder that an image or a bucket is made from, when it is not that of the cluster's entry. */
  readonly root?: string;
}

interface Usage {
  readonly reference: ObjectName;
  readonly object: Resource | undefined;
  readonly paths: Set<string>;
}

export function referenceIn(node: Node | undefined, holder: Pick<Resource, "namespace">): ObjectName {
  return {
    kind: textAt(node, "kind") ?? "GitRepository",
    namespace: textAt(node, "namespace") ?? holder.namespace,
    name: textAt(node, "name") ?? "",
  };
}

export function sourceOf(kustomization: Resource): ObjectName {
  return referenceIn(nodeAt(kustomization.node, "spec", "sourceRef"), kustomization);
}

/** A path up to the folder that holds its first variable. */
export function fixedPart(written: string | undefined): string {
  const path = artifactPath(written);
  return path.includes("${") ? parentPath(path.slice(0, path.indexOf("${"))) : path;
}

function pinOf(source: Resource | undefined): string | undefined {
  const ref = (field: string): string | undefined => textAt(source?.node, "spec", "ref", field) || undefined;
  return ref("commit") ?? ref("name")?.match(/^refs\/tags\/.+/)?.[0] ?? ref("semver") ?? ref("tag");
}

/** Undefined when a variable is left in it. */
function urlOf(source: Resource | undefined): string | undefined {
  const url = textAt(source?.node, "spec", "url");
  return url?.includes("${") ? undefined : url;
}

/**
 * Tells which of a cluster's sources are this repository. A checkout need not know its own address, so the source that
 * delivers the cluster's entry is the anchor. Without one, or without addresses, the paths that a source is asked for decide.
 */
export class Sources {
  /** The address of the Git repository that delivers the cluster's entry. */
  readonly provenUrl: string | undefined;
  private readonly own = new Map<string, OwnSource>();

  constructor(
    private readonly scope: { readonly workspace: Workspace; readonly entry: string; readonly mapsSources: boolean },
    private readonly objects: ClusterObjects,
    private readonly place: SourceRoot,
    anchor: ObjectName | undefined,
  ) {
    this.provenUrl = anchor?.kind === "GitRepository" ? urlOf(findReferenced(objects, anchor)) : undefined;
    const usages = this.usages(anchor);
    const rank = (usage: Usage): number =>
      anchor && referenceKey(usage.reference) === referenceKey(anchor) ? 2 : usage.reference.name === "flux-system" ? 1 : 0;
    let first: Usage | undefined;
    for (const usage of usages.sort((a, b) => rank(b) - rank(a) || this.present(b).length - this.present(a).length)) {
      const certain = rank(usage) === 2 ? true : this.judge(usage, first);
      if (certain === undefined) {
        const root = this.folderBehind(usage);
        if (root !== undefined) this.own.set(referenceKey(usage.reference), { certain: false, root });
        continue;
      }
      first ??= usage;
      const pin = certain || usage.reference.kind !== "GitRepository" ? undefined : pinOf(usage.object);
      this.own.set(referenceKey(usage.reference), { certain, pin });
    }
  }

  /** Undefined for one that is not this repository. */
  ownSource(reference: ObjectName): OwnSource | undefined {
    return this.own.get(referenceKey(reference));
  }

  /** Undefined for another repository; otherwise, whether the source is certainly the files under review. */
  private judge(usage: Usage, first: Usage | undefined): boolean | undefined {
    const { reference, object, paths } = usage;
    const present = this.present(usage);
    const ownUrl = reference.kind === first?.reference.kind && urlOf(object) !== undefined ? urlOf(first.object) : undefined;
    if (isSameRepository(urlOf(object), ownUrl))
      return sameValue(nodeAt(object?.node, "spec", "ref"), nodeAt(first?.object?.node, "spec", "ref"));
    if (reference.name === "flux-system" && (!first || !object)) {
      const fitsLayout = [...paths].some((path) => this.exists(path.split("/", 1).join("")));
      // An image may be made from any folder, so without a path that fits, there is no telling which.
      if (reference.kind !== "GitRepository") return fitsLayout || undefined;
      return fitsLayout || /(^|\/)clusters\//.test(this.scope.entry);
    }
    const url = reference.kind === "GitRepository" || ownUrl !== undefined ? textAt(object?.node, "spec", "url") : undefined;
    const known = first ? [{ url: ownUrl, proven: ownUrl !== undefined }] : [];
    return isOwnRepository({ url, present, absent: paths.size - present.length }, known) ? !first : undefined;
  }

  /**
   * A pipeline may pack each folder near the entry into an image of its own. One folder must hold most of the paths that are
   * read from it. This guess is not made when the configuration has `sources:`.
   */
  private folderBehind({ reference, paths }: Usage): string | undefined {
    const { workspace, entry, mapsSources } = this.scope;
    if (reference.kind === "GitRepository" || paths.size < 2 || mapsSources) return undefined;
    const above = entry.split("/").map((_, depth, names) => names.slice(0, depth).join("/"));
    const folders = above.flatMap((parent) => workspace.list(parent).map((name) => childPath(parent, name)));
    const [only, other] = folders.filter(
      (folder) => [...paths].filter((path) => workspace.kind(childPath(folder, path)) === "directory").length * 2 > paths.size,
    );
    return other === undefined ? only : undefined;
  }

  private exists(path: string): boolean {
    return (
      this.scope.workspace.kind(workspacePath(this.place, path) ?? "..") === "directory" ||
      this.place.mount.split("/", 1)[0] === path
    );
  }

  private present(usage: Usage): string[] {
    return [...usage.paths].filter((path) => this.exists(path));
  }

  private usages(anchor: ObjectName | undefined): Usage[] {
    const usages = new Map<string, Usage>();
    const note = (reference: ObjectName, path?: string): void => {
      if (!["GitRepository", "OCIRepository", "Bucket"].includes(reference.kind)) return;
      const usage = usages.get(referenceKey(reference)) ?? {
        reference,
        object: findReferenced(this.objects, reference),
        paths: new Set(),
      };
      usages.set(referenceKey(reference), usage);
      // Every repository has a root, so that path tells nothing.
      if (fixedPart(path) !== "") usage.paths.add(fixedPart(path));
    };
    if (anchor) note(anchor);
    for (const kustomization of fluxKustomizations(this.objects))
      note(sourceOf(kustomization), textAt(kustomization.node, "spec", "path"));
    for (const holder of [...this.objects.ofKind("HelmRelease"), ...this.objects.ofKind("HelmChart")]) {
      const chart = nodeAt(holder.node, "spec", ...(holder.kind === "HelmRelease" ? ["chart", "spec"] : []));
      if (nodeAt(chart, "sourceRef")) note(referenceIn(nodeAt(chart, "sourceRef"), holder), textAt(chart, "chart"));
    }
    for (const generator of this.objects.ofKind("ArtifactGenerator")) {
      const copied = itemsAt(generator.node, "spec", "artifacts").flatMap((artifact) =>
        itemsAt(artifact, "copy").map((copy) => textAt(copy, "from") ?? ""),
      );
      for (const source of itemsAt(generator.node, "spec", "sources")) {
        const prefix = `@${textAt(source, "alias") ?? ""}/`;
        for (const from of copied.filter((path) => path.startsWith(prefix)))
          note(referenceIn(source, generator), parentPath(from.slice(prefix.length).replace(/[*{].*/, "")));
      }
    }
    return [...usages.values()];
  }
}
