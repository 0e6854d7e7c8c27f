import type { ClusterModel } from "../../model/cluster.js";
import { isSkippedByFlux } from "../../model/objects.js";
import type { ApiIndex } from "../../model/validation/apis.js";
import type { Build, Resource } from "../../render/core/output.js";
import { parentPath } from "../../source/paths.js";
import { mapAt, nearestNode } from "../../yaml/node.js";
import { code, listOf } from "../../yaml/prose.js";
import { because, type Hazard, type Remedy } from "../rule.js";
import { nameOf, showingFew } from "../wording.js";
import { mayBeRefused, refused } from "./refusal.js";
import { lacksVariable, unreadPartOf } from "./unsettled.js";

/** kubectl, Helm and Argo CD give an object a namespace when it names none. Flux does not. */
export function* refusedForNoNamespace(cluster: ClusterModel, apis: ApiIndex): Generator<Hazard> {
  const lacksNamespace = (resource: Resource): boolean =>
    resource.namespace === "" &&
    resource.applier.tool === "flux" &&
    apis.isNamespaced(resource) &&
    !isSkippedByFlux(resource) &&
    !lacksVariable(cluster, resource, "metadata", "namespace");
  for (const build of cluster.rendered.builds) {
    const lacking = build.resources.filter(lacksNamespace);
    const [first, ...others] = lacking;
    const owner = first?.applier.owner;
    if (!first || !owner) continue;
    const lineOf = ({ node }: Resource): Resource["node"] => mapAt(node, "metadata") ?? node;
    const listed = listOf(
      lacking.map(({ kind, name }) => code(`${kind}/${name}`)),
      3,
    );
    const setting = owner.kind === "Kustomization" ? ", or set `targetNamespace`" : "";
    const why = `${listed} ${others.length === 0 ? "names" : "name"} no namespace, and Flux has no default one. Add it${setting}.`;
    const remedies = besideItsNeighbours(lacking, build);
    const unless = unreadPartOf(build) ?? conditionOf(build, first, cluster);
    const hazard = unless
      ? mayBeRefused(first, "namespace", lineOf(first), `${why} The apply fails unless ${unless}.`, remedies)
      : refused(first, "namespace", lineOf(first), why, remedies);
    const evidence = [
      ...showingFew(others.map((other) => because(lineOf(other), `the ${other.kind} ${nameOf(other)} has none either`))),
      because(nearestNode(owner.node, "spec", "path"), `the ${owner.kind} ${nameOf(owner)} applies it`),
    ];
    // What refers to such an object no longer finds it, and cites its name.
    const names = new Set(lacking.map(({ node }) => nearestNode(node, "metadata", "name").origin));
    const explains = (other: Hazard): boolean => other.evidence.some(({ origin }) => names.has(origin));
    yield {
      ...hazard,
      identity: `no namespace in ${first.applier.name}`,
      evidence,
      related: others,
      extent: { objects: others },
      explains,
    };
  }
}

/** What could give the objects a namespace, as the end of a sentence. */
function conditionOf({ by }: Build, { applier }: Resource, { rendered }: ClusterModel): string | undefined {
  // A cluster in which no object at all has one could never have synced, so something out of sight may see to it.
  const isAnySet = rendered.resources.some((other) => other.namespace !== "" && other.applier.owner !== undefined);
  return by && !by.applier.owner && !isAnySet ? `whatever applies ${code(applier.name)} sets it` : undefined;
}

/** Offered only when each has neighbours in its folder, and all of those are in one namespace. */
function besideItsNeighbours(lacking: readonly Resource[], { resources }: Build): Remedy[] {
  const folderOf = ({ node }: Resource): string => parentPath(node.origin.source.path);
  const folders = new Set(lacking.map(folderOf));
  const neighbours = resources.filter((resource) => resource.namespace !== "" && folders.has(folderOf(resource)));
  const [namespace, other] = new Set(neighbours.map((neighbour) => neighbour.namespace));
  if (!namespace || other !== undefined || new Set(neighbours.map(folderOf)).size < folders.size) return [];
  const fields = [{ op: "set", path: ["metadata", "namespace"], value: namespace }] as const;
  const note = "That is the namespace of the other objects in the folder.";
  return [{ title: `Set the namespace to ${code(namespace)}`, note, changes: lacking.map((resource) => ({ resource, fields })) }];
}
