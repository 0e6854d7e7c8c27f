import fc from "fast-check";

export const VARIABLES: Record<string, string> = {
  X: "aB.c.c",
  N: "3",
  EMPTY: "",
  YES: "yes",
  OCTAL: "0755",
  LIST: "[a, b]",
  NOTE: "a #b",
  QUOTE: '"',
  TICK: "it's",
  PATH: "/a/b",
  PAIR: "a: b",
};

const name = fc.constantFrom(...Object.keys(VARIABLES), "X", "X", "UNSET");
const word = fc.constantFrom("a", "c", ".", "*", "*.", ".*", "?", "1", "2", "-", "B", "[a-c]", "\\/", "$$", "$", "x y", "'", '"');

const { expression } = fc.letrec<{ expression: string; operand: string }>((tie) => ({
  operand: fc.oneof({ maxDepth: 2 }, word, word, tie("expression")),
  expression: fc.oneof(
    name.map((variable) => `\${${variable}}`),
    fc.tuple(name, fc.constantFrom("^", "^^", ",", ",,")).map(([variable, sign]) => `\${${variable}${sign}}`),
    name.map((variable) => `\${#${variable}}`),
    fc
      .tuple(name, fc.constantFrom(":=", ":-", "=", ":+", ":?", "#", "##", "%", "%%", ":"), tie("operand"))
      .map(([variable, sign, operand]) => `\${${variable}${sign}${operand}}`),
    fc.tuple(name, fc.nat(7), fc.nat(7)).map(([variable, start, length]) => `\${${variable}:${start}:${length}}`),
    fc
      .tuple(name, fc.constantFrom("/", "//", "/#", "/%"), word, fc.oneof(fc.constant(""), word))
      .map(([variable, sign, from, to]) => `\${${variable}${sign}${from}/${to}}`),
  ),
}));

/** Text with well-formed expressions in it. */
export const templates = fc
  .array(
    fc.oneof(
      { weight: 3, arbitrary: expression },
      fc.constantFrom("a", " ", ": ", "$X", "$$", "$${X}", "\n", "-", "'", "\\", "#", "1"),
    ),
    {
      minLength: 1,
      maxLength: 3,
    },
  )
  .map((parts) => parts.join(""));

/** Text made of the syntax's pieces in any order. */
export const noise = fc
  .array(fc.constantFrom("${", "}", "$", "X", "N", ":", "=", "-", "/", "#", "%", "^", ",", "*", "[", "]", "\\", "1", " ", "é"), {
    maxLength: 12,
  })
  .map((parts) => parts.join(""));
