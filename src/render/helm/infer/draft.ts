import { fromJson, mapNode, withValue, type FieldPath, type Json, type MapNode, type Node } from "../../../yaml/node.js";
import type { Origin } from "../../../yaml/origin.js";
import type { Key } from "./layout.js";

/** The values key that sets a field of an inferred object. */
export interface Binding {
  readonly field: FieldPath;
  readonly key: Key;
  /** A key that has to go when the field is set, since Kubernetes refuses the two together. */
  readonly displaces?: { readonly key: Key; readonly whenSetTo?: Json };
}

/** An inferred object while it is being put together. */
export class Draft {
  node: MapNode;
  readonly bindings: Binding[] = [];

  constructor(
    apiVersion: string,
    kind: string,
    metadata: { readonly name: string; readonly namespace?: string },
    readonly origin: Origin,
  ) {
    this.node = mapNode(new Map(), origin);
    this.put(["apiVersion"], apiVersion);
    this.put(["kind"], kind);
    this.put(["metadata"], metadata.namespace ? { name: metadata.name, namespace: metadata.namespace } : { name: metadata.name });
  }

  put(field: FieldPath, value: Json): void {
    this.set(field, fromJson(value, this.origin));
  }

  /** With a key, later changes to the field are made there, whether or not it has a value now. */
  set(field: FieldPath, value: Node | undefined, key?: Key, displaces?: Binding["displaces"]): void {
    if (value) this.node = withValue(this.node, field, value);
    if (key?.path) this.bindings.push({ field, key, displaces });
  }
}
