import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { RE2JS } from "re2js";
import { FLUX } from "../../src/knowledge/schemas/index.js";
import type { Schema } from "../../src/knowledge/schemas/schema.js";
import { brokenKeywords, plainlyPasses } from "../../src/model/validation/keywords.js";
import { fromJson, type Json } from "../../src/yaml/node.js";
import { fileOrigin } from "../../src/yaml/origin.js";

const scalar = fc.constantFrom(0, 1, 2, -1, 1.5, true, "", "a", "ab", "😀", "10%", "5Gi", "YQ==", "1");
const bound = fc.integer({ min: 0, max: 2 });
const schemas = fc.record(
  {
    type: fc.constantFrom("string", "integer", "number", "boolean", "object", "array", ["integer", "string"]),
    format: fc.constantFrom("byte", "quantity", "amount"),
    enum: fc.uniqueArray(scalar, { minLength: 1, maxLength: 8 }),
    pattern: fc.constantFrom("^a", "\\d$", "("),
    required: fc.subarray(["a", "b"], { minLength: 1 }),
    ...{ minimum: bound, maximum: bound, minLength: bound, maxLength: bound, minItems: bound, maxItems: bound },
  },
  { requiredKeys: ["type"] },
);
const values = fc.oneof(
  { arbitrary: scalar, weight: 4 },
  { arbitrary: fc.array(scalar, { maxLength: 3 }), weight: 1 },
  { arbitrary: fc.dictionary(fc.constantFrom("a", "b"), fc.option(scalar)), weight: 1 },
);

test("a value passes the quick test exactly when ajv finds nothing against it", () => {
  const verdicts = new Set<boolean>();
  fc.assert(
    fc.property(schemas, fc.array(values, { minLength: 30, maxLength: 30 }), (schema, all) => {
      const passes = plainlyPasses(schema as Schema);
      for (const node of all.map((value) => fromJson(value as Json, fileOrigin("a.yaml")))) {
        verdicts.add(passes(node));
        expect(passes(node)).toBe(brokenKeywords(schema as Schema, node).length === 0);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(verdicts.size).toBe(2);
});

const shipped = JSON.stringify(FLUX.apis).match(/(?<="pattern":)"(?:[^"\\]|\\.)*"/g)!;

test.each([...new Set(shipped)].map((text) => JSON.parse(text) as string))(
  "the shipped pattern %s means what it does in Go",
  (pattern) => {
    const passes = plainlyPasses({ type: "string", pattern });
    const inGo = RE2JS.compile(pattern);
    const matching = fc.sample(fc.stringMatching(new RegExp(pattern)), { seed: 1, numRuns: 30 });
    // A long text that fails at its very end would not finish under a pattern that backtracks without bound.
    const texts = matching.flatMap((text) => [text, text.slice(1), `${text}\n`, `é${text}`, `${text.repeat(50)}\n!`]);
    const verdicts = texts.map((text) => passes(fromJson(text, fileOrigin("a.yaml"))));
    expect(verdicts).toEqual(texts.map((text) => inGo.matcher(text).find()));
  },
);
