import type { Resource } from "../../render/core/output.js";
import { baseName, isWithin, parentPath } from "../../source/paths.js";
import type { Node } from "../../yaml/node.js";

/** Whether one field of an object comes from a patch or from a release's values, and the other from what those build on. */
export function isLaidOver(upper: Node, lower: Node, { node, chart }: Resource): boolean {
  const own = node.origin.source.path;
  const isInherited = ({ origin: { source } }: Node): boolean =>
    source.path === own ||
    (chart !== undefined && baseName(source.path) === "values.yaml" && isWithin(parentPath(source.path), own));
  return isInherited(lower) && !isInherited(upper);
}
