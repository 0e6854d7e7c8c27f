import type { Resource } from "../../render/core/output.js";
import { cached } from "../../source/cached.js";
import { addTo } from "../../source/groups.js";
import { baseName } from "../../source/paths.js";
import { itemsAt, nodeAt, presentAt, sameValue, textAt } from "../../yaml/node.js";
import type { ClusterModel } from "../cluster.js";
import { isInferred, keyOf, scopeOf } from "../objects.js";
import type { Operated } from "../operators.js";
import { unknownIn } from "../reading.js";
import { contentsOf, type Deletion, deletionsOf, isDefinition, isNamespace } from "./deletions.js";
import { idOf, inventoriesOf } from "./inventories.js";
import { policyOf } from "./policies.js";

/** Most telling first. "claims" are those that a StatefulSet or an operator made. */
const HOLDERS = ["database", "claim", "claims", "namespace", "definition"] as const;
export type Holder = (typeof HOLDERS)[number];

/** A deletion that takes data with it. */
export interface Loss extends Deletion {
  readonly holder: Holder;
  /** The head's object that takes its place or still needs it, which shows that it was not meant to go. */
  readonly heir?: Resource;
  /** The heir has a new name or namespace and is filled from a backup, which is how data is moved on purpose. */
  readonly isRestored: boolean;
  /** Git does not show the reclaim policy of its volume, and there is a sign that it is `Retain`. */
  readonly mayBeRetained: boolean;
}

const CLAIM = "PersistentVolumeClaim";

/** The losses of a change, grouped by their cause. */
export function lossesOf(cluster: ClusterModel): Loss[][] {
  const { before } = cluster;
  const deletions = deletionsOf(cluster);
  if (!before || deletions.size === 0) return [];
  const causes = new Map<string, Loss[]>();
  for (const deletion of deletions.values()) {
    const { object } = deletion;
    const holder = holderOf(object, before, deletions);
    if (!holder) continue;
    const heir = heirOf(deletion, cluster, before);
    const mayBeRetained = holder === "claim" && fateOf(object, before) === "unknown";
    addTo(causes, causeOf(deletion), {
      ...deletion,
      holder,
      heir,
      mayBeRetained,
      isRestored: !!heir && idOf(heir) !== idOf(object) && isRestored(heir, cluster),
    });
  }
  const order = (a: Loss, b: Loss): number =>
    HOLDERS.indexOf(a.holder) - HOLDERS.indexOf(b.holder) || (idOf(a.object) < idOf(b.object) ? -1 : 1);
  return [...causes.values()].map((losses) => losses.sort(order));
}

/** An applier that goes is a cause of its own. Plain objects that leave one build count together, namespace by namespace. */
function causeOf({ trigger: { object, actor } }: Deletion): string {
  if (!actor || (policyOf(object) && actor.kind !== "ApplicationSet")) return idOf(object);
  return `${idOf(actor)} ${isNamespace(object) ? object.name : object.namespace}`;
}

const operatedById = cached(
  ({ operated }: ClusterModel) => new Map<string, Operated>(operated.map((one) => [idOf(one.resource), one])),
);

function holderOf(object: Resource, live: ClusterModel, deletions: ReadonlyMap<string, Deletion>): Holder | undefined {
  if (isNamespace(object)) return "namespace";
  if (isDefinition(object)) return "definition";
  const isLost = (claim: Resource): boolean => fateOf(claim, live) !== "retained";
  if (object.kind === CLAIM && object.group === "") return isLost(object) ? "claim" : undefined;
  const operated = operatedById(live).get(idOf(object));
  const templates =
    operated?.workloads.flatMap(({ claimTemplates }) => claimTemplates) ?? itemsAt(object.node, "spec", "volumeClaimTemplates");
  const losesClaims = templates.some((node) => node.kind === "map" && isLost({ ...object, kind: CLAIM, name: "", node }));
  const holdsData = operated?.known.holdsData ?? false;
  if (typeof holdsData === "boolean" ? holdsData : operated?.fields.holds(holdsData))
    return templates.length === 0 || losesClaims ? "database" : undefined;
  const goesWithNamespace = deletions.has(idOf({ kind: "Namespace", namespace: "", name: object.namespace }));
  const goesWithSet = textAt(object.node, "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted") === "Delete";
  return losesClaims && (goesWithNamespace || goesWithSet) ? "claims" : undefined;
}

/** What becomes of a claim's volume. One that is written by hand is retained by default, and one from a class is deleted. */
function fateOf(claim: Resource, live: ClusterModel): "retained" | "deleted" | "unknown" {
  const { volume, storageClass } = live.storage.claimOf(claim);
  if (volume)
    return (textAt(volume.node, "spec", "persistentVolumeReclaimPolicy") ?? "Retain") === "Retain" ? "retained" : "deleted";
  const className = presentAt(claim.node, "spec", "storageClassName");
  const isStatic = textAt(className) === "" || textAt(storageClass?.node, "provisioner") === "kubernetes.io/no-provisioner";
  const policy = presentAt(storageClass?.node, "reclaimPolicy");
  if (textAt(policy) === "Retain") return "retained";
  if (isStatic || presentAt(claim.node, "spec", "volumeName") || unknownIn(className) || unknownIn(policy)) return "unknown";
  // For a class that the repository does not define, the name is all there is.
  return !storageClass && /retain/i.test(textAt(className) ?? "") ? "unknown" : "deleted";
}

function isRestored(heir: Resource, cluster: ClusterModel): boolean {
  if (heir.kind === CLAIM) return ["dataSourceRef", "dataSource"].some((field) => presentAt(heir.node, "spec", field));
  const operated = operatedById(cluster).get(idOf(heir));
  return operated?.known.restoresWhen !== undefined && operated.fields.holds(operated.known.restoresWhen) === true;
}

/** The head's objects that the base lacks, under each trait by which one can be told to be an older object in a new place. */
const newcomersOf = cached(({ before, rendered }: ClusterModel) => {
  const newcomers = new Map<string, Resource[]>();
  const live = before && inventoriesOf(before.rendered);
  for (const resource of rendered.resources)
    if (!live?.find(resource)) for (const trait of traitsOf(resource)) addTo(newcomers, trait, resource);
  return newcomers;
});

function traitsOf({ group, kind, name, namespace, node, chart }: Resource): [name: string, source: string] {
  return [
    `${group}/${kind} ${name}`,
    `${group}/${kind} ${scopeOf(namespace)} ${chart?.release.chartName ?? node.origin.source.path}`,
  ];
}

function heirOf({ object, trigger }: Deletion, cluster: ClusterModel, live: ClusterModel): Resource | undefined {
  const same = inventoriesOf(cluster.rendered).find(object);
  if (isNamespace(object) || isDefinition(object)) {
    const [content] = contentsOf(object, cluster.rendered);
    return content && (same ?? content);
  }
  if (same) return same;
  if (trigger.reinstall) return trigger.actor;
  const [ofName = [], ofSource = []] = traitsOf(object).map((trait) => newcomersOf(cluster).get(trait));
  // Values tell too little of a claim to know it by its spec.
  const isAlike = ({ node }: Resource): boolean =>
    !isInferred(object) && sameValue(nodeAt(node, "spec"), nodeAt(object.node, "spec"));
  // Many apps call their claim `data`, so a name alone says nothing.
  const fileOf = ({ node }: Resource): string => baseName(node.origin.source.path);
  const namesake = ofName.find(
    (one) => isAlike(one) || (fileOf(one) === fileOf(object) && one.applier.owner?.name === object.applier.owner?.name),
  );
  return namesake ?? (object.kind === CLAIM ? heirByUse(object, cluster, live) : undefined) ?? ofSource.find(isAlike);
}

const usersByClaim = cached(({ workloads }: ClusterModel) => {
  const users = new Map<string, Resource[]>();
  for (const { resource, pod } of workloads)
    for (const name of pod.claimNames) addTo(users, keyOf({ ...resource, kind: CLAIM, name: textAt(name) ?? "" }), resource);
  return users;
});

const newClaimsByUser = cached((cluster: ClusterModel) => {
  const isNew = ({ namespace, name }: Resource): boolean => !cluster.before?.objects.find(CLAIM, namespace, name);
  const claims = cluster.objects.all(CLAIM).filter(isNew);
  return new Map(claims.flatMap((claim) => (usersByClaim(cluster).get(keyOf(claim)) ?? []).map((user) => [keyOf(user), claim])));
});

/** A workload that still mounts the claim, or the new claim of one that did. */
function heirByUse(claim: Resource, cluster: ClusterModel, live: ClusterModel): Resource | undefined {
  const [users = [], formerUsers = []] = [cluster, live].map((side) => usersByClaim(side).get(keyOf(claim)));
  return users[0] ?? formerUsers.map((user) => newClaimsByUser(cluster).get(keyOf(user))).find(Boolean);
}

/** The applier that takes the place of a deleted one: it is new, and applies an heir or the applier of one. */
export function successorOf({ trigger, heir }: Loss, cluster: ClusterModel): Resource | undefined {
  if (!heir || !cluster.before || !policyOf(trigger.object)) return undefined;
  const [live, next] = [inventoriesOf(cluster.before.rendered), inventoriesOf(cluster.rendered)];
  const above = new Set([heir]);
  for (const object of above) for (const { owner } of next.holding(object)) if (owner) above.add(owner);
  return [...above].findLast((applier) => applier.kind === trigger.object.kind && !live.all.has(idOf(applier)));
}
