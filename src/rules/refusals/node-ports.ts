import type { ClusterModel } from "../../model/cluster.js";
import { isInferred, isSkippedByFlux } from "../../model/objects.js";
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
  const refuse = ({ service, index, node }: NodePort, why: string, unless?: string): Hazard[] =>
    objectedTo(service, { path: ["spec", "ports", index, "nodePort"], node, why, remedies: [], unless }, cluster);

  for (const [first, ...others] of groupedBy(ports, ({ number }) => number).values()) {
    const twin = others.find(({ service, protocol }) => service !== first?.service || protocol === first.protocol);
    if (!first || !twin) continue;
    const holder = twin.service === first.service ? "another of its ports" : `the Service ${nameOf(first.service)}`;
    for (const hazard of refuse(twin, `The node port ${twin.number} is taken by ${holder}.`))
      yield { ...hazard, evidence: [...hazard.evidence, because(first.node, "this takes it")] };
  }

  // Several Services with such a port show that the cluster has a range of its own.
  const [least, most] = USUAL_RANGE;
  const [unusual, ...more] = ports.filter(({ number }) => number < least || number > most);
  if (unusual && more.every(({ service }) => service === unusual.service)) {
    const why = `The node port ${unusual.number} is outside the usual range of ${least} to ${most}.`;
    yield* refuse(unusual, why, "the cluster has a wider `--service-node-port-range`");
  }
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
