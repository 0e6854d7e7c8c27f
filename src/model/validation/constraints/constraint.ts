import { childOf, type FieldPath, itemsAt, type MapNode, type Node, numberAt, type Primitive } from "../../../yaml/node.js";
import { code, listOf } from "../../../yaml/prose.js";
import { demandOn, follows, type NameRule } from "../names.js";

/** What the API server's validation has against a map, and its schema does not say. Paths start at that map. */
export interface Breach {
  readonly at: FieldPath;
  /** Follows the field's name in a sentence. */
  readonly demand: string;
  /** The other field that the demand rests on. */
  readonly given?: FieldPath;
  /** The field is left out, as it may be from an apply that only adds to an object. */
  readonly isMissing?: boolean;
  /** The value that was surely meant. */
  readonly meant?: Primitive;
}

export type Constraint = (map: MapNode, report: (breach: Breach) => void) => void;

/** By the names of the definitions in `knowledge/schemas/kubernetes.json`. */
export type Constraints = Readonly<Record<string, readonly Constraint[]>>;

const UNFILLED = /\$[{(]|\{\{/;

export function isUnfilled(text: string): boolean {
  return UNFILLED.test(text);
}

/** A text that the server gets as it stands. Undefined when it is empty, as that is how the server sees a field that is not set. */
export function settledText(node: Node | undefined): string | undefined {
  if (node?.kind !== "scalar" || typeof node.value !== "string" || node.unknown !== undefined) return undefined;
  return node.value === "" || isUnfilled(node.value) ? undefined : node.value;
}

export function settledAt(map: Node | undefined, key: string): string | undefined {
  return settledText(childOf(map, key));
}

// A hidden value is neither set nor unset.

export function isSet(map: Node | undefined, key: string): boolean {
  const node = childOf(map, key);
  if (node?.kind !== "scalar") return node !== undefined && (node.kind === "map" || node.items.length > 0);
  return typeof node.value === "string" ? settledText(node) !== undefined : node.unknown === undefined && Boolean(node.value);
}

export function isUnset(map: Node | undefined, key: string): boolean {
  const node = childOf(map, key);
  if (node?.kind !== "scalar") return node === undefined || (node.kind === "list" && node.items.length === 0);
  return node.unknown === undefined && !node.value;
}

export function required(...keys: string[]): Constraint {
  return (map, report) => {
    for (const key of keys) if (isUnset(map, key)) report({ at: [key], demand: "must be set", isMissing: true });
  };
}

export function named(key: string, rule: NameRule): Constraint {
  return (map, report) => {
    const text = settledAt(map, key);
    if (text !== undefined && !follows(text, rule)) report({ at: [key], demand: `must ${demandOn(text, rule)}` });
  };
}

export function between(key: string, least: number, most: number): Constraint {
  return (map, report) => {
    const number = numberAt(map, key);
    if (number !== undefined && (number < least || number > most))
      report({ at: [key], demand: `must be from ${least} to ${most}` });
  };
}

/** A patch that sets another of them leaves the first in place, which is how most objects come to have two. */
export function atMostOne(isAlternative: (key: string) => boolean): Constraint {
  return (map, report) => {
    let first: string | undefined;
    map.entries.forEach((_, key) => {
      if (!isAlternative(key) || !isSet(map, key)) return;
      if (first === undefined) first = key;
      else report({ at: [key], demand: `cannot be set beside ${code(first)}`, given: [first] });
    });
  };
}

export function exclusive(...keys: string[]): Constraint {
  return atMostOne((key) => keys.includes(key));
}

export function exactlyOne(...keys: string[]): Constraint {
  const noTwo = exclusive(...keys);
  return (map, report) => {
    noTwo(map, report);
    if (keys.every((key) => isUnset(map, key)))
      report({ at: [], demand: `must have one of ${listOf(keys.map(code), keys.length)}`, isMissing: true });
  };
}

export function uniqueNames(list: string): Constraint {
  return (map, report) => {
    const items = itemsAt(map, list);
    if (items.length < 2) return;
    const firsts = new Map<string, number>();
    items.forEach((item, index) => {
      const name = settledAt(item, "name");
      if (name === undefined) return;
      const first = firsts.get(name);
      if (first === undefined) firsts.set(name, index);
      else report({ at: [list, index, "name"], demand: "must differ from the other names", given: [list, first, "name"] });
    });
  };
}
