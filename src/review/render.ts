import type { ClusterPlan } from "../discover/cluster-plan.js";
import { withJobs } from "../render/core/jobs.js";
import type { Gap, Problem, RenderedCluster } from "../render/core/output.js";
import type { ReviewRequest } from "./types/request.js";
import { Secrecy } from "./describe/secrecy.js";
import { Side } from "./judge/side.js";

export interface Listing {
  readonly renders: readonly { readonly plan: ClusterPlan; readonly cluster: RenderedCluster }[];
  /** What no controller is known to apply. It is among the renders only when it was asked for. */
  readonly unclaimed: readonly ClusterPlan[];
  /** Those that belong to no cluster. */
  readonly gaps: readonly Gap[];
}

export async function renderClusters(request: ReviewRequest): Promise<Listing["renders"]> {
  return (await listClusters(request, false)).renders;
}

export async function listClusters(request: ReviewRequest, withUnclaimed: boolean): Promise<Listing> {
  return withJobs(request, async (jobs) => {
    const side = await Side.ofRequest(request, jobs);
    const plans = side.select(request.cluster);
    const isWanted = (plan: ClusterPlan): boolean => !plan.unclaimed || withUnclaimed || request.cluster !== undefined;
    const renders = await side.render(plans.filter(isWanted));
    const secrecy = new Secrecy(
      side.workspace,
      renders.map(({ cluster }) => cluster),
    );
    const masked = <T extends Problem>(problem: T): T => ({
      ...problem,
      reason: secrecy.mask(problem.reason, problem.origin.source.path),
    });
    return {
      renders: renders.map(({ plan, cluster }) => ({
        plan,
        cluster: {
          ...cluster,
          gaps: cluster.gaps.filter(({ dormant }) => !dormant).map(masked),
          failures: cluster.failures.map(masked),
        },
      })),
      unclaimed: plans.filter(({ unclaimed }) => unclaimed),
      gaps: side.gaps,
    };
  });
}
