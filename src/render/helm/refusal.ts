import { decodeText } from "../../source/text.js";
import { entriesAt, nodeAt, presentAt } from "../../yaml/node.js";
import { fileOrigin, type Origin } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import type { Problem, TemplateError } from "../core/output.js";
import { templateNamed, templatesOf } from "./chart/anatomy.js";
import type { Chart, ChartFile } from "./chart/chart.js";
import type { DeclaredRelease } from "./declare/declared-release.js";
import { unknownsIn } from "./trace/unknowns.js";
import { scalarsOf } from "./values.js";

const TEMPLATE_PLACE = /([\w.+-]+\/(?:charts\/[\w.+-]+\/)*templates\/[^\s:"()]+)(?::(\d+))?/g;
const SYNTAX_ERROR = /^parse error at /;
/** From `required`, `fail` or a schema. */
const ASKS_FOR_VALUES = /^execution error at |don't meet the specifications of the schema/;
/** It captures the path of the value that was read. */
const MISSING_MAP = /at <\$?\.Values\.([\w.]+)>: nil pointer/;
/** What `helm template` answers differently from a cluster. */
const ASKS_THE_CLUSTER = /\{\{[^{}]*(\blookup\s|\.Capabilities\b|\.Release\.(IsUpgrade|IsInstall|Revision)\b|\bgetHostByName\s)/;

/** Helm's error as a phrase. It may quote a value in any encoding, so it is withheld when one comes from a Secret. */
export function describeRefusal(release: DeclaredRelease, message: string): string {
  const fromSecret = (origin: Origin): boolean =>
    origin.via?.some((step) => step.kind === "variable" && step.origin && step.value === undefined) ?? false;
  if (
    release.secrets.length > 0 ||
    [...scalarsOf(release.values)].some(({ scalar }) => scalar.unknown === undefined && fromSecret(scalar.origin))
  ) {
    const template = [...message.matchAll(TEMPLATE_PLACE)][0]?.[1];
    return `helm refuses ${template ? code(template) : "it"}, and its message is withheld as it may quote a Secret`;
  }
  // The cause comes after the chain of templates that led to it. Line numbers would make the same problem read differently in base and head.
  const cause = message
    .replace(/^.*(?=executing ")/, "")
    .replace(/^executing "[^"]*" /, "")
    .replace(/(?<=\.\w+)(:\d+)+|line \d+: /g, "");
  return `helm says ${code(cause)}`;
}

/** A failure, if the controller would certainly meet the same error. */
export function certainFailure(release: DeclaredRelease, chart: Chart, message: string): Problem | undefined {
  const knowsValues = !release.generated && release.valuesComplete && unknownsIn(release.values).length === 0;
  const isCertain = release.deployed && (knowsValues || SYNTAX_ERROR.test(message)) && holdsInCluster(chart, message);
  return isCertain ? problemOf(release, chart, message) : undefined;
}

/** An error that is not certain, unless it is only to be expected: from a stand-in value, or a demand for values that are out of sight. */
export function templateErrorOf(
  release: DeclaredRelease,
  chart: Chart,
  message: string,
  isCopy: boolean,
): TemplateError | undefined {
  const mayBeStandIn = unknownsIn(release.values).length > 0 && !SYNTAX_ERROR.test(message) && !MISSING_MAP.test(message);
  const asksForUnseen = (!release.deployed || !release.valuesComplete) && ASKS_FOR_VALUES.test(message);
  if (mayBeStandIn || asksForUnseen || !holdsInCluster(chart, message)) return undefined;
  const problem = problemOf(release, chart, message);
  if (isCopy) return { ...problem, doubt: "That is, if the mapped copy is the same as the real chart." };
  if (SYNTAX_ERROR.test(message) || isHandedAllItNeeds(release, message)) return problem;
  return { ...problem, doubt: "That is, unless values that are not in the repository mend it." };
}

/**
 * A release gets values from outside Git only by way of the chart that writes it. So the error is its own
 * when that chart neither names the value that is missing nor leaves a blank to be filled in.
 */
function isHandedAllItNeeds({ generated, valuesComplete, values, owner }: DeclaredRelease, message: string): boolean {
  if (!generated || !valuesComplete || unknownsIn(values).length > 0) return false;
  if (message.startsWith("YAML parse error"))
    return scalarsOf(values, ({ value }) => value === null || value === "").length === 0;
  const path = MISSING_MAP.exec(message)?.[1]?.split(".") ?? [];
  const missing = path.findIndex((_, index) => !presentAt(values, ...path.slice(0, index + 1)));
  const key = path[missing];
  if (key === undefined) return message.includes("associated with template");
  const isBlank = nodeAt(values, ...path.slice(0, missing + 1)) !== undefined;
  const isInBlank = missing > 0 && entriesAt(nodeAt(values, ...path.slice(0, missing))).size === 0;
  return !isBlank && !isInBlank && !owner.node.origin.source.text.includes(key);
}

function placesIn(chart: Chart, message: string): { file: ChartFile; line: number }[] {
  return [...message.matchAll(TEMPLATE_PLACE)].flatMap(([, name = "", line]) => {
    const file = templateNamed(chart, name);
    return file ? [{ file, line: Number(line ?? 0) }] : [];
  });
}

function problemOf(release: DeclaredRelease, chart: Chart, message: string): Problem {
  const local = placesIn(chart, message).filter(({ file }) => file.path !== undefined);
  const place = local.findLast(({ line }) => line > 0) ?? local[0];
  const origin = place ? lineOf(place.file, place.line) : release.chart.origin;
  return { origin, reason: `The chart ${code(release.chart.name)} cannot be rendered: ${describeRefusal(release, message)}.` };
}

/** Whether the controller's helm, given the same values, would say the same. */
function holdsInCluster(chart: Chart, message: string): boolean {
  // Another version of helm may have the function.
  if (SYNTAX_ERROR.test(message)) return !/function "\w+" not defined/.test(message);
  if (message.includes("don't meet the specifications of the schema")) return true;
  const texts = placesIn(chart, message).map(({ file }) => decodeText(file.bytes));
  if (texts.length === 0 || texts.some((text) => ASKS_THE_CLUSTER.test(text))) return false;
  // A named template can hand the cluster's answer to its caller, and any template can `set` it in the values.
  const callsOthers = texts.some((text) => /\b(include|template|tpl)\s/.test(text));
  const passesOn = (text: string): boolean => /\{\{[^{}]*\bset\s/.test(text) || (callsOthers && /\{\{-?\s*define\b/.test(text));
  return ![...templatesOf(chart)].some(([, text]) => ASKS_THE_CLUSTER.test(text) && passesOn(text));
}

function lineOf({ path = "", bytes }: ChartFile, line: number): Origin {
  const text = decodeText(bytes);
  const anchor = Math.min(
    text.trimEnd().length,
    text.split("\n", Math.max(0, line - 1)).reduce((offset, { length }) => offset + length + 1, 0),
  );
  return { ...fileOrigin(path, text), start: anchor, end: anchor, anchor, style: "derived" };
}
