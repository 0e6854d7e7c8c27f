import { isJudgedField } from "../model/judged-fields.js";
import { type LostVariable, lostVariables, type StrayReader, strayReaders } from "../model/lost-variables.js";
import type { Resource, UnresolvedVariable } from "../render/core/output.js";
import { addTo } from "../source/groups.js";
import { nodeAt, textAt } from "../yaml/node.js";
import type { Origin } from "../yaml/origin.js";
import { code, listOf, plural } from "../yaml/prose.js";
import { literalReaders, renameReaders } from "./remedies/variables.js";
import { defineRule, type Hazard, originsBehind } from "./rule.js";
import { fieldName, nameOf } from "./wording.js";

// The keys of a release's values that stand for fields which rules read.
const JUDGED_VALUES =
  /^(replicas|replicaCount|minReplicas|instances|minAvailable|maxUnavailable|maxSurge|accessModes?|existingClaim)$/;
// Where `${name}` is as likely meant for a shell or for the program as for Flux.
const PROGRAM_TEXT = new Set(["command", "args", "data", "stringData", "env", "script", "json"]);
// A line that many objects are made from is reported once, for its file.
const MOST_OBJECTS_A_LINE = 3;

export const unresolvedVariable = defineRule({
  id: "unresolved-variable",
  summary: "A Flux variable has no value in a cluster",
  impact: "apply",
  *check(cluster) {
    const byCause = new Map<string, LostVariable[]>();
    for (const lost of lostVariables(cluster)) addTo(byCause, `${lost.at.source.path}:${lost.at.anchor}`, lost);
    for (const [first, ...more] of byCause.values()) if (first) yield lossHazard([first, ...more], cluster.rendered.resources);
    yield* strayReaders(cluster).map(strayHazard);

    const byLine = new Map<string, UnresolvedVariable[]>();
    for (const variable of cluster.rendered.unresolvedVariables.filter(isMeantForFlux)) {
      addTo(byLine, `${variable.origin.source.path}:${variable.origin.start} ${variable.name}`, variable);
    }
    for (const uses of byLine.values()) {
      const objects = new Set(uses.map(({ resource }) => resource));
      const shown = objects.size > MOST_OBJECTS_A_LINE ? [uses.find(isJudged) ?? uses[0]] : uses;
      for (const variable of shown) if (variable) yield hazardOf(variable, objects.size);
    }
  },
});

/** Where Flux substitutes nothing, only a default or a field that needs a real value shows that it was meant to. */
function isMeantForFlux(variable: UnresolvedVariable): boolean {
  const { outcome, hasDefault, path } = variable;
  return outcome !== "literal" || isJudged(variable) || (hasDefault && !path.some((key) => PROGRAM_TEXT.has(String(key))));
}

function isJudged({ resource, path, outcome }: UnresolvedVariable): boolean {
  // An empty label is harmless. A selector that needs it is judged on its own line.
  if (resource.kind !== "HelmRelease")
    return (path.at(-2) !== "labels" || outcome === "literal") && isJudgedField(resource, path);
  return path[1] === "values" && JUDGED_VALUES.test(String(path.findLast((key) => typeof key === "string")));
}

function hazardOf(variable: UnresolvedVariable, objects: number): Hazard {
  const { name, resource, path, origin, outcome, hasDefault } = variable;
  const isTemplate = objects > MOST_OBJECTS_A_LINE;
  const where = `${fieldName(path)} of ${isTemplate ? `${objects} objects` : `the ${resource.kind} ${nameOf(resource)}`}`;
  const advice = `Define it, give it a default, or write ${code(`$\${${name}}`)} if it is not meant for Flux.`;
  const messages = {
    empty: `Flux puts an empty string in its place, in ${where}. ${advice}`,
    strict: `It is used in ${where}, and strict substitution fails the whole Kustomization. ${advice}`,
    literal:
      `The Kustomization defines no variable, so Flux substitutes nothing${hasDefault ? ", not even the default," : ""} ` +
      `and ${where} keeps the text as written. Define at least one variable in \`postBuild\`.`,
  };
  return {
    severity: isJudged(variable) || outcome === "strict" ? "error" : "warning",
    subject: isTemplate ? undefined : resource,
    variant: name,
    title: outcome === "literal" ? `The variable ${code(name)} is not substituted` : `The variable ${code(name)} has no value`,
    message: messages[outcome],
    at: origin,
    evidence: [],
  };
}

/** What one line of a change did to every Kustomization that reads it. */
function lossHazard(losses: readonly [LostVariable, ...LostVariable[]], resources: readonly Resource[]): Hazard {
  const worst = losses.find(isCertain) ?? losses.find(({ broken }) => broken.length > 0) ?? losses[0];
  const { name, renamedTo, holder, at } = worst;
  const names = [...new Set(losses.map((lost) => lost.name))].sort();
  const uses = [...losses.flatMap(({ broken }) => broken), ...losses.flatMap(({ defaulted }) => defaulted)];
  const readers = [...new Map(uses.map((use) => [`${placeKey(use.origin)} ${use.name}`, use])).values()];
  const places = new Set(readers.map(({ origin }) => placeKey(origin)));
  const readsOne = (origin: Origin | undefined): boolean =>
    origin !== undefined &&
    (places.has(placeKey(origin)) || (origin.via ?? []).some((step) => step.kind === "variable" && names.includes(step.name)));
  // A renamed reader with a default would fall to it in a cluster that has only the old name, and no rule might notice.
  const hasDefaults = losses.some(({ defaulted }) => defaulted.length > 0);
  const unseen = renamedTo === undefined ? 0 : literalReaders(name, resources);
  const aside = ` It is also in ${plural(unseen, "object")} that Flux is not seen to substitute. If a webhook arranges that, set \`substituteFrom\` in the configuration.`;
  const subject = names.length === 1 ? `The variable ${code(name)} is` : `The variables ${listOf(names.map(code))} are`;
  return {
    severity: isCertain(worst) ? "error" : "warning",
    subject: holder,
    variant: `lost ${names.join()}`,
    title: `${subject} ${renamedTo === undefined ? "taken away" : `renamed to ${code(renamedTo)}`} but still read`,
    message: lossMessage(worst, readers.length, names.length) + (unseen > 0 ? aside : ""),
    at,
    evidence: readers.map((use) => ({
      origin: use.origin,
      note: `${fieldName(use.path)} of the ${textAt(use.object, "kind")} ${code(textAt(use.object, "metadata", "name") ?? "")} reads ${code(use.name)}`,
    })),
    explains: (other) =>
      [
        ...originsBehind(other),
        ...["name", "namespace"].map((field) => nodeAt(other.subject?.node, "metadata", field)?.origin),
      ].some(readsOne),
    remedies:
      renamedTo === undefined || names.length > 1 || hasDefaults || unseen > 0 ? [] : renameReaders(name, renamedTo, readers),
  };
}

function strayHazard({ use: { name, path, origin }, former }: StrayReader): Hazard {
  return {
    severity: "warning",
    variant: `${name} for ${former}`,
    title: `The variable ${code(name)} falls to its default, and ${code(former)} is no longer read`,
    message: `Nothing defines ${code(name)}, so ${fieldName(path)} loses the value of ${code(former)}. Correct the name, or rename the variable too.`,
    at: origin,
    evidence: [],
  };
}

function isCertain({ broken, mayComeFrom }: LostVariable): boolean {
  return broken.length > 0 && !mayComeFrom;
}

function placeKey({ source, start }: Origin): string {
  return `${source.path}:${start}`;
}

function lossMessage(lost: LostVariable, readers: number, variables: number): string {
  const { name, renamedTo, lostSource, broken, literal, strict, mayComeFrom } = lost;
  const them = variables === 1 ? "it" : "them";
  const read = `${plural(readers, "value")} still read${readers === 1 ? "s" : ""} ${renamedTo === undefined ? them : code(name)}`;
  const advice =
    renamedTo === undefined
      ? `Put ${them} back, or change the readers too.`
      : "Rename it in the readers too, or keep the old name.";
  if (broken.length === 0)
    return `Nothing reads ${code(renamedTo ?? "")}, so its value has no effect. ${read} and will fall to a default. ${advice}`;
  const effect = literal
    ? "no variable is left, so Flux substitutes nothing and the text stays as written"
    : strict
      ? "strict substitution fails the whole Kustomization"
      : "Flux puts an empty string wherever there is no default";
  const condition = mayComeFrom
    ? `Unless ${code(mayComeFrom.name)} supplies ${them} from outside Git, `
    : "With no other source, ";
  const cause = lostSource === undefined ? "" : `The Kustomization no longer gets ${code(lostSource)} from Git. `;
  return `${cause}${read}. ${condition}${effect}. ${advice}`;
}
