import type { ClusterModel } from "../../model/cluster.js";
import { keyOf } from "../../model/objects.js";
import { lossesOf } from "../../model/pruning/losses.js";
import type { Shortfall } from "../../model/sync/certainty.js";
import { isFluxKind, type Need } from "../../model/sync/needs.js";
import { orderOf } from "../../model/sync/order.js";
import type { Resource } from "../../render/core/output.js";
import type { ObjectName } from "../../render/core/resources.js";
import { addTo } from "../../source/groups.js";
import type { FieldChange } from "../../yaml/change.js";
import { type FieldPath, itemsAt, type Json, type MapNode } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { Remedy } from "../rule.js";
import { nameOf } from "../wording.js";

export function referenceRemedies(cluster: ClusterModel, shortfall: Shortfall): Remedy[] {
  const { target, needs, likelyKey, lookalike } = shortfall;
  if (likelyKey !== undefined) {
    const changes = changesTo(needs, ({ key }) => (key ? [{ op: "set", path: key.path, value: likelyKey }] : []));
    return [{ title: `Read the key ${code(likelyKey)}`, note: "Check that it holds what the old one did.", changes }];
  }
  if (target.kind === "Namespace" && !lookalike) return namespaceRemedies(cluster, shortfall);
  const meant = meantBy(cluster, shortfall);
  if (!meant || losesData(cluster, target)) return [];
  const fields = (["kind", "name", "namespace"] as const).filter((field) => meant[field] !== target[field]);
  const retarget = ({ path }: Need): FieldChange[] =>
    fields.map((field) => ({ op: "set", path: field === "name" ? path : [...path.slice(0, -1), field], value: meant[field] }));
  // With its source or its values, a release shows what it really holds.
  const restores = needs.some(({ role }) => role === "source" || role === "input");
  const isGuess = lookalike?.how !== "renamed" && lookalike?.how !== "namespace";
  const note = isGuess ? "Check that this is the one that was meant." : undefined;
  return [{ title: `Refer to the ${meant.kind} ${nameOf(meant)}`, note, changes: changesTo(needs, retarget), restores }];
}

/** Pointing pods at the claim that replaces a deleted one would start them on an empty volume. */
function losesData(cluster: ClusterModel, target: ObjectName): boolean {
  if (target.kind !== "PersistentVolumeClaim") return false;
  return lossesOf(cluster).some((losses) =>
    losses.some(({ object, isRestored }) => !isRestored && keyOf(object) === keyOf(target)),
  );
}

/** The lookalike, if the reference can be made to reach it. */
function meantBy(cluster: ClusterModel, { target, needs: [{ role }], lookalike }: Shortfall): ObjectName | undefined {
  if (!lookalike || lookalike.how === "hash") return undefined;
  const { object } = lookalike;
  if (lookalike.how !== "kind" || role !== "dependency")
    return isFluxKind(target.kind) || object.namespace === target.namespace ? object : undefined;
  // `dependsOn` reaches only its own kind, so it has to name what applies the release, or the release that is applied.
  const order = orderOf(cluster);
  const other = order.find(object);
  const related = object.kind === "HelmRelease" ? [other?.parent] : order.syncers.filter(({ parent }) => parent === other);
  const [only, rival] = related.filter((syncer) => syncer?.object.kind === target.kind);
  return rival ? undefined : only?.object;
}

function changesTo(needs: readonly Need[], fieldsOf: (need: Need) => FieldChange[]): Remedy["changes"] {
  const byHolder = new Map<Resource, FieldChange[]>();
  for (const need of needs) for (const field of fieldsOf(need)) addTo(byHolder, need.holder, field);
  return [...byHolder].map(([resource, fields]) => ({ resource, fields }));
}

function namespaceRemedies(cluster: ClusterModel, { needs }: Shortfall): Remedy[] {
  const note = "The namespace then has no labels, and is not deleted with the app.";
  const release = needs.find(({ path }) => path.at(-1) === "targetNamespace")?.holder;
  if (release) {
    const fields = [{ op: "set", path: ["spec", "install", "createNamespace"], value: true }] as const;
    return [{ title: "Let Helm create the namespace", note, changes: [{ resource: release, fields }] }];
  }
  const application = orderOf(cluster).applierOf(needs[0].holder)?.resource;
  if (application?.kind !== "Application") return [];
  const fields = [append(application.node, ["spec", "syncPolicy", "syncOptions"], "CreateNamespace=true")];
  return [{ title: "Let Argo CD create the namespace", note, changes: [{ resource: application, fields }] }];
}

export function append(object: MapNode, list: FieldPath, value: Json): FieldChange {
  return { op: "insert", path: [...list, itemsAt(object, ...list).length], value };
}
