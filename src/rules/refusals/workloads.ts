import type { Workload } from "../../model/workloads.js";
import type { Resource } from "../../render/core/output.js";
import type { FieldChange } from "../../yaml/change.js";
import { withExpressions } from "../../yaml/edit/written.js";
import { entriesAt, type FieldPath, itemsAt, type Json, type Node, presentAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { tolerationsPath } from "../remedies/tolerations.js";
import { because, type Hazard, type Remedy } from "../rule.js";
import { cite } from "../wording.js";
import { isLaidOver } from "./layers.js";
import { edit, mayBeFilledIn, refused } from "./refusal.js";

export function* refusedStrategy({ resource, strategy }: Workload): Generator<Hazard> {
  if (!strategy || (resource.kind !== "Deployment" && resource.kind !== "DaemonSet")) return;
  const { type, maxSurge, maxUnavailable, rollingPath, minReady, deadline } = strategy;
  const setUnavailable = (value: number): Remedy =>
    edit(resource, `Set \`maxUnavailable: ${value}\``, { op: "set", path: [...rollingPath, "maxUnavailable"], value });
  const types = ["RollingUpdate", resource.kind === "Deployment" ? "Recreate" : "OnDelete"];
  const rolling = presentAt(resource.node, ...rollingPath);
  const [surge, unavailable] = type.value === "RollingUpdate" ? [maxSurge.value, maxUnavailable.value] : [];

  if (type.value !== undefined && !types.includes(type.value) && !mayBeFilledIn(resource, type.node)) {
    yield refused(resource, "strategy type", type.node, `The strategy's type must be ${types.map(code).join(" or ")}.`);
  } else if (type.value === "Recreate" && rolling) {
    const remedies = [
      ...(isLaidOver(rolling, type.node, resource)
        ? []
        : [edit(resource, "Remove `rollingUpdate`", { op: "remove", path: rollingPath })]),
      edit(resource, "Keep the rolling update", { op: "set", path: ["spec", "strategy", "type"], value: "RollingUpdate" }),
    ];
    yield refused(resource, "recreate", rolling, "`rollingUpdate` cannot be set with the Recreate strategy.", remedies, [
      cite(type, "the strategy is Recreate"),
    ]);
  } else if (surge?.number === 0 && unavailable?.number === 0) {
    const why = "`maxSurge` and `maxUnavailable` cannot both be 0, since no pod could ever be replaced.";
    yield refused(resource, "no pace", maxUnavailable.node, why, [setUnavailable(1)], [cite(maxSurge, "`maxSurge` is 0")]);
  } else if (resource.kind === "DaemonSet" && surge?.number && unavailable?.number) {
    const why = "A DaemonSet with `maxSurge` must set `maxUnavailable: 0`; the default is 1.";
    const noSurge = edit(resource, "Set `maxSurge: 0`", { op: "set", path: [...rollingPath, "maxSurge"], value: 0 });
    yield refused(
      resource,
      "surge",
      maxSurge.node,
      why,
      [setUnavailable(0), noSurge],
      [cite(maxUnavailable, "`maxUnavailable` is not 0")],
    );
  } else if (unavailable?.percent && unavailable.number > 100) {
    yield refused(resource, "percentage", maxUnavailable.node, "`maxUnavailable` cannot be above 100%.");
  }
  if (minReady.value !== undefined && deadline.value !== undefined && minReady.value >= deadline.value) {
    const limit = `${deadline.value} s${deadline.written ? "" : " by default"}`;
    const why = `The progress deadline (${limit}) must be longer than \`minReadySeconds\` (${minReady.value} s).`;
    const seconds = minReady.value + 600;
    const remedy = edit(resource, `Set \`progressDeadlineSeconds: ${seconds}\``, {
      op: "set",
      path: ["spec", "progressDeadlineSeconds"],
      value: seconds,
    });
    yield refused(
      resource,
      "deadline",
      minReady.written ? minReady.node : deadline.node,
      why,
      [remedy],
      [cite(deadline, `the deadline is ${deadline.value} s`)],
    );
  }
}

export function* refusedTolerations(workload: Workload): Generator<Hazard> {
  const { resource, template, pod } = workload;
  if (template.resource !== resource) return;
  for (const { node, index, key, effect, bounded, unknown } of pod.tolerations.value ?? []) {
    if (!bounded || effect === "NoExecute" || unknown !== undefined) continue;
    const path = [...tolerationsPath(workload), index];
    const remedy = effect
      ? edit(resource, "Remove `tolerationSeconds`, which only limits NoExecute", {
          op: "remove",
          path: [...path, "tolerationSeconds"],
        })
      : limitToNoExecute(resource, path, node, key);
    const seconds = presentAt(node, "tolerationSeconds") ?? node;
    const evidence = [because(presentAt(node, "effect") ?? node, effect ? `the effect is ${code(effect)}` : "it has no effect")];
    yield refused(
      resource,
      `toleration ${key} ${effect}`,
      seconds,
      "A toleration with `tolerationSeconds` must have `effect: NoExecute`.",
      remedy ? [remedy] : [],
      evidence,
    );
  }
}

/** With no effect it also lets the pod be placed, which matters for any taint but those of a failed node. */
function limitToNoExecute(resource: Resource, path: FieldPath, toleration: Node, key: string | undefined): Remedy | undefined {
  const limit: FieldChange = { op: "set", path: [...path, "effect"], value: "NoExecute" };
  if (/^node\.kubernetes\.io\/(not-ready|unreachable)$/.test(key ?? "")) return edit(resource, "Set `effect: NoExecute`", limit);
  const kept = [...entriesAt(toleration)].filter(([name]) => name !== "tolerationSeconds" && name !== "effect");
  const fields = kept.map(([name, value]) => [name, withExpressions(value)] as const);
  if (fields.some(([, value]) => value === undefined)) return undefined;
  const list = path.slice(0, -1);
  const value = { ...Object.fromEntries(fields), effect: "NoSchedule" } as Json;
  const placing: FieldChange = { op: "insert", path: [...list, itemsAt(resource.node, ...list).length], value };
  const remedy = edit(resource, "Set `effect: NoExecute`, and tolerate NoSchedule apart", limit, placing);
  return { ...remedy, uncovers: ["returns-to-drained-node"] };
}
