import type { Resource } from "../../render/core/output.js";
import { cached } from "../../source/cached.js";
import { addTo } from "../../source/groups.js";
import type { ClusterModel } from "../cluster.js";
import { isHook } from "../objects.js";
import { type CustomKind, customKindsIn, type Installer, installersOf } from "./definitions.js";
import { targetKey } from "./needs.js";
import { lineOf, orderOf, stepsBefore, type Syncer } from "./order.js";
import { hasSyncOption, isEarlier, turnOf } from "./waves.js";

/** A custom resource that does not wait for its definition. */
export interface EarlyResource {
  readonly resource: Resource;
  readonly applier: Syncer;
  readonly installer: Syncer;
  readonly basis: Installer["basis"];
  /** "blocks": the definition cannot come until the resource is applied. "races": nothing orders the two. */
  readonly timing: "blocks" | "races";
  /** The base shows no sign that the cluster has the kind. */
  readonly isNewKind: boolean;
}

/** By the applier and the installer that are out of order, each with the new kinds first. */
export const earlyResourcesIn = cached((cluster: ClusterModel): ReadonlyMap<string, readonly EarlyResource[]> => {
  const byPair = new Map<string, EarlyResource[]>();
  for (const early of findEarly(cluster).sort((a, b) => Number(b.isNewKind) - Number(a.isNewKind)))
    addTo(byPair, [early.applier, early.installer].map(({ object }) => targetKey(object)).join(" "), early);
  return byPair;
});

function findEarly(cluster: ClusterModel): EarlyResource[] {
  const order = orderOf(cluster);
  return [...customKindsIn(cluster).values()].flatMap((custom) => {
    const installers = installersOf(cluster, custom);
    if (installers.length === 0) return [];
    const isNewKind = cluster.before !== undefined && !mayHaveKind(cluster.before, custom);
    return custom.resources.flatMap((resource): EarlyResource[] => {
      const applier = order.applierOf(resource);
      if (!applier) return [];
      const blocksAll = installers.every((installer) => blocks(resource, applier, installer));
      const free = blocksAll || !isNewKind ? [] : installers.filter((installer) => !blocks(resource, applier, installer));
      const races = free.length > 0 && free.every((installer) => isUnordered(resource, applier, installer));
      const { by: installer, basis = "guessed" } = (races ? free : installers)[0] ?? {};
      // A chart that asks which kinds there are leaves out what the cluster lacks.
      if (!installer || !(blocksAll || races) || resource.chart?.asksCapabilities?.()) return [];
      return [{ resource, applier, installer, basis, timing: races ? "races" : "blocks", isNewKind }];
    });
  });
}

/** A kind that is in use with no installer in sight shows that its whole group comes from somewhere else. */
function mayHaveKind(cluster: ClusterModel, custom: CustomKind): boolean {
  if (cluster.rendered.failures.length > 0 || installersOf(cluster, custom).length > 0) return true;
  return [...customKindsIn(cluster).values()].some(
    (used) => used.group === custom.group && installersOf(cluster, used).length === 0,
  );
}

function blocks(resource: Resource, applier: Syncer, { by: installer, definition }: Installer): boolean {
  const { tool } = resource.applier;
  // Flux and Argo CD apply definitions first, and Helm those in `crds`. It looks up the kinds of all its templates before it applies any.
  if (installer === applier) return tool === "helm" && definition !== undefined && !isHook(definition) && !isHook(resource);
  if (!installer || !stepsBefore(installer.applied).has(applier.applied)) return false;
  const skipsDryRun = [resource, applier.object].some((object) => hasSyncOption(object, "SkipDryRunOnMissingResource"));
  if (tool !== "argocd" || !skipsDryRun) return true;
  const child = lineOf(installer).find(({ parent }) => parent === applier);
  return child !== undefined && isEarlier(turnOf(resource), turnOf(child.object));
}

/** Argo CD has no `dependsOn` to ask for. To follow the Kustomization of a release is near enough. */
function isUnordered(resource: Resource, applier: Syncer, { by: installer }: Installer): boolean {
  if (!installer || installer === applier || resource.applier.tool === "argocd") return false;
  const awaited = installer.object.kind === "HelmRelease" ? [installer, installer.parent] : [installer];
  return !awaited.some((other) => other && stepsBefore(applier.applied).has(other.applied));
}
