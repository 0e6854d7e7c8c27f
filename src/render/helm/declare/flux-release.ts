import { createHash } from "node:crypto";
import { identityOf, type Workspace } from "../../../source/workspace.js";
import { booleanAt, mapAt, type MapNode, type Node, textAt } from "../../../yaml/node.js";
import type { Applier, Resource } from "../../core/output.js";
import type { Surroundings } from "../release.js";
import { stemsFromStandaloneChart } from "../lineage.js";
import type { DeclaredRelease } from "./declared-release.js";
import { deliveryOf, findChartObjects, fluxChart } from "./flux-chart.js";
import { addFluxValues, valuesReferences } from "./flux-values.js";
import { placePostRenderer, postRenderersOf } from "./post-renderers.js";
import { lostNulls } from "./lost-nulls.js";
import { ValueSources } from "./value-sources.js";

const CURRENT_GROUP = "helm.toolkit.fluxcd.io";
const LONGEST_RELEASE_NAME = 53;

/** True for a HelmRelease of any Flux, including the Helm Operator of Flux v1. */
export function isHelmRelease(node: MapNode): boolean {
  return (
    textAt(node, "kind") === "HelmRelease" &&
    /^(helm\.toolkit\.fluxcd\.io|helm\.fluxcd\.io|flux\.weave\.works)\//.test(textAt(node, "apiVersion") ?? "")
  );
}

export function declareFluxRelease(
  workspace: Workspace,
  helmRelease: Resource,
  around: Surroundings,
): { release: DeclaredRelease; applier: Applier } {
  const objects = findChartObjects(helmRelease, around);
  const references = valuesReferences(helmRelease, around);
  const { kubernetes, flux } = around.settings;
  const inputs = [helmRelease.node, objects.template, objects.source, ...references.map(({ object }) => object)].map(identityOf);
  const { applier } = helmRelease;
  const losesNulls = applier.tool === "argocd" && !applier.serverSide && !applier.replaces;
  return workspace.memo(
    `helm:flux:${inputs.join()}:${losesNulls}:${helmRelease.namespace}:${kubernetes}:${flux}:${objects.artifact?.id}`,
    () => {
      const { node, kind, namespace, name } = helmRelease;
      const spec = mapAt(node, "spec");
      const sources = new ValueSources(workspace, node.origin);
      const chart = fluxChart(workspace, helmRelease, objects, sources);
      addFluxValues(sources, spec, references, chart.path);
      const inline = spec && { root: spec, path: ["values"] };
      const values = sources.finish(inline);
      const deliver = deliveryOf(workspace, objects, chart);
      const release: DeclaredRelease = {
        ...values,
        deliver,
        *placeValues(changes) {
          // What needs no new version of the chart comes first.
          const ways = [...values.placeValues(changes)]
            .filter((way) => !losesNulls || !inline || lostNulls(way, inline).length === 0)
            .map((way) => ({ way, delivered: deliver?.(way) ?? way }));
          yield* ways
            .sort((a, b) => Number(a.way !== a.delivered) - Number(b.way !== b.delivered))
            .map(({ delivered }) => delivered);
        },
        owner: { kind, namespace, name, node },
        name: releaseName(helmRelease, spec),
        namespace: textAt(spec, "targetNamespace") || namespace,
        chart,
        deployed: true,
        generated: stemsFromStandaloneChart(helmRelease),
        kubeVersion: kubernetes,
        skipSchema: ["install", "upgrade"].some((action) => booleanAt(spec, action, "disableSchemaValidation")),
        postRenderers: postRenderersOf(spec),
        placePatch:
          spec && helmRelease.group === CURRENT_GROUP ? (object, changes) => placePostRenderer(spec, object, changes) : undefined,
      };
      const serverSide = appliesServerSide(node, flux);
      return {
        release,
        applier: {
          tool: "helm",
          name: `HelmRelease ${namespace}/${name}`,
          serverSide,
          replaces: booleanAt(spec, "upgrade", "force"),
          overlays: [],
        },
      };
    },
  );
}

export function releaseName({ group, namespace, name }: Resource, spec: Node | undefined): string {
  const generated = [group === CURRENT_GROUP ? undefined : namespace, textAt(spec, "targetNamespace"), name]
    .filter(Boolean)
    .join("-");
  const full = textAt(spec, "releaseName") || generated;
  return full.length > LONGEST_RELEASE_NAME
    ? `${full.slice(0, 40)}-${createHash("sha256").update(full).digest("hex").slice(0, 12)}`
    : full;
}

/** Helm 4, and so Flux 2.8, brought server-side apply. By default an upgrade goes on as the release was installed, which Git does not tell. */
function appliesServerSide(helmRelease: MapNode, fluxVersion: string | undefined): boolean | undefined {
  const [major = Infinity, minor = 0] = fluxVersion?.match(/\d+/g)?.map(Number) ?? [];
  if (textAt(helmRelease, "apiVersion") !== `${CURRENT_GROUP}/v2` || major < 2 || (major === 2 && minor < 8)) return false;
  const upgrade = textAt(helmRelease, "spec", "upgrade", "serverSideApply");
  return upgrade === "enabled" || upgrade === "disabled"
    ? upgrade === "enabled"
    : booleanAt(helmRelease, "spec", "install", "serverSideApply");
}
