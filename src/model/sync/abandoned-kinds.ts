import type { Resource } from "../../render/core/output.js";
import type { ObjectName } from "../../render/core/resources.js";
import { groupedBy } from "../../source/groups.js";
import type { ClusterModel } from "../cluster.js";
import { customKindsIn, installersOf } from "./definitions.js";
import { targetKey } from "./needs.js";
import { orderOf } from "./order.js";
import { changeTo, isNewProblem, sightOf } from "./sight.js";

/** Custom resources that stay when a change takes away the release that brought their kind. */
export interface Abandoned {
  readonly installer: ObjectName;
  readonly resources: readonly [Resource, ...Resource[]];
}

/** A definition that is itself among the objects is left to the pruning, which knows whether it is deleted. */
export function abandonedIn(cluster: ClusterModel): Abandoned[] {
  const { before } = cluster;
  if (!before) return [];
  const left = [...customKindsIn(cluster).values()].flatMap((custom) => {
    const [former] = installersOf(cluster, custom).length === 0 ? installersOf(before, custom) : [];
    const installer = former?.definition ? undefined : former?.by?.object;
    return installer && !orderOf(cluster).find(installer) ? custom.resources.map((resource) => ({ installer, resource })) : [];
  });
  if (left.length === 0 || mayHaveMoved(cluster, before)) return [];
  return Array.from(groupedBy(left, ({ installer }) => targetKey(installer)).values(), ([first, ...more]) => ({
    installer: first.installer,
    resources: [first.resource, ...more.map(({ resource }) => resource)],
  }));
}

/** The change brings something unseen, which may be the same operator under another name. */
function mayHaveMoved(cluster: ClusterModel, before: ClusterModel): boolean {
  const sight = sightOf(cluster);
  const { failures, gaps } = cluster.rendered;
  const problems = [...failures, ...gaps.filter(({ hides, release }) => hides !== undefined && !release)];
  return (
    problems.some((problem) => isNewProblem(problem, before)) ||
    sight.unrendered.some((release) => changeTo(release, before) === "added")
  );
}
