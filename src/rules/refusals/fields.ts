import { FLUX, KUBERNETES, minorOf } from "../../knowledge/schemas/index.js";
import type { ClusterModel } from "../../model/cluster.js";
import type { Authority } from "../../model/validation/apis.js";
import type { FieldFault } from "../../model/validation/field-faults.js";
import type { Resource } from "../../render/core/output.js";
import { childOf, presentAt, textAt } from "../../yaml/node.js";
import { code, listOf } from "../../yaml/prose.js";
import { renameInPatch, renameKey } from "../remedies/renames.js";
import { because, type Hazard, type Remedy } from "../rule.js";
import { fieldName, nameOf } from "../wording.js";
import { refused } from "./refusal.js";
import { valuesOutOfSight } from "./unsettled.js";

/** The built-in lists in which the server refuses twins, however they are applied. */
const UNIQUE_LISTS = /^Service\.ports$|^(?!StatefulSet).*\.(containers|initContainers|volumes|volumeMounts|webhooks)$/;

const OWNERS: Partial<Record<Authority, string>> = {
  definition: "Its CustomResourceDefinition",
  flux: `Flux ${FLUX.version}`,
  argocd: "Argo CD",
};

type Fault<T> = Extract<FieldFault, { is: T }>;

/** Server-side apply and kubectl refuse a field that the schema lacks. Helm 3 and Argo CD's usual apply let the server drop it. */
function refusesUnknownFields({ applier }: Resource): boolean {
  return applier.serverSide === true || applier.tool === "kubectl";
}

function doubted(resource: Resource, { path, node }: FieldFault, message: string, remedies: Remedy[] = []): Hazard {
  const title = `The ${resource.kind} ${nameOf(resource)} sets a field that its API does not have`;
  return {
    severity: "warning",
    subject: resource,
    variant: path.join("."),
    title,
    message,
    at: node.origin,
    evidence: [],
    remedies,
  };
}

function outcomeFor(resource: Resource): string {
  if (refusesUnknownFields(resource)) return "the apply fails";
  return resource.applier.serverSide === false ? "it is dropped" : "it is dropped, or fails a server-side apply";
}

export function* unknownField(
  resource: Resource,
  fault: Fault<"unknown">,
  by: Authority,
  cluster: ClusterModel,
): Generator<Hazard> {
  const { path, node, meant, twin } = fault;
  if (!meant) {
    // Each release of a controller adds fields, and its own definitions are used wherever the repository has them.
    // None is added beside `spec`.
    const mayBeNew = by === "argocd" || (by === "flux" && !cluster.settings.flux?.startsWith(FLUX.version));
    if (mayBeNew && path.length > 1) return;
    const owner = OWNERS[by] ?? `Kubernetes ${KUBERNETES.version}`;
    const condition = `Unless the cluster's is newer, ${outcomeFor(resource)}. Check its spelling and indentation.`;
    yield doubted(resource, fault, `${owner} has no field ${fieldName(path)}. ${condition}`);
    return;
  }
  const why = `There is no field ${fieldName(path)}; it is spelt ${code(meant)}${twin ? ", which is set too" : ""}.`;
  // Argo CD takes `valuesObject` in place of `values`, so the rename would switch those off.
  const displaces = meant === "valuesObject" && presentAt(resource.node, ...path.with(-1, "values")) !== undefined;
  const remedies = displaces
    ? []
    : (twin ? renameInPatch : renameKey)(resource, path, meant).map((remedy) => ({ ...remedy, restores: true }));
  const hazard = refusesUnknownFields(resource)
    ? refused(resource, path.join("."), node, why, remedies)
    : doubted(resource, fault, `${why} As it stands, ${outcomeFor(resource)}.`, remedies);
  yield { ...hazard, isSlip: true };
}

export function* recentField(resource: Resource, fault: Fault<"recent">, { settings }: ClusterModel): Generator<Hazard> {
  const minorVersion = minorOf(settings.kubernetes);
  if (minorVersion === undefined || minorVersion > fault.absentIn) return;
  const why = `Kubernetes 1.${minorVersion} has no field ${fieldName(fault.path)} yet`;
  yield refusesUnknownFields(resource)
    ? refused(resource, fault.path.join("."), fault.node, `${why}.`)
    : doubted(resource, fault, `${why}, so ${outcomeFor(resource)}.`);
}

export function* repeatedItem(
  resource: Resource,
  { path, node, keys, first }: Fault<"repeated">,
  by: Authority,
): Generator<Hazard> {
  const isValidated = by !== "kubernetes" || UNIQUE_LISTS.test(`${resource.kind}.${path.at(-2)}`);
  if (!resource.applier.serverSide && (!isValidated || valuesOutOfSight(resource))) return;
  const identity = keys.map((key) => textAt(childOf(node, key)) ?? "").join(" ");
  const why = `Two items of ${fieldName(path.slice(0, -1))} have the same ${listOf(keys.map(code))}, which ${isValidated ? "the API" : "server-side apply"} does not allow.`;
  yield refused(resource, `${path.slice(0, -1).join(".")} ${identity}`, node, why, [], [because(first, "this is the first")]);
}
