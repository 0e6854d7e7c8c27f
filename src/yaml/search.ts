import type { Node, ScalarNode } from "./node.js";

export interface Search {
  readonly scalar?: (scalar: ScalarNode) => boolean;
  readonly key?: (key: string) => boolean;
  /** The answer for a deferred map, which stays unopened. */
  readonly deferred: boolean;
}

let nextBit = 1;

/**
 * Makes a test for whether a value holds, at any depth, a scalar or a key that passes. Each map and list keeps its answer,
 * so a part that many objects share is searched once. An answer takes two bits, which leaves room for 15 searches.
 */
export function searchFor({ scalar, key: isWantedKey, deferred }: Search): (node: Node) => boolean {
  const [asked, found] = [nextBit, nextBit << 1];
  nextBit <<= 2;
  const holds = (node: Node): boolean => {
    if (node.kind === "scalar") return scalar?.(node) === true;
    const answers = node.answers ?? 0;
    if (answers & asked) return (answers & found) !== 0;
    let isFound = false;
    if (node.kind === "list") isFound = node.items.some(holds);
    else if (node.deferred) return deferred;
    else node.entries.forEach((value, key) => (isFound ||= holds(value) || isWantedKey?.(key) === true));
    node.answers = answers | asked | (isFound ? found : 0);
    return isFound;
  };
  return holds;
}
