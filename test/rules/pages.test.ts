import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { RULE_SUMMARIES, RULES } from "../../src/rules/index.js";
import { rulePage } from "../../src/rules/pages.js";
import { expectExamplesToHold, needsHelm, readPage } from "./examples.js";

const ids = RULE_SUMMARIES.map(({ id }) => id);

test("every rule has a page, and every page a rule", () => {
  expect(readdirSync("docs/rules").sort()).toEqual([...ids, "README"].map((name) => `${name}.md`).sort());
  for (const id of ids) expect(rulePage(id)).toBe(readPage(id));
});

test.each(RULES.map(({ id }) => id))("%s has a source file and a test of its name", (id) => {
  expect([`src/rules/${id}.ts`, `test/rules/${id}.test.ts`].filter((path) => !existsSync(path))).toEqual([]);
});

test("the index lists every rule with its summary", () => {
  const rows = readPage("README")
    .split("\n")
    .filter((line) => line.startsWith("| ["));
  const impactOf = (id: string) => RULES.find((rule) => rule.id === id)?.impact ?? "review";
  expect(rows).toEqual(RULE_SUMMARIES.map(({ id, summary }) => `| [${id}](${id}.md) | ${impactOf(id)} | ${summary} |`));
});

test.each(ids)("the page of %s has every section", (id) => {
  const headings = readPage(id)
    .replace(/^```.*?^```/gms, "")
    .match(/^#+ .*/gm)
    ?.filter((heading) => heading !== "## Base");
  expect(headings).toEqual([`# ${id}`, "## Bad", "## Good", "## The fix and its cost", "## When to ignore it", "## Proof"]);
});

// The conformance suite runs the examples that have a chart.
test.each(ids.filter((id) => !needsHelm(id)))("the examples of %s hold", expectExamplesToHold);
