import { childOf, itemsAt, type Node, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { ObjectType } from "./identity.js";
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
  const order = options ? textAt(options, "order") : "legacy";
  const custom = childOf(options, "legacySortOptions");
  if (order === "fifo" && !custom) return objects;
  if (options && order !== "legacy")
    refuse(options.origin, `${code("order")} must be legacy or fifo, and only legacy takes ${code("legacySortOptions")}.`);
  const [first, last] = custom
    ? [itemsAt(custom, "orderFirst").map(writtenText), itemsAt(custom, "orderLast").map(writtenText)]
    : [FIRST, LAST];
  return sortByType(objects, ({ id }) => [id, `${id.namespace || "~X"}|${id.name}`], first, last);
}

/** Orders by kind, group and version, with an empty part last, and then by the text that `describe` gives. */
export function sortByType<T>(items: readonly T[], describe: (item: T) => [ObjectType, string], first = FIRST, last = LAST): T[] {
  const ranks = new Map([
    ...first.map((kind, index) => [kind, index - first.length] as const),
    ...last.map((kind, index) => [kind, index + 1] as const),
  ]);
  const keyed = items.map((item) => {
    const [{ group, version, kind }, text] = describe(item);
    const type = kind === "Namespace" && group === "" ? "" : `${group || "~G"}_${version || "~V"}_${kind || "~K"}`;
    return { item, rank: ranks.get(kind) ?? 0, key: `${type}\0${text}` };
  });
  return keyed.sort((a, b) => a.rank - b.rank || (a.key < b.key ? -1 : a.key > b.key ? 1 : 0)).map(({ item }) => item);
}
