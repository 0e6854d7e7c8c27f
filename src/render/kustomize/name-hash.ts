import { createHash } from "node:crypto";
import { cached } from "../../source/cached.js";
import { childOf, type Json, nodeAt, textAt, toJson, withValue } from "../../yaml/node.js";
import { goJson } from "./embedded-text.js";
import { type BuildObject, rememberId, withNode } from "./objects.js";
import { derivedText } from "./values.js";

const HASH_LETTERS: Record<string, string> = { 0: "g", 1: "h", 3: "k", a: "m", e: "t" };

const hashed = cached(appendHash);

/** Appends the hash of a generated object's content to its name, if it asks for one. */
export function withNameHash(object: BuildObject): BuildObject {
  return object.needsHash ? hashed(object) : object;
}

export function withoutNameHash(name: string): string {
  return name.replace(/-[245-9bcdfghkmt]{10}$/, "");
}

function appendHash(object: BuildObject): BuildObject {
  const { node } = object.manifest;
  const { kind, name } = object.id;
  const field = (key: string): Json => {
    const value = childOf(node, key);
    return value?.kind === "map" ? toJson(value) : (textAt(value) ?? "");
  };
  const extra = kind === "Secret" ? "stringData" : "binaryData";
  // kustomize means to hash the name too, but always finds it empty.
  const content = {
    kind,
    name: "",
    data: field("data"),
    ...(kind === "Secret" && { type: field("type") }),
    ...(field(extra) !== "" && { [extra]: field(extra) }),
  };
  const hash = createHash("sha256")
    .update(goJson(content))
    .digest("hex")
    .slice(0, 10)
    .replace(/[013ae]/g, (digit) => HASH_LETTERS[digit] ?? digit);
  const { origin } = nodeAt(node, "metadata", "name") ?? node;
  return withNode(rememberId(object), withValue(node, ["metadata", "name"], derivedText(`${name}-${hash}`, origin)));
}
