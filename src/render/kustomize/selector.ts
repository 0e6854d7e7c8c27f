import { cached } from "../../source/cached.js";
import { childOf, type MapNode, type Node, nodeAt } from "../../yaml/node.js";
import type { ObjectId } from "./identity.js";
import { parseLabelSelector, type Requirement } from "./label-selector.js";
import type { Hint, ObjectSet, Slot } from "./object-set.js";
import { type BuildObject, firstId, track } from "./objects.js";
import { isLiteralPattern, matchWhole, type TextTest } from "./pattern.js";
import { unlessRefused } from "./refusal.js";
import { writtenText } from "./values.js";

/** A patch's `target`, or a replacement's `select` or `reject`. */
export interface Selector {
  readonly hints: readonly Hint[];
  readonly asksForId: boolean;
  readonly asksForMetadata: boolean;
  readonly name: TextTest;
  readonly namespace: TextTest;
  matchesType(id: ObjectId): boolean;
  matchesMetadata(object: BuildObject): boolean;
}

const METADATA_SELECTORS = [
  ["labels", "labelSelector"],
  ["annotations", "annotationSelector"],
] as const;

export const selectorOf = cached(compile);

function compile(node: Node): Selector {
  const text = (field: string): string => writtenText(childOf(node, field));
  const test = (field: string): TextTest =>
    text(field) === "" ? () => true : matchWhole(text(field), (childOf(node, field) ?? node).origin);
  const [group, version, kind] = [test("group"), test("version"), test("kind")];
  const hints: Hint[] = (["name", "kind", "namespace"] as const)
    .filter((field) => text(field) && isLiteralPattern(text(field)))
    .map((field) => [field, text(field)]);
  const tests = METADATA_SELECTORS.flatMap(([field, selectorField]) => {
    const selector = childOf(node, selectorField);
    if (!selector) return [];
    const parsed = unlessRefused<Requirement[] | undefined>(
      () => parseLabelSelector(selector),
      () => undefined,
    );
    for (const { key, only } of parsed ?? []) if (only !== undefined) hints.push([field, `${key}=${only}`]);
    // kustomize notices a bad selector only when an object gets as far as being tested by it.
    return (object: BuildObject) =>
      (parsed ?? parseLabelSelector(selector)).every((requirement) => meets(object, field, requirement));
  });
  return {
    hints,
    asksForId: ["group", "version", "kind", "name", "namespace"].some(text),
    asksForMetadata: METADATA_SELECTORS.some(([, field]) => text(field)),
    name: test("name"),
    namespace: test("namespace"),
    matchesType: (id) => kind(id.kind) && group(id.group) && version(id.version),
    matchesMetadata: (object) => tests.every((matches) => matches(object)),
  };
}

function meets(object: BuildObject, field: string, requirement: Requirement): boolean {
  const value = nodeAt(object.manifest.node, "metadata", field, requirement.key);
  return requirement.accepts(value && writtenText(value));
}

/** What a patch's `target` picks. */
export function selectTargets(objects: ObjectSet, target: Node): Slot[] {
  const selector = selectorOf(target);
  return objects.find(selector.hints, (object) => picks(selector, object));
}

/** The same for one finished object. A target that cannot be read picks nothing. */
export function isTargetOf(target: Node, node: MapNode): boolean {
  return unlessRefused(
    () => picks(selectorOf(target), track({ node })),
    () => false,
  );
}

/** A target sees an object's first name and namespace, and its current ones. */
function picks(selector: Selector, object: BuildObject): boolean {
  const [first, current] = [firstId(object), object.id];
  return (
    selector.matchesType(current) &&
    (selector.name(first.name) || selector.name(current.name)) &&
    (selector.namespace(first.scope) || selector.namespace(current.scope)) &&
    selector.matchesMetadata(object)
  );
}
