import type { Build, RenderedCluster, Resource } from "../../render/core/output.js";
import { type ObjectName, resourceKey } from "../../render/core/resources.js";
import { cached, once } from "../../source/cached.js";
import { addTo } from "../../source/groups.js";
import { scopeOf } from "../objects.js";
import { policyOf } from "./policies.js";

/** What one Kustomization, release, Application or set keeps track of, and so may delete. */
export interface Inventory {
  /** Absent for what no known controller applies. */
  readonly owner?: Resource;
  /** False for one in the cluster that sends objects here. Only its appliers matter. */
  readonly isLocal: boolean;
  readonly builds: readonly Build[];
}

/** An object's identity. An applier that names no namespace is in its tool's own. */
export function idOf(object: ObjectName): string {
  const { group, kind, name } = object;
  return resourceKey({ group, kind, name, namespace: object.namespace || (policyOf(object)?.home ?? scopeOf("")) });
}

const listed = cached((objects: readonly Resource[]) => new Map(objects.flatMap((one) => (one.name ? [[idOf(one), one]] : []))));

/** An inventory's objects by their ids. Clusters that share a build share the map. */
export const objectsIn = cached(({ builds }: Inventory): ReadonlyMap<string, Resource> => {
  const lists = builds.flatMap(({ resources, generated = [] }) => [resources, generated]).filter((list) => list.length > 0);
  return lists.length === 1 && lists[0] ? listed(lists[0]) : new Map(lists.flatMap((list) => [...listed(list)]));
});

/** The objects of one inventory that the other lacks. Most changes leave the names and their order alone, which needs no index. */
export function objectsOnlyIn(one: Inventory, other: Inventory): Resource[] {
  const isAlike = (own: readonly Resource[] = [], others: readonly Resource[] = []): boolean =>
    own === others || own.every((object, index) => isSameObject(object, others[index]));
  const keepsAll = ({ resources, generated }: Build, index: number): boolean =>
    isAlike(resources, other.builds[index]?.resources) && isAlike(generated, other.builds[index]?.generated);
  if (one.builds.every(keepsAll)) return [];
  return [...objectsIn(one)].flatMap(([id, object]) => (objectsIn(other).has(id) ? [] : [object]));
}

function isSameObject(a: Resource, b: Resource | undefined): boolean {
  return a === b || (a.name === b?.name && a.kind === b.kind && a.namespace === b.namespace && a.group === b.group);
}

/** A cluster's inventories, and those of the clusters that send it objects. */
export class Inventories {
  /** By the id of the owner. */
  readonly all = new Map<string, Inventory & { builds: Build[] }>();
  /** Few objects are ever asked about, and an id costs more to make than a name does to look up. */
  private readonly byName = once(() => {
    const byName = new Map<string, Inventory[]>();
    for (const inventory of this.all.values())
      for (const { resources, generated = [] } of inventory.builds)
        for (const { name } of [...resources, ...generated])
          if (byName.get(name)?.at(-1) !== inventory) addTo(byName, name, inventory);
    return byName;
  });

  constructor({ builds, hubBuilds = [] }: RenderedCluster) {
    for (const build of builds) this.add(build, true);
    for (const build of hubBuilds) this.add(build, false);
  }

  /** Those that hold the object. There are several when more than one applier applies it. */
  holding(object: ObjectName): Inventory[] {
    const id = idOf(object);
    const naming = this.byName().get(object.name) ?? [];
    return naming.filter((inventory) => (inventory.isLocal || policyOf(object)) && objectsIn(inventory).has(id));
  }

  find(object: ObjectName): Resource | undefined {
    const [inventory] = this.holding(object);
    return inventory && objectsIn(inventory).get(idOf(object));
  }

  private add(build: Build, isLocal: boolean): void {
    // The Kustomization that applies the entry is known only through its objects.
    const [first] = build.resources;
    const root = first?.applier.owner && { ...first.applier.owner, applier: first.applier };
    const owner = build.by ?? root;
    const key = owner ? idOf(owner) : isLocal ? "" : "hub";
    const inventory = this.all.get(key) ?? { owner, isLocal, builds: [] };
    if (inventory.isLocal === isLocal) inventory.builds.push(build);
    this.all.set(key, inventory);
  }
}

export const inventoriesOf = cached((cluster: RenderedCluster) => new Inventories(cluster));

/** The Kustomization that applies the entry. It is known through its objects, so a root that applies none is not. */
export function rootOf(inventories: Inventories): Inventory | undefined {
  return [...inventories.all.values()].find(({ owner, isLocal, builds }) => isLocal && owner && builds.some(({ by }) => !by));
}

/** Whether the later build fails, or has lost sight of objects that the earlier one may have shown. */
export function wentOutOfSight(earlier: Inventory, later: Inventory): boolean {
  const known = new Set(earlier.builds.flatMap(({ gaps }) => gaps.map(({ reason }) => reason)));
  return later.builds.some(
    ({ failures, gaps }) =>
      failures.length > 0 ||
      gaps.some(({ hides, failedToLook, reason }) => (hides !== undefined || failedToLook) && !known.has(reason)),
  );
}
