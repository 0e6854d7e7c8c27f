import type { ClusterModel } from "../../model/cluster.js";
import { annotationOf, keyOf } from "../../model/objects.js";
import { unknownIn } from "../../model/reading.js";
import { SYNC_OPTIONS } from "../../model/sync/waves.js";
import type { Build, Resource } from "../../render/core/output.js";
import { type Node, presentAt, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { mayBeFilledIn } from "./refusal.js";

/** A part of a text that `sed` or the like is meant to replace, as in `web-VERSION`. */
const PART_TO_FILL = /[A-Z]{3}|<.+>|__.+__|%.+%|@.+@|\{.+\}/;

/** What a template makes of a value that it was not given, as in `-db`. */
export const LACKS_A_PART = /^[-.]|[-.]$|\.[-.]|-\.|<nil>|<no value>/;

/** The value that is applied may be another. Where no controller is known, any script may have a go at it first. */
export function isUnsettled(resource: Resource, node: Node): boolean {
  if (unknownIn(node) !== undefined || mayBeFilledIn(resource, node)) return true;
  return resource.applier.tool === "kubectl" && PART_TO_FILL.test(textAt(node) ?? "");
}

/** A variable with no value is behind a field of this name in that part of the object, which is for `unresolved-variable` to tell. */
export function lacksVariable({ rendered }: ClusterModel, { node }: Resource, part: string, field: string): boolean {
  return rendered.unresolvedVariables.some(
    ({ resource, path, hasDefault }) => resource.node === node && !hasDefault && path[0] === part && path.at(-1) === field,
  );
}

/** Why a chart may make something else when it is installed, as the end of a sentence. */
export function valuesOutOfSight({ chart, applier }: Resource): string | undefined {
  if (chart?.lacksValues) return "the values that cannot be read mend it";
  return chart && applier.tool === "helm" && !applier.owner ? "the chart is installed with values that mend it" : undefined;
}

/** It lacks what no whole object of its kind can, so it is merged into one that exists. */
export function isPartial({ kind, group, node }: Resource): boolean {
  if (kind === "CronJob") return !presentAt(node, "spec", "schedule");
  return group === "apps" && (!presentAt(node, "spec", "selector") || !presentAt(node, "spec", "template", "metadata", "labels"));
}

/** Signs that someone else made the object, and that this manifest only adds to it. */
export function mayBeMerged(resource: Resource, { rendered }: ClusterModel): boolean {
  const { namespace, name, applier } = resource;
  const isTwin = (other: Resource): boolean =>
    other.name === name && other.applier.name !== applier.name && keyOf(other) === keyOf(resource);
  return (
    /^(kube-system$|openshift-)/.test(namespace) ||
    annotationOf(resource, "kustomize.toolkit.fluxcd.io/ssa")?.toLowerCase() === "merge" ||
    annotationOf(resource, SYNC_OPTIONS)?.includes("Validate=false") === true ||
    annotationOf(resource, "kustomize.toolkit.fluxcd.io/prune") === "disabled" ||
    rendered.builds.some(({ resources }) => resources.some(isTwin))
  );
}

/** A part of the build that could not be read may set a missing field. This says so, as the end of a sentence. */
export function unreadPartOf({ gaps }: Build): string | undefined {
  const unread = gaps.find(({ hides }) => hides !== undefined);
  return unread && `what could not be read at ${code(unread.origin.source.path)} sets it`;
}
