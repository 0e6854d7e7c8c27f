import type { FieldChange } from "../../../yaml/change.js";
import {
  entriesAt,
  type FieldPath,
  fromJson,
  itemsAt,
  type MapNode,
  nodeAt,
  presentAt,
  sameValue,
  textAt,
} from "../../../yaml/node.js";
import { isJsonMap } from "../value-changes.js";
import { type Key, startsWith } from "../values.js";
import { byAffinity, componentOf } from "./affinity.js";
import { type TracedField, tracedFieldsOf } from "./fields.js";
import { isLiteral } from "./template-lines.js";
import { type ChartValues, offsetIn, type TracedObject } from "./traced-object.js";
import { vocabularyOf } from "./vocabulary.js";

/** A map that is set becomes changes to its leaves, since each may come from a value of its own. What changes nothing is dropped. */
export function leafChanges(object: MapNode, change: FieldChange): FieldChange[] {
  const current = presentAt(object, ...change.path);
  if (change.op !== "set") return change.op === "remove" && !current ? [] : [change];
  if (sameValue(current, fromJson(change.value, object.origin))) return [];
  const { value, path } = change;
  if (!isJsonMap(value) || Object.keys(value).length === 0 || typeof path.at(-1) === "number") return [change];
  const dropped = [...entriesAt(current).keys()].filter((key) => !Object.hasOwn(value, key));
  const leaves = [
    ...dropped.map((key): FieldChange => ({ op: "remove", path: [...path, key] })),
    ...Object.entries(value).map(([key, child]): FieldChange => ({ op: "set", path: [...path, key], value: child })),
  ];
  return leaves.flatMap((leaf) => leafChanges(object, leaf));
}

/**
 * The changes to the values that would bring about a change to the object, or undefined when the chart has no key for it.
 * Where the key is a guess, `rank` picks the best, the second best and so on.
 */
export function valueChangesFor(
  values: ChartValues,
  object: TracedObject,
  change: FieldChange,
  rank: number,
): FieldChange[] | undefined {
  const { node, bindings, document } = object;
  for (const { field, key } of bindings.toSorted((a, b) => b.field.length - a.field.length)) {
    const copied = startsWith(change.path, field) ? throughCopy(values, node, change, field, key) : undefined;
    if (copied) return [copied];
  }
  if (change.op !== "insert" && document && isLiteral(document, node, change.path)) return undefined;
  // What no value is known to supply may go by itself, as `rollingUpdate` does when the type changes.
  if (change.op === "remove") return change.path.some((part) => typeof part === "number") ? undefined : [];

  const fields = tracedFieldsOf(node).filter(
    ({ path }) => startsWith(change.path, path) && (path.length === change.path.length || !presentAt(node, ...path)),
  );
  const guesses = fields.reverse().flatMap((field) => guessKeys(values, object, field).map((key) => ({ field, key })));
  const ranked = byAffinity(
    guesses.map(({ key }) => key),
    node,
    bindings.map(({ key }) => key),
  );
  const guess = guesses.find(({ key }) => key === (ranked[rank] ?? ranked[0]));
  if (guess) return [{ ...change, path: [...guess.key, ...change.path.slice(guess.field.path.length)] }];
  // That is the default in any case.
  return change.value === "RollingUpdate" && !presentAt(node, ...change.path) ? [] : undefined;
}

function throughCopy(values: ChartValues, object: MapNode, change: FieldChange, field: Key, key: Key): FieldChange | undefined {
  const value = presentAt(values.merged, ...key);
  const [first, ...below] = change.path.slice(field.length);
  const rendered = presentAt(object, ...field);
  if (first === undefined) return rendered?.kind === "list" && !sameValue(rendered, value) ? undefined : { ...change, path: key };
  if (typeof first === "string") {
    const isTemplatesOwn = presentAt(rendered, first) !== undefined && presentAt(value, first) === undefined;
    return isTemplatesOwn ? undefined : { ...change, path: [...key, first, ...below] };
  }
  if (value?.kind !== "list") return change.op === "set" && below.length === 0 ? { ...change, path: key } : undefined;
  const index = first - offsetIn(itemsAt(rendered), value.items);
  const limit = value.items.length + (change.op === "insert" && below.length === 0 ? 1 : 0);
  return index >= 0 && index < limit ? { ...change, path: [...key, index, ...below] } : undefined;
}

/** Keys for a field that the chart declares or names, or that it may read beside the object's other values. */
function guessKeys(values: ChartValues, { node, bindings }: TracedObject, field: TracedField): Key[] {
  const { named, words, typeWords } = vocabularyOf(values.chart);
  const parentOf = (path: FieldPath): string => path.slice(0, -1).join(".");
  const siblings = bindings.filter((binding) => parentOf(binding.field) === parentOf(field.path)).map(({ key }) => key);
  const component =
    textAt(node, "metadata", "labels", "app.kubernetes.io/controller") ??
    textAt(node, "metadata", "labels", "app.kubernetes.io/component");
  const componentMaps = values.keys
    .filter(({ key, node: value }) => value.kind === "map" && key.length <= 2 && key.at(-1) === component)
    .map(({ key }) => key);
  const homes = [...bindings.map(({ key }) => key.slice(0, -1)), ...componentMaps];
  const usual = field.usualKeys.map((key) => key.split(".")).filter((key) => key.every((word) => words.has(word)));
  // A word that the chart names in full somewhere is not one that it reads through a variable.
  const indirect = usual.filter((key) => !named.some((other) => other.at(-1) === key.at(-1)));
  const declared = [
    ...named,
    ...values.keys.map(({ key }) => key).filter((key) => nodeAt(values.defaults, ...key) || words.has(key.at(-1) ?? "")),
  ];
  const candidates = [
    ...declared.filter((key) => field.keys.test(key.join("."))),
    ...homes.flatMap((home) => indirect.map((key) => [...home, ...key])),
  ];

  const holdsMap = (key: Key): boolean => {
    const value = presentAt(values.merged, ...key);
    return value
      ? value.kind === "map"
      : /(strategy|rollingUpdate|budget|pdb|affinity)$/i.test(key.at(-1) ?? "") && !typeWords.has(key.at(-1) ?? "");
  };
  const wantsMap = /^(spec|(update)?strategy|rollingUpdate|affinity)$/i.test(field.path.at(-1) ?? "");
  const isBudget = textAt(node, "kind") === "PodDisruptionBudget";
  const belongs = (key: Key): boolean =>
    !isBudget || siblings.every((sibling) => componentOf(sibling).join() === componentOf(key).join());
  return [
    ...new Map(
      candidates.filter((key) => holdsMap(key) === wantsMap && belongs(key)).map((key) => [key.join("."), key]),
    ).values(),
  ];
}
