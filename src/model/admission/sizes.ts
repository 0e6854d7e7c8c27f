import type { Resource } from "../../render/core/output.js";
import { entriesAt, itemsAt, nearestNode, type Node, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { containerDefaults } from "../limit-ranges.js";
import { asMillis } from "../quantity.js";
import { type Container, containersOf, type Objection, type Refusal } from "./refusal.js";

type Side = "requests" | "limits";

/** An amount of a resource, in thousandths. `range` is the LimitRange that filled it in. */
interface Amount {
  readonly millis: number;
  readonly node: Node;
  readonly range?: Resource;
  /** It adds up several containers, so `node` shows only a part. */
  readonly isSum?: boolean;
}

/** A container, or a whole pod, once its defaults are filled in. */
export type Sized = Container & Readonly<Record<Side, ReadonlyMap<string, Amount>>>;

function entriesOfType({ node }: Resource, type: "Container" | "Pod"): Node[] {
  return itemsAt(node, "spec", "limits").filter((entry) => textAt(entry, "type") === type);
}

function amounts(entries: readonly (readonly [string, Node])[], range?: Resource): [string, Amount][] {
  return entries.map(([name, node]) => [name, { millis: asMillis(node) ?? NaN, node, range }]);
}

/** Of two ranges with a default for the same thing, the later counts. */
export function withDefaults(spec: Node | undefined, ranges: readonly Resource[]): Sized[] {
  const defaults = (side: Side): [string, Amount][] =>
    ranges.flatMap((range) => amounts(containerDefaults(entriesOfType(range, "Container"), side), range));
  return containersOf(spec).map((container) => {
    const written = (side: Side): [string, Amount][] => amounts([...entriesAt(container.node, "resources", side)]);
    return {
      ...container,
      // A limit with no request is also the request.
      requests: new Map([...defaults("requests"), ...written("limits"), ...written("requests")]),
      limits: new Map([...defaults("limits"), ...written("limits")]),
    };
  });
}

/** What the pod states for itself, and else what its containers add up to. */
function wholePod(spec: Node, containers: readonly Sized[]): Sized {
  const sum = summed(spec, containers);
  const own = (side: Side): Map<string, Amount> => new Map([...sum[side], ...amounts([...entriesAt(spec, "resources", side)])]);
  return { ...sum, requests: own("requests"), limits: own("limits") };
}

/** Containers and sidecars add up. Another init container runs beside only the sidecars before it. */
function summed(spec: Node, containers: readonly Sized[]): Sized {
  const total = (side: Side): Map<string, Amount> => {
    const totals = new Map<string, Amount>();
    for (const name of new Set(containers.flatMap((container) => [...container[side].keys()]))) {
      let [running, peak] = [0, 0];
      for (const container of containers) {
        const millis = container[side].get(name)?.millis ?? 0;
        if (container.path[0] === "containers" || textAt(container.node, "restartPolicy") === "Always") running += millis;
        else peak = Math.max(peak, running + millis);
      }
      const node = containers.map((container) => container[side].get(name)).find((amount) => amount && !amount.range)?.node;
      totals.set(name, { millis: Math.max(running, peak), node: node ?? spec, isSum: true });
    }
    return totals;
  };
  return { node: spec, label: "the pod", path: [], requests: total("requests"), limits: total("limits") };
}

export function unset({ node, label }: Container, side: Side, name: string): Objection {
  return { node: nearestNode(node, "resources", side), text: `${label} sets no ${code(`${side}.${name}`)}` };
}

function stated(holder: Sized, side: Side, name: string, { node, range, isSum }: Amount, verdict: string): Objection {
  const field = `${side}.${name}`;
  if (isSum) return { node, text: `the containers' ${code(field)} add up to an amount ${verdict}` };
  const setting = code(`${field}: ${textAt(node)}`);
  return {
    node: range ? holder.node : node,
    text: `${holder.label} ${range ? "gets the default" : "has"} ${setting}, ${verdict}`,
  };
}

function outOfBounds(holder: Sized, bound: string, name: string, node: Node): Objection | undefined {
  const allowed = asMillis(node) ?? NaN;
  const [request, limit] = [holder.requests.get(name), holder.limits.get(name)];
  if (bound === "maxLimitRequestRatio") {
    if (!request || request.millis === 0) return unset(holder, "requests", name);
    if (!limit || limit.millis === 0) return unset(holder, "limits", name);
    const isOver = (limit.millis / request.millis) * 1000 > allowed;
    return isOver ? stated(holder, "limits", name, limit, `over ${code(textAt(node) ?? "")} times the request`) : undefined;
  }
  const needed = bound === "min" ? "requests" : "limits";
  if (!holder[needed].has(name)) return unset(holder, needed, name);
  for (const side of [needed, bound === "min" ? "limits" : "requests"] as const) {
    const amount = holder[side].get(name);
    if (amount && (bound === "min" ? amount.millis < allowed : amount.millis > allowed))
      return stated(holder, side, name, amount, `${bound === "min" ? "under" : "over"} ${code(textAt(node) ?? "")}`);
  }
  return undefined;
}

/** A default limit below a written request makes the pod invalid. */
function* clashingDefaults(containers: readonly Sized[]): Iterable<Refusal> {
  for (const container of containers) {
    for (const [name, { millis, node, range }] of container.limits) {
      const request = container.requests.get(name);
      if (!range || !request || !(request.millis > millis)) continue;
      const objection = stated(container, "requests", name, request, `over its default limit of ${code(textAt(node) ?? "")}`);
      const mend = {
        op: "set",
        path: [...container.path, "resources", "limits", name],
        value: textAt(request.node) ?? "",
      } as const;
      const demand = `fills in a limit for ${code(name)}`;
      yield { by: "LimitRange", policy: range, node, demand, objections: [request.range ? objection : { ...objection, mend }] };
    }
  }
}

/** So do defaults that take the containers past what the pod states for itself. */
function* defaultsOverPod(spec: Node, containers: readonly Sized[]): Iterable<Refusal> {
  for (const side of ["requests", "limits"] as const) {
    for (const [name, own] of amounts([...entriesAt(spec, "resources", side)])) {
      const filled = containers
        .filter(({ path }) => side === "requests" || path[0] === "containers")
        .map((one) => one[side].get(name));
      const amount = filled.find((one) => one?.range);
      const needed = side === "requests" ? summed(spec, containers).requests.get(name) : amount;
      if (!amount?.range || !needed || !(needed.millis > own.millis)) continue;
      const text = `that takes the containers past the pod's own ${code(`${side}.${name}`)}`;
      const demand = `fills in ${code(`${side}.${name}`)}`;
      yield { by: "LimitRange", policy: amount.range, node: amount.node, demand, objections: [{ node: own.node, text }] };
    }
  }
}

export function* rangeRefusals(spec: Node, containers: readonly Sized[], ranges: readonly Resource[]): Iterable<Refusal> {
  yield* clashingDefaults(containers);
  yield* defaultsOverPod(spec, containers);
  for (const policy of ranges) {
    for (const type of ["Container", "Pod"] as const) {
      for (const entry of entriesOfType(policy, type)) {
        const holders = type === "Pod" ? [wholePod(spec, containers)] : containers;
        for (const bound of ["min", "max", "maxLimitRequestRatio"]) {
          for (const [name, node] of entriesAt(entry, bound)) {
            const objections = holders.flatMap((holder) => outOfBounds(holder, bound, name, node) ?? []);
            const demand = `sets a ${code(bound)} for the ${code(name)} of each ${type.toLowerCase()}`;
            const lacksDefault = holders.some(({ requests, limits }) => !requests.has(name) || !limits.has(name));
            if (objections.length > 0) yield { by: "LimitRange", policy, node, demand, objections, lacksDefault };
          }
        }
      }
    }
  }
}
