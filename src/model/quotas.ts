import type { Resource } from "../render/core/output.js";
import { cached } from "../source/cached.js";
import { addTo } from "../source/groups.js";
import { booleanAt, entriesAt, type Node } from "../yaml/node.js";
import { containerDefaults, containerRanges } from "./limit-ranges.js";
import { isInferred, scopeOf, type ObjectIndex } from "./objects.js";
import { demandsOf, type Pod } from "./pod.js";
import { asMillis } from "./quantity.js";
import { quotaCovers } from "./quota-scopes.js";
import type { Workload } from "./workloads.js";

/** One line of a ResourceQuota, with the least that the namespace's workloads use of it. Pods that cannot be seen only add to that. */
export interface QuotaLimit {
  readonly quota: Resource;
  readonly name: string;
  readonly node: Node;
  /** In thousandths. Negative when the workloads do not fit even at rest. */
  readonly headroom: number;
  readonly users: readonly Workload[];
  covers(pod: Pod): boolean;
  chargeOf(pod: Pod): Charge;
}

/** What one pod counts for against a line of a quota, in thousandths, and the line that says most about it. */
interface Charge {
  readonly millis: number;
  readonly node?: Node;
}

/** `ranges` are the namespace's LimitRange entries, which fill in what a container leaves out. */
function chargeFor(name: string, ranges: readonly Node[]): (pod: Pod) => Charge {
  if (name === "pods" || name === "count/pods") return () => ({ millis: 1000 });
  const side = name.startsWith("limits.") ? "limits" : "requests";
  const defaults = containerDefaults(ranges, side);
  return cached((pod: Pod) => demandsOf(pod.spec, side, defaults).get(name.replace(/^(requests|limits)\./, "")) ?? { millis: 0 });
}

export function quotaLimitsByNamespace(objects: ObjectIndex, workloads: readonly Workload[]): Map<string, QuotaLimit[]> {
  const limits = new Map<string, QuotaLimit[]>();
  const quotas = objects.all("ResourceQuota");
  if (quotas.length === 0) return limits;
  const lasting = new Map<string, Workload[]>();
  for (const workload of workloads) {
    if (workload.lifecycle !== "batch" && !isInferred(workload.resource))
      addTo(lasting, scopeOf(workload.resource.namespace), workload);
  }
  const ranges = containerRanges(objects);
  const defaultPriority = objects.all("PriorityClass").find(({ node }) => booleanAt(node, "globalDefault"))?.name;
  for (const quota of quotas) {
    const scope = scopeOf(quota.namespace);
    const own = ranges.get(scope) ?? [];
    const computing = ["cpu", "memory", "limits.cpu", "limits.memory"].map((name) => chargeFor(name, own));
    const isBestEffort = (pod: Pod): boolean => computing.every((charge) => charge(pod).millis === 0);
    const covers = cached((pod: Pod) => quotaCovers(quota, pod, { defaultPriority, isBestEffort }));
    for (const [name, node] of entriesAt(quota.node, "spec", "hard")) {
      const hard = asMillis(node);
      if (hard === undefined) continue;
      const charge = chargeFor(name, own);
      const chargeOf = (pod: Pod): Charge => (covers(pod) ? charge(pod) : { millis: 0 });
      const users = (lasting.get(scope) ?? []).filter(({ pod }) => chargeOf(pod).millis > 0);
      const used = users.reduce((sum, { pod, floor }) => sum + chargeOf(pod).millis * (floor.value ?? 0), 0);
      addTo(limits, scope, { quota, name, node, headroom: hard - used, users, covers, chargeOf });
    }
  }
  return limits;
}
