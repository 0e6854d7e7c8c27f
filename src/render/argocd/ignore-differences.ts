import { cached } from "../../source/cached.js";
import { parseEmbedded } from "../../yaml/embedded.js";
import { entriesAt, fromJson, itemsAt, type MapNode, type Node, nodeAt, textAt, withValue } from "../../yaml/node.js";
import { HELM_YAML } from "../../yaml/parse.js";
import type { Resource } from "../core/output.js";
import { groupOf } from "../core/resources.js";
import type { SourceContext } from "./context.js";
import { globMatcher } from "./glob.js";
import { IGNORE_DIFFERENCES, installationsFor } from "./installation.js";

/** Those of the Application's and of `argocd-cm`'s `ignoreDifferences` that cover replicas. */
export function entriesIgnoringReplicas(context: SourceContext, application: Resource): Node[] {
  const shared = installationsFor(context, application).flatMap(({ settings }) => ignoreDifferencesIn(settings));
  return [...itemsAt(application.node, "spec", "ignoreDifferences"), ...shared].filter(coversReplicas);
}

/** In the form of an Application's own. */
const ignoreDifferencesIn = cached((settings: MapNode): Node[] => {
  const read = (node: Node | undefined): Node | undefined =>
    node?.kind === "scalar" ? parseEmbedded(node, HELM_YAML).documents[0] : node;
  const byKind = new Map<string, Node | undefined>();
  for (const [key, override] of entriesAt(read(nodeAt(settings, "resource.customizations"))))
    byKind.set(key, read(nodeAt(override, "ignoreDifferences")));
  for (const [key, value] of settings.entries)
    if (key.startsWith(IGNORE_DIFFERENCES)) byKind.set(key.slice(IGNORE_DIFFERENCES.length).replace("_", "/"), read(value));
  return [...byKind].flatMap(([key, entry]) => {
    if (entry?.kind !== "map") return [];
    const [kind = "", group = ""] = (key === "all" ? "*/*" : key).split("/").reverse();
    return withValue(withValue(entry, ["group"], fromJson(group, entry.origin)), ["kind"], fromJson(kind, entry.origin));
  });
});

function coversReplicas(entry: Node): boolean {
  const has = (field: string, pattern: RegExp): boolean => itemsAt(entry, field).some((item) => pattern.test(textAt(item) ?? ""));
  return (
    has("jsonPointers", /^\/spec(\/replicas)?$/) ||
    has("jqPathExpressions", /^\s*\.spec(\.replicas)?\??\s*$/) ||
    has("managedFieldsManagers", /^(kube-controller-manager|keda|flagger)/)
  );
}

export function selects(entry: Node, object: MapNode, defaultNamespace: string): boolean {
  const matches = (field: string, actual: string): boolean => globMatcher(textAt(entry, field) ?? "")(actual);
  const allows = (field: string, fallback: string): boolean =>
    ["", textAt(object, "metadata", field) ?? fallback].includes(textAt(entry, field) ?? "");
  return (
    matches("group", groupOf(object)) &&
    matches("kind", textAt(object, "kind") ?? "") &&
    allows("name", "") &&
    allows("namespace", defaultNamespace)
  );
}
