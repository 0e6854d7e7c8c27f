import { digestOf } from "../../source/digest.js";
import { identityOf } from "../../source/workspace.js";
import {
  booleanAt,
  itemsAt,
  type MapNode,
  mapAt,
  mapNode,
  type Node,
  nodeAt,
  scalarAt,
  scalarNode,
  textAt,
  toJson,
  withValue,
} from "../../yaml/node.js";
import { derivedFrom } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import { reachOf } from "../core/other-sources.js";
import type { Gap, Problem, Problems, Resource } from "../core/output.js";
import { type CheckoutContext, checkOut, checkoutProblems } from "./checkout.js";
import type { Isolate } from "./cluster-generator.js";
import { describeClusters, type RegisteredCluster } from "./clusters.js";
import { generateParameters, type GeneratorContext, kindAndBody } from "./generators.js";
import { mergePatch } from "./merge-patch.js";
import { documentIn, fillEmbedded, fillTemplate, GenerationProblem, isPresumed, type TemplateStyle } from "./template.js";

export interface Application extends Resource {
  /** It is made for a cluster that has no Secret in Git, and so may not exist. The gap says that other clusters may be missing. */
  readonly presumed?: { readonly gap: Gap | undefined };
}

interface Log {
  readonly gaps: Gap[];
  readonly failures: Problem[];
}

type Expansion = Problems & { readonly applications: readonly Application[] };

const OUTCOMES = { absent: "fails", failed: "unsupported", "out-of-reach": "unknown" } as const;

/** Only these decide what is deployed, so a template that is not understood elsewhere hides nothing. */
const FIELDS_READ = [
  ["metadata", "name"],
  ...["source", "sources", "sourceHydrator", "destination", "syncPolicy", "ignoreDifferences"].map((field) => ["spec", field]),
];

/** The Applications that an ApplicationSet makes. */
export function expandApplicationSet(around: CheckoutContext, set: Resource, clusters: readonly RegisteredCluster[]): Expansion {
  const { workspace, repository } = around;
  const key = `argocd:set:${identityOf(set.node)}:${set.namespace}:${repository.id}:${reachOf(around)}:${describeClusters(clusters)}`;
  return workspace.memo(key, () => {
    const log: Log = { gaps: [], failures: [] };
    const style = styleOf(set);
    const attempt = <T>(work: () => T[], parameters?: MapNode): T[] => {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof GenerationProblem)) throw error;
        record(error, set, parameters, log);
        return [];
      }
    };
    const isolate: Isolate = (presumed, work) => (presumed ? attempt(work) : work());
    const rootOf = (git: MapNode): string => {
      const checkout = checkOut(around, git);
      if ("error" in checkout) {
        const reason = `its git generator reads ${checkout.elsewhere}, and its files cannot be had: ${checkout.error}`;
        throw new GenerationProblem(git.origin, reason, OUTCOMES[checkout.kind]);
      }
      log.gaps.push(...checkoutProblems(checkout, git, `ApplicationSet ${code(set.name)}`).gaps);
      return checkout.root;
    };
    const applicationsOf = (generator: Node): Application[] => {
      const context: GeneratorContext = { workspace, style, clusters, rootOf, isolate, unmatched: [] };
      const [template, all] = [templateOf(set, generator), generateParameters(context, generator)];
      const gap = context.unmatched[0] && unmatchedGap(set, context.unmatched[0], clusters);
      if (gap) log.gaps.push(gap);
      return all.flatMap((parameters) => {
        const presumed = isPresumed(parameters) ? { gap } : undefined;
        return attempt(() => [{ ...generated(set, template, parameters, style), presumed }], parameters);
      });
    };
    const generators = itemsAt(set.node, "spec", "generators");
    return { ...log, applications: generators.flatMap((generator) => attempt(() => applicationsOf(generator))) };
  });
}

function unmatchedGap(set: Resource, generator: MapNode, clusters: readonly RegisteredCluster[]): Gap {
  const reason =
    `ApplicationSet ${code(set.name)} may deploy to clusters that are registered outside Git. ` +
    "Describe each under `clusters.<name>.argocd` in the configuration.";
  // With Secrets in Git, a selector that matches none of them is most often an add-on that is switched off.
  return { origin: generator.origin, reason, hides: clusters.length === 0 ? namespaceOf(set) : undefined };
}

function namespaceOf(set: Resource): string {
  const namespace = textAt(set.node, "spec", "template", "spec", "destination", "namespace");
  return namespace && !namespace.includes("{{") ? namespace : "*";
}

function styleOf({ node }: Resource): TemplateStyle {
  const option = itemsAt(node, "spec", "goTemplateOptions").findLast((item) => textAt(item)?.startsWith("missingkey="));
  const missingKey = (["zero", "error"] as const).find((name) => textAt(option) === `missingkey=${name}`);
  return { go: booleanAt(node, "spec", "goTemplate") ?? false, missingKey };
}

function record(
  { origin, message, outcome }: GenerationProblem,
  set: Resource,
  parameters: MapNode | undefined,
  { gaps, failures }: Log,
): void {
  const reason = `ApplicationSet ${code(set.name)} ${outcome === "fails" ? "cannot make its Applications" : "was not followed"}: ${message}.`;
  if (outcome !== "unsupported" && (outcome === "fails" ? failures : gaps).at(-1)?.reason === reason) return;
  if (outcome === "fails") failures.push({ origin, reason });
  else if (outcome === "unknown") gaps.push({ origin, reason, hides: namespaceOf(set) });
  else {
    const earlier = gaps.at(-1)?.reason === reason ? gaps.pop() : undefined;
    const inputs = [earlier?.contents ?? toJson(set.node), parameters && toJson(parameters)];
    // Without parameters the fault may lie in a file of them. With no digest, a change to that file touches the gap.
    const contents = parameters && digestOf(inputs);
    gaps.push({ origin, reason, hides: namespaceOf(set), failedToLook: true, contents });
  }
}

/** A generator's own template wins over the set's, but for the fields that it leaves empty. */
function templateOf(set: Resource, generator: Node): MapNode {
  const shared = mapAt(set.node, "spec", "template");
  if (!shared) throw new GenerationProblem(set.node.origin, "it has no `spec.template`", "fails");
  const own = mapAt(kindAndBody(generator)[1], "template");
  return own ? mergePatch(shared, withoutEmptyText(own)) : shared;
}

function withoutEmptyText(map: MapNode): MapNode {
  const entries = [...map.entries].filter(([, value]) => value.kind !== "scalar" || Boolean(value.value));
  return mapNode(
    new Map(entries.map(([key, value]) => [key, value.kind === "map" ? withoutEmptyText(value) : value])),
    map.origin,
  );
}

function generated(set: Resource, template: MapNode, parameters: MapNode, style: TemplateStyle): Resource {
  let node = withValue(template, ["kind"], scalarNode("Application", derivedFrom(template.origin)));
  for (const path of FIELDS_READ) {
    const field = nodeAt(template, ...path);
    if (field) node = withValue(node, path, fillTemplate(field, parameters, style));
  }
  const patchText = scalarAt(set.node, "spec", "templatePatch");
  const patch = patchText && documentIn("templatePatch", patchText, fillEmbedded(patchText, parameters, style));
  if (patch?.kind === "map") node = mergePatch(node, patch);
  return { ...set, node, kind: "Application", name: textAt(node, "metadata", "name") ?? set.name };
}
