import { cached } from "../../source/cached.js";
import { groupedBy } from "../../source/groups.js";
import type { Applied } from "./applied.js";
import { ObjectMap } from "./object-map.js";
import type { Resource } from "./output.js";

const NO_OBJECTS: readonly Resource[] = [];

const groupedByKind = cached(({ resources, generated }: Applied) =>
  groupedBy(generated ? [...resources, ...generated] : resources, ({ kind }) => kind),
);

/** The objects of one kind that an applier applies or generates. */
export function objectsOfKind(applied: Applied, kind: string): readonly Resource[] {
  return groupedByKind(applied).get(kind) ?? NO_OBJECTS;
}

const byName = cached((objects: readonly Resource[]) => {
  const index = new ObjectMap<Resource>();
  for (const object of objects) index.set(object.kind, object.namespace, object.name, object);
  return index;
});

/** The objects that a cluster is known to have, for those that refer to them. */
export class ClusterObjects {
  private readonly byKind = new Map<string, readonly Resource[]>();
  private readonly byGroup = new Map<string, readonly Resource[]>();

  constructor(readonly applied: readonly Applied[]) {}

  /** A build fails, so an object that is not found may be in Git all the same. */
  get isIncomplete(): boolean {
    return this.applied.some(({ failures }) => failures.length > 0);
  }

  ofKind(kind: string): readonly Resource[] {
    let objects = this.byKind.get(kind);
    if (!objects) this.byKind.set(kind, (objects = this.applied.flatMap((part) => objectsOfKind(part, kind))));
    return objects;
  }

  ofGroup(group: string): readonly Resource[] {
    const objects =
      this.byGroup.get(group) ??
      this.applied.flatMap(({ resources }) => resources.filter((resource) => resource.group === group));
    this.byGroup.set(group, objects);
    return objects;
  }

  /** Of two with one name, the later wins. */
  find(kind: string, namespace: string, name: string): Resource | undefined {
    return byName(this.ofKind(kind)).get(kind, namespace, name);
  }
}
