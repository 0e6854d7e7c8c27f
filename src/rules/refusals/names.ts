import { minorOf } from "../../knowledge/schemas/index.js";
import type { ClusterModel } from "../../model/cluster.js";
import { isInferred } from "../../model/objects.js";
import { isPlainName, isSynced } from "../../model/sync/needs.js";
import { orderOf } from "../../model/sync/order.js";
import type { ApiIndex, Lookup } from "../../model/validation/apis.js";
import { builtInNameRule, demandOn, DNS_SUBDOMAIN, follows, PLAIN_NAME } from "../../model/validation/names.js";
import type { Resource } from "../../render/core/output.js";
import { resourceKey } from "../../render/core/resources.js";
import { groupedBy } from "../../source/groups.js";
import { nearestNode } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { because, type Hazard } from "../rule.js";
import { mayBeRefused, refused } from "./refusal.js";
import { isUnsettled, LACKS_A_PART, lacksVariable, valuesOutOfSight } from "./unsettled.js";

/** Up to this minor version, a Service's name must start with a letter unless a feature gate is on. */
const LAST_STRICT_SERVICE_NAMES = 35;

interface Fault {
  readonly demand: string;
  readonly unless?: string;
}

export function* refusedNames(cluster: ClusterModel, apis: ApiIndex): Generator<Hazard> {
  const { resources, generated } = cluster.rendered;
  yield* generatedTwice(cluster);
  for (const resource of [...resources, ...generated]) {
    if (!resource.name || PLAIN_NAME.test(resource.name) || isInferred(resource)) continue;
    const fault = faultOf(resource, apis, cluster);
    if (!fault) continue;
    const node = nearestNode(resource.node, "metadata", "name");
    const isText = node.kind === "scalar" && typeof node.value === "string";
    if (!isText || isUnsettled(resource, node) || lacksVariable(cluster, resource, "metadata", "name")) continue;
    if (valuesOutOfSight(resource) && LACKS_A_PART.test(resource.name)) continue;
    const [why, unless] = [`Its name must ${fault.demand}.`, fault.unless ?? valuesOutOfSight(resource)];
    yield unless
      ? mayBeRefused(resource, "name", node, `${why} The apply fails unless ${unless}.`)
      : refused(resource, "name", node, why);
  }
}

/** An Application belongs to the set that made it first. */
function generatedTwice(cluster: ClusterModel): Hazard[] {
  const named = cluster.rendered.generated.filter((application) => application.applier.owner && isPlainName(application.name));
  return [...groupedBy(named, resourceKey).values()].flatMap(([first, ...others]) => {
    const twin = others.find(({ applier }) => applier.name !== first?.applier.name);
    if (!first || !twin) return [];
    const why = `${code(first.applier.name)} and ${code(twin.applier.name)} both generate it, and only one can own it. Put what tells them apart in their templates' names.`;
    const [earlier, later] = [nearestNode(first.node, "metadata", "name"), nearestNode(twin.node, "metadata", "name")];
    const evidence = [because(earlier, "this names the other")];
    const sets = [first, twin].map((application) => orderOf(cluster).applierOf(application)?.resource);
    return sets.every((set) => set && isSynced(set))
      ? refused(twin, "twice", later, why, [], evidence)
      : { ...mayBeRefused(twin, "twice", later, `${why} That is, unless they are applied to different clusters.`), evidence };
  });
}

function faultOf(resource: Resource, apis: ApiIndex, { settings }: ClusterModel): Fault | undefined {
  const { group, kind, name } = resource;
  // Most names that come this far are only long or dotted, and need no look-up.
  const builtIn = builtInNameRule(resource);
  const startsWithDigit = kind === "Service" && group === "" && /^\d/.test(name);
  if (follows(name, DNS_SUBDOMAIN) && follows(name, builtIn) && !startsWithDigit) return undefined;
  const lookup = apis.lookUp(resource);
  const isBuiltIn = lookup.is === "known" && lookup.by === "kubernetes";
  const rule = isBuiltIn ? builtIn : DNS_SUBDOMAIN;
  if (follows(name, rule)) {
    const isStrict = (minorOf(settings.kubernetes) ?? Infinity) <= LAST_STRICT_SERVICE_NAMES;
    const unless = isStrict ? undefined : "the cluster is new enough to allow a digit there";
    return startsWithDigit ? { demand: "start with a letter", unless } : undefined;
  }
  const demand = demandOn(name, rule);
  if (lookup.is === "known") return { demand };
  return mayBeCustom(resource, lookup) ? { demand, unless: "its kind is served by an API server of its own" } : undefined;
}

/** OpenShift serves its users, roles and image tags from API servers of its own, which take other names. */
function mayBeCustom({ group }: Resource, lookup: Lookup): boolean {
  return lookup.is === "out of sight" && group.includes(".") && !group.endsWith(".openshift.io");
}
