/** A map by kind, namespace and name. It builds no key, which would cost more than the look-up. */
export class ObjectMap<V> {
  private readonly byKind = new Map<string, Map<string, Map<string, V>>>();

  get(kind: string, namespace: string, name: string): V | undefined {
    return this.byKind.get(kind)?.get(namespace)?.get(name);
  }

  set(kind: string, namespace: string, name: string, value: V): void {
    this.namesIn(kind, namespace).set(name, value);
  }

  /** The value that is there, or else the given one, which then is. */
  getOrSet(kind: string, namespace: string, name: string, value: V): V {
    const byName = this.namesIn(kind, namespace);
    const known = byName.get(name);
    if (known === undefined) byName.set(name, value);
    return known ?? value;
  }

  private namesIn(kind: string, namespace: string): Map<string, V> {
    let byNamespace = this.byKind.get(kind);
    if (!byNamespace) this.byKind.set(kind, (byNamespace = new Map<string, Map<string, V>>()));
    let byName = byNamespace.get(namespace);
    if (!byName) byNamespace.set(namespace, (byName = new Map<string, V>()));
    return byName;
  }
}
