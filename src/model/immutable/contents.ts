import type { Resource } from "../../render/core/output.js";
import { booleanAt, entriesAt, nearestNode, type Node, presentAt, textAt } from "../../yaml/node.js";
import { unknownIn } from "../reading.js";
import type { ImmutableChange } from "./specs.js";

interface Content {
  readonly field: string;
  readonly node: Node;
}

const RANDOM = "a chart may make it up anew for each render, and keep it in the cluster";

/** Of two fields that have one key, the later counts. */
function contentsOf({ kind, node }: Resource): Map<string, Content> {
  const fields = kind === "Secret" ? ["data", "stringData"] : ["binaryData", "data"];
  return new Map(fields.flatMap((field) => [...entriesAt(node, field)].map(([key, value]) => [key, { field, node: value }])));
}

function isSame(kind: string, a: Content, b: Content): boolean {
  const [before = "", after = ""] = [textAt(a.node), textAt(b.node)];
  if (a.field === b.field && before === after) return true;
  if (kind === "ConfigMap" ? a.field !== b.field : unknownIn(a.node) || unknownIn(b.node)) return false;
  const encodingOf = ({ field }: Content): BufferEncoding =>
    field === (kind === "Secret" ? "data" : "binaryData") ? "base64" : "utf8";
  return Buffer.from(before, encodingOf(a)).equals(Buffer.from(after, encodingOf(b)));
}

/** What differs in a ConfigMap or a Secret that was marked `immutable`. One change stands for all, and a certain one comes first. */
export function sealedChange(old: Resource, resource: Resource): ImmutableChange | undefined {
  if (booleanAt(old.node, "immutable") !== true) return undefined;
  const { kind, node, chart, applier } = resource;
  const changes: ImmutableChange[] = [];
  const [had, has] = [contentsOf(old), contentsOf(resource)];
  const hiddenBlock = ["data", "stringData", "binaryData"]
    .flatMap((field) => [old, resource].map((side) => presentAt(side.node, field)))
    .find((block) => block?.kind === "scalar");
  for (const key of new Set([...has.keys(), ...had.keys()])) {
    const [before, after] = [had.get(key), has.get(key)];
    // The server keeps no `stringData`, so a key that leaves it stays in `data`. Flux alone turns one into the other first.
    if (!after && before?.field === "stringData" && applier.tool !== "flux") continue;
    if (before && after && isSame(kind, before, after)) continue;
    const mayBeRandom = kind === "Secret" && chart ? RANDOM : undefined;
    const unknown = before && after ? (unknownIn(before.node) ?? unknownIn(after.node) ?? mayBeRandom) : unknownIn(hiddenBlock);
    changes.push({ field: "data", node: after?.node ?? nearestNode(node, before?.field ?? "data"), unknown });
  }
  if (booleanAt(node, "immutable") !== true)
    changes.push({ field: "immutable", node: nearestNode(node, "immutable"), unknown: unknownIn(presentAt(node, "immutable")) });
  return changes.find(({ unknown }) => unknown === undefined) ?? changes[0];
}
