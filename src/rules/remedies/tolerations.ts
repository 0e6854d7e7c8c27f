import { decidingToleration, NOT_READY, tolerates, toleratedForever, UNREACHABLE, type Toleration } from "../../model/tolerations.js";
import type { Workload } from "../../model/workloads.js";
import type { FieldChange } from "../../yaml/change.js";
import type { FieldPath } from "../../yaml/node.js";
import type { Remedy } from "../rule.js";

const SECONDS = 120;

// What a blanket toleration is usually there for: running on the control plane, and before the network and the cloud provider are up.
const BOOTSTRAP_TAINTS = [
  "node-role.kubernetes.io/control-plane",
  "CriticalAddonsOnly",
  "node.cloudprovider.kubernetes.io/uninitialized",
  "node.kubernetes.io/network-unavailable",
  NOT_READY,
];

export function tolerationsPath({ template }: Workload): FieldPath {
  return [...template.path, "spec", "tolerations"];
}

/** An entry with no key that lets the pod be scheduled onto any node, a dead or cordoned one too. */
export function isBlanket(toleration: Toleration): boolean {
  return toleration.key === "" && tolerates(toleration, UNREACHABLE, "NoSchedule");
}

/** Bounds the wait on a failed node and keeps the replacement away from it. Every other entry stays as it is. */
export function leaveFailedNodes(workload: Workload, tolerations: readonly Toleration[]): Remedy {
  const path = tolerationsPath(workload);
  const forever = toleratedForever(tolerations);
  const blankets = tolerations.filter(isBlanket);
  const fields: FieldChange[] = [];
  const bounded = new Set<Toleration>();

  for (const key of forever.length > 0 ? [NOT_READY, UNREACHABLE] : []) {
    const entry = decidingToleration(tolerations, key);
    if (entry?.bounded) continue;
    // An entry for `not-ready` with no effect also lets the pod start on a new node, so it stays behind a bounded one.
    if (entry?.key === key && (entry.effect === "NoExecute" || key === UNREACHABLE)) {
      if (entry.effect === "") fields.push({ op: "set", path: [...path, entry.index, "effect"], value: "NoExecute" });
      fields.push({ op: "set", path: [...path, entry.index, "tolerationSeconds"], value: SECONDS });
      bounded.add(entry);
    } else {
      const index = entry?.index ?? forever[0]?.toleration.index ?? 0;
      fields.push({ op: "insert", path: [...path, index], value: { key, operator: "Exists", effect: "NoExecute", tolerationSeconds: SECONDS } });
    }
  }

  const [blanket] = blankets;
  const isNamed = (key: string): boolean => tolerations.some((entry) => entry.key === key && tolerates(entry, key, "NoSchedule"));
  for (const key of blanket ? BOOTSTRAP_TAINTS.filter((taint) => !isNamed(taint)) : []) {
    const value = { key, operator: "Exists", ...(key !== "CriticalAddonsOnly" && { effect: "NoSchedule" }) };
    fields.push({ op: "insert", path: [...path, blanket?.index ?? 0], value });
  }
  // With `unreachable` tolerated for scheduling, the dead node looks like the emptiest place for the replacement.
  const returning = tolerations.filter((entry) => tolerates(entry, UNREACHABLE, "NoSchedule") && !bounded.has(entry));
  fields.push(...returning.map((entry) => ({ op: "remove" as const, path: [...path, entry.index] })));

  const bound = `Leave a failed node after ${SECONDS} seconds`;
  const changes = [{ resource: workload.template.resource, fields }];
  if (!blanket) return { title: forever.length > 0 ? bound : "Stop tolerating `unreachable` for scheduling", changes };
  return {
    title: forever.length > 0 ? `${bound}, and name the taints to tolerate` : "Name the taints to tolerate",
    note: "These are the usual control-plane and bootstrap taints. Check the list against your nodes, and add any taint of your own that the pod needs.",
    changes,
  };
}
