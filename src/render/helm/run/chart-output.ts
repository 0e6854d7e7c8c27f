import { LIMITS } from "../../../source/limits.js";
import { itemsAt, type MapNode, type Node, textAt } from "../../../yaml/node.js";
import { HELM_YAML, parseYaml } from "../../../yaml/parse.js";
import { ChartProblem } from "../chart/chart.js";

export interface ChartObject {
  /** Its origins point into helm's output. */
  readonly node: MapNode;
  /** As helm names it, such as `app/templates/deployment.yaml`. */
  readonly template: string;
}

export function objectId(node: MapNode): string {
  return `${textAt(node, "kind")}/${textAt(node, "metadata", "namespace") ?? ""}/${textAt(node, "metadata", "name")}`;
}

/** Reads what `helm template` printed. With `only`, just the documents whose text matches. */
export function readChartOutput(output: string, only?: RegExp): ChartObject[] {
  const objects: ChartObject[] = [];
  for (const text of output.split(/^---\n(?=# Source: )/m)) {
    if (only && !only.test(text)) continue;
    const template = /^# Source: (.*)/.exec(text)?.[1] ?? "";
    const { documents, error } = parseYaml(template, text, HELM_YAML);
    if (error) throw new ChartProblem(`its output cannot be read${error.overLimit ? `, as ${error.reason}` : ""}`);
    for (const node of documents.flatMap(objectsIn)) objects.push({ node, template });
    if (objects.length > LIMITS.objectsPerCluster) throw new ChartProblem(`it makes more than ${LIMITS.objectsPerCluster.toLocaleString("en")} objects`);
  }
  return objects;
}

function objectsIn(document: Node): MapNode[] {
  const kind = textAt(document, "kind");
  if (document.kind !== "map" || kind === undefined) return [];
  return kind.endsWith("List") && document.entries.has("items") ? itemsAt(document, "items").flatMap(objectsIn) : [document];
}
