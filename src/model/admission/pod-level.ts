import { entriesAt, type MapNode, type Node, presentAt, scalarNode, withValue } from "../../yaml/node.js";
import { demandsOf } from "../pod.js";

// A pod may have `resources` of its own, beside those of its containers.

/** The first minor version in which they count by default. Earlier ones drop them, unless a feature gate is on. */
export const POD_LEVEL_SINCE = 34;

export function hasPodLevel(spec: Node | undefined): boolean {
  return entriesAt(spec, "resources", "requests").size + entriesAt(spec, "resources", "limits").size > 0;
}

export function withoutPodLevel(spec: MapNode): MapNode {
  return withValue(spec, ["resources"], undefined);
}

/** A pod with limits requests what its containers do, or else those limits. That is settled before a LimitRange fills anything in. */
export function withPodRequests(spec: MapNode): MapNode {
  if (entriesAt(spec, "resources", "limits").size === 0) return spec;
  const ofContainers = demandsOf(withoutPodLevel(spec), "requests");
  return ["cpu", "memory"].reduce((filled, name) => {
    const sum = ofContainers.get(name);
    const request =
      presentAt(spec, "resources", "requests", name) ??
      (sum ? scalarNode(`${sum.millis}m`, sum.node.origin) : presentAt(spec, "resources", "limits", name));
    return withValue(filled, ["resources", "requests", name], request);
  }, spec);
}
