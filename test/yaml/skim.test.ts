import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { mapAt, nodeAt, toJson } from "../../src/yaml/node.js";
import { HELM_YAML, parseYaml } from "../../src/yaml/parse.js";
import { skimMap } from "../../src/yaml/read/skim.js";

const SPEC = `  group: example.com
  names:
    categories:
    - all
    - 'the rest'
    kind: Queue
  versions:
  - description: Wrapped over
      two lines, as in https://example.com/a#b
    name: v1
    schema:
      description: |-
        A block: with # marks

          and a deeper line’s text
      nothing:
      properties:
        $ref:
          description: 'It''s quoted: and
            wrapped'
          minimum: -1
        size:
          description: "Escapes \\n and \\"quotes\\", \\
            wrapped"
          enum:
            - ""
            - a
              b
          pattern: ^(a|b)+$
      required: []
  - name: v2
    subresources:
      status: {}
`;

// Both kinds have the same length, and only a definition is skimmed.
const [DEFINITION, OTHER] = ["CustomResourceDefinition", "CustomResourceDefinitioN"];

function reading(kind: string, spec: string, options = {}) {
  const { documents, error } = parseYaml("a.yaml", `kind: ${kind}\nspec:\n${spec}`, options);
  const place = (node = documents[0]) => node && { ...node.origin, source: undefined };
  return {
    error: error && [error.reason, error.origin.start],
    places: [place(), place(nodeAt(documents[0], "spec")), place(nodeAt(documents[0], "status"))],
    spec: documents.map((document) => toJson(nodeAt(document, "spec") ?? document)),
  };
}

test("what generators write is skimmed to its end", () => {
  expect(skimMap(`${SPEC}\nstatus: {}\n`, 0)).toEqual({ start: 2, end: SPEC.length - 1, next: SPEC.length + 1 });
  expect(mapAt(parseYaml("a.yaml", `kind: ${DEFINITION}\nspec:\n${SPEC}`).documents[0], "spec")?.deferred).toBe(true);
});

test("a definition with slips in it is accepted, refused and placed as any other object is", () => {
  const pieces = [..." \n\t\r:-#'\"\\|>&*!?[]{},%@a.=<+\x85\xa0\u2028", ": ", " #", "- ", "\n  ", "\n    ", "\n      ", "  ", ""];
  const lines = SPEC.split(/(?<=\n)/);
  const ofText = fc.record({ at: fc.nat(SPEC.length), cut: fc.nat(2), put: fc.constantFrom(...pieces) });
  const ofLines = fc.record({ at: fc.nat(lines.length), cut: fc.nat(2), put: fc.constantFrom("", ...lines) });
  const slips = fc.tuple(fc.array(ofLines, { maxLength: 2 }), fc.array(ofText, { maxLength: 2 }));
  const outcomes = { skimmed: 0, refused: 0 };
  fc.assert(
    fc.property(
      slips,
      fc.constantFrom("", "status: {}\n"),
      fc.constantFrom({}, HELM_YAML),
      ([inLines, inText], rest, options) => {
        const moved = inLines.reduce((all, { at, cut, put }) => all.toSpliced(at, cut, put), lines).join("");
        const spec = inText.reduce((text, { at, cut, put }) => text.slice(0, at) + put + text.slice(at + cut), moved) + rest;
        const expected = reading(OTHER, spec, options);
        expect(reading(DEFINITION, spec, options)).toEqual(expected);
        if (skimMap(spec, 0)) outcomes.skimmed++;
        if (expected.error) outcomes.refused++;
      },
    ),
    { seed: 1, numRuns: 10_000 },
  );
  expect(Math.min(outcomes.skimmed, outcomes.refused)).toBeGreaterThan(1000);
});

test.each([98, 99, 100])("%i levels are within the limit, or not, as in any other object", (levels) => {
  const spec = `${Array.from({ length: levels }, (_, index) => `${" ".repeat(index + 1)}a:`).join("\n")} {}\n`;
  expect(reading(DEFINITION, spec)).toEqual(reading(OTHER, spec));
});
