import {
  childOf,
  copyOfEntries,
  isNull,
  type ListNode,
  listNode,
  type MapNode,
  mapNode,
  type Node,
  withValue,
} from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { searchFor } from "../../yaml/search.js";
import { underKeyOf } from "./bare-keys.js";
import { type MergeSchema, schemaOfField } from "./merge-keys.js";
import { mergeItems } from "./merge-lists.js";
import { refuse } from "./refusal.js";
import { overwrite, passOver } from "./scalar-style.js";
import { editEntries, KIND_NAMES, writtenText } from "./values.js";

const DIRECTIVE = "$patch";

/** Where no list is merged, the only values that change with no patch of their own are nulls and what `passOver` changes. */
const mayChangeUnpatched = searchFor({
  scalar: (scalar) => scalar.value === null || passOver(scalar) !== scalar,
  deferred: false,
});

/**
 * Applies a strategic merge patch as kustomize does. Undefined when it deletes the map.
 * What a patch adds is merged with itself, which carries out the nulls and directives inside it.
 */
export function strategicMerge(
  own: MapNode | undefined,
  patch: MapNode | undefined,
  schema: MergeSchema | undefined,
): MapNode | undefined {
  if (!patch)
    return !own || own.deferred || (!schema && !mayChangeUnpatched(own))
      ? own
      : editEntries(own, (value, key) => merge(value, undefined, schemaOfField(schema, key)));
  const directive = directiveOf(patch);
  if (directive === "delete") return undefined;
  const fields = withValue(patch, [DIRECTIVE], undefined);
  const base = own && own !== patch && directive !== "replace" ? own : fields;
  const merged = editEntries(base, (value, key) =>
    underKeyOf(base, key, merge(value, fields.entries.get(key), schemaOfField(schema, key))),
  );
  let entries: Map<string, Node> | undefined;
  fields.entries.forEach((value, key) => {
    const added = !base.entries.has(key) && underKeyOf(fields, key, merge(undefined, value, schemaOfField(schema, key)));
    if (added) (entries ??= copyOfEntries(merged)).set(key, added);
  });
  return entries ? mapNode(entries, base.origin) : merged;
}

function merge(written: Node | undefined, patch: Node | undefined, schema: MergeSchema | undefined): Node | undefined {
  if (isNull(patch)) return undefined;
  // A patched object loses its keys that have no value at all, and keeps those that spell out null.
  if (isNull(written) && !patch) return writtenText(written) !== "" ? written : undefined;
  const own = isNull(written) ? undefined : written;
  if (own && patch && own.kind !== patch.kind) {
    const [theirs, ours] = [KIND_NAMES[patch.kind], KIND_NAMES[own.kind]];
    refuse(
      patch.origin,
      `The patch has ${theirs} where ${code(own.origin.source.path)} has ${ours}. Match it, or replace the field with a JSON patch.`,
    );
  }
  const node = patch ?? own;
  if (node?.kind === "map") return strategicMerge(own as MapNode | undefined, patch as MapNode | undefined, schema);
  if (node?.kind === "list")
    return schema?.keys ? mergeLists(own as ListNode | undefined, patch as ListNode | undefined, node, schema) : node;
  return node && (patch ? overwrite(own, node) : passOver(node));
}

function mergeLists(
  own: ListNode | undefined,
  patch: ListNode | undefined,
  either: ListNode,
  schema: MergeSchema,
): Node | undefined {
  const marker = own && patch?.items.find((item) => childOf(item, DIRECTIVE));
  const directive = marker?.kind === "map" && marker.entries.size === 1 ? directiveOf(marker) : undefined;
  if (directive === "delete") return undefined;
  const patchItems = patch?.items.filter((item) => !directive || writtenText(childOf(item, DIRECTIVE)) !== directive) ?? [];
  const base = own && own !== patch && directive !== "replace" ? own : undefined;
  const items = mergeItems(base?.items ?? patchItems, patchItems, schema.keys ?? [], (ownItem, patchItem) => {
    const merged = merge(ownItem, patchItem, { fields: schema.fields });
    // kustomize ignores `$patch: replace` on an item that the list already has.
    return ownItem && ownItem !== patchItem && writtenText(childOf(patchItem, DIRECTIVE)) === "replace" ? ownItem : merged;
  });
  const list = base ?? either;
  return items.length === list.items.length && items.every((item, index) => item === list.items[index])
    ? list
    : listNode(items, list.origin);
}

function directiveOf(patch: MapNode): string | undefined {
  const node = patch.entries.get(DIRECTIVE);
  if (!node) return undefined;
  const directive = writtenText(node);
  return ["delete", "replace", "merge"].includes(directive)
    ? directive
    : refuse(node.origin, `${code(DIRECTIVE)} must be delete, replace or merge.`);
}
