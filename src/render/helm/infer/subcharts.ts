import { booleanAt, itemsAt, scalarAt, textAt, type MapNode, type Node } from "../../../yaml/node.js";
import type { ChartReference } from "../release.js";

/** A dependency of a chart in the repository. */
export interface Subchart {
  /** The top-level key of its values. */
  readonly key: string;
  /** Absent for one that is not published, and so may differ from any chart of its name. */
  readonly chart?: Pick<ChartReference, "name" | "version" | "url">;
  readonly enabled: boolean;
}

export function subchartsIn(chartYaml: MapNode | undefined, values: MapNode): Subchart[] {
  return itemsAt(chartYaml, "dependencies").map((entry) => {
    const name = textAt(entry, "name") ?? "";
    const url = textAt(entry, "repository") ?? "";
    const chart = /^(https?|oci):/.test(url) ? { name, url, version: textAt(entry, "version") } : undefined;
    return { key: textAt(entry, "alias") ?? name, chart, enabled: isEnabled(entry, values) };
  });
}

/** The first condition that the values have decides. Without one, it is off when it has a tag that is off and none that is on. */
function isEnabled(entry: Node, values: MapNode): boolean {
  const conditions = (textAt(entry, "condition") ?? "").split(",").map((path) => scalarAt(values, ...path.trim().split(".")));
  const decisive = conditions.find((node) => node?.unknown !== undefined || typeof node?.value === "boolean");
  if (decisive) return decisive.value === true;
  const tags = itemsAt(entry, "tags").map((tag) => booleanAt(values, "tags", textAt(tag) ?? ""));
  return tags.includes(true) || !tags.includes(false);
}
