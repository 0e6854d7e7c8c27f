import { KUBERNETES, minorOf } from "../../knowledge/schemas/index.js";
import type { Schema, ValueType } from "../../knowledge/schemas/schema.js";
import type { ClusterModel } from "../../model/cluster.js";
import type { Authority } from "../../model/validation/apis.js";
import type { FieldFault } from "../../model/validation/field-faults.js";
import { nearMissOf } from "../../source/slips.js";
import { isSynced, SOURCE_KINDS } from "../../model/sync/needs.js";
import { summedFloor } from "../../model/workloads.js";
import type { Resource } from "../../render/core/output.js";
import type { FieldChange } from "../../yaml/change.js";
import { type FieldPath, itemsAt, type Node, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { typePlainScalar } from "../../yaml/scalars.js";
import { allowOneEviction, freeBudget } from "../remedies/budget.js";
import type { Hazard, Remedy, Undecided } from "../rule.js";
import { fieldName } from "../wording.js";
import { objectedTo } from "./constraints.js";
import { edit, mayBeRefused, refused } from "./refusal.js";
import { missingFluxField } from "./required.js";

type Invalid = Extract<FieldFault, { is: "invalid" }>;

const TYPE_NAMES: Record<ValueType, string> = {
  string: "a string",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  object: "a map",
  array: "a list",
};
const FLUX_DURATION = /^(interval|retryInterval|timeout)$/;
/** No version of Kubernetes has added to these for years. */
const SETTLED_CHOICES = /\.(protocol|imagePullPolicy|scheme|pathType|accessModes\.\d+)$/;
/** YAML reads this in base 8, which is meant for a file's mode and may not be for anything else. */
const OCTAL = /^0[0-7]{1,9}$/;
const FORMAT_NAMES = { amount: "a whole number or a percentage", quantity: "a quantity", byte: "base64" };

export function* invalidValue(
  resource: Resource,
  fault: Invalid,
  by: Authority,
  cluster: ClusterModel,
): Generator<Hazard | Undecided> {
  const { path, node, error, schema } = fault;
  const isBuiltIn = by === "kubernetes" || by === "unwedge";
  if (error.keyword === "type" || error.keyword === "format" || (isBuiltIn && error.keyword !== "enum")) {
    if (!isOldBoolean(resource, fault)) yield mistyped(resource, fault, cluster);
    return;
  }
  const missing = error.params.missingProperty as string | undefined;
  const choices = schema.enum?.filter((choice) => choice !== null && choice !== "").map(String) ?? [];
  const meant = error.keyword === "enum" ? nearMissOf(textAt(node) ?? "", choices) : undefined;
  const remedies = meant ? [edit(resource, `Set it to ${code(meant)}`, { op: "set", path, value: meant })] : [];
  const variant = [...path, ...(missing ? [missing] : [])].join(".");
  const why = `${fieldName(path)} ${demandOf(fault, choices)}.`;
  if (isBuiltIn) {
    const isKnown = (minorOf(cluster.settings.kubernetes) ?? Infinity) <= (minorOf(KUBERNETES.version) ?? 0);
    const isCertain = meant !== undefined || isKnown || SETTLED_CHOICES.test(variant);
    const unless = isCertain ? undefined : `the cluster is newer than ${KUBERNETES.version}, and has that choice`;
    return yield* objectedTo(resource, { path, node, why, remedies, unless }, cluster);
  }
  // Where no controller is known, an object that lacks a field is most likely a patch.
  if (by === "flux" && missing !== undefined && !isSynced(resource)) return;
  if (by === "flux" && missing !== undefined && path.length === 1)
    return yield* missingFluxField(resource, node, missing, cluster);
  // New releases add choices to Flux's definitions, but have long kept each of the older sources to its own fields.
  const isMisplaced = error.keyword === "enum" && path.at(-1) === "kind" && SOURCE_KINDS.includes(textAt(node) ?? "");
  const isMistake = meant !== undefined || (isMisplaced && textAt(node) !== "ExternalArtifact");
  if (by === "flux" && error.keyword === "enum" && !meant && !isMisplaced) return;
  const mayHaveEased = by === "flux" && !isMistake && !FLUX_DURATION.test(String(path.at(-1)));
  const condition = mayHaveEased ? "the cluster's Flux is newer" : whatMayMend(resource, missing !== undefined, cluster);
  yield condition
    ? mayBeRefused(resource, variant, node, `${why} The apply fails unless ${condition}.`, remedies)
    : refused(resource, variant, node, why, remedies);
}

function demandOf({ error, schema }: Invalid, choices: readonly string[]): string {
  if (error.keyword === "required") return `must have ${code(String(error.params.missingProperty))}`;
  if (error.keyword === "enum") return `must be one of ${choices.map(code).join(", ")}`;
  return error.keyword === "pattern" ? `must match ${code(schema.pattern ?? "")}` : (error.message ?? "").replace("NOT", "not");
}

/** A definition's constraints are checked on the whole object, after mutating webhooks have had their turn. */
function whatMayMend(resource: Resource, isMissing: boolean, cluster: ClusterModel): string | undefined {
  if (resource.chart?.lacksValues) return "the values that cannot be read mend it";
  // Flux has no webhook, and few objects of its kinds are applied in part.
  if (resource.group.endsWith(".toolkit.fluxcd.io")) return undefined;
  if (isMissing) return "a webhook fills it in, or the object in the cluster has it already";
  const isMutated = cluster.objects
    .all("MutatingWebhookConfiguration")
    .flatMap(({ node }) => itemsAt(node, "webhooks").flatMap((webhook) => itemsAt(webhook, "rules")))
    .some((rule) => itemsAt(rule, "apiGroups").some((group) => textAt(group) === resource.group));
  return isMutated ? "a mutating webhook mends it" : undefined;
}

/** kubectl reads `yes` and `off` as booleans, which kustomize does not. */
function isOldBoolean({ applier }: Resource, { node, schema }: Invalid): boolean {
  const isPlain = applier.tool === "kubectl" && node.origin.style === "plain";
  return isPlain && schema.type === "boolean" && typeof typePlainScalar(textAt(node) ?? "", "helm") === "boolean";
}

function mistyped(resource: Resource, { path, node, schema }: Invalid, cluster: ClusterModel): Hazard {
  const text = textAt(node);
  const unquoted = node.kind === "scalar" && typeof node.value === "string" ? withoutQuotes(node.value, schema, path) : undefined;
  const actual =
    unquoted === undefined ? describe(resource, node) : `${typeof unquoted === "number" ? "a number" : "a word"} in quotes`;
  const why = `${fieldName(path)} must be ${expectedOf(schema)}${schema.format === "byte" ? "" : `, but it is ${actual}`}.`;
  const remedies: Remedy[] = [];
  if (schema.type === "string" && !schema.format && text !== undefined)
    remedies.push(edit(resource, "Quote the value", { op: "set", path, value: text }));
  if (unquoted !== undefined) {
    const unquote: FieldChange = { op: "set", path, value: unquoted };
    const budget = cluster.budgets.find((each) => each.resource === resource);
    remedies.push(edit(resource, OCTAL.test(text ?? "") ? `Write it as the number ${unquoted}` : "Remove the quotes", unquote));
    if (budget)
      remedies.push(
        ...freeBudget(budget, cluster, "Remove the quotes", undefined, [unquote]),
        ...allowOneEviction(budget, cluster, summedFloor(budget.counted)),
      );
  }
  return refused(resource, path.join("."), node, why, remedies);
}

function withoutQuotes(text: string, { type }: Schema, path: FieldPath): number | boolean | undefined {
  const types = [type].flat();
  if (types.includes("boolean") && /^(true|false)$/.test(text)) return text === "true";
  if (!types.includes("integer") && !types.includes("number")) return undefined;
  if (OCTAL.test(text)) return /[mM]ode$/.test(String(path.at(-1))) ? parseInt(text, 8) : undefined;
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

function expectedOf({ type = [], format, minimum }: Schema): string {
  if (format) return FORMAT_NAMES[format];
  return (
    [type]
      .flat()
      .map((each) => TYPE_NAMES[each])
      .join(" or ") + (minimum === 0 ? " of 0 or more" : "")
  );
}

function describe({ kind }: Resource, node: Node): string {
  if (node.kind !== "scalar") return `a ${node.kind}`;
  if (typeof node.value === "string") return "other text";
  return kind === "Secret" ? `a ${typeof node.value}` : code(textAt(node) ?? "");
}
