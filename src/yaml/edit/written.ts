import { cached, once } from "../../source/cached.js";
import { type FieldPath, itemsAt, type Json, type Node } from "../node.js";
import type { YamlSource } from "../origin.js";
import { parseSource } from "../parse.js";

/** A value's place in a document as it is written, before aliases, patches or variables. */
export interface WrittenPlace {
  readonly document: Node;
  readonly path: FieldPath;
  readonly node: Node;
  /** It is, or lies under, an anchor that has an alias. */
  readonly shared: boolean;
}

/** A file may hold a whole installation, so only the documents that are asked about are indexed. */
const documentsOf = cached((source: YamlSource) => {
  const anchored = new Set<Node>();
  return parseAsWritten(source, anchored).map((document) => ({
    end: document.origin.end,
    index: once(() => indexDocument(document, anchored)),
  }));
});

/** Finds the text behind a rendered value. Undefined for one that was computed. */
export function writtenPlaceOf({ kind, origin: { source, start, end, style } }: Node): WrittenPlace | undefined {
  if (style === "derived" || style === "file") return undefined;
  const document = documentsOf(source).find((each) => each.end >= end);
  return document?.index().get(`${kind}:${start}:${end}`);
}

/**
 * A rendered value for writing elsewhere. Each `${variable}` stays one, as it differs by cluster.
 * Undefined when a part was computed, as by a template.
 */
export function withExpressions(node: Node): Json | undefined {
  if (node.origin.via?.some((step) => step.kind === "variable")) {
    const written = writtenPlaceOf(node)?.node;
    return written?.kind === "scalar" ? written.value : undefined;
  }
  if (node.kind === "scalar") return node.unknown === undefined && node.origin.style !== "derived" ? node.value : undefined;
  const values = (node.kind === "map" ? [...node.entries.values()] : node.items).map(withExpressions);
  if (!values.every((value) => value !== undefined)) return undefined;
  return node.kind === "list"
    ? values
    : Object.fromEntries([...node.entries.keys()].map((key, index) => [key, values[index] ?? null]));
}

export function parseAsWritten(source: YamlSource, anchored = new Set<Node>()): readonly Node[] {
  return parseSource(source, { asWritten: anchored, allowDuplicateKeys: true, standard: true }).documents;
}

function indexDocument(whole: Node, anchored: ReadonlySet<Node>): Map<string, WrittenPlace> {
  const index = new Map<string, WrittenPlace>();
  const visit = (document: Node, node: Node, path: FieldPath, sharedAbove: boolean): void => {
    const shared = sharedAbove || anchored.has(node);
    index.set(`${node.kind}:${node.origin.start}:${node.origin.end}`, { document, path, node, shared });
    if (node.kind === "scalar") return;
    for (const [key, child] of node.kind === "map" ? node.entries : node.items.entries())
      visit(document, child, [...path, key], shared);
  };
  visit(whole, whole, [], false);
  // An edit is read back with its whole document, and one list can hold a cluster's every object. With no alias, each item stands alone.
  if (anchored.size === 0) for (const item of itemsAt(whole, "items")) if (item.kind === "map") visit(item, item, [], false);
  return index;
}
