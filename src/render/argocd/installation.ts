import { cached } from "../../source/cached.js";
import type { Workspace } from "../../source/workspace.js";
import {
  entriesAt,
  itemsAt,
  type MapNode,
  mapAt,
  mapNode,
  type Node,
  nodeAt,
  sameValue,
  scalarAt,
  textAt,
  toJson,
} from "../../yaml/node.js";
import type { ClusterObjects } from "../core/cluster-objects.js";
import { sameItems } from "../core/expander.js";
import type { Resource } from "../core/output.js";
import { type GivenValues, valuesGivenTo } from "../helm/given-values.js";
import type { SourceContext } from "./context.js";
import { globMatcher } from "./glob.js";

/** One Argo CD, as far as Git shows it. */
export interface Installation {
  readonly namespace: string;
  /** The keys of `argocd-cm`. */
  readonly settings: MapNode;
  /** Git has all the settings, so an absent key is not set. False when Git only adds to settings that are made elsewhere. */
  readonly whole: boolean;
  /** A plugin can claim any folder by the files in it, and then builds it with options of its own. */
  readonly hasPlugins: boolean;
  /** Globs for the other namespaces whose Applications it manages. */
  readonly watches: readonly string[];
}

export const BUILD_OPTIONS = "kustomize.buildOptions";
export const IGNORE_DIFFERENCES = "resource.customizations.ignoreDifferences.";

const mentionsPlugins = cached((node: Node) =>
  /cmp-server|configManagementPlugins|sidecarContainers/.test(JSON.stringify(toJson(node))),
);

/** The releases of the argo-cd chart whose objects are not in sight. */
export function unrenderedArgoCharts(workspace: Workspace, objects: ClusterObjects): (GivenValues & { namespace: string })[] {
  return objects.applied
    .flatMap(({ releases }) => releases)
    .flatMap((release) => {
      const given = valuesGivenTo(workspace, release, "argo-cd");
      if (!given || objects.ofKind("ConfigMap").some((map) => isSettings(map) && map.chart?.release === release)) return [];
      return { ...given, namespace: textAt(given.values, "namespaceOverride") || release.namespace };
    });
}

function isSettings({ name }: Resource): boolean {
  return name === "argocd-cm";
}

function listed(text: string | undefined): string[] {
  return text?.split(",").map((part) => part.trim()) ?? [];
}

function settingsOf(at: Node, ...layers: Iterable<readonly [string, Node]>[]): MapNode {
  return mapNode(new Map(layers.flatMap((layer) => [...layer])), at.origin);
}

function fromChart({ values, complete, namespace }: GivenValues & { namespace: string }): Installation {
  const leavesItToOthers = scalarAt(values, "configs", "cm", "create")?.value === false;
  const layers = leavesItToOthers ? [] : [entriesAt(values, "server", "config"), entriesAt(values, "configs", "cm")];
  return {
    namespace,
    settings: settingsOf(values, ...layers),
    whole: complete && !leavesItToOthers,
    hasPlugins: !complete || mentionsPlugins(values),
    watches: listed(textAt(values, "configs", "params", "application.namespaces")),
  };
}

/** The operator writes `argocd-cm` from its ArgoCD resource, and undoes any other change to it. */
function fromOperator({ node, namespace, name }: Resource): Installation {
  const ignored = mapAt(node, "spec", "resourceIgnoreDifferences");
  const fields: [string, Node | undefined][] = [
    [BUILD_OPTIONS, nodeAt(node, "spec", "kustomizeBuildOptions")],
    ["resource.customizations", nodeAt(node, "spec", "resourceCustomizations")],
    [`${IGNORE_DIFFERENCES}all`, nodeAt(ignored, "all")],
    ...itemsAt(ignored, "resourceIdentifiers").map((entry): [string, Node | undefined] => [
      `${IGNORE_DIFFERENCES}${textAt(entry, "group") ?? ""}_${textAt(entry, "kind")}`,
      nodeAt(entry, "customization"),
    ]),
  ];
  const given = fields.filter((field): field is [string, Node] => field[1] !== undefined);
  return {
    namespace,
    settings: settingsOf(node, given, entriesAt(node, "spec", "extraConfig")),
    // OpenShift GitOps makes an instance of this name by itself, which a manifest then only amends.
    whole: name !== "openshift-gitops",
    hasPlugins: mentionsPlugins(node),
    watches: itemsAt(node, "spec", "sourceNamespaces").flatMap((item) => textAt(item) ?? []),
  };
}

function fromConfigMap({ node, namespace, applier }: Resource, objects: ClusterObjects): Installation {
  const servers = objects
    .ofKind("Deployment")
    .filter(
      (server) => server.namespace === namespace && server.name.endsWith("repo-server") && server.chart?.basis !== "inferred",
    );
  return {
    namespace,
    settings: settingsOf(node, entriesAt(node, "data")),
    // Server-side apply is how some keys are added to a ConfigMap that another tool installs.
    whole: !applier.serverSide || servers.some((server) => server.applier.name === applier.name),
    hasPlugins: mentionsPlugins(node) || servers.some((server) => mentionsPlugins(server.node)),
    watches: listed(textAt(objects.find("ConfigMap", namespace, "argocd-cmd-params-cm")?.node, "data", "application.namespaces")),
  };
}

const installationsBy = cached((workspace: Workspace) =>
  cached((objects: ClusterObjects): Installation[] => [
    ...objects.ofKind("ArgoCD").flatMap((resource) => (resource.group === "argoproj.io" ? fromOperator(resource) : [])),
    ...objects.ofKind("ConfigMap").flatMap((map) => (isSettings(map) ? fromConfigMap(map, objects) : [])),
    ...unrenderedArgoCharts(workspace, objects).map(fromChart),
  ]),
);

/** Each description of the Argo CD that manages an Application or ApplicationSet. Several objects may each write a part. */
export function installationsOver(workspace: Workspace, objects: ClusterObjects, { namespace }: Resource): Installation[] {
  const all = installationsBy(workspace)(objects);
  const own = all.filter((found) => found.namespace === namespace || found.namespace === "" || namespace === "");
  return own.length > 0 ? own : all.filter(({ watches }) => watches.some((glob) => globMatcher(glob)(namespace)));
}

/** The same, as a look-up that the Application's expansion records. */
export function installationsFor({ workspace, cluster }: SourceContext, application: Resource): Installation[] {
  const isSame = (a: Installation, b: Installation | undefined): boolean =>
    a.whole === b?.whole && a.hasPlugins === b.hasPlugins && sameValue(a.settings, b.settings);
  return cluster.ask((objects) => installationsOver(workspace, objects, application), sameItems(isSame));
}
