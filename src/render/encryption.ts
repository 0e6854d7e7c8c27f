import { mapAt, type MapNode, type Node, withValue } from "../yaml/node.js";
import { mapScalars } from "./scalar-walk.js";

export const ENCRYPTED = "it is encrypted with SOPS";

export function isCiphertext(value: unknown): boolean {
  return typeof value === "string" && value.includes("ENC[AES256_GCM,");
}

const marked = new WeakMap<MapNode, MapNode>();

/** The object as it would be after decryption: with the same keys, but values that cannot be seen. */
export function markEncrypted(node: MapNode): MapNode {
  if (!mapAt(node, "sops")) return node;
  let result = marked.get(node);
  if (!result) {
    result = mapScalars(withValue(node, ["sops"], undefined), (scalar): Node => (isCiphertext(scalar.value) ? { ...scalar, unknown: ENCRYPTED } : scalar));
    marked.set(node, result);
  }
  return result;
}
