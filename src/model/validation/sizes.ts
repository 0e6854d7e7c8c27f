import type { Resource } from "../../render/core/output.js";
import { cached } from "../../source/cached.js";
import { entriesAt, type MapNode, type Node, textAt, toJson } from "../../yaml/node.js";

/** The most bytes that an object's annotations, or a ConfigMap's or a Secret's data, may have. */
export const MOST_BYTES = { annotations: 256 * 1024, data: 1024 * 1024 } as const;

/** Go writes `<` in JSON as six characters, but no real text grows by more than this. */
const MOST_GROWTH = 2;
const MOST_BYTES_A_CHARACTER = 3;

/** Zero for an object that is nowhere near the limit. */
export function dataBytes({ group, kind, node }: Resource): number {
  if (group !== "" || (kind !== "ConfigMap" && kind !== "Secret")) return 0;
  if (roughLength(node) * MOST_BYTES_A_CHARACTER < MOST_BYTES.data) return 0;
  const encodings = kind === "Secret" ? { data: "base64", stringData: "utf8" } : { binaryData: "base64", data: "utf8" };
  const sizes = new Map<string, number>();
  for (const [field, encoding] of Object.entries(encodings))
    for (const [key, value] of entriesAt(node, field))
      if (value.kind === "scalar" && value.unknown === undefined)
        sizes.set(key, Buffer.byteLength(textAt(value) ?? "", encoding as BufferEncoding));
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

/** The bytes of the copy that a client-side apply keeps in an annotation. Zero for an object that is nowhere near the limit. */
export const lastAppliedBytes = cached((node: MapNode): number => {
  if (roughLength(node) * MOST_GROWTH < MOST_BYTES.annotations) return 0;
  return Buffer.byteLength(JSON.stringify(toJson(node)).replace(/[<>&]/g, "\\u0000"));
});

/** It opens no deferred part. Its YAML has more in indentation than its JSON has in quotes, so that part does not grow. */
function roughLength(node: Node): number {
  if (node.kind === "scalar") return typeof node.value === "string" ? node.value.length : 1;
  if (node.kind === "list") return node.items.reduce((sum, item) => sum + roughLength(item), 0);
  if (node.deferred) return (node.unopened?.text.length ?? node.origin.end - node.origin.start) / MOST_GROWTH;
  let length = 0;
  node.entries.forEach((value, key) => (length += key.length + roughLength(value)));
  return length;
}
