import { LIMITS } from "../../../source/limits.js";
import { identityOf } from "../../../source/workspace.js";
import { itemsAt, type MapNode, mapAt, mapNode, nearestNode, type Node, nodeAt, scalarAt, textAt } from "../../../yaml/node.js";
import type { Origin } from "../../../yaml/origin.js";
import { code } from "../../../yaml/prose.js";
import { type Applied, applierName, NOTHING_APPLIED } from "../../core/applied.js";
import type { Expander } from "../../core/expander.js";
import type { Applier, Gap, Resource } from "../../core/output.js";
import { resourceKey, toResource } from "../../core/resources.js";
import { overLimit, TemplateProblem } from "../../core/template/problem.js";
import { withCommonMetadata } from "../apply.js";
import type { Flux } from "../installation.js";
import { combineInputs, findProviders, MOST_PERMUTATIONS, permutes } from "./inputs.js";
import { fillResource, fillText } from "./templates.js";
import { leadsOf, mayHideWorkloads } from "./unevaluated.js";

const GROUP = "fluxcd.controlplane.io";

/** The Flux Operator's ResourceSet fills Go templates once for each input. */
export function resourceSetExpander(flux: Flux): Expander {
  return {
    kind: "ResourceSet",
    keyOf: (object) => (object.group === GROUP ? resourceKey(object) : undefined),
    expand(set, cluster) {
      const { written, unseen } = findProviders(set, cluster);
      cluster.inputs.push(...written.map(({ node }) => node));
      const key = `flux-resource-set:${set.namespace}:${[set, ...written].map(({ node }) => identityOf(node)).join()}`;
      const applied =
        unseen.length > 0 && permutes(set) ? NOTHING_APPLIED : flux.context.workspace.memo(key, () => build(set, written));
      if (unseen.length === 0 && applied.gaps.length === 0) return applied;
      const gaps = unseen.map(({ reference, why }) => gapOf(set, reference.origin, `takes inputs from ${why}`));
      return { ...applied, gaps: [...applied.gaps, ...gaps], leads: leadsOf(set, flux.placeIn(cluster)) };
    },
  };
}

function gapOf(set: Resource, origin: Origin, why: string): Gap {
  return { origin, reason: `ResourceSet ${code(set.name)} ${why}.`, ...(mayHideWorkloads(set) && { hides: "*" }) };
}

function failed(set: Resource, origin: Origin, why: string): Applied {
  return {
    ...NOTHING_APPLIED,
    failures: [{ origin, reason: `ResourceSet ${code(set.name)} cannot be built: ${why}.` }],
    gaps: [gapOf(set, set.node.origin, "does not build, so its objects were not reviewed")],
  };
}

function build(set: Resource, providers: readonly Resource[]): Applied {
  const spec = nearestNode(set.node, "spec");
  const steps = itemsAt(spec, "steps");
  const misplaced = steps.length > 0 && hasTemplates(spec) ? spec : steps.find((step) => !hasTemplates(step));
  if (misplaced)
    return failed(
      set,
      misplaced.origin,
      "with `steps`, each step needs `resources` or `resourcesTemplate`, and `spec` may have neither",
    );
  const combined = combineInputs(set, providers);
  if (!combined)
    return failed(set, spec.origin, `the Flux Operator allows at most ${MOST_PERMUTATIONS} permutations of its inputs`);
  if (combined.length === 0 && itemsAt(spec, "inputsFrom").length > 0) return NOTHING_APPLIED;
  const inputs = combined.length > 0 ? combined : [mapNode(new Map(), spec.origin)];
  try {
    const resources = new Map<string, Resource>();
    for (const step of steps.length > 0 ? steps : [spec]) {
      for (const [key, resource] of buildStep(set, step, inputs)) {
        if (resources.has(key))
          return failed(set, resource.node.origin, `two steps make ${code(`${resource.kind} ${resource.name}`)}`);
        resources.set(key, resource);
      }
    }
    return { ...NOTHING_APPLIED, resources: [...resources.values()] };
  } catch (error) {
    if (!(error instanceof TemplateProblem)) throw error;
    const origin = error.origin ?? spec.origin;
    if (error.outcome === "fails") return failed(set, origin, `its template ${error.message}`);
    const gap = gapOf(set, origin, `was not followed: its template ${error.message}`);
    return { ...NOTHING_APPLIED, gaps: [{ ...gap, failedToLook: error.outcome === "unsupported" }] };
  }
}

function hasTemplates(step: Node): boolean {
  return itemsAt(step, "resources").length > 0 || Boolean(textAt(step, "resourcesTemplate"));
}

/** Of two objects with one key the first stays. */
function buildStep(set: Resource, step: Node, inputs: readonly MapNode[]): Map<string, Resource> {
  const applier: Applier = { tool: "flux", name: applierName(set), owner: set, serverSide: true, overlays: [] };
  const resources = new Map<string, Resource>();
  let count = 0;
  for (const template of [...itemsAt(step, "resources"), scalarAt(step, "resourcesTemplate")]) {
    if (!template || template.kind === "list") continue;
    for (const input of inputs) {
      const objects = template.kind === "map" ? fillResource(template, input) : fillText(template, input);
      if ((count += objects.length + 1) > 2 * LIMITS.objectsPerCluster) overLimit(`${LIMITS.objectsPerCluster} objects`);
      for (const object of objects) {
        const annotation = (key: string): string | undefined => textAt(object, "metadata", "annotations", `${GROUP}/${key}`);
        if (annotation("reconcile") === "disabled" || !nodeAt(object, "kind") || !nodeAt(object, "metadata", "name")) continue;
        const node = withCommonMetadata(object, mapAt(set.node, "spec", "commonMetadata"));
        const resource = toResource({ node }, annotation("force") === "enabled" ? { ...applier, recreates: true } : applier, "");
        if (!resources.has(resourceKey(resource))) resources.set(resourceKey(resource), resource);
      }
    }
  }
  return resources;
}
