import { scopeOf } from "../../model/objects.js";
import type { Gap, RenderedCluster, Resource } from "../../render/core/output.js";
import { cached } from "../../source/cached.js";
import type { Node } from "../../yaml/node.js";

/** What a slice asks of a finding's place. A test is absent when the slice takes all. */
export interface Bounds {
  readonly hasNamespace?: (namespace: string) => boolean;
  readonly ownsFile?: (path: string) => boolean;
}

/** Whether a gap of the cluster can hide or alter a finding within the bounds. In doubt it can. */
export function bearingTest(
  { resources, substitutions }: RenderedCluster,
  { hasNamespace = () => true, ownsFile }: Bounds,
  namespacesOf: (resource: Resource) => string[],
): (gap: Gap) => boolean {
  const isInBounds = (resource: Resource): boolean =>
    (namespacesOf(resource).length === 0 ? hasNamespace("") : namespacesOf(resource).some(hasNamespace)) &&
    (!ownsFile || [...filesIn(resource.node)].some(ownsFile));
  const own = resources.filter(isInBounds);
  const appliers = new Set(own.map(({ applier }) => applier.name));
  const namespaces = new Set(own.flatMap(namespacesOf));
  const ownFiles = new Set([
    ...own.flatMap(({ node, applier }) => [...filesIn(node), ...(applier.owner ? filesIn(applier.owner.node) : [])]),
    ...substitutions.flatMap(({ applier, sources }) =>
      appliers.has(applier) ? sources.map(({ origin }) => origin.source.path) : [],
    ),
  ]);
  const objectFiles = new Set(resources.map(({ node }) => node.origin.source.path));
  return ({ origin: { source }, hides, release }) => {
    if (hides === undefined) return ownFiles.has(source.path) || !objectFiles.has(source.path);
    if (hides === "*") return true;
    // Another team's hidden budget or quota can hold up the slice's pods in the same namespace.
    const places = [scopeOf(hides), ...(release ? [scopeOf(release.owner.namespace)] : [])];
    return namespaces.has(scopeOf(hides)) || (places.some(hasNamespace) && (!ownsFile || ownsFile(source.path)));
  };
}

/** The files that supply an object's values, since a finding may lie in a patch. */
const filesIn = cached((object: Node): ReadonlySet<string> => {
  const files = new Set<string>();
  const visit = (node: Node): void => {
    files.add(node.origin.source.path);
    for (const { origin } of node.origin.via ?? []) if (origin) files.add(origin.source.path);
    if (node.kind === "list") node.items.forEach(visit);
    else if (node.kind === "map" && !node.deferred) node.entries.forEach(visit);
  };
  visit(object);
  return files;
});
