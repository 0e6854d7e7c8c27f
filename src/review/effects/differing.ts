import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import { isJsonMap } from "../../render/helm/value-changes.js";
import { isJsonList, type Json } from "../../yaml/node.js";
import { printValue } from "../../yaml/print.js";
import type { FieldDifference } from "../types/effects.js";

/** A value as it is, which decides whether it differs, and as it may be shown. */
export interface Version {
  readonly real: Json | undefined;
  readonly shown: Json | undefined;
}

const HIDDEN_AND_CHANGED = "(hidden, changed)";
/** Stands for a map or a list that has nothing to show on one side, where `{}` would be untrue. */
const UNCHANGED = "(nothing-else-differs)";
/** Inside a long text or list, this many equal lines are kept on each side of a change. */
const CONTEXT_LINES = 6;
/** Past this many changed lines a value is shown whole on both sides, which bounds the time that a diff takes. */
const MOST_EDITS = 2000;

/** The fields that differ, and a diff of them that holds nothing else, so that it reads the same in every cluster that gets it. */
export function differenceOf(before: Version, after: Version): { fields: FieldDifference[]; lines: string[] } {
  const fields: FieldDifference[] = [];
  const [old = [], now = []] = differingParts(before, after, "", fields).map((part) =>
    part === undefined || part === UNCHANGED
      ? []
      : printValue(part).replaceAll(`: ${UNCHANGED}`, ":").replaceAll(UNCHANGED, "…").split("\n"),
  );
  const parts = diffArrays(old, now, { maxEditLength: MOST_EDITS }) ?? [
    { removed: true, added: false, value: old },
    { removed: false, added: true, value: now },
  ];
  const lines = parts.flatMap(({ added, removed, value }) => {
    const marked = value.map((line) => `${added ? "+" : removed ? "-" : " "} ${line}`);
    const isLong = !added && !removed && marked.length > 2 * CONTEXT_LINES + 1;
    return isLong ? [...marked.slice(0, CONTEXT_LINES), "  …", ...marked.slice(-CONTEXT_LINES)] : marked;
  });
  return { fields, lines };
}

function differingParts(before: Version, after: Version, path: string, fields: FieldDifference[]): (Json | undefined)[] {
  const [old, now] = [childrenOf(before), childrenOf(after)];
  if (!old || !now || old.form !== now.form || !lineUp(old, now)) {
    const shown = isDeepStrictEqual(before.shown, after.shown) ? HIDDEN_AND_CHANGED : after.shown;
    fields.push({ path, before: before.shown, after: shown });
    return [before.shown, shown];
  }
  const sides: [string, Json][][] = [[], []];
  for (const key of new Set([...old.items.keys(), ...now.items.keys()])) {
    const [a = ABSENT, b = ABSENT] = [old.items.get(key), now.items.get(key)];
    if (isDeepStrictEqual(a.real, b.real)) continue;
    const below = old.form !== "map" ? `${path}[${key}]` : `${path}${path && "."}${key}`;
    for (const [side, part] of differingParts(a, b, below, fields).entries())
      if (part !== undefined) sides[side]?.push([key, old.form === "named" ? { name: key, ...(isJsonMap(part) && part) } : part]);
  }
  return sides.map((entries, side) => {
    if (entries.length === 0 && (side === 0 ? old : now).items.size > 0) return UNCHANGED;
    return old.form === "map" ? Object.fromEntries(entries) : entries.map(([, part]) => part);
  });
}

const ABSENT: Version = { real: undefined, shown: undefined };

interface Children {
  readonly form: "map" | "named" | "list";
  readonly items: ReadonlyMap<string, Version>;
}

function childrenOf({ real, shown }: Version): Children | undefined {
  if (isJsonMap(real) && isJsonMap(shown))
    return { form: "map", items: new Map(Object.entries(shown).map(([key, value]) => [key, { real: real[key], shown: value }])) };
  if (!real || !shown || !isJsonList(real) || !isJsonList(shown) || !shown.every(isJsonMap)) return undefined;
  const names = shown.flatMap(({ name }) => (typeof name === "string" ? [name] : []));
  const named = new Set(names).size === shown.length;
  const items = shown.map(
    (item, index) => [(named && names[index]) || String(index), { real: real[index], shown: item }] as const,
  );
  return { form: named ? "named" : "list", items: new Map(items) };
}

/** Order matters in a list, so two can be compared item by item only when the items that both have keep their places. */
function lineUp({ form, items: old }: Children, { items: now }: Children): boolean {
  if (form !== "named") return form === "map" || old.size === now.size;
  return isDeepStrictEqual(
    [...old.keys()].filter((key) => now.has(key)),
    [...now.keys()].filter((key) => old.has(key)),
  );
}
