import type { ClusterModel } from "../../model/cluster.js";
import { isInferred, isSkippedByFlux } from "../../model/objects.js";
import { isAutomated, isSuspended, isSynced } from "../../model/sync/needs.js";
import type { Resource } from "../../render/core/output.js";
import { groupedBy } from "../../source/groups.js";
import { itemsAt, type Node, scalarAt, textAt } from "../../yaml/node.js";
import { because, type Hazard } from "../rule.js";
import { nameOf } from "../wording.js";
import { objectedTo } from "./constraints.js";

const USUAL_RANGE = [30_000, 32_767] as const;

interface NodePort {
  readonly service: Resource;
  readonly index: number;
  readonly number: number;
  readonly protocol: string;
  readonly node: Node;
}

/** The server hands out each node port to one Service, from a range that is set for the cluster. */
export function* refusedNodePorts(cluster: ClusterModel): Generator<Hazard> {
  const ports = cluster.objects.all("Service").flatMap(nodePortsOf);
  yield* takenTwice(ports, cluster);
  yield* heldByOldSelves(ports, cluster);
  yield* outOfRange(ports, cluster);
}

function* takenTwice(ports: readonly NodePort[], cluster: ClusterModel): Generator<Hazard> {
  for (const [first, ...others] of groupedBy(ports, ({ number }) => number).values()) {
    const twin = others.find(({ service, protocol }) => service !== first?.service || protocol === first.protocol);
    if (!first || !twin) continue;
    const holder = twin.service === first.service ? "another of its ports" : `the Service ${nameOf(first.service)}`;
    const unless = areAppliedTogether(first.service, twin.service) ? undefined : "only one of them is applied";
    for (const hazard of refuse(twin, cluster, `The node port ${twin.number} is taken by ${holder}.`, unless))
      yield { ...hazard, evidence: [...hazard.evidence, because(first.node, "this takes it")] };
  }
}

/** Flux prunes only after it has applied everything, so a Service that is renamed meets its own old self. */
function* heldByOldSelves(ports: readonly NodePort[], cluster: ClusterModel): Generator<Hazard> {
  for (const old of cluster.before?.objects.all("Service").flatMap(nodePortsOf) ?? []) {
    const { applier, namespace, name } = old.service;
    if (applier.tool !== "flux" || cluster.objects.find("Service", namespace, name)) continue;
    const heir = ports.find(({ number, service }) => number === old.number && service.applier.name === applier.name);
    const why = `The node port ${old.number} is still taken by the old Service ${nameOf(old.service)}. Remove that in an earlier change, or take another port.`;
    if (heir && isApplied(heir.service)) yield* refuse(heir, cluster, why);
  }
}

/** Several Services with such a port show that the cluster has a range of its own. */
function outOfRange(ports: readonly NodePort[], cluster: ClusterModel): Hazard[] {
  const [least, most] = USUAL_RANGE;
  const [unusual, ...more] = ports.filter(({ number }) => number < least || number > most);
  if (!unusual || more.some(({ service }) => service !== unusual.service)) return [];
  const why = `The node port ${unusual.number} is outside the usual range of ${least} to ${most}.`;
  return refuse(unusual, cluster, why, "the cluster has a wider `--service-node-port-range`");
}

function refuse({ service, index, node }: NodePort, cluster: ClusterModel, why: string, unless?: string): Hazard[] {
  return objectedTo(service, { path: ["spec", "ports", index, "nodePort"], node, why, remedies: [], unless }, cluster);
}

function areAppliedTogether(a: Resource, b: Resource): boolean {
  return a === b || (isApplied(a) && isApplied(b)) || (isSynced(a) && a.applier.name === b.applier.name);
}

/** Its controller applies it with nobody's help. */
function isApplied(service: Resource): boolean {
  const { tool, owner } = service.applier;
  if (!isSynced(service) || (owner && isSuspended(owner))) return false;
  return tool !== "argocd" || (owner !== undefined && isAutomated(owner));
}

function nodePortsOf(service: Resource): NodePort[] {
  const type = textAt(service.node, "spec", "type");
  if ((type !== "NodePort" && type !== "LoadBalancer") || isInferred(service) || isSkippedByFlux(service)) return [];
  return itemsAt(service.node, "spec", "ports").flatMap((port, index) => {
    const node = scalarAt(port, "nodePort");
    if (typeof node?.value !== "number" || node.value === 0 || node.unknown !== undefined) return [];
    return { service, index, number: node.value, protocol: textAt(port, "protocol") ?? "TCP", node };
  });
}
