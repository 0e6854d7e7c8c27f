import { cached } from "../../source/cached.js";
import { baseName, childPath, joinPath, parentPath } from "../../source/paths.js";
import type { Workspace } from "../../source/workspace.js";
import { entriesAt, type MapNode, nearestNode, nodeAt, scalarAt, textAt, toJson } from "../../yaml/node.js";
import { HELM_YAML, readYaml } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";
import { type Applied, applierName, NOTHING_APPLIED } from "../core/applied.js";
import type { ClusterObjects } from "../core/cluster-objects.js";
import type { ClusterView, Expander, SettingsOf } from "../core/expander.js";
import type { Applier, Problem, Resource } from "../core/output.js";
import { servedApis } from "../core/served-apis.js";
import type { RenderContext } from "../core/context.js";
import { standaloneValuesFiles } from "../helm/index.js";
import { type Application, expandApplicationSet } from "./application-set.js";
import { syncedResources } from "./applier.js";
import type { CheckoutContext } from "./checkout.js";
import { describeClusters, destinationFaults, destinationOf, type RegisteredCluster, registeredClusters } from "./clusters.js";
import type { SourceContext } from "./context.js";
import { generatorsOfKind } from "./generators.js";
import { isElsewhere, isMisplaced, misplaced, withDoubt } from "./presumed.js";
import { sourcesOf, ThisRepository } from "./repository.js";
import { buildSource } from "./source.js";

export function isArgoEntry(node: MapNode): boolean {
  return /^Application(Set)?$/.test(textAt(node, "kind") ?? "") && (textAt(node, "apiVersion") ?? "").startsWith("argoproj.io/");
}

/** `entry` is what the entry itself holds, and `provenUrl` gives the address that Flux reads it from. */
export function argoExpanders(
  context: RenderContext,
  entry: readonly Applied[],
  settingsOf: SettingsOf,
  provenUrl: () => string | undefined,
): Expander[] {
  const { workspace } = context;
  const lacksValues = entry.some(({ resources }) =>
    resources.some((root) => root.chart && isArgoEntry(root.node) && comesFromBlankValues(workspace, root)),
  );
  const repository = new ThisRepository(workspace);
  const observed = new Set<MapNode>();
  const identify = cached((objects: ClusterObjects): string => {
    for (const object of [...objects.ofKind("ApplicationSet"), ...objects.ofKind("Application")]) {
      if (object.group !== "argoproj.io" || observed.has(object.node)) continue;
      observed.add(object.node);
      if (isMisplaced(workspace, object)) continue;
      if (object.kind === "Application") repository.observeSources(sourcesOf(object.node));
      else for (const git of generatorsOfKind(object.node, "git")) repository.observeGenerator(git);
    }
    repository.decide(provenUrl());
    return repository.id;
  });
  const clustersOver = (asker: Resource, { destination }: ClusterView, objects: ClusterObjects): RegisteredCluster[] =>
    registeredClusters(context, settingsOf(destination), objects, asker);

  const setExpander = (readsGit: boolean): Expander => ({
    kind: "ApplicationSet",
    keyOf: (set) => (hasGenerator(set, "git") === readsGit ? keyOf(set) : undefined),
    expand(set, cluster) {
      if (readsGit) cluster.ask(identify);
      const clusters = hasGenerator(set, "clusters")
        ? cluster.ask((objects) => clustersOver(set, cluster, objects), sameClusters)
        : [];
      return generate({ ...context, repository }, set, clusters);
    },
  });
  const applicationExpander: Expander = {
    kind: "Application",
    keyOf,
    expand(application: Application, cluster) {
      cluster.ask(identify);
      if (isMisplaced(workspace, application) && !isElsewhere(repository, application)) return misplaced(application);
      const elsewhere = cluster.ask((objects) => destinationOf(application.node, clustersOver(application, cluster, objects)));
      const destination = elsewhere ?? cluster.destination;
      const target = { settings: settingsOf(destination), servedApis: servedApis(cluster, destination, application) };
      const synced = { ...sync({ ...context, ...target, cluster, repository, lacksValues }, application), destination };
      return application.presumed ? withDoubt(synced, application) : synced;
    },
  };
  // Sets that read no files go first, since their Applications help to tell which repository this is.
  return [setExpander(false), setExpander(true), applicationExpander];
}

function hasGenerator(set: Resource, kind: "git" | "clusters"): boolean {
  return generatorsOfKind(set.node, kind).length > 0;
}

function sameClusters(a: readonly RegisteredCluster[], b: readonly RegisteredCluster[]): boolean {
  return describeClusters(a) === describeClusters(b);
}

/** An Application that manages itself is met twice, as two nodes. Two of one name that differ are both followed. */
function keyOf({ group, name, node }: Resource): string | undefined {
  return group === "argoproj.io" ? `${name} ${specText(node)}` : undefined;
}

const specText = cached((object: MapNode) => JSON.stringify(toJson(nodeAt(object, "spec") ?? object)));

/** A bootstrap chart is installed by hand or by Terraform, which fills in what its values.yaml leaves blank. */
function comesFromBlankValues(workspace: Workspace, root: Resource): boolean {
  const declaredIn = root.chart?.release.owner.node.origin.source.path ?? "";
  if (baseName(declaredIn) !== "Chart.yaml" || standaloneValuesFiles(workspace, parentPath(declaredIn)).length > 0) return false;
  const [values] = readYaml(workspace, childPath(parentPath(declaredIn), "values.yaml"), HELM_YAML).documents;
  if (!values) return workspace.text(root.node.origin.source.path).content?.includes(".Values") ?? false;
  return [...entriesAt(values).values()].some((value) => value.kind === "scalar" && (value.value ?? "") === "");
}

/** Argo CD reports an error for a name that a set makes twice, and makes no second Application of it. */
function generate(context: CheckoutContext, set: Resource, clusters: readonly RegisteredCluster[]): Applied {
  const { applications, gaps, failures } = expandApplicationSet(context, set, clusters);
  const applier: Applier = { tool: "argocd", name: applierName(set), owner: set, overlays: [] };
  const generated = new Map<string | Resource, Resource>();
  const repeats: Problem[] = [];
  for (const application of applications) {
    const written = scalarAt(application.node, "metadata", "name");
    const key = written && written.unknown === undefined && !/\$\{|\{\{/.test(application.name) ? application.name : application;
    if (!generated.has(key)) generated.set(key, { ...application, applier });
    else
      repeats.push({
        origin: nearestNode(application.node, "metadata", "name").origin,
        reason: `ApplicationSet ${code(set.name)} makes more than one Application named ${code(application.name)}, which Argo CD refuses. Put what tells them apart in the template's name.`,
      });
  }
  return {
    ...NOTHING_APPLIED,
    generated: [...generated.values()],
    gaps,
    failures: [...failures, ...repeats],
    leads: gaps.length > 0 ? [{ by: set, folder: "" }] : [],
  };
}

function sync(context: SourceContext, application: Resource): Applied {
  const built = sourcesOf(application.node).map((source) => buildSource(context, application, source));
  return {
    resources: built.flatMap(({ output, overlays = [] }) => syncedResources(context, application, output, overlays)),
    gaps: built.flatMap(({ output }) => output.gaps),
    failures: [...built.flatMap(({ output }) => output.failures), ...destinationFaults(application)],
    releases: built.flatMap(({ output }) => output.releases),
    folders: sourcesOf(application.node).flatMap((source) => {
      const path = textAt(source, "path");
      if (path === undefined || textAt(source, "chart") || context.repository.whyElsewhere(source)) return [];
      return context.workspace.kind(joinPath(path)) === "directory" ? [joinPath(path)] : [];
    }),
    leads: built.some(({ incomplete }) => incomplete) ? [{ by: application, folder: "" }] : [],
  };
}
