import type { FieldPath, MapNode } from "../../yaml/node.js";
import type { Origin } from "../../yaml/origin.js";

/** One ConfigMap or Secret in Flux's `substituteFrom`. */
export interface VariableSource {
  /** Such as "Secret flux-system/settings". */
  readonly name: string;
  readonly origin: Origin;
  readonly state: "read" | "encrypted" | "outside Git";
  /** A clause that says why some of its values cannot be seen. */
  readonly whyUnread: string;
  readonly definitions: ReadonlyMap<string, Definition>;
  /** Whether it holds names other than those listed: "maybe" when it need not exist at all. */
  readonly holdsMore: "no" | "maybe" | "yes";
}

export interface Definition {
  /** Absent when it cannot be seen. */
  readonly value?: string;
  readonly origin: Origin;
  readonly secret: boolean;
  /** Set when the definition was itself made from a value that cannot be seen. */
  readonly unknown?: string;
  readonly assumed?: boolean;
}

/** A variable that is used, and a source that cannot be read and may supply it. */
export interface UnreadVariable {
  readonly name: string;
  readonly source: VariableSource;
}

/** A string that reads a variable. */
export interface VariableUse {
  readonly name: string;
  /** The object before substitution, and the string's place and text in it. */
  readonly object: MapNode;
  readonly path: FieldPath;
  readonly template: string;
  readonly origin: Origin;
}
