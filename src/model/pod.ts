import { cached } from "../source/cached.js";
import {
  booleanAt,
  entriesAt,
  itemsAt,
  mapAt,
  nearestNode,
  numberAt,
  presentAt,
  scalarAt,
  textAt,
  type Node,
  type ScalarNode,
} from "../yaml/node.js";
import { colocationOf, pinOf, type Pin } from "./placement.js";
import { asMillis } from "./quantity.js";
import { asCount, asItems, read, unknownIn, type Reading } from "./reading.js";
import { labelsOf, type Labels } from "./selector.js";
import { readToleration, type Toleration } from "./tolerations.js";

/** How much of a resource a whole pod takes, in thousandths, and its largest part. */
interface Demand {
  readonly millis: number;
  readonly node: Node;
}

export interface Delay {
  readonly seconds: number;
  readonly node: Node;
}

/** What rules ask about a pod or a pod template. */
export interface Pod {
  readonly spec: Node | undefined;
  readonly labels: Labels;
  readonly labelsNode: Node;
  readonly unknownLabels: readonly string[];
  readonly containers: readonly Node[];
  readonly tolerations: Reading<readonly Toleration[]>;
  readonly claimNames: readonly ScalarNode[];
  readonly pin?: Pin;
  readonly colocation?: Node;
  readonly hostPort?: ScalarNode;
  readonly requests: ReadonlyMap<string, Demand>;
  readonly gracePeriod: Reading<number>;
  /** The longest that a startup probe lets a container take. */
  readonly startupAllowance?: Delay;
}

export const podOf = cached((template: Node): Pod => {
  const spec = mapAt(template, "spec");
  const labels = mapAt(template, "metadata", "labels");
  const initContainers = itemsAt(spec, "initContainers");
  const containers = [
    ...itemsAt(spec, "containers"),
    ...initContainers.filter((container) => textAt(container, "restartPolicy") === "Always"),
  ];
  return {
    spec,
    labels: labelsOf(labels),
    labelsNode: nearestNode(template, "metadata", "labels"),
    unknownLabels: [...entriesAt(labels)].filter(([, value]) => unknownIn(value) !== undefined).map(([key]) => key),
    containers,
    tolerations: read(template, ["spec", "tolerations"], (node) => asItems(node)?.map(readToleration), []),
    claimNames: itemsAt(spec, "volumes").flatMap((volume) => scalarAt(volume, "persistentVolumeClaim", "claimName") ?? []),
    pin: pinOf(spec),
    colocation: colocationOf(spec),
    hostPort: hostPortOf(containers, booleanAt(spec, "hostNetwork") === true),
    requests: demandsOf({ spec, containers }, "requests"),
    gracePeriod: read(template, ["spec", "terminationGracePeriodSeconds"], asCount, 30),
    startupAllowance: longest(containers.map(startupAllowanceOf)),
  };
});

export function longest(delays: readonly (Delay | undefined)[]): Delay | undefined {
  return delays.reduce((most, delay) => (delay && delay.seconds > (most?.seconds ?? 0) ? delay : most), undefined);
}

/** On the host's network, every declared port is a host port. */
function hostPortOf(containers: readonly Node[], hostNetwork: boolean): ScalarNode | undefined {
  return containers
    .flatMap((container) => itemsAt(container, "ports"))
    .flatMap((port) => [scalarAt(port, "hostPort"), hostNetwork ? scalarAt(port, "containerPort") : undefined])
    .find((port) => port !== undefined && port.value !== 0);
}

/** Containers add up, init containers run one at a time, and the pod's own `resources` override both. */
export function demandsOf(
  { spec, containers }: Pick<Pod, "spec" | "containers">,
  side: "requests" | "limits",
  containerDefaults: readonly (readonly [string, Node])[] = [],
): Map<string, Demand> {
  // A limit with no request is also the request.
  const fields = side === "requests" ? ["limits", "requests"] : ["limits"];
  const total = new Map<string, Demand>();
  const add = (holder: Node | undefined, combine: (sum: number, part: number) => number): void => {
    if (containerDefaults.length === 0 && !presentAt(holder, "resources")) return;
    const written = fields.flatMap((field) => [...entriesAt(holder, "resources", field)]);
    for (const [name, node] of new Map([...(holder === spec ? [] : containerDefaults), ...written])) {
      const millis = asMillis(node);
      if (!millis) continue;
      const sum = total.get(name);
      total.set(name, { millis: combine(sum?.millis ?? 0, millis), node: sum && sum.millis > millis ? sum.node : node });
    }
  };
  for (const container of containers) add(container, (sum, part) => sum + part);
  for (const holder of [...itemsAt(spec, "initContainers"), spec]) add(holder, Math.max);
  return total;
}

function startupAllowanceOf(container: Node): Delay | undefined {
  const probe = mapAt(container, "startupProbe");
  if (!probe) return undefined;
  const fields = ["initialDelaySeconds", "failureThreshold", "periodSeconds"];
  if (fields.some((field) => read(probe, [field], asCount, 0).value === undefined)) return undefined;
  const [delay, failures, period] = fields.map((field) => numberAt(probe, field));
  return { seconds: (delay ?? 0) + (failures || 3) * (period || 10), node: presentAt(probe, "failureThreshold") ?? probe };
}

const LEADER_ELECTION = /^-{0,2}(enable[-_])?leader[-_]?elect(ion)?([-_]enabled?)?(=true)?$/i;

/** The flag or variable that turns on leader election, which shows that the program can run a standby. */
export function leaderElectionOf(pod: Pod): Node | undefined {
  for (const container of pod.containers) {
    const words = [...itemsAt(container, "command"), ...itemsAt(container, "args")];
    const flag = words.find((word, index) => LEADER_ELECTION.test(textAt(word) ?? "") && textAt(words[index + 1]) !== "false");
    const found =
      flag ??
      itemsAt(container, "env").find((variable) =>
        LEADER_ELECTION.test(`${textAt(variable, "name")}=${textAt(variable, "value")}`),
      );
    if (found) return found;
  }
  return undefined;
}
