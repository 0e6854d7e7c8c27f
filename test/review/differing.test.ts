import { expect, test } from "@jest/globals";
import { differenceOf } from "../../src/review/effects/differing.js";
import type { Json } from "../../src/yaml/node.js";

test.each<[string, Json, Json, string[]]>([
  ["a list that keeps other items", { a: [{ name: "x" }, { name: "y" }] }, { a: [{ name: "y" }] }, ["  a:", "-   - name: x"]],
  ["a map that had other keys", { a: { x: 1 } }, { a: { x: 1, z: 2 } }, ["  a:", "+   z: 2"]],
  ["a map that was empty", { a: {} }, { a: { z: 2 } }, ["- a: {}", "+ a:", "+   z: 2"]],
  ["an item that gains a key", { a: [{ x: 1 }] }, { a: [{ x: 1, z: 2 }] }, ["  a:", "-   - …", "+   - z: 2"]],
  ["items with no names that move", { a: [{ x: 1 }] }, { a: [{ x: 2 }, { x: 1 }] }, ["  a:", "+   - x: 2", "    - x: 1"]],
])("%s is shown as it is", (_, before, after, lines) => {
  expect(differenceOf({ real: before, shown: before }, { real: after, shown: after }).lines).toEqual(lines);
});
