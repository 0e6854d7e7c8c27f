import { isProvided } from "../../knowledge/provided.js";
import type { Resource } from "../../render/core/output.js";
import type { ObjectName } from "../../render/core/resources.js";
import { cached } from "../../source/cached.js";
import { groupedBy } from "../../source/groups.js";
import { type FieldPath, mapAt, textAt } from "../../yaml/node.js";
import type { ClusterModel } from "../cluster.js";
import { isInferred } from "../objects.js";
import { isPlainName, isSuspended, isSynced, type Need, needsIn, SOURCE_KINDS, targetKey } from "./needs.js";
import { supplyOf } from "./supply.js";

/** One object, or one key of it, that nothing in sight makes, with all that need it. */
export interface Unmet {
  /** The same on both sides of a change. */
  readonly id: string;
  readonly target: ObjectName;
  readonly key?: string;
  readonly needs: readonly [Need, ...Need[]];
}

// Kustomize writes a namespace on every custom resource, so only these groups are known to go by it.
const NAMESPACED_GROUPS =
  /^(|apps|batch|policy|autoscaling|(networking|rbac\.authorization)\.k8s\.io|.*\.toolkit\.fluxcd\.io|monitoring\.coreos\.com)$/;

const OWN_NAMESPACE = ["metadata", "namespace"];

export const unmetIn = cached((cluster: ClusterModel): ReadonlyMap<string, Unmet> => {
  if (cluster.rendered.partial) return new Map();
  const supply = supplyOf(cluster);
  const isUnmet = ({ target, key }: Need): boolean =>
    key ? supply.keysOf(target)?.has(key.name) === false : !supply.mayHave(target);
  const idOf = ({ role, target, key }: Need): string =>
    `${role === "dependency" ? role : ""} ${targetKey(target)} ${key?.name ?? ""}`;
  const groups = groupedBy(needsIn(cluster).filter(isUnmet), idOf);
  for (const needs of groupedBy(needsOfMissingNamespaces(cluster), ({ target }) => target).values())
    if (needs[0]) groups.set(idOf(needs[0]), needs);
  // A finding is told of the first, which should be an object that is written in a file.
  const distance = ({ assumed, holder }: Need): number => (assumed ? 2 : holder.chart ? 1 : 0);
  const unmet = new Map<string, Unmet>();
  for (const [id, needs] of groups) {
    const [first, ...more] = needs.sort((a, b) => distance(a) - distance(b));
    if (first) unmet.set(id, { id, target: first.target, key: first.key?.name, needs: [first, ...more] });
  }
  return unmet;
});

/** It looks at each namespace once, and makes a need only where one is missing. */
function needsOfMissingNamespaces(cluster: ClusterModel): Need[] {
  const missing = new Map<string, ObjectName | false>();
  const needs: Need[] = [];
  const add = (holder: Resource, name: string, path: FieldPath): void => {
    let target = missing.get(name);
    if (target === undefined) {
      target = { kind: "Namespace", namespace: "", name };
      if (!isPlainName(name) || supplyOf(cluster).mayHave(target)) target = false;
      missing.set(name, target);
    }
    if (target) needs.push({ holder, role: "namespace", target, path });
  };
  const operated = new Set(
    cluster.operated.filter(({ known }) => !known.creates?.[0]?.anyNamespace).map(({ resource }) => resource),
  );
  for (const resource of cluster.rendered.resources) {
    if (!isSynced(resource) || isInferred(resource) || !(NAMESPACED_GROUPS.test(resource.group) || operated.has(resource)))
      continue;
    add(resource, resource.namespace, OWN_NAMESPACE);
    const { kind, node } = resource;
    const installsHere = kind === "HelmRelease" && !isSuspended(resource) && !mapAt(node, "spec", "kubeConfig");
    if (installsHere) add(resource, textAt(node, "spec", "targetNamespace") ?? "", ["spec", "targetNamespace"]);
  }
  return needs;
}

/** Whether the repository makes at least half of those that it needs. If not, they come from elsewhere. */
export const makesItsOwn = cached((cluster: ClusterModel): { namespaces: boolean; sources: boolean } => {
  const makesMost = (kinds: readonly string[]): boolean => {
    const made = kinds
      .flatMap((kind) => supplyOf(cluster).ofKind(kind))
      .filter((object) => !isProvided(object) && !object.isPresumed);
    return made.length >= [...unmetIn(cluster).values()].filter(({ target }) => kinds.includes(target.kind)).length;
  };
  return { namespaces: makesMost(["Namespace"]), sources: makesMost(SOURCE_KINDS) };
});
