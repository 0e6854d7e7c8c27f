import { minorOf } from "../../knowledge/schemas/index.js";
import type { Resource } from "../../render/core/output.js";
import { cached } from "../../source/cached.js";
import { addTo } from "../../source/groups.js";
import { entriesAt, itemsAt, type MapNode, nearestNode, type Node, nodeAt, presentAt, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { ClusterModel } from "../cluster.js";
import { isInferred, scopeOf } from "../objects.js";
import type { Pod } from "../pod.js";
import { asMillis } from "../quantity.js";
import type { QuotaLimit } from "../quotas.js";
import { unknownIn } from "../reading.js";
import type { Workload } from "../workloads.js";
import { rangeRefusals, type Sized, unset, withDefaults } from "./sizes.js";
import { hasPodLevel, POD_LEVEL_SINCE, withoutPodLevel, withPodRequests } from "./pod-level.js";
import { type Level, violationsOf } from "./pod-security.js";
import { containersOf, type Objection, type Refusal } from "./refusal.js";

export const ENFORCE = "pod-security.kubernetes.io/enforce";

/** What a namespace holds its pods to. */
interface Standard {
  readonly policy: Resource;
  readonly node: Node;
  readonly level: Level;
  /** The minor version that it pins. */
  readonly pinned?: number;
}

function standardOf(policy: Resource, labels: Node | undefined): Standard | undefined {
  const node = presentAt(labels, ENFORCE);
  const level = textAt(node);
  const version = presentAt(labels, `${ENFORCE}-version`);
  if (!node || (level !== "baseline" && level !== "restricted") || unknownIn(version)) return undefined;
  return { policy, node, level, pinned: minorOf(textAt(version)) };
}

const policiesOf = cached(({ objects, rendered }: ClusterModel) => {
  const standards = new Map<string, Standard | undefined>();
  // Argo CD labels a namespace that it creates, unless that is in Git.
  for (const { by: application } of rendered.builds) {
    const sync = application?.kind === "Application" ? nodeAt(application.node, "spec", "syncPolicy") : undefined;
    const creates = itemsAt(sync, "syncOptions").some((option) => textAt(option) === "CreateNamespace=true");
    const standard =
      application && creates ? standardOf(application, nodeAt(sync, "managedNamespaceMetadata", "labels")) : undefined;
    if (standard) standards.set(textAt(standard.policy.node, "spec", "destination", "namespace") ?? "", standard);
  }
  for (const namespace of objects.all("Namespace"))
    standards.set(namespace.name, standardOf(namespace, nodeAt(namespace.node, "metadata", "labels")));
  const ranges = new Map<string, Resource[]>();
  for (const range of objects.all("LimitRange")) addTo(ranges, scopeOf(range.namespace), range);
  return { standards, ranges };
});

const violationsByStandard = cached<Node, Map<string, Objection[]>>(() => new Map());

function securityRefusals({ template }: Workload, standard: Standard | undefined, clusterVersion: number | undefined): Refusal[] {
  if (!standard) return [];
  const { policy, node, level, pinned = Infinity } = standard;
  const version = Math.min(pinned, clusterVersion ?? Infinity);
  const pod = nearestNode(template.resource.node, ...template.path);
  const known = violationsByStandard(pod);
  const found = known.get(`${level} ${version}`) ?? violationsOf(pod, level, version);
  known.set(`${level} ${version}`, found);
  const objections = clusterVersion === undefined ? found : found.map((objection) => ({ ...objection, since: undefined }));
  return found.length === 0
    ? []
    : [{ by: "Pod Security", policy, node, demand: `enforces the ${code(level)} level`, objections }];
}

/** A quota on CPU or memory needs each container to state it, unless the pod has resources of its own. No quota takes a pod that is over it alone. */
function* quotaRefusals(pod: Pod, containers: readonly Sized[], limits: readonly QuotaLimit[]): Iterable<Refusal> {
  for (const limit of limits) {
    if (!limit.covers(pod)) continue;
    const { quota: policy, name, node } = limit;
    const refusal = { by: "ResourceQuota", policy, node, demand: `counts ${code(name)}` } as const;
    const [, prefix, needed] = /^(?:(requests|limits)\.)?(cpu|memory)$/.exec(name) ?? [];
    const side = prefix === "limits" ? "limits" : "requests";
    const objections =
      needed && !hasPodLevel(pod.spec)
        ? containers.filter((one) => !one[side].has(needed)).map((one) => unset(one, side, needed))
        : [];
    if (objections.length > 0) yield { ...refusal, objections, lacksDefault: true };
    const charge = limit.chargeOf(pod);
    if (charge.millis <= (asMillis(node) ?? Infinity)) continue;
    const written = [
      ...entriesAt(pod.spec, "resources", side).values(),
      ...containers.flatMap((one) => [...one[side].values()].flatMap((amount) => (amount.range ? [] : amount.node))),
    ].find((amount) => amount === charge.node);
    const text = `one pod takes more than the whole ${code(`${name}: ${textAt(node)}`)}`;
    yield { ...refusal, objections: [{ node: written ?? pod.spec ?? node, text }] };
  }
}

/** The ways in which the API server may take the pod. One that uses pod-level resources is presumed to run where they count. */
function readingsOf(spec: MapNode, clusterVersion = Infinity): MapNode[] {
  if (!hasPodLevel(spec)) return [spec];
  return clusterVersion >= POD_LEVEL_SINCE ? [withPodRequests(spec)] : [withoutPodLevel(spec), withPodRequests(spec)];
}

function sizeRefusals(
  pod: Pod,
  ranges: readonly Resource[],
  limits: readonly QuotaLimit[],
  clusterVersion: number | undefined,
): Refusal[] {
  if (pod.spec?.kind !== "map" || ranges.length + limits.length === 0) return [];
  // An amount that cannot be seen is still stated, but a whole block that cannot be seen may state anything.
  const blocks = [pod.spec, ...containersOf(pod.spec).map(({ node }) => node)].flatMap((node) =>
    [[], ["requests"], ["limits"]].map((side) => textAt(node, "resources", ...side)),
  );
  if (blocks.some((text) => text !== undefined)) return [];
  // The API server takes several ranges in no fixed order.
  const orders = ranges.length > 1 ? [ranges, ranges.toReversed()] : [ranges];
  const outcomes = readingsOf(pod.spec, clusterVersion).flatMap((spec) =>
    orders.map((order) => {
      const containers = withDefaults(spec, order);
      return [
        ...rangeRefusals(spec, containers, order),
        ...quotaRefusals(spec === pod.spec ? pod : { ...pod, spec }, containers, limits),
      ];
    }),
  );
  return outcomes.every((refusals) => refusals.length > 0) ? (outcomes[0] ?? []) : [];
}

/** Why admission refuses the workload's pods. An operator's pods and those of an unrendered chart are known too poorly to say. */
export function refusalsOf(workload: Workload, cluster: ClusterModel): Refusal[] {
  const { resource, lifecycle, pod, ceiling } = workload;
  if (lifecycle === "operated" || isInferred(resource) || ceiling.value === 0) return [];
  const { standards, ranges } = policiesOf(cluster);
  const namespace = scopeOf(resource.namespace);
  const version = minorOf(cluster.settings.kubernetes);
  return [
    ...securityRefusals(workload, standards.get(namespace), version),
    ...sizeRefusals(pod, ranges.get(namespace) ?? [], cluster.quotaLimitsIn(namespace), version),
  ];
}
