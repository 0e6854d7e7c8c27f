import { readFileSync } from "node:fs";
import { expect } from "@jest/globals";
import { check, type Texts } from "../support/check.js";

// A page's examples are YAML blocks, or a diff against the example before. A first line such as `# apps/web.yaml` names the file.

export const readPage = (id: string) => readFileSync(`docs/rules/${id}.md`, "utf8");

function exampleUnder(page: string, heading: string, earlier: Texts = {}): Texts | undefined {
  const section = page.split(/^## /m).find((text) => text.startsWith(`${heading}\n`));
  if (section === undefined) return undefined;
  const files = { ...earlier };
  for (const [, language, body] of section.matchAll(/^```(yaml|diff)\n(.*?)^```/gms)) {
    if (language === "yaml") {
      files[/^# (\S+\.yaml)\n/.exec(body!)?.[1] ?? "example.yaml"] = body!;
      continue;
    }
    const side = (other: string) =>
      body!
        .split(/(?<=\n)/)
        .filter((line) => !line.startsWith(other))
        .map((line) => line.slice(1))
        .join("");
    const paths = Object.keys(files).filter((path) => files[path]!.includes(side("+")));
    expect(paths).toHaveLength(1);
    files[paths[0]!] = files[paths[0]!]!.replace(side("+"), () => side("-"));
  }
  return files;
}

export const needsHelm = (id: string) => readPage(id).includes("Chart.yaml");

/** The bad example must raise the rule. The good one must not, nor raise any error. */
export async function expectExamplesToHold(id: string) {
  const page = readPage(id);
  const base = exampleUnder(page, "Base");
  const bad = exampleUnder(page, "Bad", base)!;
  const good = exampleUnder(page, "Good", base ?? bad)!;
  expect((await check(bad, { base })).findings.map(({ rule }) => rule)).toContain(id);
  expect((await check(good, { base })).findings.filter(({ rule, severity }) => rule === id || severity === "error")).toEqual([]);
}
