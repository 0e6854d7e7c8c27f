import { booleanAt, childOf, entriesAt, itemsAt, mapAt, type Node, numberAt, type Primitive, textAt } from "../../yaml/node.js";

export type ValueType = "string" | "integer" | "number" | "boolean" | "object" | "array";

/** The JSON Schema keywords that speak of a value itself, and not of its children. */
export interface Keywords {
  readonly type?: ValueType | readonly ValueType[];
  readonly format?: "byte" | "quantity" | "amount";
  readonly enum?: readonly Primitive[];
  readonly pattern?: string;
  readonly required?: readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
}

/** What the API server takes at one place in an object. With no `properties`, a map may have any keys. */
export interface Schema extends Keywords {
  /** The name of a shared definition that stands for the rest. */
  readonly $ref?: string;
  readonly properties?: Readonly<Record<string, Schema>>;
  /** For the keys that `properties` does not name. Absent when there may be none. */
  readonly additionalProperties?: Schema;
  readonly items?: Schema;
  /** The fields by which server-side apply tells a list's items apart. */
  readonly itemKeys?: readonly string[];
  /** The newest minor version of Kubernetes that is known to lack this field. */
  readonly absentIn?: number;
}

/** One version of one kind. */
export interface Api {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly schema: Schema;
  /** As its CustomResourceDefinition has it. */
  readonly scope?: string;
  /** The newest minor version of Kubernetes that is known not to serve it yet. */
  readonly absentIn?: number;
  /** The first minor version that no longer serves it. */
  readonly removedIn?: number;
}

export const OBJECT_METADATA = "meta.v1.ObjectMeta";

const TYPES: readonly ValueType[] = ["string", "integer", "number", "boolean", "object", "array"];
const BOUNDS = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"] as const;
const ANYTHING: Schema = {};

/** The versions that a CustomResourceDefinition with this `spec` serves, the stored one first. */
export function apisOfDefinition(spec: Node | undefined): Api[] {
  const [group = "", kind = ""] = [textAt(spec, "group"), textAt(spec, "names", "kind")];
  return itemsAt(spec, "versions")
    .filter((version) => booleanAt(version, "served") !== false)
    .toSorted((a, b) => Number(booleanAt(b, "storage") ?? false) - Number(booleanAt(a, "storage") ?? false))
    .map((version) => {
      const written = mapAt(version, "schema", "openAPIV3Schema");
      let schema: Schema | undefined;
      return {
        group,
        version: textAt(version, "name") ?? "",
        kind,
        scope: textAt(spec, "scope"),
        get schema() {
          return (schema ??= written && !booleanAt(spec, "preserveUnknownFields") ? asObject(schemaOf(written)) : ANYTHING);
        },
      };
    });
}

/** Reads an OpenAPI schema. What is malformed in it constrains nothing. */
export function schemaOf(node: Node): Schema {
  const isOpen = booleanAt(node, "x-kubernetes-preserve-unknown-fields") || booleanAt(node, "additionalProperties");
  const type = TYPES.find((known) => known === textAt(node, "type"));
  const [values, items] = [mapAt(node, "additionalProperties"), mapAt(node, "items")];
  const fields = entriesAt(node, "properties");
  const texts = (key: string): string[] => itemsAt(node, key).flatMap((item) => textAt(item) ?? []);
  const choices = itemsAt(node, "enum").flatMap((choice) => (choice.kind === "scalar" ? [choice.value] : []));
  const required = texts("required").filter((name) => !childOf(fields.get(name), "default"));
  const itemKeys = texts("x-kubernetes-list-map-keys");
  let properties: Schema["properties"];
  const schema: Schema = {
    $ref: textAt(node, "$ref"),
    type: booleanAt(node, "x-kubernetes-int-or-string") ? ["integer", "string"] : type,
    format: textAt(node, "format") === "byte" ? "byte" : undefined,
    enum: choices.length > 0 && choices.length === itemsAt(node, "enum").length ? choices : undefined,
    pattern: textAt(node, "pattern"),
    required: required.length > 0 ? required : undefined,
    ...Object.fromEntries(BOUNDS.map((bound) => [bound, numberAt(node, bound)])),
    // Built a level at a time, as objects use a small part of a large definition.
    get properties() {
      if (type === "object") properties ??= Object.fromEntries([...fields].map(([name, field]) => [name, schemaOf(field)]));
      return properties;
    },
    additionalProperties: values ? schemaOf(values) : isOpen ? ANYTHING : undefined,
    items: items && schemaOf(items),
    itemKeys: itemKeys.length > 0 ? itemKeys : undefined,
  };
  return booleanAt(node, "x-kubernetes-embedded-resource") ? asObject(schema) : schema;
}

/** A whole object has these fields, whether or not its schema lists them. */
function asObject(schema: Schema): Schema {
  const common = { apiVersion: ANYTHING, kind: ANYTHING, metadata: { $ref: OBJECT_METADATA } };
  return { ...schema, properties: { ...schema.properties, ...common } };
}
