import { LIMITS } from "../../../source/limits.js";
import { childOf, type FieldPath, type Json, listNode, mapNode, type Node, scalarNode } from "../../../yaml/node.js";
import { derivedFrom } from "../../../yaml/origin.js";

// The syntax of `helm --set`, which Flux's `targetPath` and Argo CD's `parameters` use.

const HIGHEST_INDEX = 65_536;

/** `a.b\.c[0]` is ["a", "b.c", 0]. Undefined when helm would refuse it. */
export function parseSetPath(text: string): FieldPath | undefined {
  const path: (string | number)[] = [];
  const part = /((?:\\.|[^\\.[=,])+)((?:\[\d+\])*)(\.(?!$)|$)/y;
  while (part.lastIndex < text.length) {
    const [, name, indexes = ""] = part.exec(text) ?? [];
    if (name === undefined) return undefined;
    path.push(unescape(name), ...Array.from(indexes.matchAll(/\d+/g), Number));
  }
  const fits =
    path.length > 0 && path.length <= LIMITS.nesting && path.every((key) => typeof key === "string" || key <= HIGHEST_INDEX);
  return fits ? path : undefined;
}

/** Infers the type as helm does: only whole numbers, booleans, null and `{a,b}` lists are not strings. */
export function parseSetValue(text: string, keepStrings: boolean): Json {
  const typed = (item: string): Json => (keepStrings ? unescape(item) : typeOf(unescape(item)));
  return text.startsWith("{") && text.endsWith("}")
    ? text
        .slice(1, -1)
        .split(/(?<!\\),/)
        .map(typed)
    : typed(text);
}

function typeOf(text: string): Json {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (/^null$/i.test(text)) return null;
  return /^(0|[-+]\d+|[1-9]\d*)$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : text;
}

function unescape(text: string): string {
  return text.replace(/\\(.)/g, "$1");
}

/** Sets a value, making the maps and lists on the way. A list is padded with nulls. */
export function setAt(node: Node | undefined, path: FieldPath, value: Node): Node {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const child = setAt(childOf(node, key), rest, value);
  const origin = node && node.kind !== "scalar" ? node.origin : derivedFrom(value.origin);
  if (typeof key === "string") return mapNode(new Map(node?.kind === "map" ? node.entries : []).set(key, child), origin);
  const items = node?.kind === "list" ? node.items : [];
  const length = Math.max(items.length, key + 1);
  return listNode(
    Array.from({ length }, (_, index) => (index === key ? child : (items[index] ?? scalarNode(null, origin)))),
    origin,
  );
}
