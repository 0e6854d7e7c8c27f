import type { Judgement, Occurrence } from "../judge/judge.js";
import type { Side } from "../judge/side.js";
import { type ClusterPair, withEntries } from "./compare.js";

/**
 * Discovery knows a Flux root by what it holds, so one that is emptied is no longer found. The Flux that runs in the cluster
 * still builds that folder, and so it is judged as the base had it planned.
 */
export async function judgeEmptiedRoots(pairs: readonly ClusterPair[], head: Side): Promise<Occurrence[]> {
  const isLeftBehind = ({ plan, rendered }: Judgement): boolean =>
    !plan.unclaimed &&
    rendered.resources[0]?.applier.tool === "flux" &&
    head.workspace.kind(plan.entry) === "directory" &&
    !pairs.some((pair) => pair.sameCluster && pair.head?.plan.entry === plan.entry);
  const earlier = [...new Set(pairs.flatMap(({ base }) => base ?? []))].filter(isLeftBehind);
  const renders = await head.render(earlier.map(({ plan }) => plan));
  return renders.flatMap((render, index) => {
    if (render.cluster.resources.length + render.cluster.failures.length > 0) return [];
    const emptied = withEntries(render, head.workspace);
    // With no kustomization and no known root, nothing says that the folder is still built.
    const isBuilt = emptied.cluster.entries?.get(render.plan.entry) ?? earlier[index]?.rendered.resources[0]?.applier.owner;
    return isBuilt ? [...head.judge(emptied, earlier[index]?.model).occurrences.values()] : [];
  });
}
