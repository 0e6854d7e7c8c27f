import type { RenderedCluster, Resource } from "../../render/core/output.js";
import { instanceSpecIn } from "../../render/flux/instance.js";
import { cached } from "../../source/cached.js";
import { textAt } from "../../yaml/node.js";

// The Flux Operator takes over what `flux bootstrap` installed, and marks it so that the root no longer prunes it.

export const hasFluxInstance = cached(({ resources, generated }: RenderedCluster): boolean => {
  const declares = ({ kind, node }: Resource): boolean =>
    (kind === "FluxInstance" || kind === "HelmRelease") && instanceSpecIn(node) !== undefined;
  return resources.some(declares) || generated.some(({ applier }) => applier.name === "FluxInstance");
});

/** The root is among its own objects, and has no label to say that it is Flux's. */
export function isPartOfFlux({ node, kind, namespace, name }: Resource, owner: Resource): boolean {
  const isRoot = kind === owner.kind && namespace === owner.namespace && name === owner.name;
  return isRoot || textAt(node, "metadata", "labels", "app.kubernetes.io/part-of") === "flux";
}
