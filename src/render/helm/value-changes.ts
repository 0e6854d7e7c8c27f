import { applyChanges } from "../../yaml/apply.js";
import type { FieldChange } from "../../yaml/change.js";
import {
  entriesAt,
  type FieldPath,
  isJsonList,
  type Json,
  type MapNode,
  type Node,
  nodeAt,
  presentAt,
  toJson,
} from "../../yaml/node.js";
import type { Placement } from "../core/output.js";
import type { Anatomy } from "./chart/anatomy.js";
import type { DeclaredRelease } from "./declare/declared-release.js";
import { coalesceValues } from "./values.js";

export function isJsonMap(value: Json | undefined): value is Readonly<Record<string, Json>> {
  return typeof value === "object" && value !== null && !isJsonList(value);
}

/**
 * Ways to change what the templates see: in the release's values, and for a chart that stands alone in its own.
 * A deployed chart's defaults are mostly left alone, as other releases rely on them. A subchart's are most often a vendored copy, so they come last.
 */
export function* placeOverDefaults(
  release: DeclaredRelease,
  chart: Omit<Anatomy, "parts">,
  changes: readonly FieldChange[],
): Generator<Placement> {
  const isOverridden = changes.some(({ path }) => nodeAt(release.values, ...path));
  const isEditable = chart.own.origin.style !== "derived";
  const inOwn = (): Placement => ({ targets: [{ root: chart.own, changes: overridesFor(chart.own, chart.inherited, changes) }] });
  if (release.ownsDefaults && isEditable && !isOverridden) yield inOwn();
  yield* release.placeValues(overridesFor(release.values, chart.defaults, changes));
  if (!release.deployed && !isOverridden) yield isEditable ? inOwn() : { targets: [{ root: chart.inherited, changes }] };
}

/** A default is removed by a null, a map of defaults shows through whatever is laid over it, and a list is replaced whole. */
function overridesFor(values: MapNode, defaults: MapNode, changes: readonly FieldChange[]): FieldChange[] {
  const overrides = new Map<string, FieldChange>();
  let changed: MapNode | undefined;
  for (const [index, change] of changes.entries()) {
    const listAt = change.path.findIndex((key) => typeof key === "number");
    const path = listAt < 0 ? change.path : change.path.slice(0, listAt);
    const underneath = presentAt(defaults, ...path);
    if (listAt >= 0 && underneath && !presentAt(values, ...path)) {
      changed ??= applyChanges(coalesceValues(defaults, values), changes);
      overrides.set(JSON.stringify(path), { op: "set", path, value: jsonAt(changed, path) });
    } else if (listAt >= 0 || !underneath) overrides.set(String(index), change);
    else
      overrides.set(String(index), {
        op: "set",
        path,
        value: change.op === "remove" ? null : hidingDefaults(change.value, underneath),
      });
  }
  return [...overrides.values()];
}

function jsonAt(root: MapNode, path: FieldPath): Json {
  const node = nodeAt(root, ...path);
  return node ? toJson(node) : null;
}

function hidingDefaults(value: Json, defaults: Node | undefined): Json {
  if (!isJsonMap(value)) return value;
  const own = Object.entries(value).map(([key, child]) => [key, hidingDefaults(child, nodeAt(defaults, key))] as const);
  const hidden = [...entriesAt(defaults).keys()].filter((key) => !Object.hasOwn(value, key) && presentAt(defaults, key));
  return Object.fromEntries([...own, ...hidden.map((key) => [key, null] as const)]);
}
