import { identityOf } from "../../source/workspace.js";
import { childOf, type MapNode, type Node, scalarAt, type ScalarNode, textAt, withValue } from "../../yaml/node.js";
import { derivedFrom } from "../../yaml/origin.js";
import type { Build } from "./build.js";
import { editFields, expectScalar, type FieldSpec } from "./field-specs.js";
import { type BuildObject, remembered, withNode } from "./objects.js";
import { isSimplePattern, searchFor, startsWithSimplePattern, type TextTest } from "./pattern.js";
import { refuse } from "./refusal.js";
import { editEntries, editItems, writtenText } from "./values.js";

const TAG_AND_DIGEST = "(:[a-zA-Z0-9_.{}-]*)?(@sha256:[a-zA-Z0-9_.{}-]*)?$";
const ONLY_TAG_AND_DIGEST = new RegExp(`^${TAG_AND_DIGEST}`);

type ImageEdit = (image: ScalarNode) => Node;

/** Applies entries of `images` in order, each to the result of those before. */
export function setImages(build: Build, entries: readonly Node[], specs: readonly FieldSpec[]): void {
  const [first] = entries;
  if (!first) return;
  const rules = entries.map((entry) => ({ entry, matches: matcherOf(entry) }));
  const edit = (original: BuildObject): BuildObject => {
    if (original.id.kind === "CustomResourceDefinition") return original;
    let { object, images } = editImages(original, specs, (image) => image);
    for (const { entry, matches } of images.length > 0 ? rules : []) {
      if (images.some(matches))
        ({ object, images } = editImages(object, specs, (image) => (matches(writtenText(image)) ? retag(image, entry) : image)));
    }
    return object;
  };
  build.objects.editAll(remembered(first, `images:${identityOf(specs)}:${entries.map(identityOf).join()}`, edit));
}

function matcherOf(entry: Node): TextTest {
  const name = textAt(entry, "name") ?? "";
  if (!isSimplePattern(name)) return searchFor(`^${name}${TAG_AND_DIGEST}`, entry.origin, name);
  return (image) => startsWithSimplePattern(image, name) && ONLY_TAG_AND_DIGEST.test(image.slice(name.length));
}

/** kustomize edits any list of containers and then the field specs, so that a `tagSuffix` is usually added twice. */
function editImages(
  object: BuildObject,
  specs: readonly FieldSpec[],
  change: ImageEdit,
): { object: BuildObject; images: string[] } {
  const images: string[] = [];
  const edit = (field: Node): Node => {
    const edited = change(expectScalar(field, "an image"));
    images.push(writtenText(edited));
    return edited;
  };
  const node = editFields(editContainers(object.manifest.node, edit) as MapNode, object.id, specs, { edit });
  return { object: withNode(object, node), images };
}

function editContainers(node: Node, edit: (image: Node) => Node): Node {
  if (node.kind === "scalar") return node;
  if (node.kind === "list") return editItems(node, (item) => editContainers(item, edit));
  return editEntries(node, (value, key) => {
    const inner = editContainers(value, edit);
    if (inner.kind !== "list" || (key !== "containers" && key !== "initContainers")) return inner;
    return editItems(inner, (container) => {
      if (container.kind === "scalar" && container.value === null) return container;
      if (container.kind !== "map")
        refuse(container.origin, "kustomize looks for an image in each container, so this must be a map.");
      const image = childOf(container, "image");
      return image ? withValue(container, ["image"], edit(image)) : container;
    });
  });
}

function retag(image: ScalarNode, entry: Node): Node {
  const text = writtenText(image);
  const host = text.slice(0, Math.max(0, text.indexOf("/")));
  const [, path = "", oldTag = "", oldDigest = ""] = /^([^:@]*):?([^@]*)@?(.*)$/s.exec(text.slice(host.length)) ?? [];
  const fields = ["newTag", "digest", "tagSuffix", "newName"].map((field) => scalarAt(entry, field));
  const [newTag, newDigest, suffix, newName] = fields.map(writtenText);
  const [tag, digest] = newTag || newDigest ? [newTag, newDigest] : suffix ? [oldTag + suffix, ""] : [oldTag, oldDigest];
  const value = `${newName || host + path}${tag ? `:${tag}` : ""}${digest ? `@${digest}` : ""}`;
  if (value === text) return image;
  const cause = fields.find((field) => field?.value) ?? entry;
  return {
    kind: "scalar",
    value,
    origin: derivedFrom(cause.origin),
    unknown: [image, ...fields].find((part) => part?.unknown)?.unknown,
  };
}
