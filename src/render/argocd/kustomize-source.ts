import { joinPath } from "../../source/paths.js";
import { identityOf } from "../../source/workspace.js";
import {
  booleanAt,
  entriesAt,
  fromJson,
  itemsAt,
  listNode,
  type MapNode,
  mapAt,
  type Node,
  scalarAt,
  textAt,
  withValue,
} from "../../yaml/node.js";
import { derivedFrom, type Origin } from "../../yaml/origin.js";
import { buildDirectory, buildKustomization, type KustomizeContext, readKustomization } from "../kustomize/index.js";
import type { Output } from "../core/output.js";

/** Builds a folder with the source's `kustomize` options, which Argo CD writes into the kustomization first. */
export function buildKustomizeSource(
  context: KustomizeContext,
  folder: string,
  options: MapNode | undefined,
  askedAt: Origin,
): Output {
  if (!options?.entries.size) return buildDirectory(context, folder, askedAt);
  const key = `argocd:kustomize:${context.charts?.id}:${context.artifact.id}:${identityOf(options)}:${folder}`;
  return context.workspace.memo(key, () => {
    const { node } = readKustomization(context, folder);
    const exists = (path: string): boolean => context.artifact.kind(joinPath(folder, path)) !== "missing";
    return node ? buildKustomization(context, folder, edited(node, options, exists)) : buildDirectory(context, folder, askedAt);
  });
}

function edited(kustomization: MapNode, options: MapNode, exists: (path: string) => boolean): MapNode {
  let result = kustomization;
  const origin = derivedFrom(options.origin);
  const append = (field: string, added: readonly Node[], identity?: (item: Node) => string | undefined): void => {
    if (added.length === 0) return;
    const replaced = new Set(identity && added.map(identity));
    const kept = itemsAt(result, field).filter((item) => !identity || !replaced.has(identity(item)));
    result = withValue(result, [field], listNode([...kept, ...added], result.entries.get(field)?.origin ?? origin));
  };
  const addEntries = (field: string): void => {
    for (const [key, value] of entriesAt(options, field)) result = withValue(result, [field, key], value);
  };
  const byName = (item: Node): string | undefined => textAt(item, "name");

  for (const field of ["namePrefix", "nameSuffix", "namespace"]) {
    if (textAt(options, field)) result = withValue(result, [field], scalarAt(options, field));
  }
  const images = itemsAt(options, "images").map((image) => imageEntry(image, kustomization));
  append("images", images, byName);
  append("replicas", itemsAt(options, "replicas").map(replicaEntry), byName);
  const labels = mapAt(options, "commonLabels");
  if (labels && booleanAt(options, "labelWithoutSelector")) {
    const includeTemplates = booleanAt(options, "labelIncludeTemplates") ?? false;
    append("labels", [withValue(fromJson({ includeTemplates }, origin) as MapNode, ["pairs"], labels)]);
  } else {
    addEntries("commonLabels");
  }
  addEntries("commonAnnotations");
  append("patches", itemsAt(options, "patches"));
  const components = itemsAt(options, "components").filter(
    (path) => !booleanAt(options, "ignoreMissingComponents") || exists(textAt(path) ?? ""),
  );
  append("components", components, (path) => textAt(path));
  return result;
}

/** `[name=]image[:tag][@digest]`, as `kustomize edit set image` takes it: `*` keeps what the kustomization has. */
function imageEntry(image: Node, kustomization: MapNode): Node {
  const [first = "", second] = (textAt(image) ?? "").split("=");
  const [reference = "", digest] = (second ?? first).split("@");
  const colon = reference.lastIndexOf(":");
  const [repository, newTag] =
    colon > reference.lastIndexOf("/") ? [reference.slice(0, colon), reference.slice(colon + 1)] : [reference];
  const name = second === undefined ? repository : first;
  const old = itemsAt(kustomization, "images").find((entry) => textAt(entry, "name") === name);
  const fields = Object.entries({ name, newName: second === undefined ? undefined : repository, newTag, digest }).flatMap(
    ([key, given]) => {
      const value = given === "*" ? textAt(old, key) : given;
      return value === undefined ? [] : [[key, value] as const];
    },
  );
  return fromJson(Object.fromEntries(fields), image.origin);
}

/** Argo CD also takes the count as a string. */
function replicaEntry(entry: Node): Node {
  const count = scalarAt(entry, "count");
  if (entry.kind !== "map" || typeof count?.value !== "string" || !/^\d+$/.test(count.value)) return entry;
  return withValue(entry, ["count"], { ...count, value: Number(count.value) });
}
