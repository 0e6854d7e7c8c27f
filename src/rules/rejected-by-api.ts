import { isInferred } from "../model/objects.js";
import { refusedBudget } from "./refusals/budgets.js";
import { refusedNames } from "./refusals/names.js";
import { refusedPod } from "./refusals/pods.js";
import { refusedBySchema } from "./refusals/schema.js";
import { refusedSelector, refusedStrategy, refusedTolerations } from "./refusals/workloads.js";
import { defineRule } from "./rule.js";

export const rejectedByApi = defineRule({
  id: "rejected-by-api",
  summary: "The API server would refuse this object",
  impact: "apply",
  *check(cluster) {
    yield* refusedBySchema(cluster);
    yield* refusedNames(cluster);
    for (const budget of cluster.budgets) if (!isInferred(budget.resource)) yield* refusedBudget(budget, cluster);
    for (const workload of cluster.workloads) {
      if (isInferred(workload.resource)) continue;
      yield* refusedSelector(workload);
      yield* refusedStrategy(workload);
      yield* refusedTolerations(workload);
      yield* refusedPod(workload, cluster);
    }
  },
});
