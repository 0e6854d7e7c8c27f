import { LIMITS } from "../../../source/limits.js";
import { SetbackError } from "../../../source/remote/setback.js";
import { deferredMap, entriesAt, itemsAt, mapAt, type MapNode, type Node, textAt, withValue } from "../../../yaml/node.js";
import { HELM_YAML, parseYaml } from "../../../yaml/parse.js";
import { code } from "../../../yaml/prose.js";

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
    for (const node of definitionIn(template, text) ?? parseObjects(template, text)) objects.push({ node, template });
    if (objects.length > LIMITS.objectsPerCluster)
      throw new SetbackError(
        "failed",
        `it makes more than ${LIMITS.objectsPerCluster.toLocaleString("en")} objects; split the release`,
      );
  }
  return objects;
}

function parseObjects(template: string, text: string): MapNode[] {
  const { documents, error } = parseYaml(template, text, HELM_YAML);
  if (error)
    throw new SetbackError(
      "failed",
      `its output cannot be read${error.overLimit ? `, as ${error.reason}` : ""}; mend ${code(template)}`,
    );
  return documents.flatMap(objectsIn);
}

/** A CustomResourceDefinition's schema is most of what charts print and no rule reads it, so it is not even scanned until it is asked for. */
function definitionIn(template: string, text: string): MapNode[] | undefined {
  const start = /^kind: CustomResourceDefinition$/m.test(text) && !/^---/m.test(text) ? text.search(/^spec:$/m) : -1;
  if (start < 0) return undefined;
  const length = text.slice(start + 1).search(/\n[^\s#]/);
  const head = mapAt(
    parseYaml(template, text.slice(0, start) + (length < 0 ? "" : text.slice(start + length + 2)), HELM_YAML).documents[0],
  );
  if (!head) return undefined;
  const spec = deferredMap(head.origin, { text, syntax: "go-yaml 2" }, () =>
    entriesAt(parseYaml(template, text, HELM_YAML).documents[0], "spec"),
  );
  return [withValue(head, ["spec"], spec)];
}

function objectsIn(document: Node): MapNode[] {
  const kind = textAt(document, "kind");
  if (document.kind !== "map" || kind === undefined) return [];
  return kind.endsWith("List") && document.entries.has("items") ? itemsAt(document, "items").flatMap(objectsIn) : [document];
}
