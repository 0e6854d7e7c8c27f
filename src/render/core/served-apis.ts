import { apisOfDefinition } from "../../knowledge/schemas/schema.js";
import { type MapNode, nodeAt, textAt } from "../../yaml/node.js";
import type { ClusterObjects } from "./cluster-objects.js";
import type { ClusterView } from "./expander.js";
import type { Resource } from "./output.js";
import { resourceKey } from "./resources.js";

/** Gives each `group/version/Kind` that a cluster serves in these API groups. */
export type ServedApis = (groups: readonly string[]) => readonly string[];

/** For the chart of `owner`, which is installed in `destination`. */
export function servedApis(cluster: ClusterView, destination: string, owner: Resource): ServedApis {
  // A chart may make a CRD only while it is not served. So its own objects do not count, and only a gain is a reason to render again.
  const isOthers = ({ applier }: Resource): boolean => !applier.owner || resourceKey(applier.owner) !== resourceKey(owner);
  return (groups) =>
    cluster.askOf(
      destination,
      (objects) => [...new Set(groups.flatMap((group) => apisIn(objects, group, isOthers)))].sort(),
      (before, now) => now.every((api) => before.includes(api)),
    );
}

/** An object that is applied shows that its API is served, also when the chart that brings the CRD is not at hand. */
function apisIn(objects: ClusterObjects, group: string, counts: (resource: Resource) => boolean): string[] {
  const definitions = [
    ...objects
      .ofKind("CustomResourceDefinition")
      .filter(counts)
      .map(({ node }) => node),
    ...objects.applied.flatMap((applied) => applied.definitionsOf?.(group) ?? []),
  ];
  const used = objects.ofGroup(group).filter((resource) => resource.chart?.basis !== "inferred" && counts(resource));
  return [
    ...definitions
      .filter((node) => isDefinitionOf(node, group))
      .flatMap((node) => apisOfDefinition(nodeAt(node, "spec")))
      .map(({ version, kind }) => `${group}/${version}/${kind}`),
    ...used.map(({ apiVersion, kind }) => `${apiVersion}/${kind}`),
  ];
}

/** It goes by the name, `<plural>.<group>`, since a `spec` is read only when it is asked for. */
function isDefinitionOf(node: MapNode, group: string): boolean {
  return textAt(node, "metadata", "name")?.replace(/^[^.]*\./, "") === group;
}
