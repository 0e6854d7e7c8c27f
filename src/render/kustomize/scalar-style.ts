import type { MapNode, Node, ScalarNode } from "../../yaml/node.js";
import { typePlainScalar } from "../../yaml/scalars.js";
import { isLinked } from "./linked-labels.js";
import { asString, editScalars } from "./values.js";

// kustomize edits YAML text rather than values, so how a scalar was written decides the type of what is written over it.

/** "untyped" is a field that a replacement created, which only its text gives a type. */
type Style = "quoted" | "plain" | "untyped";

const styles = new WeakMap<Node, Style>();

export function styleOf(node: Node): Style {
  const inQuotes =
    node.kind === "scalar" && typeof node.value === "string" && ["quoted", "literal", "folded"].includes(node.origin.style);
  return styles.get(node) ?? (inQuotes ? "quoted" : "plain");
}

export function withStyle(value: ScalarNode, style: Style): ScalarNode {
  if (styleOf(value) === style) return value;
  const styled = { ...(style === "quoted" ? asString(value) : value) };
  styles.set(styled, style);
  return styled;
}

/** The old value's quotes stay, so a 2 written over "50%" becomes the string "2". */
export function overwrite(old: Node | undefined, value: ScalarNode): ScalarNode {
  return old && old !== value ? withStyle(value, styleOf(old) === "quoted" ? "quoted" : "plain") : value;
}

/** A merge patch writes back even the values that it leaves alone, and takes an untyped one for a string. */
export function passOver(value: ScalarNode): ScalarNode {
  return styleOf(value) === "untyped" && typeof value.value !== "string" && value.value !== null
    ? withStyle(value, "quoted")
    : value;
}

/** The object after a JSON patch has taken it through JSON: every value stands alone, in its usual spelling, and is quoted only if it must be. */
export function throughJson(object: MapNode): MapNode {
  return editScalars(object, (node) => {
    const respelled = node.spelling !== undefined && node.spelling !== String(node.value);
    const style = typeof node.value === "string" && needsQuotes(node.value) ? "quoted" : "plain";
    return withStyle(respelled || isLinked(node) ? { ...node, spelling: undefined } : node, style);
  });
}

function needsQuotes(text: string): boolean {
  return typePlainScalar(text, "helm") !== text || /^[\s!"#%&'*,>@[\]`{|}]|: | #|\n|[\s:]$/.test(text);
}
