import type { ClusterModel } from "../../model/cluster.js";
import { isSynced } from "../../model/sync/needs.js";
import type { Resource } from "../../render/core/output.js";
import { type Node, presentAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { Hazard, Undecided } from "../rule.js";
import { objectedTo } from "./constraints.js";

/**
 * A field that every Flux 2 requires in a `spec`, where the cluster's own definitions are not in sight. The cluster may give it
 * a default, unless another object of the kind has it, or had it at the base.
 */
export function missingFluxField(resource: Resource, spec: Node, field: string, cluster: ClusterModel): (Hazard | Undecided)[] {
  const { group, kind } = resource;
  const path = ["spec", field];
  const isWritten = (side?: ClusterModel): boolean =>
    side?.objects.ofKind(group, kind).some(({ node }) => presentAt(node, ...path)) === true;
  if (isWritten(cluster) || isWritten(cluster.before))
    return objectedTo(
      resource,
      { path, node: spec, why: `\`spec\` must have ${code(field)}.`, remedies: [], isMissing: true },
      cluster,
    );
  const gap = `No ${kind} has ${code(path.join("."))}, which Flux requires. Each is refused unless something in the cluster fills it in.`;
  return cluster.objects.ofKind(group, kind).find(isSynced) === resource ? [{ gap, at: spec.origin }] : [];
}
