import { Ajv, type ErrorObject, type ValidateFunction } from "ajv";
import { RE2JS, RE2JSException } from "re2js";
import type { Keywords, Schema } from "../../knowledge/schemas/schema.js";
import { isNull, type Node } from "../../yaml/node.js";

// ajv checks one value at a time, against the keywords that speak of that value itself. Compiling a kind's whole schema would take
// longer than most reviews, while a few dozen small validators serve every field that a repository uses.

const KEYWORDS: readonly (keyof Keywords)[] = [
  ...(["type", "format", "enum", "pattern", "required"] as const),
  ...(["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"] as const),
];
const FORMATS = {
  byte: (text: string) =>
    /^[A-Za-z\d+/]*={0,2}$/.test(text.replace(/[\r\n]/g, "")) && text.replace(/[\r\n]/g, "").length % 4 === 0,
  quantity: /^\s*[-+]?(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d+)?\s*$/,
  amount: /^\d+%$/,
};
const NO_FIELDS = {};
const NO_ERRORS: readonly ErrorObject[] = [];

/** Patterns are Go's, and come from the repository, so they run in linear time. One that does not compile constrains nothing. */
function goPattern(pattern: string): { test(text: string): boolean; toString(): string } {
  const answers = new Map<string, boolean>();
  let compiled: RE2JS | undefined;
  try {
    compiled = RE2JS.compile(pattern);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
  }
  return {
    test(text) {
      if (!answers.has(text)) answers.set(text, compiled?.matcher(text).find() ?? true);
      return answers.get(text) ?? true;
    },
    // ajv tells patterns apart by this.
    toString: () => pattern,
  };
}

let ajv: Ajv | undefined;
const validators = new Map<string, ValidateFunction>();

function compile(schema: Schema, names: typeof KEYWORDS): ValidateFunction {
  const keywords = Object.fromEntries(names.flatMap((name) => (schema[name] === undefined ? [] : [[name, schema[name]]])));
  const key = JSON.stringify(keywords);
  ajv ??= new Ajv({
    meta: false,
    validateSchema: false,
    strict: false,
    allErrors: true,
    ownProperties: true,
    formats: FORMATS,
    code: { regExp: Object.assign(goPattern, { code: "goPattern" }), optimize: false },
  });
  const validator = validators.get(key) ?? ajv.compile(keywords);
  validators.set(key, validator);
  return validator;
}

/** Most schemas differ only in the fields that they require, so a value that has them all needs no validator of its own. */
const WITHOUT_REQUIRED = KEYWORDS.filter((name) => name !== "required");

/** Makes the test for the keywords of one schema that a value breaks. */
export function keywordsTest(schema: Schema): (node: Node) => readonly ErrorObject[] {
  const { required } = schema;
  const asksOnlyType = WITHOUT_REQUIRED.every((name) => name === "type" || schema[name] === undefined);
  let ofComplete: ValidateFunction | undefined;
  return (node) => {
    const isComplete = node.kind !== "map" || !required || required.every((key) => isGiven(node.entries.get(key)));
    // This is nearly every value.
    if (isComplete && asksOnlyType && typeOf(node) === schema.type) return NO_ERRORS;
    const validate = isComplete ? (ofComplete ??= compile(schema, WITHOUT_REQUIRED)) : compile(schema, KEYWORDS);
    return validate(outlineOf(node, isComplete)) ? NO_ERRORS : (validate.errors ?? NO_ERRORS);
  };
}

function typeOf(node: Node): string {
  if (node.kind !== "scalar") return node.kind === "map" ? "object" : "array";
  return node.value === null ? "null" : Number.isInteger(node.value) ? "integer" : typeof node.value;
}

/** As much of the value as its own keywords can see. */
function outlineOf(node: Node, isComplete: boolean): unknown {
  if (node.kind !== "map") return node.kind === "list" ? node.items : node.value;
  return isComplete ? NO_FIELDS : Object.fromEntries([...node.entries].filter(([, value]) => isGiven(value)));
}

function isGiven(value: Node | undefined): boolean {
  return value !== undefined && (!isNull(value) || (value.kind === "scalar" && Boolean(value.unknown)));
}
