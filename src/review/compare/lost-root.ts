import { sightOf } from "../../model/sync/sight.js";
import type { Problem } from "../../render/core/output.js";
import { artifactPath, workspacePath } from "../../render/flux/source-root.js";
import { buildFails } from "../../rules/build-fails.js";
import type { Workspace } from "../../source/workspace.js";
import { mapAt, nodeAt, sameValue, scalarAt, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { Judgement, Occurrence } from "../judge/judge.js";
import type { Side } from "../judge/side.js";
import type { ClusterPair } from "./compare.js";

/** A FluxInstance whose path is not here is taken to be for another repository. The base shows when it is not. */
export function judgeLostRoots(pairs: readonly ClusterPair[], side: Side): Occurrence[] {
  return pairs.flatMap(({ base, head }) => {
    const failure = base && head && missingRoot(base, head, side.workspace);
    if (!failure) return [];
    const { occurrences } = side.judge({ plan: head.plan, cluster: { ...head.rendered, failures: [failure] }, imports: [] });
    return [...occurrences.values()].filter(({ rule }) => rule === buildFails);
  });
}

function missingRoot(base: Judgement, head: Judgement, workspace: Workspace): Problem | undefined {
  if (sightOf(head.model).hasFluxRoot) return undefined;
  const [old, now] = [base, head].map(({ rendered }) => mapAt(rendered.fluxInstance?.spec, "sync"));
  const written = scalarAt(now, "path");
  const folderOf = (path: string | undefined): string | undefined =>
    workspacePath({ root: base.plan.sourceRoot, mount: "" }, artifactPath(path));
  const isSameSource = ["kind", "url", "ref"].every((field) => sameValue(nodeAt(old, field), nodeAt(now, field)));
  if (!old || !written || !isSameSource || folderOf(textAt(old, "path")) !== base.plan.entry) return undefined;
  const path = textAt(written) ?? "";
  if (written.unknown !== undefined || path.includes("${") || workspace.kind(folderOf(path) ?? "") === "directory")
    return undefined;
  const reason = `The FluxInstance syncs ${code(path)}, which does not exist, so Flux's root Kustomization fails. Correct the path, or put the folder back.`;
  return { origin: written.origin, reason };
}
