import { addTo } from "../source/groups.js";
import { entriesAt, itemsAt, textAt, type Node } from "../yaml/node.js";
import { scopeOf, type ObjectIndex } from "./objects.js";

/** Each namespace's LimitRange entries for containers. */
export function containerRanges(objects: ObjectIndex): Map<string, Node[]> {
  const ranges = new Map<string, Node[]>();
  for (const { namespace, node } of objects.all("LimitRange")) {
    for (const range of itemsAt(node, "spec", "limits"))
      if (textAt(range, "type") === "Container") addTo(ranges, scopeOf(namespace), range);
  }
  return ranges;
}

/** What the ranges fill in for a container that leaves a resource out. Of two entries with one name, the later counts. */
export function containerDefaults(ranges: readonly Node[], side: "requests" | "limits"): [string, Node][] {
  // Each of these stands in for the next one, where that is not set.
  const fields = side === "limits" ? ["max", "default"] : ["min", "max", "default", "defaultRequest"];
  return ranges.flatMap((range) => fields.flatMap((field) => [...entriesAt(range, field)]));
}
