import { identityOf } from "../../source/workspace.js";
import { parseEmbedded } from "../../yaml/embedded.js";
import {
  booleanAt,
  childOf,
  isNull,
  mapAt,
  type MapNode,
  type Node,
  nodeAt,
  type ScalarNode,
  scalarAt,
  textAt,
  withValue,
} from "../../yaml/node.js";
import type { Origin } from "../../yaml/origin.js";
import { HELM_YAML, type ParsedYaml, type ParseOptions } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";
import type { Site } from "./build.js";
import { isCiphertext, isEncryptedDocument, markCiphertext } from "../core/encryption.js";
import { documentsOf, readSettings } from "./files.js";
import { describeId, idOf } from "./identity.js";
import { applyJsonPatch } from "./json-patch.js";
import { withOverwrites } from "./linked-labels.js";
import { objectsIn } from "./manifests.js";
import { mergeSchemaOf } from "./merge-keys.js";
import type { Slot } from "./object-set.js";
import { type BuildObject, remembered, rememberId, withNode, withStringMetadata } from "./objects.js";
import { refuse } from "./refusal.js";
import { throughJson } from "./scalar-style.js";
import { declareCommentSchemaGap } from "./schema-gaps.js";
import { selectTargets } from "./selector.js";
import { strategicMerge } from "./strategic-merge.js";
import { emptyNode, writtenText } from "./values.js";

/** An entry of `patches`. */
export function applyPatch(site: Site, entry: Node): void {
  const documents = readPatch(site, entry, "patch", true);
  const [first] = documents ?? [];
  if (!documents || !first) return;
  if (first.kind === "list") return applyOperations(site, entry, first, true);
  const target = childOf(entry, "target");
  const patches = mergePatchesIn(site, documents, entry);
  if (target && patches.length > 1)
    refuse(entry.origin, `A patch with a ${code("target")} must be one document. Split it, or remove the target.`);
  for (const patch of patches) {
    const slots = target ? selectTargets(site.build.objects, target) : findByIdentity(site, patch);
    applyMergePatch(site, slots, patch, target !== undefined, childOf(entry, "options"));
  }
}

/** An entry of `patchesJson6902`, whose inline text is in `textField`. */
export function applyJson6902Entry(site: Site, entry: Node, textField: string): void {
  if (!textAt(entry, "target", "name")) refuse(entry.origin, `This patch needs a ${code("target")} with a name.`);
  const documents = readPatch(site, entry, textField, false);
  if (!documents) return;
  const [operations] = documents;
  if (operations?.kind !== "list" || operations.items.length === 0)
    refuse((operations ?? entry).origin, "This patch must be a list of JSON patch operations.");
  applyOperations(site, entry, operations, false);
}

/** The entries of `patchesStrategicMerge`: each a file's name or a patch's text. */
export function applyMergePatchEntries(site: Site, entries: readonly Node[]): void {
  let empty = true;
  for (const entry of entries) {
    const inline = entry.kind === "scalar" && /\n|: |^\s*(\{|$)/.test(writtenText(entry));
    const documents = inline ? documentsOf(site, inlineParser(entry, false), entry) : readSettings(site, entry, () => undefined);
    empty &&= documents?.length === 0;
    for (const patch of mergePatchesIn(site, documents ?? [], entry))
      applyMergePatch(site, findByIdentity(site, patch), patch, true, undefined);
  }
  if (empty && entries[0]) refuse(entries[0].origin, "These patches are all empty. Remove them.");
}

function readPatch(site: Site, entry: Node, textField: string, trim: boolean): readonly Node[] | undefined {
  const [inline, file] = [textField, "path"].map((field) => (textAt(entry, field)?.trim() ? scalarAt(entry, field) : undefined));
  if (file && !inline) {
    const documents = readSettings(site, file, dialectOf);
    for (const { origin } of documents?.slice(0, 1) ?? []) checkFlowList(origin.source.text, origin);
    return documents;
  }
  if (!inline || file) refuse(entry.origin, `A patch needs either ${code(textField)} or ${code("path")}, and not both.`);
  checkFlowList(trim ? writtenText(inline).trim() : writtenText(inline), inline.origin);
  return documentsOf(site, inlineParser(inline, trim), inline);
}

function checkFlowList(text: string, origin: Origin): void {
  try {
    if (text.startsWith("[")) JSON.parse(text);
  } catch {
    refuse(
      origin,
      `A patch that starts with ${code("[")} must be strict JSON. Quote its keys and strings, or write it as a block list.`,
    );
  }
}

/** kustomize reads a list of operations as YAML 1.1, in which `yes` is true, and a merge patch like any manifest. */
function dialectOf(text: string): ParseOptions | undefined {
  return /^[-[]/.test(/^[ \t]*(?!#|---)(\S)/m.exec(text)?.[1] ?? "") ? HELM_YAML : undefined;
}

const inlinePatches = new WeakMap<ScalarNode, ParsedYaml>();

function inlineParser(holder: ScalarNode, trim: boolean): (options?: ParseOptions) => ParsedYaml {
  const text = writtenText(holder);
  return (options) => {
    const known = inlinePatches.get(holder);
    if (known) return known;
    const parsed = parseEmbedded(trim ? { ...holder, value: text.trimEnd() } : holder, { ...dialectOf(text), ...options });
    if (!options && !parsed.error) inlinePatches.set(holder, parsed);
    return parsed;
  };
}

function mergePatchesIn({ build }: Site, documents: readonly Node[], entry: Node): MapNode[] {
  const hidesIdentity = (document: Node): boolean =>
    [textAt(document, "kind"), textAt(document, "metadata", "name")].some((text) => !text || isCiphertext(text));
  const opaque = documents.find((document) => isEncryptedDocument(document) && hidesIdentity(document));
  if (!opaque) return objectsIn(documents);
  build.missEdits(
    {
      origin: entry.origin,
      reason: `The patch ${code(opaque.origin.source.path)} is encrypted as a whole, so it was not applied.`,
    },
    entry,
  );
  return [];
}

function findByIdentity({ build }: Site, patch: MapNode): Slot[] {
  const id = idOf(patch);
  const slots = build.objects.findByAnyId(id);
  const { origin } = nodeAt(patch, "metadata", "name") ?? patch;
  if (slots.length > 1 && slots.every((slot) => !slot.object.partial)) {
    refuse(
      origin,
      `This patch for ${describeId(id)} fits ${slots.length} objects. Give it a ${code("target")}, or use the object's final name.`,
    );
  }
  if (slots.length === 0)
    build.missTarget(
      origin,
      `This patch is for ${describeId(id)}, which is not in the build. Check its apiVersion, kind, name and namespace.`,
    );
  return slots;
}

/** A `selected` patch takes each object's apiVersion, and kustomize turns its labels and annotations into strings, even the nulls. */
function applyMergePatch(
  { build }: Site,
  slots: readonly Slot[],
  written: MapNode,
  selected: boolean,
  options: Node | undefined,
): void {
  const [renames, changesKind] = [booleanAt(options, "allowNameChange"), booleanAt(options, "allowKindChange")];
  let patch = isEncryptedDocument(written) ? markCiphertext(written) : written;
  if (selected) patch = withValue(withStringMetadata(patch, "labels"), ["apiVersion"], undefined);
  if (selected || renames || changesKind) patch = withStringMetadata(patch, "annotations");
  const restored = [["metadata", "namespace"], ...(renames ? [] : [["metadata", "name"]]), ...(changesKind ? [] : [["kind"]])];
  const edit = (object: BuildObject): BuildObject | undefined => {
    const before = object.manifest.node;
    let node = strategicMerge(
      before,
      patch,
      mergeSchemaOf(object.id) ?? mergeSchemaOf({ ...object.id, kind: textAt(patch, "kind") ?? "" }),
    );
    if (!node) return undefined;
    for (const path of [["apiVersion"], ...restored])
      node = withValue(node, path, textAt(before, ...path) ? nodeAt(before, ...path) : undefined);
    const patched = withOverwrites(renames || changesKind ? rememberId(object) : object, node);
    return wipesAnnotations(patch) ? { ...patched, formerIds: [], prefixes: [], suffixes: [], needsHash: false } : patched;
  };
  for (const node of slots.length > 0 ? [written, ...slots.map((slot) => slot.object.manifest.node)] : [])
    declareCommentSchemaGap(build, node.origin.source);
  build.objects.edit(slots, remembered(written, `merge:${selected}:${renames}:${changesKind}`, edit));
}

/** kustomize keeps an object's history in its annotations, so the history goes when they do. */
function wipesAnnotations(patch: MapNode): boolean {
  const annotations = nodeAt(patch, "metadata", "annotations");
  return (
    isNull(annotations) ||
    [patch, childOf(patch, "metadata"), annotations].some((map) => (textAt(map, "$patch") ?? "merge") !== "merge")
  );
}

function applyOperations({ build }: Site, entry: Node, operations: Node & { kind: "list" }, remembersId: boolean): void {
  const target = childOf(entry, "target") ?? refuse(entry.origin, `A JSON patch needs a ${code("target")}.`);
  const stray = operations.items.find((operation) => operation.kind !== "map" && !isNull(operation));
  if (stray) refuse(stray.origin, `Each operation of a JSON patch must be a map with ${code("op")} and ${code("path")}.`);
  const edit = (original: BuildObject): BuildObject => {
    const object = remembersId ? rememberId(original) : original;
    let { node } = object.manifest;
    // The annotations that hold an object's history are there for a patch to add to.
    if ((object.formerIds.length > 0 || object.generated) && !mapAt(node, "metadata", "annotations")) {
      node = withValue(node, ["metadata", "annotations"], emptyNode("map", entry.origin));
    }
    node = applyJsonPatch(node, operations.items, describeId(object.id), object.partial ?? false);
    return { ...withNode(object, withStringMetadata(throughJson(node), "annotations")), rewritten: true, hasLinkedLabels: false };
  };
  build.objects.edit(
    selectTargets(build.objects, target),
    remembered(operations, `operations:${remembersId}:${identityOf(entry)}`, edit),
  );
}
