import { mutatorOfObject } from "../../model/admission/mutators.js";
import type { ClusterModel } from "../../model/cluster.js";
import type { FieldFault } from "../../model/validation/field-faults.js";
import type { Resource } from "../../render/core/output.js";
import { type FieldPath, follow, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { because, type Hazard, type Remedy } from "../rule.js";
import { fieldName, nameOf } from "../wording.js";
import { edit, mayBeRefused, refused } from "./refusal.js";
import { isPartial, isUnsettled, LACKS_A_PART, mayBeMerged, valuesOutOfSight } from "./unsettled.js";

/** A part that a plugin of Argo CD, or a script, fills in. */
const FOR_A_PLUGIN = /<.+>/;

/** What the server's own validation of a built-in kind has against one field. */
interface Objection {
  readonly path: FieldPath;
  readonly node: FieldFault["node"];
  readonly why: string;
  readonly remedies: Remedy[];
  /** The other field that it rests on. */
  readonly given?: FieldPath;
  readonly isMissing?: boolean;
  /** A condition of its own, as the end of a sentence. */
  readonly unless?: string;
}

export function brokenConstraint(
  resource: Resource,
  { path, node, demand, given, isMissing, meant }: Extract<FieldFault, { is: "breach" }>,
  cluster: ClusterModel,
): Hazard[] {
  const remedies =
    meant === undefined ? [] : [edit(resource, `Set it to ${code(JSON.stringify(meant))}`, { op: "set", path, value: meant })];
  return objectedTo(resource, { path, node, why: `${fieldName(path)} ${demand}.`, remedies, given, isMissing }, cluster);
}

export function objectedTo(resource: Resource, objection: Objection, cluster: ClusterModel): Hazard[] {
  if (!isSettled(resource, objection, cluster)) return [];
  const { path, node, why, remedies, given } = objection;
  const other = given && follow(resource.node, given);
  const evidence = other ? [because(other, "it rests on this")] : [];
  const unless = objection.unless ?? conditionOf(resource, objection, cluster);
  const variant = path.join(".");
  const outcome = isValidatedLater(resource, path) ? "Either the apply fails or no pod can be created" : undefined;
  if (unless) {
    const message = `${why} ${outcome ? `${outcome},` : "The apply fails"} unless ${unless}.`;
    return [{ ...mayBeRefused(resource, variant, node, message, remedies), evidence }];
  }
  const hazard = refused(resource, variant, node, why, remedies, evidence);
  return [outcome ? { ...hazard, message: `${why} ${outcome}.` } : hazard];
}

/** False when the server may get something else there, or when `unresolved-variable` tells the cause. */
function isSettled(resource: Resource, { path, node, given, isMissing }: Objection, { rendered }: ClusterModel): boolean {
  if (node.kind === "scalar" && isUnsettled(resource, node)) return false;
  if (isMissing && isPartial(resource)) return false;
  const text = textAt(follow(resource.node, path)) ?? "";
  if (resource.applier.tool !== "flux" && [text, String(path.at(-1))].some((part) => FOR_A_PLUGIN.test(part))) return false;
  // A chart that is not given a value leaves a field empty, or a text without that part.
  if (valuesOutOfSight(resource) && (text === "" || LACKS_A_PART.test(text))) return false;
  const holds = (part: FieldPath | undefined, variable: FieldPath): boolean =>
    part?.every((key, index) => key === variable[index]) === true;
  return !rendered.unresolvedVariables.some(
    (variable) => variable.resource.node === resource.node && (holds(path, variable.path) || holds(given, variable.path)),
  );
}

/** Some versions of the server look at these templates only once a controller makes an object from them. */
function isValidatedLater({ kind }: Resource, [, part, inner]: FieldPath): boolean {
  if (kind === "StatefulSet") return part === "template" || part === "volumeClaimTemplates";
  return kind === "CronJob" && part === "jobTemplate" && inner === "metadata";
}

function conditionOf(resource: Resource, { path, isMissing }: Objection, cluster: ClusterModel): string | undefined {
  const field = String(path.findLast((key) => typeof key === "string"));
  const mutator = mutatorOfObject(resource, field, cluster);
  if (mutator) return `the ${mutator.kind} ${nameOf(mutator)} mends it first`;
  return isMissing && mayBeMerged(resource, cluster)
    ? "the object in the cluster has what is missing"
    : valuesOutOfSight(resource);
}
