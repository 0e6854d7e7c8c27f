import { expect, test } from "@jest/globals";
import { type Node, textAt, toJson } from "../../../src/yaml/node.js";
import { SCENARIOS } from "./scenarios.js";
import { at, build } from "./support.js";

test.each(SCENARIOS.filter((scenario) => "values" in scenario))("$name", ({ files, values }) => {
  const output = build(files);
  expect([...output.failures, ...output.gaps]).toEqual([]);
  const valueAt = (path: string) => {
    const [kind, ...steps] = path.split("/");
    let node: Node | undefined = output.manifests.find((manifest) => textAt(manifest.node, "kind") === kind)?.node;
    for (const step of steps)
      node = node?.kind === "list" ? node.items[Number(step)] : node?.kind === "map" ? node.entries.get(step) : undefined;
    return node && toJson(node);
  };
  expect(Object.fromEntries(Object.keys(values).map((path) => [path, valueAt(path)]))).toEqual(values);
});

test.each(SCENARIOS.filter((scenario) => "failsAt" in scenario))("fails on $name", ({ files, failsAt, saying }) => {
  const { failures, manifests } = build(files);
  expect(failures.map(({ origin, reason }) => [at(origin), reason])).toEqual([[failsAt, expect.stringContaining(saying)]]);
  expect(manifests).toEqual([]);
});
