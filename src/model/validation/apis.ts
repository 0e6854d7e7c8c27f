import { ARGO_CD_APIS } from "../../knowledge/schemas/argocd.js";
import { FLUX, KUBERNETES } from "../../knowledge/schemas/index.js";
import { partialSchemaOf } from "../../knowledge/schemas/partial.js";
import { type Api, apisOfDefinition } from "../../knowledge/schemas/schema.js";
import { isClusterScoped } from "../../render/core/cluster-scope.js";
import type { Resource } from "../../render/core/output.js";
import { addTo, groupedBy } from "../../source/groups.js";
import { nearMissOf } from "../../source/slips.js";
import { mapAt } from "../../yaml/node.js";
import { isInferred } from "../objects.js";

/** Who says what a kind looks like: the API server, a definition in the cluster, our copy of a controller's, or the little that we know. */
export type Authority = "kubernetes" | "definition" | "flux" | "argocd" | "unwedge";

/** What is known of an object's `apiVersion` and `kind`. */
export type Lookup =
  | { readonly is: "known"; readonly by: Authority; readonly api: Api; readonly definition?: Resource }
  /** The kind exists, but not under this `apiVersion`. */
  | { readonly is: "other version"; readonly by: Authority; readonly api: Api; readonly definition?: Resource }
  /** The group exists, but has no such kind. */
  | { readonly is: "other kind"; readonly by: Authority; readonly meant?: string }
  | { readonly is: "out of sight" };

const OUT_OF_SIGHT: Lookup = { is: "out of sight" };
const PLACEHOLDER = /[${<]/;
/** Each of Flux's kinds is in one of its groups, and no other project's group is named like those. */
const FLUX_GROUP = /(^|\.)toolkit\.flux/;
const BUILT_IN_BY_KIND = groupedBy(KUBERNETES.apis, ({ kind }) => kind);
const FLUX_BY_KIND = groupedBy(FLUX.apis, ({ kind }) => kind);
/** Copies of one definition share the text that it is not yet read from, and so their schemas. */
const definedBy = new WeakMap<object, readonly Api[]>();

export function apiVersionFor({ group, version }: Api): string {
  return group ? `${group}/${version}` : version;
}

/** The stable built-in API that took the place of this one. */
export function successorOf({ group, kind }: Pick<Api, "group" | "kind">): Api | undefined {
  const stable = (BUILT_IN_BY_KIND.get(kind) ?? []).filter((api) => api.removedIn === undefined && /^v\d+$/.test(api.version));
  return stable.findLast((api) => api.group === group) ?? stable[0];
}

/** The kinds that one cluster serves, as far as they can be seen. */
export class ApiIndex {
  private readonly definitions = new Map<string, Resource[]>();
  private readonly lookups = new Map<string, Map<string, Lookup>>();

  constructor(resources: readonly Resource[]) {
    for (const resource of resources) {
      if (resource.kind !== "CustomResourceDefinition" || isInferred(resource)) continue;
      // The name gives the group, so the large `spec` is opened only for the kinds in use.
      addTo(this.definitions, resource.name.slice(resource.name.indexOf(".") + 1), resource);
    }
  }

  lookUp(resource: Resource): Lookup {
    const { apiVersion, kind } = resource;
    let lookup = this.lookups.get(kind)?.get(apiVersion);
    if (lookup) return lookup;
    lookup = PLACEHOLDER.test(apiVersion + kind) ? OUT_OF_SIGHT : this.find(resource);
    this.lookups.set(kind, (this.lookups.get(kind) ?? new Map<string, Lookup>()).set(apiVersion, lookup));
    return lookup;
  }

  /** False also for a kind whose scope cannot be seen. */
  isNamespaced(resource: Resource): boolean {
    if (isClusterScoped(resource.apiVersion, resource.kind)) return false;
    const lookup = this.lookUp(resource);
    if (lookup.is !== "known") return false;
    return !lookup.definition || lookup.api.scope === "Namespaced";
  }

  private find(resource: Resource): Lookup {
    const { group, kind } = resource;
    const isIt = (api: Api): boolean => api.kind === kind && apiVersionFor(api) === resource.apiVersion;
    const builtIn = BUILT_IN_BY_KIND.get(kind)?.find(isIt);
    if (builtIn) return { is: "known", by: "kubernetes", api: builtIn };
    const defined = this.definitionsOf(group, kind);
    const found = defined.find(({ api }) => isIt(api));
    if (found) return { is: "known", by: "definition", ...found };
    if (defined[0]) return { is: "other version", by: "definition", ...defined[0] };
    const flux = FLUX_BY_KIND.get(kind)?.find(isIt);
    if (flux) return { is: "known", by: "flux", api: flux };
    const argo = ARGO_CD_APIS.find(isIt);
    if (argo) return { is: "known", by: "argocd", api: argo };
    const schema = partialSchemaOf(resource);
    if (schema)
      return {
        is: "known",
        by: "unwedge",
        api: { group, kind, schema, version: resource.apiVersion.slice(group.length + 1) },
      };
    // The cluster's own Flux may serve any version of its kinds.
    return FLUX_BY_KIND.get(kind)?.some((api) => api.group === group) ? OUT_OF_SIGHT : this.guess(resource);
  }

  private guess({ group, kind }: Resource): Lookup {
    const kindsIn = (apis: readonly Api[]): string[] => apis.filter((api) => api.group === group).map((api) => api.kind);
    const builtInKinds = kindsIn(KUBERNETES.apis);
    // A custom resource's group has a dot, so one that has none is the API server's own.
    const isBuiltIn = builtInKinds.length > 0 || !group.includes(".");
    const isNear = (api: Api): boolean => api.kind === kind && nearMissOf(group, [api.group]) !== undefined;
    const successor = successorOf({ group, kind });
    if (successor && (isBuiltIn || isNear(successor))) return { is: "other version", by: "kubernetes", api: successor };
    if (builtInKinds.includes(kind)) return OUT_OF_SIGHT;
    if (builtInKinds.length > 0) return { is: "other kind", by: "kubernetes", meant: nearMissOf(kind, builtInKinds) };
    const fluxApi = FLUX_BY_KIND.get(kind)?.find((api) => isNear(api) || FLUX_GROUP.test(group));
    if (fluxApi) return { is: "other version", by: "flux", api: fluxApi };
    const fluxKind = nearMissOf(kind, kindsIn(FLUX.apis));
    if (fluxKind) return { is: "other kind", by: "flux", meant: fluxKind };
    const argoApi = ARGO_CD_APIS.find(isNear);
    if (argoApi) return { is: "other version", by: "argocd", api: argoApi };
    const argoKind = nearMissOf(kind, kindsIn(ARGO_CD_APIS));
    if (argoKind) return { is: "other kind", by: "argocd", meant: argoKind };
    const meant = nearMissOf(kind, kindsIn((this.definitions.get(group) ?? []).flatMap(apisIn)));
    return meant ? { is: "other kind", by: "definition", meant } : OUT_OF_SIGHT;
  }

  private definitionsOf(group: string, kind: string): { api: Api; definition: Resource }[] {
    const all = this.definitions.get(group) ?? [];
    const stem = kind.toLowerCase().replace(/y$/, "");
    const named = all.filter(({ name }) => name.startsWith(stem) && /^(i?e|y)?s?\./.test(name.slice(stem.length)));
    const among = (definitions: readonly Resource[]): { api: Api; definition: Resource }[] =>
      definitions.flatMap((definition) => apisIn(definition).flatMap((api) => (api.kind === kind ? { api, definition } : [])));
    const likely = among(named);
    return likely.length > 0 ? likely : among(all);
  }
}

function apisIn(definition: Resource): readonly Api[] {
  const spec = mapAt(definition.node, "spec");
  if (!spec) return [];
  const key = spec.unopened ?? spec;
  const apis = definedBy.get(key) ?? apisOfDefinition(spec);
  definedBy.set(key, apis);
  return apis;
}

const NO_DEFINITIONS = new ApiIndex([]);

/** It was meant as a built-in kind or a controller's, and no server takes its group or its kind. */
export function hasMisspeltType(resource: Resource): boolean {
  const lookup = NO_DEFINITIONS.lookUp(resource);
  return lookup.is === "other version"
    ? lookup.api.group !== resource.group
    : lookup.is === "other kind" && lookup.meant !== undefined;
}
