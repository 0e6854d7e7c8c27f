import type { FieldPath, Json } from "../yaml/node.js";
import type { Condition } from "./condition.js";
import builtIn from "./operators/index.json" with { type: "json" };

// docs/operator.schema.json explains each field, and docs/operators.md shows them in use.

export interface Operator {
  readonly name: string;
  readonly checked?: { readonly repository: string; readonly commit: string };
  readonly charts?: readonly string[];
  readonly resources: readonly OperatedKind[];
}

export interface OperatedKind {
  readonly group: string;
  readonly kind: string;
  readonly reads?: Readonly<Record<string, RelatedObject>>;
  readonly defaults?: Readonly<Record<string, Json>>;
  readonly pods?: readonly OperatedPods[];
  readonly budgets?: readonly KeptBudget[];
  readonly creates?: readonly CreatedObject[];
  readonly holdsData?: boolean | Condition;
  readonly restoresWhen?: Condition;
  readonly cannotShrink?: { readonly fields: readonly string[]; readonly when?: Condition };
}

export interface CreatedObject {
  readonly kind: string;
  readonly name: string;
  readonly when?: Condition;
  readonly anyNamespace?: boolean;
  readonly staysWhen?: Condition;
}

export interface RelatedObject {
  readonly group: string;
  readonly kind: string;
  readonly name?: string;
  readonly when?: Condition;
}

export interface OperatedPods {
  readonly each?: string;
  readonly name?: string;
  readonly when?: Condition;
  readonly count?: string;
  readonly times?: string;
  readonly stoppedWhen?: Condition;
  readonly template: readonly {
    readonly when?: Condition;
    readonly metadata?: Json;
    readonly spec?: Json;
    readonly claims?: Json;
  }[];
}

export interface KeptBudget {
  readonly when?: Condition;
  readonly offWhen?: readonly Condition[];
  readonly minPods?: number;
  readonly spec: Json;
  readonly why?: string;
  readonly unless?: string;
  readonly advice?: string;
  readonly fix?: { readonly title: string; readonly note?: string; readonly set: Readonly<Record<string, Json>> };
}

export const OPERATORS = builtIn as unknown as readonly Operator[];

/** The kinds that stand for pods or budgets. */
export const OPERATED_KINDS: readonly OperatedKind[] = OPERATORS.flatMap(({ resources }) => resources).filter(
  ({ pods, budgets }) => pods ?? budgets,
);

export function isOperatedKind(kind: string): boolean {
  return OPERATED_KINDS.some((known) => known.kind === kind);
}

/** The path of a dotted field, such as `spec.volumes.0` or `metadata.labels[example.com/name]`. */
export function fieldPath(field: string): FieldPath {
  return Array.from(field.matchAll(/\[([^\]]*)\]|[^.[]+/g), ([key, quoted]) => quoted ?? (/^\d+$/.test(key) ? Number(key) : key));
}

/** The resource's own fields that count its pods, and those that switch a budget. */
export function decidingFields({ pods = [], budgets = [] }: OperatedKind): { counts: FieldPath[]; switches: FieldPath[] } {
  const own = (fields: readonly string[]): FieldPath[] =>
    fields
      .flatMap((field) => field.split("|"))
      .map(fieldPath)
      .filter(([top]) => top === "spec");
  const conditions = budgets.flatMap(({ when = {} }) => Object.entries(when));
  return {
    counts: own(pods.flatMap(({ count }) => count ?? [])),
    switches: own([...new Set(conditions.filter(([, wanted]) => wanted === true).map(([field]) => field))]),
  };
}
