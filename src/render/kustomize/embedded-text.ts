import { isCollection, isNode, isScalar, parseDocument, visit } from "yaml";
import { childOf, type FieldPath, isJsonList, type Json, type Node, toJson } from "../../yaml/node.js";
import { typePlainScalar } from "../../yaml/scalars.js";

/** JSON as Go writes it: keys sorted, and the characters that matter to HTML escaped. */
export function goJson(value: Json, indent = ""): string {
  const write = (item: Json, margin: string): string => {
    if (item === null || typeof item !== "object") return JSON.stringify(item);
    const inner = margin + indent;
    const parts = isJsonList(item)
      ? item.map((child) => write(child, inner))
      : Object.entries(item)
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([key, child]) => `${JSON.stringify(key)}:${indent && " "}${write(child, inner)}`);
    const body = indent && parts.length > 0 ? `\n${inner}${parts.join(`,\n${inner}`)}\n${margin}` : parts.join(",");
    return isJsonList(item) ? `[${body}]` : `{${body}}`;
  };
  return write(value, "").replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Writes a string of YAML or JSON again after a replacement inside it, as kustomize would: YAML keeps its comments and quotes. */
export function rewriteEmbedded(text: string, before: Node, after: Node): string {
  if (/^\s*[[{]/.test(text)) return goJson(toJson(after), text.includes("\n") && text.includes("  ") ? "  " : "");
  const document = parseDocument(text, { uniqueKeys: false });
  const isPlain = (path: FieldPath): boolean => path.length === 1 || isCollection(document.getIn(path.slice(0, -1), true));
  const changes = [...changedFields(before, after, [])];
  // An alias or a numeric key on the way cannot be edited in place.
  if (document.errors.length > 0 || !changes.every(([path]) => path.length > 0 && isPlain(path)))
    return goJson(toJson(after), "  ");
  for (const [path, value] of changes) document.setIn(path, value);
  visit(document, (_, node) => {
    if (isNode(node)) node.spaceBefore = false;
    if (!isScalar(node)) return;
    if (typeof node.value !== "string") node.type = "PLAIN";
    else if ((node.type ?? "PLAIN") === "PLAIN" && typePlainScalar(node.value, "kustomize") !== node.value)
      node.type = "QUOTE_DOUBLE";
  });
  return document
    .toString({ indentSeq: false, lineWidth: 0, singleQuote: true, flowCollectionPadding: false, verifyAliasOrder: false })
    .trim();
}

function* changedFields(before: Node | undefined, after: Node, path: FieldPath): Generator<[FieldPath, Json]> {
  if (before === after) return;
  if (after.kind === "scalar" || before?.origin !== after.origin) yield [path, toJson(after)];
  else
    for (const [key, child] of after.kind === "map" ? after.entries : after.items.entries())
      yield* changedFields(childOf(before, key), child, [...path, key]);
}
