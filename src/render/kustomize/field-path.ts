import { isNull, type ListNode, listNode, mapNode, type Node, scalarNode, withValue } from "../../yaml/node.js";
import { derivedFrom, type Origin } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import { typePlainScalar } from "../../yaml/scalars.js";
import { checkDepth, splitPath } from "./field-specs.js";
import { searchFor } from "./pattern.js";
import { refuse } from "./refusal.js";
import { asIndexed, editItems, emptyNode, KIND_NAMES, writtenText } from "./values.js";

/** A replacement's path, such as `spec.containers.[name=app].ports.0` or `metadata.labels.[example.com/tier]`. */
export interface DottedPath {
  readonly text: string;
  readonly steps: readonly string[];
  readonly origin: Origin;
}

export function parseDottedPath(text: string, origin: Origin): DottedPath {
  const steps: string[] = [];
  let open: string | undefined;
  for (const part of splitPath(text, ".")) {
    const step: string = open === undefined ? part : `${open}.${part}`;
    const joined = open !== undefined;
    open = step.startsWith("[") && !part.endsWith("]") ? step : undefined;
    if (open === undefined) steps.push(joined && !step.includes("=") ? step.slice(1, -1) : step);
  }
  if (open !== undefined) steps.push(open.includes("=") ? open : open.slice(1));
  return { text, steps: checkDepth(steps, origin), origin };
}

const isIndex = (step: string): boolean => /^\d+$/.test(step);
const isMatch = (step: string): boolean => step.startsWith("[") && step.endsWith("]");

function splitMatch(step: string, path: DottedPath): [field: string, value: string] {
  const equals = step.indexOf("=");
  if (equals < 0)
    refuse(
      path.origin,
      `${code(step)} must be written like ${code("[name=app]")}. Brackets go around a key only when it has a dot in it.`,
    );
  return [step.slice(1, equals), step.slice(equals + 1, -1)];
}

function expectKind<K extends "map" | "list">(node: Node, kind: K, step: string, path: DottedPath): Node & { kind: K } {
  if (node.kind !== kind)
    refuse(
      path.origin,
      `In ${code(path.text)}, ${code(step)} needs ${KIND_NAMES[kind]} and finds ${KIND_NAMES[node.kind]}. Correct the path.`,
    );
  return node as Node & { kind: K };
}

/** Reads the one field that a source names. Items are matched by their exact text. */
export function readPath(root: Node, path: DottedPath): Node | undefined {
  let node: Node | undefined = root;
  for (const step of path.steps.map((part) => part.trim()).filter(Boolean)) {
    if (!node || isNull(node)) return undefined;
    if (step === "*") refuse(path.origin, `A source reads one field, so ${code(path.text)} cannot have a wildcard.`);
    if (isIndex(step) || step === "-") node = expectKind(node, "list", step, path).items.at(step === "-" ? -1 : Number(step));
    else if (!isMatch(step)) node = expectKind(node, "map", step, path).entries.get(step);
    else {
      const [field, value] = splitMatch(step, path);
      node = expectKind(node, "list", step, path).items.find((item) => matchedText(item, field) === value);
    }
  }
  return node;
}

function matchedText(item: Node, field: string): string | undefined {
  const subject = field === "" ? item : item.kind === "map" ? item.entries.get(field) : undefined;
  return subject && writtenText(subject);
}

export interface PathEdit {
  /** `field` is undefined when it is being created. */
  edit(field: Node | undefined): Node;
  /** Edits a string that the path goes on into, as it may hold YAML or JSON. */
  enter?(holder: Node, rest: DottedPath): Node;
  readonly create: boolean;
}

/** Edits every field that a target names. Items are matched by an unanchored regular expression. */
export function editPath(root: Node, path: DottedPath, change: PathEdit): Node {
  const cause = derivedFrom(path.origin);
  const below = (node: Node | undefined, depth: number): Node => {
    const step = path.steps[depth];
    if (step === undefined) return change.edit(node);
    const inList = isIndex(step) || isMatch(step) || step === "*";
    const parent = node ?? emptyNode(inList && step !== "*" ? "list" : "map", cause);
    if (parent.kind === "scalar" && parent.value === null) {
      // kustomize cannot create a field under a null, and does not notice.
      if (change.create && step !== "*") change.edit(undefined);
      return parent;
    }
    if (parent.kind === "scalar" && change.enter) return change.enter(parent, { ...path, steps: path.steps.slice(depth) });
    if (inList) return belowList(expectKind(parent, "list", step, path), step, depth + 1);
    const map = expectKind(parent, "map", step, path);
    const child = map.entries.get(step);
    return child || change.create ? withValue(map, [step], below(child, depth + 1)) : map;
  };
  const belowList = (list: ListNode, step: string, next: number): Node => {
    if (step === "*") return editItems(list, (item) => below(item, next));
    if (isIndex(step)) {
      const index = Number(step);
      if (index >= list.items.length + (change.create ? 1 : 0))
        refuse(path.origin, `In ${code(path.text)}, the list has no item ${code(step)}. Correct the path.`);
      return asIndexed(withValue(list, [index], below(list.items[index], next)), list, path.text);
    }
    const [field, pattern] = splitMatch(step, path);
    const search = searchFor(pattern, path.origin);
    const matches = (item: Node): boolean => matchedText(item, field) !== undefined && search(matchedText(item, field) ?? "");
    const rest = field === "" ? path.steps.length : next;
    if (!change.create || list.items.some(matches)) return editItems(list, (item) => (matches(item) ? below(item, rest) : item));
    const key = scalarNode(typePlainScalar(pattern, "kustomize"), cause);
    return listNode(
      [...list.items, below(field === "" ? undefined : mapNode(new Map([[field, key]]), cause), rest)],
      list.origin,
    );
  };
  return below(root, 0);
}
