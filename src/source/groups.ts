export function addTo<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** No group is empty. */
export function groupedBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, [V, ...V[]]> {
  const groups = new Map<K, V[]>();
  for (const value of values) addTo(groups, keyOf(value), value);
  return groups as Map<K, [V, ...V[]]>;
}

/** The items that are left when each of the earlier keys has taken away one that has it. */
export function beyond<T>(earlier: readonly string[], items: readonly T[], keyOf: (item: T) => string): T[] {
  const unmatched = groupedBy(earlier, (key) => key);
  return items.filter((item) => unmatched.get(keyOf(item))?.pop() === undefined);
}
