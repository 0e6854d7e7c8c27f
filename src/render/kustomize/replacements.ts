import { LIMITS } from "../../source/limits.js";
import {
  booleanAt,
  childOf,
  isNull,
  itemsAt,
  listNode,
  type MapNode,
  mapNode,
  type Node,
  numberAt,
  type ScalarNode,
  textAt,
} from "../../yaml/node.js";
import { derivedFrom, type Origin, type Step, withSteps } from "../../yaml/origin.js";
import { HELM_YAML, parseYaml } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";
import { typePlainScalar } from "../../yaml/scalars.js";
import type { Build, Site } from "./build.js";
import { rewriteEmbedded } from "./embedded-text.js";
import { ENCRYPTED, isCiphertext } from "../core/encryption.js";
import { type DottedPath, editPath, parseDottedPath, readPath } from "./field-path.js";
import { REPLACEMENT } from "./fields.js";
import { readSettings } from "./files.js";
import { describeId, isOfType, type ObjectId, typeFilterOf } from "./identity.js";
import { withOverwrites } from "./linked-labels.js";
import type { Hint } from "./object-set.js";
import { allIds, type BuildObject, isInferred } from "./objects.js";
import { refuse } from "./refusal.js";
import { styleOf, withStyle } from "./scalar-style.js";
import { type Selector, selectorOf } from "./selector.js";
import { conform } from "./shape.js";
import { checkGrowth, editEntries, editItems, writtenText } from "./values.js";

const UNSEEN_SOURCE = "it is copied from an object that cannot be seen";

/** An entry of `replacements`: one replacement, or a file of them. */
export function applyReplacements(site: Site, entry: Node): void {
  const file = textAt(entry, "path") ? childOf(entry, "path") : undefined;
  if (!file) return replace(site.build, entry);
  if (childOf(entry, "source") || itemsAt(entry, "targets").length > 0)
    refuse(entry.origin, `A replacement has either a ${code("path")} or its own fields, not both.`);
  const documents = readSettings(site, file, () => HELM_YAML);
  if (!documents) return;
  const document = documents[0] ?? refuse(file.origin, `${code(writtenText(file))} holds no replacements. Remove this entry.`);
  for (const item of document.kind === "list" ? document.items : [document])
    replace(site.build, conform(item, REPLACEMENT, "lenient", "replacements"));
}

function replace(build: Build, replacement: Node): void {
  const [source, literal] = [childOf(replacement, "source"), childOf(replacement, "sourceValue")];
  if (!source === !literal || itemsAt(replacement, "targets").length === 0) {
    refuse(
      replacement.origin,
      `A replacement needs ${code("targets")} and either a ${code("source")} or a ${code("sourceValue")}.`,
    );
  }
  const object = source && findSource(build, source);
  const value = source ? object && readSource(object, source) : literal;
  const field = source ? textAt(source, "fieldPath") || "metadata.name" : "sourceValue";
  const secret = object !== undefined && isSecretField(object, field);
  for (const target of itemsAt(replacement, "targets")) {
    const select = selectorOf(childOf(target, "select") ?? refuse(target.origin, `This target needs a ${code("select")}.`));
    const rejects = itemsAt(target, "reject").map(selectorOf);
    const isRejected = (object: BuildObject): boolean =>
      rejects.some(
        (reject) =>
          (reject.asksForMetadata && reject.matchesMetadata(object)) || (reject.asksForId && hasMatchingId(object, reject)),
      );
    const written = itemsAt(target, "fieldPaths").map((path) => parseDottedPath(writtenText(path), path.origin));
    const slots = build.objects.find(
      select.hints,
      (object) => hasMatchingId(object, select) && select.matchesMetadata(object) && !isRejected(object),
    );
    for (const path of written.length > 0 ? written : [parseDottedPath("metadata.name", target.origin)]) {
      const step: Step = {
        kind: "replacement",
        name: field,
        origin: path.origin,
        ...(secret && { secret }),
      };
      const copy = value && withStep(value, step);
      build.objects.edit(slots, (object) => withOverwrites(object, writeTarget(object, path, copy, childOf(target, "options"))));
    }
  }
}

function hasMatchingId(object: BuildObject, selector: Selector): boolean {
  return allIds(object).some((id) => selector.matchesType(id) && selector.name(id.name) && selector.namespace(id.namespace));
}

/** Undefined when it is in something that cannot be seen. */
function findSource(build: Build, source: Node): BuildObject | undefined {
  const [type, name, namespace] = [typeFilterOf(source), textAt(source, "name"), textAt(source, "namespace")];
  const hints = (
    [
      ["name", name],
      ["kind", type.kind],
      ["namespace", namespace],
    ] as const
  ).filter((hint): hint is typeof hint & Hint => Boolean(hint[1]));
  const isSource = (id: ObjectId): boolean =>
    isOfType(id, type) && (!name || id.name === name) && (!namespace || (id.namespace || "default") === namespace);
  const found = build.objects.find(hints, (object) => allIds(object).some(isSource)).map((slot) => slot.object);
  const [object, second] = found.length > 1 ? found.filter((candidate) => !isInferred(candidate)) : found;
  const wanted = code(`${type.kind} ${name ?? ""}`.trim());
  if (second)
    refuse(
      source.origin,
      `The source ${wanted} of this replacement fits more than one object. Name its kind, name and namespace.`,
    );
  if (!object)
    return void build.missTarget(
      source.origin,
      `The source ${wanted} of this replacement is not in the build. Correct its kind, name or namespace.`,
    );
  return object;
}

export function isSecretField({ id }: BuildObject, fieldPath: string): boolean {
  return id.kind === "Secret" && /^\.?(data|stringData)\b/.test(fieldPath);
}

/** Undefined when the value cannot be seen. */
function readSource(object: BuildObject, source: Node): Node | undefined {
  const path = parseDottedPath(textAt(source, "fieldPath") || "metadata.name", (childOf(source, "fieldPath") ?? source).origin);
  const value = readPath(object.manifest.node, path);
  if (
    !value ||
    isNull(value) ||
    (value.kind !== "scalar" && (value.kind === "map" ? value.entries.size : value.items.length) === 0)
  ) {
    return object.partial
      ? undefined
      : refuse(path.origin, `${describeId(object.id)} has no value at ${code(path.text)}. Add it, or correct the path.`);
  }
  if (value.kind === "scalar" && isCiphertext(writtenText(value))) return { ...value, unknown: ENCRYPTED };
  const delimiter = textAt(source, "options", "delimiter");
  if (!delimiter || (value.kind === "scalar" && value.unknown)) return value;
  const part = expectText(value, path).split(delimiter)[numberAt(source, "options", "index") ?? 0];
  if (part === undefined) refuse(source.origin, `The value at ${code(path.text)} has too few parts for this ${code("index")}.`);
  return { kind: "scalar", value: part, origin: derivedFrom(value.origin) };
}

function expectText(node: Node, path: DottedPath): string {
  if (node.kind !== "scalar")
    refuse(path.origin, `A ${code("delimiter")} splits text, and ${code(path.text)} is a ${node.kind}.`);
  return writtenText(node);
}

/** Text that is put together from several values is secret when any of them is. */
export function withSecretSteps(origin: Origin, part: Node | undefined): Origin {
  return withSteps(origin, part?.origin.via?.filter(({ secret }) => secret).slice(0, 1) ?? []);
}

function withStep(node: Node, step: Step): Node {
  const origin = withSteps(node.origin, (node.origin.via?.length ?? 0) < LIMITS.nesting ? [step] : []);
  if (node.kind === "scalar") return { ...node, origin };
  if (node.kind === "list") return listNode(editItems(node, (item) => withStep(item, step)).items, origin);
  return mapNode(editEntries(node, (value) => withStep(value, step)).entries, origin);
}

function writeTarget(object: BuildObject, path: DottedPath, value: Node | undefined, options: Node | undefined): MapNode {
  const create = booleanAt(options, "create") ?? false;
  let written = 0;
  const editWith = (fieldOptions: Node | undefined) => (field: Node | undefined) => {
    written++;
    return value ? replaceField(field, value, path, fieldOptions) : unknownField(field, path);
  };
  const enter = (holder: Node, rest: DottedPath): Node => {
    if (!value || (holder.kind === "scalar" && holder.unknown) || isCiphertext(writtenText(holder))) {
      written++;
      return unknownField(holder, path);
    }
    const [before] = parseYaml(holder.origin.source.path, writtenText(holder)).documents;
    const after = before && before.kind !== "scalar" ? editPath(before, rest, { create, edit: editWith(undefined) }) : before;
    if (!before || !after || after === before) return holder;
    return checkLength(
      {
        kind: "scalar",
        value: rewriteEmbedded(writtenText(holder), before, after),
        origin: derivedFrom(withSecretSteps(value.origin, holder)),
      },
      path,
    );
  };
  const node = editPath(object.manifest.node, path, { create, edit: editWith(options), enter }) as MapNode;
  if (written === 0)
    refuse(
      path.origin,
      `${describeId(object.id)} has no field ${code(path.text)}. Add it, correct the path, or set ${code("options.create")}.`,
    );
  if (value && value.kind !== "scalar") checkGrowth(node, path.origin);
  return node;
}

function unknownField(field: Node | undefined, path: DottedPath): Node {
  return {
    kind: "scalar",
    value: field?.kind === "scalar" ? field.value : "",
    origin: derivedFrom(path.origin),
    unknown: UNSEEN_SOURCE,
  };
}

function replaceField(field: Node | undefined, value: Node, path: DottedPath, options: Node | undefined): Node {
  const delimiter = textAt(options, "delimiter");
  if (!delimiter && (field ?? value).kind !== "scalar") return value;
  const unknown = [value, delimiter ? field : undefined]
    .map((node) => (node?.kind === "scalar" ? node.unknown : undefined))
    .find(Boolean);
  let text = writtenText(value);
  if (delimiter) {
    const parts = (field ? expectText(field, path) : "").split(delimiter);
    const index = numberAt(options, "index") ?? 0;
    text = parts.toSpliced(Math.max(0, index), index < 0 ? 0 : 1, text).join(delimiter);
  }
  const origin =
    text === writtenText(value) && value.kind === "scalar" ? value.origin : derivedFrom(withSecretSteps(value.origin, field));
  // A field keeps its type, and a new one is typed by its text.
  const style = field ? styleOf(field) : "untyped";
  const old = field?.kind === "scalar" && style !== "untyped" ? field.value : undefined;
  const typed = typeof old === "string" || unknown ? text : typePlainScalar(text, "kustomize");
  const needsInteger = typeof old === "number" && /^[-+]?\d+$/.test(writtenText(field));
  if (old !== undefined && !unknown && (typeof typed !== typeof old || (needsInteger && !Number.isInteger(typed)))) {
    const type = old === null ? "null" : `a ${typeof old}`;
    refuse(
      path.origin,
      `${code(path.text)} holds ${type}, and a replacement cannot change a field's type. Give the field a placeholder of the right type.`,
    );
  }
  const scalar: ScalarNode = {
    kind: "scalar",
    value: typed,
    origin,
    ...(typeof typed !== "string" && { spelling: text }),
    ...(unknown && { unknown }),
  };
  return withStyle(checkLength(scalar, path), style);
}

function checkLength(scalar: ScalarNode, path: DottedPath): ScalarNode {
  return writtenText(scalar).length <= LIMITS.fileBytes
    ? scalar
    : refuse(path.origin, `This grows ${code(path.text)} past the limit of ${LIMITS.fileBytes / 2 ** 20} MiB.`);
}
