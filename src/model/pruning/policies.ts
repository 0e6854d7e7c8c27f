import type { Resource } from "../../render/core/output.js";
import type { ObjectName } from "../../render/core/resources.js";
import { booleanAt, itemsAt, nodeAt, sameValue, textAt } from "../../yaml/node.js";
import { annotationOf, isHook, isMarked, isSkippedByFlux } from "../objects.js";
import { isAutomated, isSuspended } from "../sync/needs.js";

/** "prune": the object left its applier's build. "finalize": the applier itself is deleted, or uninstalls. */
export type Occasion = "prune" | "finalize";

/** When one kind of applier deletes what it applied. Each function is given objects as they are live, unless it says otherwise. */
export interface Policy {
  readonly tool: "Flux" | "Helm" | "Argo CD";
  /** The namespace of one that names none. */
  readonly home: string;
  /** `next` is the applier as the change leaves it. */
  prunes(live: Resource, next: Resource): boolean;
  finalizes(live: Resource): boolean;
  spares(object: Resource, occasion: Occasion, owner: Resource): boolean;
}

const hasPrune = ({ node }: Resource): boolean => booleanAt(node, "spec", "prune") === true;
const isKeptByHelm = (object: Resource): boolean =>
  annotationOf(object, "helm.sh/resource-policy")?.trim().toLowerCase() === "keep";

const KUSTOMIZATION: Policy = {
  tool: "Flux",
  home: "flux-system",
  prunes(live, next) {
    // A new path arrives in the same update as the rest of the new spec. New files arrive before it.
    const hasNewPath = !sameValue(nodeAt(live.node, "spec", "path"), nodeAt(next.node, "spec", "path"));
    const waits = isSuspended(live);
    return waits ? !isSuspended(next) && hasPrune(next) : hasPrune(live) || (hasNewPath && hasPrune(next));
  },
  finalizes(live) {
    const policy = textAt(live.node, "spec", "deletionPolicy") ?? "MirrorPrune";
    return !isSuspended(live) && (policy === "MirrorPrune" ? hasPrune(live) : ["Delete", "WaitForTermination"].includes(policy));
  },
  spares: (object) => isMarked(object, "kustomize.toolkit.fluxcd.io/prune", "disabled") || isSkippedByFlux(object),
};

const isReconciled = (set: Resource): boolean => annotationOf(set, "fluxcd.controlplane.io/reconcile") !== "disabled";

const RESOURCE_SET: Policy = {
  tool: "Flux",
  home: "flux-system",
  prunes: (live, next) => isReconciled(live) || isReconciled(next),
  finalizes: isReconciled,
  spares: (object) => isMarked(object, "fluxcd.controlplane.io/prune", "disabled"),
};

const HELM_RELEASE: Policy = {
  tool: "Helm",
  home: "flux-system",
  prunes: (live, next) => !isSuspended(live) || !isSuspended(next),
  finalizes: (live) => !isSuspended(live),
  spares: (object) => isKeptByHelm(object) || isHook(object),
};

function prunesByItself(application: Resource): boolean {
  return isAutomated(application) && booleanAt(application.node, "spec", "syncPolicy", "automated", "prune") === true;
}

function finalizersOf({ node }: Resource): string[] {
  return itemsAt(node, "metadata", "finalizers").map((finalizer) => textAt(finalizer) ?? "");
}

const cascades = (object: Resource): boolean =>
  finalizersOf(object).some((name) => name.split("/")[0] === "resources-finalizer.argocd.argoproj.io");

/** The object's own option wins over its Application's. */
function syncOption(object: Resource, application: Resource, name: string): string | undefined {
  const own = annotationOf(object, "argocd.argoproj.io/sync-options")?.split(",") ?? [];
  const shared = itemsAt(application.node, "spec", "syncPolicy", "syncOptions").map((option) => textAt(option) ?? "");
  return [...own, ...shared].map((option) => option.trim().split("=")).find(([key]) => key === name)?.[1];
}

const APPLICATION: Policy = {
  tool: "Argo CD",
  home: "argocd",
  // Argo CD goes on tracking what it did not prune, so turning pruning on deletes that too.
  prunes: (live, next) => prunesByItself(live) || prunesByItself(next),
  finalizes(live) {
    const set = live.applier.owner?.kind === "ApplicationSet" ? live.applier.owner : undefined;
    if (!set || finalizersOf(live).length > 0) return cascades(live);
    return booleanAt(set.node, "spec", "syncPolicy", "preserveResourcesOnDeletion") !== true;
  },
  spares: (object, occasion, owner) =>
    // It puts no tracking mark on a definition.
    object.kind === "CustomResourceDefinition" ||
    isHook(object) ||
    ["false", "confirm"].includes(syncOption(object, owner, occasion === "prune" ? "Prune" : "Delete") ?? "") ||
    (occasion === "finalize" && isKeptByHelm(object)),
};

const mayDelete = ({ node }: Resource): boolean =>
  !["create-only", "create-update"].includes(textAt(node, "spec", "syncPolicy", "applicationsSync") ?? "");

const APPLICATION_SET: Policy = {
  tool: "Argo CD",
  home: "argocd",
  prunes: (live, next) => mayDelete(live) || mayDelete(next),
  // Without a finalizer, the set is gone before its controller can take the owner references off its Applications.
  finalizes: (live) => mayDelete(live) || !cascades(live),
  spares: () => false,
};

const POLICIES: ReadonlyMap<string, readonly [group: string, policy: Policy]> = new Map([
  ["Kustomization", ["kustomize.toolkit.fluxcd.io", KUSTOMIZATION]],
  ["ResourceSet", ["fluxcd.controlplane.io", RESOURCE_SET]],
  ["HelmRelease", ["helm.toolkit.fluxcd.io", HELM_RELEASE]],
  ["Application", ["argoproj.io", APPLICATION]],
  ["ApplicationSet", ["argoproj.io", APPLICATION_SET]],
]);

/** Undefined for an object that applies no others. */
export function policyOf({ group, kind }: ObjectName): Policy | undefined {
  const known = POLICIES.get(kind);
  return known && known[0] === group ? known[1] : undefined;
}
