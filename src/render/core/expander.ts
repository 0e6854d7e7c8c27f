import type { ClusterSettings } from "../../config/config.js";
import { type MapNode, sameValue } from "../../yaml/node.js";
import type { Applied } from "./applied.js";
import type { ClusterObjects } from "./cluster-objects.js";
import type { Resource } from "./output.js";

/** The destination that stands for the cluster in which the entry is applied. */
export const HOME = "";

/** A controller's work on one kind: it expands an object into more objects. */
export interface Expander {
  readonly kind: string;
  /** Of the objects that share a key, the first is expanded. Undefined leaves an object alone, such as one of another group. */
  keyOf(object: Resource): string | undefined;
  /** It learns of other objects only through `cluster`, and runs again when an answer from there turns out differently. */
  expand(object: Resource, cluster: ClusterView): Applied;
}

export type SettingsOf = (destination: string) => ClusterSettings;

/** The objects of each destination. */
export type Clusters = (destination: string) => ClusterObjects;

/** The cluster that holds an object, as one expansion sees it. It records each look-up, also one that finds nothing. */
export class ClusterView {
  /** The objects that were looked up one by one and found. */
  readonly inputs: MapNode[] = [];
  private readonly checks: ((objectsIn: Clusters) => boolean)[] = [];

  constructor(
    readonly destination: string,
    private readonly objectsIn: Clusters,
  ) {}

  /** `question` is asked again whenever the cluster gains objects, so it should be cheap. */
  ask<T>(question: (objects: ClusterObjects) => T, same?: (before: T, now: T) => boolean): T {
    return this.askOf(this.destination, question, same);
  }

  /** The same of another cluster, such as the one that the object deploys to. */
  askOf<T>(destination: string, question: (objects: ClusterObjects) => T, same: (before: T, now: T) => boolean = Object.is): T {
    const answer = question(this.objectsIn(destination));
    this.checks.push((objectsIn) => same(answer, question(objectsIn(destination))));
    return answer;
  }

  find(kind: string, namespace: string, name: string): Resource | undefined {
    return this.findBy((objects) => objects.find(kind, namespace, name));
  }

  findBy(search: (objects: ClusterObjects) => Resource | undefined): Resource | undefined {
    const found = this.ask(search, sameObject);
    if (found) this.inputs.push(found.node);
    return found;
  }

  ofKind(kind: string): readonly Resource[] {
    return this.ask((objects) => objects.ofKind(kind), sameItems(sameObject));
  }

  /** Whether each look-up so far gets the same answer from these objects. */
  holdsFor(objectsIn: Clusters): boolean {
    return this.checks.every((check) => check(objectsIn));
  }
}

/** By value, since an object that takes part in its own build is a new node each time. */
export function sameObject(a: { readonly node: MapNode } | undefined, b: { readonly node: MapNode } | undefined): boolean {
  return sameValue(a?.node, b?.node);
}

export function sameItems<T>(same: (a: T, b: T | undefined) => boolean): (a: readonly T[], b: readonly T[]) => boolean {
  return (a, b) => a.length === b.length && a.every((item, index) => same(item, b[index]));
}
