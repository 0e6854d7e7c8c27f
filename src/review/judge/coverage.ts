import type { ClusterPlan } from "../../discover/cluster-plan.js";
import { UserError } from "../../source/errors.js";
import type { ReviewRequest } from "../types/request.js";
import type { Side } from "./side.js";

/** A check of the wrong folder would otherwise pass for ever. */
export function requireClusters({ plans }: Side): void {
  if (plans.length > 0) return;
  throw new UserError(
    "No cluster was found, so nothing was reviewed. Give the folder that holds the manifests (in a workflow, as `working-directory`), " +
      "or name a cluster's `path` in `.unwedge.yaml`.",
  );
}

export function clusterNames(clusters: readonly { readonly plan: ClusterPlan }[]): string[] {
  return clusters.flatMap(({ plan }) => (plan.unclaimed ? [] : [plan.name]));
}

export function coversAll({ cluster, entry }: ReviewRequest): boolean {
  return cluster === undefined && entry === undefined;
}
