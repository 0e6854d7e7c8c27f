import { posix } from "node:path";
import { isJsonList, type Json } from "../../yaml/node.js";

/** Undefined is a key that is not there. */
export type GoValue = Json | undefined;

/** A template that may well be valid, but that is not evaluated here. The message is a phrase, such as "uses `range`". */
export class UnsupportedTemplate extends Error {}

const LONGEST_TEXT = 1 << 20;

export function isTruthy(value: GoValue): boolean {
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

export function printed(value: GoValue): string {
  if (value === undefined || value === null) return "<no value>";
  if (typeof value === "object") throw new UnsupportedTemplate("prints a map or a list");
  return bounded(String(value));
}

export function bounded(text: string, length = text.length): string {
  if (length > LONGEST_TEXT) throw new UnsupportedTemplate("gives more than the limit of 1 MiB of text");
  return text;
}

/** What Argo CD makes of a name so that it can be an object's. */
export function normalizeName(name: string): string {
  const safe = name
    .toLowerCase()
    .replace(/[^-a-z0-9.]/g, "-")
    .slice(0, 253);
  return safe.replace(/^[-.]+|[-.]+$/g, "");
}

function memberOf(value: GoValue, key: GoValue): GoValue {
  if (typeof value !== "object" || value === null) return undefined;
  return Object.hasOwn(value, printed(key)) ? (value as Record<string, Json>)[printed(key)] : undefined;
}

function listOf(value: GoValue): readonly Json[] {
  if (value === undefined || !isJsonList(value))
    throw new UnsupportedTemplate("gives a list function something else than a list");
  return value;
}

function replaceAll(old: string, replacement: string, text: string): string {
  const parts = text.split(old);
  return parts.join(bounded(replacement, parts.length * replacement.length));
}

function printf(format: GoValue, ...values: GoValue[]): string {
  return printed(format).replace(/%./g, (verb) => {
    if (verb === "%%") return "%";
    if (verb !== "%s" && verb !== "%v") throw new UnsupportedTemplate("uses a `printf` verb other than `%s` and `%v`");
    return printed(values.shift());
  });
}

type GoFunction = (...values: GoValue[]) => GoValue;

function onText(apply: (...texts: string[]) => GoValue): GoFunction {
  return (...values) => {
    if (values.length !== apply.length) throw new UnsupportedTemplate("gives a function the wrong number of arguments");
    return apply(...values.map(printed));
  };
}

/** Go's and Sprig's functions that names and paths are usually made with. A piped value is the last argument. */
const FUNCTIONS: Readonly<Record<string, GoFunction>> = {
  and: (...values) => values.at(values.findIndex((value) => !isTruthy(value))),
  or: (...values) => values.at(values.findIndex(isTruthy)),
  not: (value) => !isTruthy(value),
  eq: (value, ...others) => others.includes(value),
  ne: (a, b) => a !== b,
  empty: (value) => !isTruthy(value),
  default: (fallback, value) => (isTruthy(value) ? value : fallback),
  coalesce: (...values) => values.find(isTruthy),
  ternary: (yes, no, condition) => (isTruthy(condition) ? yes : no),
  index: (value, ...keys) => keys.reduce(memberOf, value),
  get: (value, key) => memberOf(value, key) ?? "",
  hasKey: (value, key) => memberOf(value, key) !== undefined,
  dig: (...values) => values.slice(0, -2).reduce(memberOf, values.at(-1)) ?? values.at(-2),
  first: (list) => listOf(list)[0],
  last: (list) => listOf(list).at(-1),
  join: (separator, list) =>
    listOf(list)
      .map(printed)
      .join(bounded(printed(separator), listOf(list).length * printed(separator).length)),
  toJson: (value) => JSON.stringify(value ?? null),
  quote: (value) => (value === undefined || value === null ? "" : JSON.stringify(printed(value))),
  printf,
  toString: printed,
  normalize: onText(normalizeName),
  lower: onText((text) => text.toLowerCase()),
  upper: onText((text) => text.toUpperCase()),
  trim: onText((text) => text.trim()),
  base: onText((path) => posix.basename(path) || "."),
  dir: onText((path) => posix.dirname(path)),
  replace: onText(replaceAll),
  splitList: onText((separator, text) => text.split(separator)),
  contains: onText((part, text) => text.includes(part)),
  hasPrefix: onText((prefix, text) => text.startsWith(prefix)),
  hasSuffix: onText((suffix, text) => text.endsWith(suffix)),
  trimPrefix: onText((prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimSuffix: onText((suffix, text) => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text)),
  trunc: onText((count, text) => (Number(count) < 0 ? text.slice(Number(count)) : text.slice(0, Number(count)))),
};

export function goFunction(name: string): GoFunction | undefined {
  return Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name] : undefined;
}
