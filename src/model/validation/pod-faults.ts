import { cached } from "../../source/cached.js";
import { childOf, entriesAt, itemsAt, type Node, presentAt, textAt } from "../../yaml/node.js";
import { asMillis } from "../quantity.js";

/** What the API server's validation has against a pod's `spec`. `holder` is a container, or the `spec` itself. */
export type PodFault = { readonly holder: Node; readonly node: Node } & (
  | { readonly is: "no image" }
  | { readonly is: "no volume" }
  | { readonly is: "over limit"; readonly resource: string; readonly limit: Node }
);

const NONE: readonly PodFault[] = [];

/** A mount may yet be served by a StatefulSet's claim template, which lies outside the `spec`. */
export const podFaults = cached((spec: Node): readonly PodFault[] => {
  const faults: PodFault[] = [];
  const volumes = itemsAt(spec, "volumes");
  for (const list of ["initContainers", "containers"]) {
    for (const holder of itemsAt(spec, list)) {
      if (holder.kind !== "map") continue;
      const image = childOf(holder, "image");
      if (!image || (image.kind === "scalar" && image.unknown === undefined && !textAt(image)))
        faults.push({ is: "no image", holder, node: image ?? childOf(holder, "name") ?? holder });
      for (const mount of itemsAt(holder, "volumeMounts")) {
        const node = presentAt(mount, "name");
        if (node && !volumes.some((volume) => textAt(volume, "name") === textAt(node)))
          faults.push({ is: "no volume", holder, node });
      }
      addExcesses(holder, faults);
    }
  }
  addExcesses(spec, faults);
  return faults.length > 0 ? faults : NONE;
});

function addExcesses(holder: Node, faults: PodFault[]): void {
  for (const [resource, limit] of entriesAt(holder, "resources", "limits")) {
    const node = presentAt(holder, "resources", "requests", resource);
    if (node && (asMillis(node) ?? 0) > (asMillis(limit) ?? Infinity))
      faults.push({ is: "over limit", holder, node, resource, limit });
  }
}
