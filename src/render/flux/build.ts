import { joinPath, relativePath } from "../../source/paths.js";
import { identityOf } from "../../source/workspace.js";
import {
  booleanAt,
  itemsAt,
  listNode,
  type MapNode,
  mapNode,
  type Node,
  nodeAt,
  presentAt,
  scalarNode,
  textAt,
  toJson,
  withValue,
} from "../../yaml/node.js";
import { derivedFrom, type Origin } from "../../yaml/origin.js";
import { NO_OUTPUT } from "../core/applied.js";
import {
  buildKustomization,
  dropUnknownFields,
  findKustomization,
  type KustomizeContext,
  readKustomization,
  readUnbuilt,
} from "../kustomize/index.js";
import type { Output } from "../core/output.js";
import { scanDirectory } from "./scan.js";

export interface Built {
  readonly output: Output;
  /** The folder's own kustomization, if it has one. */
  readonly kustomization?: MapNode;
}

const REPLACED = { targetNamespace: "namespace", namePrefix: "namePrefix", nameSuffix: "nameSuffix" };
const OVERRIDES = [
  ...Object.keys(REPLACED),
  "patches",
  "patchesStrategicMerge",
  "patchesJson6902",
  "components",
  "ignoreMissingComponents",
  "images",
];

/** Builds a folder as kustomize-controller does: the overrides of `spec` go into the folder's kustomization, which is generated if need be. */
export function buildPath(context: KustomizeContext, directory: string, spec: MapNode | undefined, askedAt: Origin): Built {
  const overrides = OVERRIDES.map((field) => identityOf(nodeAt(spec, field)));
  return context.workspace.memo(`flux-build:${context.artifact.id}:${overrides.join()}:${directory}`, () => {
    if (findKustomization(context.artifact, directory) === undefined)
      return { output: buildEdited(context, directory, generate(context, directory, askedAt), spec) };
    const { node, failure } = readKustomization(context, directory);
    if (node) return { output: buildEdited(context, directory, dropUnknownFields(node), spec), kustomization: node };
    readUnbuilt(context, directory);
    return { output: { ...NO_OUTPUT, failures: failure ? [failure] : [] } };
  });
}

function generate(context: KustomizeContext, directory: string, askedAt: Origin): MapNode {
  const origin = derivedFrom(askedAt);
  const resources = scanDirectory(context, directory).resources.map((path) =>
    scalarNode(`./${relativePath(directory, path)}`, origin),
  );
  return mapNode(new Map([["resources", listNode(resources, origin)]]), origin);
}

function buildEdited(context: KustomizeContext, directory: string, kustomization: MapNode, spec: MapNode | undefined): Output {
  let edited = kustomization;
  for (const [from, to] of Object.entries(REPLACED)) if (textAt(spec, from)) edited = withValue(edited, [to], nodeAt(spec, from));
  edited = appended(edited, "patches", [...itemsAt(spec, "patches"), ...olderPatches(spec)]);
  const exists = (component: Node): boolean => context.artifact.kind(joinPath(directory, textAt(component) ?? "")) !== "missing";
  const components = itemsAt(spec, "components");
  edited = appended(edited, "components", booleanAt(spec, "ignoreMissingComponents") ? components.filter(exists) : components);
  for (const image of itemsAt(spec, "images")) edited = withImage(edited, image);
  const isEmpty = (node: Node | undefined): boolean => !node || (node.kind === "list" && node.items.length === 0);
  const hasContent = [...edited.entries.keys()].some(
    (field) => !["apiVersion", "kind"].includes(field) && !isEmpty(presentAt(edited, field)),
  );
  return hasContent ? buildKustomization(context, directory, edited) : NO_OUTPUT;
}

function appended(kustomization: MapNode, field: string, items: readonly Node[]): MapNode {
  const [first] = items;
  if (!first) return kustomization;
  const origin = nodeAt(kustomization, field)?.origin ?? derivedFrom(first.origin);
  return withValue(kustomization, [field], listNode([...itemsAt(kustomization, field), ...items], origin));
}

/** Before Flux 2.0 a patch could be written as YAML rather than as a string. */
function olderPatches(spec: MapNode | undefined): Node[] {
  const asText = (patch: Node): Node => scalarNode(JSON.stringify(toJson(patch)), derivedFrom(patch.origin));
  return [
    ...itemsAt(spec, "patchesStrategicMerge").map((patch) =>
      mapNode(new Map([["patch", asText(patch)]]), derivedFrom(patch.origin)),
    ),
    ...itemsAt(spec, "patchesJson6902").map((entry) =>
      entry.kind === "map" ? withValue(entry, ["patch"], asText(nodeAt(entry, "patch") ?? entry)) : entry,
    ),
  ];
}

function withImage(kustomization: MapNode, image: Node): MapNode {
  const index = itemsAt(kustomization, "images").findIndex((other) => textAt(other, "name") === textAt(image, "name"));
  return index < 0 ? appended(kustomization, "images", [image]) : withValue(kustomization, ["images", index], image);
}
