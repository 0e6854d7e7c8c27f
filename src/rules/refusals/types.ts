import { KUBERNETES, minorOf, OLDEST_SUPPORTED } from "../../knowledge/schemas/index.js";
import type { Api } from "../../knowledge/schemas/schema.js";
import type { ClusterModel } from "../../model/cluster.js";
import { selectorOf } from "../../model/selector.js";
import { apiVersionFor, type Lookup, successorOf } from "../../model/validation/apis.js";
import type { Resource } from "../../render/core/output.js";
import { mapAt, nearestNode } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { because, type Hazard, type Remedy } from "../rule.js";
import { edit, mayBeRefused, refused } from "./refusal.js";

const VARIANT = "apiVersion";
const NEWEST = minorOf(KUBERNETES.version) ?? 0;

/** An `apiVersion` or a `kind` that the cluster does not serve. */
export function unservedType(resource: Resource, lookup: Lookup, cluster: ClusterModel): Hazard | undefined {
  if (lookup.is === "out of sight") return strayKustomization(resource);
  const hazard =
    lookup.is === "known"
      ? outOfRange(resource, lookup.api, minorOf(cluster.settings.kubernetes))
      : lookup.is === "other kind"
        ? unknownKind(resource, lookup)
        : otherVersion(resource, lookup);
  // helm tells a chart that every old API exists and no custom one does, so what such a chart writes in the cluster may differ.
  return hazard && resource.chart?.asksCapabilities?.() ? undefined : hazard;
}

/** Argo CD runs kustomize only where a folder has its file under the usual name. Anywhere else it applies that file. */
function strayKustomization(resource: Resource): Hazard | undefined {
  if (resource.group !== "kustomize.config.k8s.io" || resource.applier.tool !== "argocd") return undefined;
  const why =
    "It is meant for kustomize, and Argo CD applies it as an object. Name it `kustomization.yaml` in the folder that the Application syncs, or exclude it.";
  return refused(resource, "kind", nearestNode(resource.node, "kind"), why);
}

function outOfRange(resource: Resource, api: Api, minor: number | undefined): Hazard | undefined {
  const { removedIn = Infinity, absentIn = 0 } = api;
  const isTooNew = minor !== undefined && minor <= absentIn;
  if (!isTooNew && removedIn > (minor ?? NEWEST)) return undefined;
  const [node, name] = [nearestNode(resource.node, "apiVersion"), `${code(apiVersionFor(api))} ${api.kind}`];
  if (isTooNew) return refused(resource, VARIANT, node, `Kubernetes 1.${minor} has no ${name} yet.`);
  const successor = successorOf(api);
  const why = `Kubernetes 1.${removedIn} and later have no ${name}${successor ? `; use ${code(apiVersionFor(successor))}` : ""}.`;
  const remedies = successor && !widensOnMoving(resource) ? [moveTo(resource, successor)] : [];
  return minor !== undefined || removedIn <= OLDEST_SUPPORTED
    ? refused(resource, VARIANT, node, why, remedies)
    : mayBeRefused(
        resource,
        VARIANT,
        node,
        `${why} The apply fails unless the cluster is older. Set its \`kubernetes\` version to be sure.`,
        remedies,
      );
}

function otherVersion(resource: Resource, { api, by, definition }: Extract<Lookup, { is: "other version" }>): Hazard {
  const node = nearestNode(resource.node, "apiVersion");
  const why = `A ${resource.kind} is not served as ${code(resource.apiVersion)}; use ${code(apiVersionFor(api))}.`;
  const remedies = [moveTo(resource, api)];
  if (definition)
    return refused(resource, VARIANT, node, why, remedies, [because(definition.node, "its definition lacks that version")]);
  const majorOf = (version: string): number => Number(/v(\d+)\w*$/.exec(version)?.[1]);
  const mayComeLater =
    by === "argocd" ? /\/v\d(beta\d)?$/.test(resource.apiVersion) : majorOf(resource.apiVersion) > majorOf(api.version);
  const newer = by === "argocd" ? "a newer Argo CD" : `a Kubernetes after ${KUBERNETES.version}`;
  return resource.group === api.group && mayComeLater
    ? mayBeRefused(resource, VARIANT, node, `${why} The apply fails unless ${newer} has it.`, remedies)
    : refused(resource, VARIANT, node, why, remedies);
}

function unknownKind(resource: Resource, { by, meant }: Extract<Lookup, { is: "other kind" }>): Hazard {
  const node = nearestNode(resource.node, "kind");
  const why = `${code(resource.apiVersion)} has no kind ${code(resource.kind)}`;
  if (!meant)
    return mayBeRefused(
      resource,
      "kind",
      node,
      `${why} up to Kubernetes ${KUBERNETES.version}. The apply fails unless the cluster adds it.`,
    );
  const remedies = [
    { ...edit(resource, `Set ${code(`kind: ${meant}`)}`, { op: "set", path: ["kind"], value: meant }), restores: true },
  ];
  return by === "definition"
    ? mayBeRefused(
        resource,
        "kind",
        node,
        `${why} that can be seen, but it has ${code(meant)}. The apply fails unless both are defined.`,
        remedies,
      )
    : refused(resource, "kind", node, `${why}; it is spelt ${code(meant)}.`, remedies);
}

/** A budget's empty selector takes no pod in `policy/v1beta1`, and every pod in `policy/v1`. */
function widensOnMoving({ kind, node }: Resource): boolean {
  return kind === "PodDisruptionBudget" && selectorOf(mapAt(node, "spec", "selector"))?.length === 0;
}

/** The object is validated again under its new version, so the fix is offered only where the fields carry over. */
function moveTo(resource: Resource, api: Api): Remedy {
  const value = apiVersionFor(api);
  const remedy = edit(resource, `Set ${code(`apiVersion: ${value}`)}`, { op: "set", path: ["apiVersion"], value });
  // In its own group again, a controller's object brings back all that it applies.
  return { ...remedy, restores: resource.group !== api.group && /fluxcd|argoproj/.test(api.group) };
}
