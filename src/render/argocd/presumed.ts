import { joinPath } from "../../source/paths.js";
import type { Workspace } from "../../source/workspace.js";
import { nearestNode, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { type Applied, NOTHING_APPLIED } from "../core/applied.js";
import type { Problem, Resource } from "../core/output.js";
import type { Application } from "./application-set.js";
import { sourcesOf, type ThisRepository } from "./repository.js";

// Applications that a cluster generator makes for a cluster with no Secret in Git: Argo CD's own, or one that a merge names.

const NO_SECRET = "Its cluster has no Secret in Git, so it may have another name, or not be selected at all.";

/** It is for a presumed cluster, and names a folder that is not here: that cluster is not one of this Argo CD's after all. */
export function isMisplaced(workspace: Workspace, { node, presumed }: Application): boolean {
  const paths = presumed ? sourcesOf(node).flatMap((source) => textAt(source, "path") ?? []) : [];
  return paths.some((path) => workspace.kind(joinPath(path)) === "missing");
}

export function isElsewhere(repository: ThisRepository, application: Resource): boolean {
  return repository.isIdentified && sourcesOf(application.node).every((source) => !repository.isKnown(source));
}

/** What a misplaced Application applies: nothing. It gets a gap unless its set has one for the clusters outside Git. */
export function misplaced({ node, name, presumed }: Application): Applied {
  const reason = `The path of Application ${code(name)} does not exist. ${NO_SECRET}`;
  return {
    ...NOTHING_APPLIED,
    gaps: presumed?.gap ? [] : [{ origin: nearestNode(node, "spec", "source", "path").origin, reason }],
  };
}

/** Only a fault in the Application's own fields, such as a values file that is missing, may come from a wrong presumption. */
export function withDoubt(applied: Applied, { presumed }: Application): Applied {
  const isOwn = ({ origin }: Problem): boolean => origin.via?.some(({ kind }) => kind === "parameter") ?? false;
  const doubts = applied.failures
    .filter(isOwn)
    .map(({ origin, reason }) => ({ origin, reason: `${reason} ${NO_SECRET}`, hides: "*" }));
  // The cluster may also get what other sets deploy to clusters that they do not name.
  const partial = presumed?.gap ? [{ ...presumed.gap, hides: "*" }] : [];
  return {
    ...applied,
    failures: applied.failures.filter((failure) => !isOwn(failure)),
    gaps: [...applied.gaps, ...doubts, ...partial],
    partial: partial.length > 0,
  };
}
