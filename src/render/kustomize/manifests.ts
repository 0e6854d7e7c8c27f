import { childOf, isNull, type MapNode, type Node, textAt } from "../../yaml/node.js";
import type { Origin } from "../../yaml/origin.js";
import { readYaml } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";
import type { Output, Problem } from "../core/output.js";
import type { KustomizeContext } from "./context.js";
import { isEncryptedDocument } from "../core/encryption.js";
import { locate, syntaxProblem } from "./files.js";
import { refuse, unlessRefused } from "./refusal.js";
import { KIND_NAMES } from "./values.js";

const NOTHING: Output = { manifests: [], gaps: [], failures: [], releases: [] };

export function failedOutput(failure: Problem): Output {
  return { ...NOTHING, failures: [failure] };
}

export function unseenOutput(problem: Problem): Output {
  return { ...NOTHING, gaps: [{ ...problem, hides: "*" }] };
}

/** The objects in one file, with Lists expanded. */
export function loadManifests(context: KustomizeContext, path: string, askedAt: Origin): Output {
  return unlessRefused(() => {
    const located = locate(context, "", path, askedAt);
    if (located.kind === "directory") refuse(askedAt, `${code(path)} is a folder. Name a file here.`);
    // kubectl gives JSON to a JSON parser, and kustomize does not.
    return located.kind === "unseen"
      ? unseenOutput(located.problem)
      : readManifests(context, located.path, path.endsWith(".json"));
  }, failedOutput);
}

/** Like `loadManifests`, for a file that is known to exist. */
export function readManifests({ workspace, artifact }: KustomizeContext, path: string, standard = false): Output {
  const file = artifact.locate(path);
  return workspace.memo(`manifests:${standard}:${file}`, () => {
    const parsed = readYaml(workspace, file, standard ? { standard } : {});
    const problem = syntaxProblem(parsed);
    if (problem) return parsed.error?.overLimit ? unseenOutput(problem) : failedOutput(problem);
    const opaque = parsed.documents.find((document) => isEncryptedDocument(document) && !childOf(document, "kind"));
    if (opaque)
      return unseenOutput({
        origin: opaque.origin,
        reason: `${code(file)} is encrypted as a whole, so its objects cannot be seen.`,
      });
    return unlessRefused<Output>(
      () => ({ ...NOTHING, manifests: objectsIn(parsed.documents).map((node) => ({ node })) }),
      failedOutput,
    );
  });
}

/** The objects in some documents. Each needs a kind and a name. */
export function objectsIn(documents: readonly Node[]): MapNode[] {
  const objects: MapNode[] = [];
  const queue = [...documents];
  for (const node of queue) {
    if (node.kind === "scalar" ? isNull(node) : (node.kind === "map" ? node.entries.size : node.items.length) === 0) continue;
    if (node.kind !== "map") refuse(node.origin, `This document is ${KIND_NAMES[node.kind]}, not a Kubernetes object.`);
    const kind = textAt(node, "kind");
    if (!kind) refuse(node.origin, `This document has no ${code("kind")}, so it is not a Kubernetes object.`);
    const isList = kind.endsWith("List");
    const items = isList ? childOf(node, "items") : undefined;
    if (!isList && !textAt(node, "metadata", "name"))
      refuse(node.origin, `This ${code(kind)} has no ${code("metadata.name")}. Give it one.`);
    if (!items) objects.push(node);
    else if (items.kind === "list") for (const item of items.items) queue.push(item);
    else if (!isNull(items)) refuse(items.origin, `The ${code("items")} of a ${code(kind)} must be a list.`);
  }
  return objects;
}
