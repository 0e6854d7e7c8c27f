import { cached } from "../../source/cached.js";
import { childOf, itemsAt, type Node, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { ObjectId, ObjectType } from "./identity.js";
import type { BuildObject } from "./objects.js";
import { refuse } from "./refusal.js";
import { writtenText } from "./values.js";

const FIRST = [
  ...["Namespace", "ResourceQuota", "StorageClass", "CustomResourceDefinition", "ServiceAccount", "PodSecurityPolicy"],
  ...[
    "Role",
    "ClusterRole",
    "RoleBinding",
    "ClusterRoleBinding",
    "ConfigMap",
    "Secret",
    "Endpoints",
    "Service",
    "LimitRange",
    "PriorityClass",
  ],
  ...["PersistentVolume", "PersistentVolumeClaim", "Deployment", "StatefulSet", "CronJob", "PodDisruptionBudget"],
];
const LAST = ["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"];

/** Orders a build's objects by its `sortOptions`. With none it is kustomize's "legacy" order: by kind, then namespace and name. */
export function sortObjects(objects: readonly BuildObject[], options: Node | undefined): readonly BuildObject[] {
  if (!options && objects.length < 2) return objects;
  const order = options ? textAt(options, "order") : "legacy";
  const custom = childOf(options, "legacySortOptions");
  if (order === "fifo" && !custom) return objects;
  if (options && order !== "legacy")
    refuse(options.origin, `${code("order")} must be legacy or fifo, and only legacy takes ${code("legacySortOptions")}.`);
  const [first, last] = custom
    ? [itemsAt(custom, "orderFirst").map(writtenText), itemsAt(custom, "orderLast").map(writtenText)]
    : [FIRST, LAST];
  return sortByType(objects, ({ id }) => id, first, last);
}

type Sortable = ObjectType & Partial<Pick<ObjectId, "namespace" | "name">>;

/** An empty part comes last. Overlays leave most ids as they are, so clusters share their keys. */
const sortKeyOf = cached(({ group, version, kind, namespace, name = "" }: Sortable): string => {
  const type = kind === "Namespace" && group === "" ? "" : `${group || "~G"}_${version || "~V"}_${kind || "~K"}`;
  return `${type}\0${namespace || "~X"}|${name}`;
});

/** Orders by kind, group and version, and then by namespace and name. */
export function sortByType<T>(items: readonly T[], idOf: (item: T) => Sortable, first = FIRST, last = LAST): T[] {
  const ranks = new Map([
    ...first.map((kind, index) => [kind, index - first.length] as const),
    ...last.map((kind, index) => [kind, index + 1] as const),
  ]);
  const keyed = items.map((item) => ({ item, rank: ranks.get(idOf(item).kind) ?? 0, key: sortKeyOf(idOf(item)) }));
  return keyed.sort((a, b) => a.rank - b.rank || (a.key < b.key ? -1 : a.key > b.key ? 1 : 0)).map(({ item }) => item);
}
