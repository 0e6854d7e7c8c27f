import { joinPath } from "../../source/paths.js";
import { identityOf, type Workspace } from "../../source/workspace.js";
import { parseEmbedded } from "../../yaml/embedded.js";
import {
  fromJson,
  itemsAt,
  listNode,
  type MapNode,
  mapAt,
  mapNode,
  type Node,
  nodeAt,
  scalarAt,
  textAt,
  withValue,
} from "../../yaml/node.js";
import { HELM_YAML, readYaml } from "../../yaml/parse.js";
import { plainArtifact } from "../core/artifact.js";
import type { ClusterObjects } from "../core/cluster-objects.js";
import { transformManifests } from "../kustomize/index.js";
import type { FluxInstance, Resource } from "../core/output.js";
import { toResource } from "../core/resources.js";
import { findReferenced } from "./objects.js";

/** The FluxInstance spec in a document: the object itself, a release of the flux-instance chart, or that chart's values. */
export function instanceSpecIn(document: Node | undefined): MapNode | undefined {
  if (textAt(document, "kind") === "FluxInstance") return mapAt(document, "spec");
  if (mapAt(document, "spec")?.deferred) return undefined;
  const instance = mapAt(document, "spec", "values", "instance") ?? mapAt(document, "instance");
  return textAt(instance, "sync", "url") !== undefined || mapAt(instance, "distribution") ? instance : undefined;
}

/** The one that the cluster applies, or else the entry's own, which is installed by hand or by Terraform. */
export function findInstance(
  workspace: Workspace,
  objects: ClusterObjects,
  entry?: { readonly path: string; readonly instanceFile?: string },
): FluxInstance | undefined {
  for (const resource of [...objects.ofKind("FluxInstance"), ...objects.ofKind("HelmRelease")]) {
    const spec =
      instanceSpecIn(resource.node) ??
      (resource.name.includes("flux") ? specInValuesFrom(workspace, objects, resource) : undefined);
    if (spec) return { spec, namespace: resource.namespace || "flux-system", isApplied: true };
  }
  const documents = entry?.instanceFile === undefined ? [] : readYaml(workspace, entry.instanceFile).documents;
  const written = documents.flatMap((document) => {
    const spec = instanceSpecIn(document);
    return spec ? [{ spec, namespace: textAt(document, "metadata", "namespace") || "flux-system", isApplied: false }] : [];
  });
  return written.find(({ spec }) => joinPath(textAt(spec, "sync", "path") ?? "") === entry?.path) ?? written[0];
}

function specInValuesFrom(workspace: Workspace, objects: ClusterObjects, release: Resource): MapNode | undefined {
  const specs = itemsAt(release.node, "spec", "valuesFrom").map((reference) => {
    const name = textAt(reference, "name") ?? "";
    const configMap = findReferenced(objects, { kind: "ConfigMap", namespace: release.namespace, name });
    const values = scalarAt(configMap?.node, "data", textAt(reference, "valuesKey") ?? "values.yaml");
    if (!values) return undefined;
    const key = `flux-instance-values:${identityOf(values)}`;
    return workspace.memo(key, () => instanceSpecIn(parseEmbedded(values, HELM_YAML).documents[0]));
  });
  return specs.findLast((spec) => spec !== undefined);
}

/** The root source and Kustomization that the operator makes from `sync`. They are in no file. */
export function syncObjects(workspace: Workspace, { spec, namespace }: FluxInstance): readonly Resource[] {
  const sync = mapAt(spec, "sync");
  if (!sync) return [];
  return workspace.memo(`flux-sync:${identityOf(spec)}:${namespace}`, () => {
    const metadata = { name: textAt(sync, "name") || namespace, namespace };
    const kind = textAt(sync, "kind") ?? "GitRepository";
    const source = fromJson(
      { apiVersion: "source.toolkit.fluxcd.io/v1", kind, metadata, spec: { url: textAt(sync, "url") ?? "" } },
      sync.origin,
    ) as MapNode;
    const root = {
      apiVersion: "kustomize.toolkit.fluxcd.io/v1",
      kind: "Kustomization",
      metadata,
      spec: { prune: true, sourceRef: { kind, name: metadata.name } },
    };
    const manifests = [
      { node: source },
      { node: withValue(fromJson(root, sync.origin) as MapNode, ["spec", "path"], nodeAt(sync, "path")) },
    ];
    const patches = itemsAt(spec, "kustomize", "patches").filter((patch) => mayPatch(patch, [kind, "Kustomization"]));
    const kustomization = mapNode(new Map([["patches", listNode(patches, spec.origin)]]), spec.origin);
    const patched =
      patches.length > 0
        ? transformManifests({ workspace, artifact: plainArtifact(workspace) }, manifests, kustomization).manifests
        : [];
    return (patched.length > 0 ? patched : manifests).map((manifest) =>
      toResource(manifest, { tool: "flux", name: "FluxInstance", overlays: [] }, namespace),
    );
  });
}

/** The other patches are for the controllers, and one with no target would fail for want of its object. */
function mayPatch(patch: Node, kinds: readonly string[]): boolean {
  const text = scalarAt(patch, "patch");
  if (mapAt(patch, "target")) return true;
  return text !== undefined && kinds.includes(textAt(parseEmbedded(text).documents[0], "kind") ?? "");
}
