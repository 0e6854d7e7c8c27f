import { createHash } from "node:crypto";
import type { Workspace } from "../../source/workspace.js";
import { type Node, toJson } from "../../yaml/node.js";
import type { Applied } from "./applied.js";
import { ClusterView } from "./expander.js";
import type { Problem, Resource } from "./output.js";

/**
 * Runs one applier's build. A failure hides all that the build holds, so it is given a digest of that:
 * of each file that was read, and of the objects that went into it.
 */
export function withHeldContents<T extends { readonly failures: readonly Problem[] }>(
  workspace: Workspace,
  build: () => T,
  inputs: () => readonly Node[] = () => [],
): T {
  const { value, reads } = workspace.trace(build);
  if (value.failures.length === 0) return value;
  const hash = createHash("sha256").update(JSON.stringify(inputs().map((node) => toJson(node))));
  for (const path of [...reads.files].sort()) hash.update(`\0${path}\0`).update(workspace.bytes(path).content ?? "");
  const contents = hash.digest("hex");
  return { ...value, failures: value.failures.map((failure) => ({ ...failure, contents, files: reads.files })) };
}

/** The same for an expansion, whose inputs are its object and those that it looks up. */
export function expandHeld(workspace: Workspace, object: Resource, cluster: ClusterView, expand: () => Applied): Applied {
  return withHeldContents(workspace, expand, () => [object.node, ...cluster.inputs]);
}
