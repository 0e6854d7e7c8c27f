import type { ClusterModel } from "../model/cluster.js";
import { type Abandoned, abandonedIn } from "../model/sync/abandoned-kinds.js";
import { type EarlyResource, earlyResourcesIn } from "../model/sync/early-kinds.js";
import { targetKey } from "../model/sync/needs.js";
import { lineOf, stepsBefore, type Syncer, waitsForAll } from "../model/sync/order.js";
import { sightOf } from "../model/sync/sight.js";
import { SYNC_OPTIONS } from "../model/sync/waves.js";
import type { FieldChange } from "../yaml/change.js";
import { itemsAt, nearestNode, textAt } from "../yaml/node.js";
import { code, listOf, plural } from "../yaml/prose.js";
import { append } from "./remedies/references.js";
import { because, defineRule, type Evidence, type Hazard, type Remedy } from "./rule.js";
import { behind, capitalised, titled } from "./shortfalls.js";
import { nameOf, showingFew } from "./wording.js";

type Group = readonly [EarlyResource, ...EarlyResource[]];

export const kindNotInstalled = defineRule({
  id: "kind-not-installed",
  summary: "A custom resource is applied with or before the release that brings its definition",
  impact: "apply",
  *check(cluster) {
    if (cluster.rendered.partial) return;
    for (const [identity, [first, ...more]] of earlyResourcesIn(cluster)) {
      if (!first || (first.basis === "guessed" && !first.isNewKind)) continue;
      const group: Group = [first, ...more];
      const { resource } = first;
      yield {
        subject: resource,
        identity,
        at: nearestNode(resource.node, "kind").origin,
        evidence: evidenceOf(group),
        extent: { objects: more.map((early) => early.resource) },
        ...(first.timing === "blocks" ? blocking(cluster, group, identity) : racing(group)),
      };
    }
    yield* abandonedIn(cluster).map(abandonment);
  },
});

function abandonment({ installer, resources }: Abandoned): Hazard {
  const [first, ...others] = resources;
  const kinds = listOf([...new Set(resources.map(({ kind }) => code(kind)))]);
  return {
    severity: "warning",
    subject: first,
    identity: `without ${targetKey(installer)}`,
    title: `This change takes away ${titled(installer)}, but leaves objects of ${kinds}`,
    message:
      `That release seems to bring the definition, and its controller. Unless it is now installed some other way, nothing acts on ${plural(resources.length, "object")}, ` +
      "and if the definition goes too, so do they, and their sync fails. Keep it, or remove them first.",
    at: nearestNode(first.node, "kind").origin,
    evidence: showingFew(
      others.map((resource) => because(nearestNode(resource.node, "kind"), `${titled(resource)} needs it too`)),
    ),
    extent: { objects: others },
  };
}

type Words = Pick<Hazard, "severity" | "title" | "message" | "remedies">;

function kindsOf(group: Group): string {
  return listOf([...new Set(group.map(({ resource }) => code(resource.kind)))]);
}

function evidenceOf([{ applier, installer }, ...others]: Group): Evidence[] {
  const wait = stepsBefore(installer.applied).get(applier.ready);
  return [
    because(nearestNode(installer.object.node, "metadata", "name"), `${titled(installer.object)} brings the definition`),
    ...(wait ? [because(wait.node, `${nameOf(wait.waiter.object)} waits for ${nameOf(applier.object)}`)] : []),
    ...showingFew(others.map(({ resource }) => because(nearestNode(resource.node, "kind"), `${titled(resource)} needs it too`))),
  ];
}

function blocking(cluster: ClusterModel, group: Group, identity: string): Words {
  const [{ resource, applier, installer, basis, isNewKind }] = group;
  // A cluster that has long run this way most often has a bootstrap that installs the definitions.
  const isSettled = !isNewKind && basis !== "seen" && (!cluster.before || earlyResourcesIn(cluster.before).has(identity));
  const [gap] = sightOf(cluster).over({ kind: "CustomResourceDefinition", namespace: "", name: "" });
  const isCertain = isNewKind && basis !== "guessed" && !gap;
  const relation = lineOf(installer).includes(applier) ? "which it also applies" : "which waits for it";
  const cause =
    installer === applier
      ? `The templates of ${titled(applier.object)} hold both ${kindsOf(group)} and its definition.`
      : `${capitalised(titled(applier.object))} applies ${kindsOf(group)}, whose definition ${basis === "guessed" ? "seems to come" : "comes"} from ${titled(installer.object)}, ${relation}.`;
  const failure = "an unknown kind fails the whole apply, so the definition never arrives";
  const condition = isNewKind
    ? "Unless the definition is installed some other way"
    : "In a cluster that lacks the definition, such as a new one";
  const effect = isCertain ? `${capitalised(failure)}.${behind([applier])}` : `${condition}, ${failure}.`;
  return {
    severity: isCertain ? "error" : isSettled ? "notice" : "warning",
    title: `The ${resource.kind} ${nameOf(resource)} is applied before its kind is installed`,
    message: `${cause} ${effect} ${adviceOn(group)}`,
    remedies: resource.applier.tool === "argocd" ? [skipDryRun(group)] : [],
  };
}

function adviceOn([{ resource, applier, installer }]: Group): string {
  if (resource.applier.tool === "argocd") return "Skip its dry run, and give it a later wave.";
  if (installer === applier) return "Move the definition to the chart's `crds` folder.";
  return lineOf(installer).includes(applier)
    ? "Move it to a Kustomization of its own that depends on the installer's."
    : "Turn the dependency around.";
}

function racing(group: Group): Words {
  const [{ resource, applier, installer, basis }] = group;
  return {
    severity: "warning",
    title: `The ${resource.kind} ${nameOf(resource)} may be applied before its kind is installed`,
    message:
      `The definition of ${kindsOf(group)} ${basis === "guessed" ? "seems to be" : "is"} new with ${titled(installer.object)}, and ${titled(applier.object)} does not wait for that. ` +
      "If it runs first, all of it fails until Flux tries again. Make it depend on the installer.",
    remedies: dependOn(applier, installer),
  };
}

/** `dependsOn` reaches only its own kind, and a Kustomization is Ready before its release is unless it waits. */
function dependOn(applier: Syncer, installer: Syncer): Remedy[] {
  const { kind } = installer.object.kind === applier.object.kind ? installer.object : { kind: "Kustomization" };
  const [waiter, awaited] = [applier, installer].map(
    (syncer) => lineOf(syncer).find(({ object }) => object.kind === kind)?.resource,
  );
  if (!waiter || !awaited) return [];
  const entry = { name: awaited.name, ...(awaited.namespace !== waiter.namespace && { namespace: awaited.namespace }) };
  const awaitsIt =
    awaited === installer.resource || waitsForAll(awaited) || itemsAt(awaited.node, "spec", "healthChecks").length > 0;
  const wait: FieldChange = { op: "set", path: ["spec", "wait"], value: true };
  return [
    {
      title: `Make ${nameOf(waiter)} depend on ${nameOf(awaited)}`,
      note: `${nameOf(waiter)} then applies nothing while ${nameOf(awaited)} is not Ready.`,
      changes: [
        { resource: waiter, fields: [append(waiter.node, ["spec", "dependsOn"], entry)] },
        ...(awaitsIt ? [] : [{ resource: awaited, fields: [wait] }]),
      ],
    },
  ];
}

function skipDryRun(group: Group): Remedy {
  const path = ["metadata", "annotations", SYNC_OPTIONS];
  return {
    title: "Skip the dry run while the kind is missing",
    note: "The first sync can still fail once, so the Application needs `retry`.",
    changes: group.map(({ resource }) => {
      const value = [textAt(resource.node, ...path), "SkipDryRunOnMissingResource=true"].filter(Boolean).join(",");
      return { resource, fields: [{ op: "set", path, value }] };
    }),
  };
}
