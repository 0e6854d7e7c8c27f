import { identityOf } from "../../source/workspace.js";
import { childOf, itemsAt, type MapNode, nodeAt } from "../../yaml/node.js";
import type { Origin } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import type { Manifest, Output } from "../core/output.js";
import { accumulate, openFolder } from "./accumulate.js";
import { Build, type Site } from "./build.js";
import { fieldSpecsOf } from "./configurations.js";
import type { KustomizeContext } from "./context.js";
import { locate, realFolder } from "./files.js";
import { checkKustomization } from "./kustomization.js";
import { failedOutput, unseenOutput } from "./manifests.js";
import { withNameHash } from "./name-hash.js";
import { fixNameReferences } from "./name-references.js";
import { type BuildObject, isInferred, track } from "./objects.js";
import { refuse, unlessRefused } from "./refusal.js";
import { Runaway } from "./runaway.js";
import { serialise } from "./serialise.js";
import { sortObjects } from "./sort.js";
import { readUnbuilt } from "./unbuilt.js";
import { expandVars } from "./vars.js";
import { writtenText } from "./values.js";

export type { ChartInflater, KustomizeContext } from "./context.js";
export { dropUnknownFields, findKustomization, readKustomization } from "./kustomization.js";
export { loadManifests } from "./manifests.js";
export { referencedPaths } from "./referenced-paths.js";
export { isTargetOf } from "./selector.js";
export { withRemotes } from "./remote.js";
export { readUnbuilt } from "./unbuilt.js";

/** What `kustomize build` gives for a folder. `askedAt` is blamed when the folder or its kustomization is missing. */
export function buildDirectory(context: KustomizeContext, directory: string, askedAt: Origin): Output {
  const output = unlessRefused(() => {
    const located = locate(context, "", directory || ".", askedAt);
    if (located.kind === "unseen") return unseenOutput(located.problem);
    const kustomization = openFolder(context, located.path, askedAt);
    if ("reason" in kustomization) return unseenOutput(kustomization);
    const key = `kustomize-build:${context.artifact.id}:${context.charts?.id ?? ""}:${identityOf(kustomization)}:${located.path}`;
    return context.workspace.memo(key, () => run(context, located.path, kustomization, []));
  }, failedOutput);
  if (output.failures.length > 0) readUnbuilt(context, directory);
  return output;
}

/** Builds a folder with a kustomization that was edited or generated, as Flux and Argo CD do. The caller memoises. */
export function buildKustomization(context: KustomizeContext, directory: string, kustomization: MapNode): Output {
  const output = unlessRefused(
    () => run(context, realFolder(context, directory), checkKustomization(kustomization), []),
    failedOutput,
  );
  if (output.failures.length > 0) readUnbuilt(context, directory, kustomization);
  return output;
}

/** Runs a kustomization's inline patches, images and so on over the given objects, as a post-renderer does. */
export function transformManifests(context: KustomizeContext, manifests: readonly Manifest[], kustomization: MapNode): Output {
  return unlessRefused(() => run(context, "", checkKustomization(kustomization), manifests), failedOutput);
}

function run(context: KustomizeContext, directory: string, kustomization: MapNode, given: readonly Manifest[]): Output {
  const build = new Build();
  const site: Site = { context, build, directory, trail: [] };
  for (const object of given.map(track)) {
    build.objects.add(object, object.manifest.node.origin);
    build.lacksObjects ||= isInferred(object);
  }
  try {
    accumulate(site, kustomization);
  } catch (error) {
    if (!(error instanceof Runaway)) throw error;
    return failedOutput(error.problem);
  }
  let manifests: readonly Manifest[] = [];
  if (build.failures.size === 0) build.attempt(() => (manifests = finish(site, kustomization)));
  return { ...build.output(), manifests };
}

/** The steps that run once, after the outermost kustomization. */
function finish(site: Site, kustomization: MapNode): Manifest[] {
  const { build } = site;
  const specs = fieldSpecsOf(site);
  build.objects.editAll(withNameHash);
  fixNameReferences(build.objects, specs.nameReference);
  expandVars(build, specs.varReference);
  build.objects.editAll((object) => (isLocalConfig(object) ? undefined : checkNamed(object)));
  build.objects.checkAllUnique();
  const [metadata] = itemsAt(kustomization, "buildMetadata");
  if (metadata)
    build.gaps.add({
      origin: metadata.origin,
      reason: `${code("buildMetadata")} is not applied, so objects lack the annotations and label that it adds.`,
    });
  return sortObjects(build.objects.list(), childOf(kustomization, "sortOptions")).map(serialise);
}

function isLocalConfig({ manifest }: BuildObject): boolean {
  const annotation = nodeAt(manifest.node, "metadata", "annotations", "config.kubernetes.io/local-config");
  return annotation !== undefined && writtenText(annotation) !== "false";
}

function checkNamed(object: BuildObject): BuildObject {
  const { kind, name } = object.id;
  return kind && (name || kind.endsWith("List"))
    ? object
    : refuse(object.manifest.node.origin, "A patch or a replacement leaves this object without a kind or a name.");
}
