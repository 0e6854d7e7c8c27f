import type { Resource } from "../render/output.js";
import { entriesAt, itemsAt, presentAt, textAt, type Node } from "../yaml/node.js";
import { isInferred, scopeOf, type ObjectIndex } from "./objects.js";
import type { Pod } from "./pod.js";
import { asMillis } from "./quantity.js";
import { addTo } from "./reading.js";
import type { Workload } from "./workloads.js";

/** One line of a ResourceQuota, with the least that the namespace's workloads use of it. Pods that cannot be seen only add to that. */
export interface QuotaLimit {
  readonly quota: Resource;
  readonly name: string;
  readonly node: Node;
  /** In thousandths. Negative when the workloads do not fit even at rest. */
  readonly headroom: number;
  readonly users: readonly Workload[];
}

/** What one pod counts for against a line of a quota, in thousandths. */
export function chargeOf(pod: Pod, name: string): number {
  if (name === "pods" || name === "count/pods") return 1000;
  const demand = name.startsWith("limits.")
    ? pod.limits.get(name.slice("limits.".length))
    : pod.requests.get(name.replace(/^requests\./, ""));
  return demand?.millis ?? 0;
}

/** Quotas with other scopes cover only some pods, and are left alone. */
function coversLastingPods({ node }: Resource): boolean {
  return (
    !presentAt(node, "spec", "scopeSelector") &&
    itemsAt(node, "spec", "scopes").every((scope) => textAt(scope) === "NotTerminating")
  );
}

export function quotaLimitsByNamespace(objects: ObjectIndex, workloads: readonly Workload[]): Map<string, QuotaLimit[]> {
  const limits = new Map<string, QuotaLimit[]>();
  const quotas = objects.all("ResourceQuota").filter(coversLastingPods);
  if (quotas.length === 0) return limits;
  const lasting = new Map<string, Workload[]>();
  for (const workload of workloads) {
    if (workload.lifecycle !== "batch" && !isInferred(workload.resource))
      addTo(lasting, scopeOf(workload.resource.namespace), workload);
  }
  for (const quota of quotas) {
    const scope = scopeOf(quota.namespace);
    for (const [name, node] of entriesAt(quota.node, "spec", "hard")) {
      const hard = asMillis(node);
      if (hard === undefined) continue;
      const users = (lasting.get(scope) ?? []).filter(({ pod }) => chargeOf(pod, name) > 0);
      const used = users.reduce((sum, { pod, floor }) => sum + chargeOf(pod, name) * (floor.value ?? 0), 0);
      addTo(limits, scope, { quota, name, node, headroom: hard - used, users });
    }
  }
  return limits;
}
