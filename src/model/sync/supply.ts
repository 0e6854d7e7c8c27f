import { isProvided } from "../../knowledge/provided.js";
import type { ObjectName } from "../../render/core/resources.js";
import { referenceIn } from "../../render/flux/sources.js";
import { readVariableSource } from "../../render/flux/variable-source.js";
import { cached, once } from "../../source/cached.js";
import { groupedBy } from "../../source/groups.js";
import { booleanAt, entriesAt, itemsAt, nodeAt, textAt } from "../../yaml/node.js";
import type { ClusterModel } from "../cluster.js";
import { CHECKED_WORKLOADS, isFluxKind, isPlainName, targetKey } from "./needs.js";
import { orderOf, type Owner } from "./order.js";
import { sightOf } from "./sight.js";
import { hasSyncOption } from "./waves.js";

/** An object that the cluster will have, and the object in sight that it is or that brings it. */
export interface Supplied extends ObjectName {
  readonly by: Owner;
  /** It stays in the cluster when what made it is gone. */
  readonly stays?: boolean;
  /** It is in no file, and is taken to come from the bootstrap. */
  readonly isPresumed?: boolean;
}

const ANY_NAMESPACE = "*";
const CORE_KINDS = new Set(["Namespace", "ConfigMap", "Secret", "PersistentVolumeClaim", "ServiceAccount"]);
const PLACEHOLDER = /\$\{.*\}|\{\{.*\}\}/;

/** What a cluster is seen to have of one kind. Most kinds are never asked about, so each index is made on first use. */
class Stock {
  readonly all: Supplied[] = [];

  readonly byKey = once(() => groupedBy(this.all, targetKey));
  /** Those whose name or namespace holds a variable that is not known. */
  readonly vague = once(() => this.all.filter(isVague));
  readonly plain = once(() => this.all.filter((made) => !isVague(made) && isPlainName(made.name)));
  readonly byName = once(() => groupedBy(this.plain(), ({ name }) => name));
  readonly byPlace = once(() => groupedBy(this.plain(), placeOf));
}

const NO_STOCK = new Stock();

/** What a cluster is seen to have, of the kinds that others refer to. */
export class Supply {
  private readonly stocks = new Map<string, Stock>();

  /** A generator that cannot read one of its files says so in its own. */
  private readonly filesWithGaps: ReadonlySet<string>;

  constructor(cluster: ClusterModel) {
    const unread = cluster.rendered.gaps.filter(({ dormant, release }) => !dormant && !release);
    this.filesWithGaps = new Set(unread.map(({ origin }) => origin.source.path));
    for (const resource of cluster.rendered.resources) {
      const { kind, namespace, name } = resource;
      if (isReferredKind(resource)) this.add({ kind, namespace, name, by: resource });
      if (kind === "StatefulSet" || kind === "ArtifactGenerator") for (const made of madeBy(resource)) this.add(made);
    }
    const keysOfKind = new Map<string, Set<string>>();
    const { hasFluxRoot } = sightOf(cluster);
    for (const made of orderOf(cluster).syncers.flatMap(({ object, isRoot }) => madeBySyncer(object, isRoot, hasFluxRoot))) {
      if (made.isPresumed && isTooLateToBootstrap(made, cluster)) continue;
      const keys = keysOfKind.get(made.kind) ?? new Set(this.stockOf(made.kind).all.map(targetKey));
      if (!keys.has(targetKey(made))) this.add(made);
      keysOfKind.set(made.kind, keys.add(targetKey(made)));
    }
    for (const { resource, known, fields } of cluster.operated) {
      for (const { kind, name: template, when, anyNamespace, staysWhen } of known.creates ?? []) {
        const name = textAt(fields.fill(template));
        const namespace = kind === "Namespace" ? "" : anyNamespace ? ANY_NAMESPACE : resource.namespace;
        const stays = staysWhen !== undefined && fields.holds(staysWhen) !== false;
        if (name && fields.holds(when) !== false) this.add({ kind, namespace, name, by: resource, stays });
      }
    }
  }

  /** All that make it. */
  find(target: ObjectName): readonly Supplied[] {
    const { kind, name } = target;
    const byKey = this.stockOf(kind).byKey();
    return (
      byKey.get(targetKey(target)) ?? byKey.get(targetKey({ kind, namespace: ANY_NAMESPACE, name })) ?? this.claimsOfPods(target)
    );
  }

  mayHave(target: ObjectName): boolean {
    const fits = ({ name, namespace }: Supplied): boolean => mayBe(name, target.name) && mayBe(namespace, target.namespace);
    return this.find(target).length > 0 || isProvided(target) || this.stockOf(target.kind).vague().some(fits);
  }

  /** In any namespace. */
  named(kind: string, name: string): readonly Supplied[] {
    return this.stockOf(kind).byName().get(name) ?? [];
  }

  ofKind(kind: string): readonly Supplied[] {
    return this.stockOf(kind).plain();
  }

  /** Of the same kind, in the same namespace. */
  beside(target: ObjectName): readonly Supplied[] {
    return this.stockOf(target.kind).byPlace().get(placeOf(target)) ?? [];
  }

  /** The keys of a ConfigMap or a Secret. Undefined when they are not all listed, as for an empty one that something fills. */
  keysOf(target: ObjectName): ReadonlySet<string> | undefined {
    const [only, other] = this.find(target);
    return only && !other && !this.filesWithGaps.has(only.by.node.origin.source.path) ? keysIn(only.by) : undefined;
  }

  private claimsOfPods(target: ObjectName): readonly Supplied[] {
    const isNumbered = target.kind === "PersistentVolumeClaim" && /-\d+$/.test(target.name);
    const key = isNumbered && targetKey({ ...target, name: target.name.replace(/\d+$/, "#") });
    return (key && this.stockOf(target.kind).byKey().get(key)) || [];
  }

  private stockOf(kind: string): Stock {
    return this.stocks.get(kind) ?? NO_STOCK;
  }

  private add(made: Supplied): void {
    if (!this.stocks.has(made.kind)) this.stocks.set(made.kind, new Stock());
    this.stockOf(made.kind).all.push(made);
  }
}

/** A root in Git that the change points at another source. No bootstrap runs again to make that. */
function isTooLateToBootstrap(source: Supplied, cluster: ClusterModel): boolean {
  const { before } = cluster;
  const isRootInGit = (side: ClusterModel): boolean => {
    const syncer = orderOf(side).find(source.by);
    return syncer?.isRoot === true && syncer.resource !== undefined;
  };
  return before !== undefined && isRootInGit(before) && isRootInGit(cluster) && !supplyOf(before).mayHave(source);
}

function isVague({ name, namespace }: Supplied): boolean {
  return PLACEHOLDER.test(name) || PLACEHOLDER.test(namespace);
}

function placeOf({ kind, namespace }: ObjectName): string {
  return targetKey({ kind, namespace, name: "" });
}

export const supplyOf = cached((cluster: ClusterModel) => new Supply(cluster));

function isReferredKind({ group, kind }: Owner): boolean {
  if (group === "") return CORE_KINDS.has(kind);
  if (group === "apps") return CHECKED_WORKLOADS.includes(kind);
  return kind === "PriorityClass" || (isFluxKind(kind) && group.endsWith(".toolkit.fluxcd.io"));
}

function mayBe(written: string, actual: string): boolean {
  const [start = "", end] = written.split(PLACEHOLDER);
  return end === undefined ? written === actual : actual.startsWith(start) && actual.endsWith(end);
}

/** What the controllers make from a StatefulSet or an ArtifactGenerator. `#` stands for a pod's number. */
function madeBy(by: Owner): Supplied[] {
  const { kind, namespace, node } = by;
  if (kind === "StatefulSet")
    return itemsAt(node, "spec", "volumeClaimTemplates").map((claim) => {
      const name = `${textAt(claim, "metadata", "name")}-${by.name}-#`;
      return { kind: "PersistentVolumeClaim", namespace, name, by, stays: true };
    });
  return itemsAt(node, "spec", "artifacts").map((artifact) => {
    const name = (textAt(artifact, "name") ?? "").replace(/\{[^}]*\}/g, (capture) => `$${capture}`);
    return { kind: "ExternalArtifact", namespace, name, by };
  });
}

function madeBySyncer(by: Owner, isRoot: boolean, hasFluxRoot: boolean): Supplied[] {
  const { kind, namespace, name, node } = by;
  const namespaceNamed = (named: string | undefined): Supplied[] =>
    named ? [{ kind: "Namespace", namespace: "", name: named, by, stays: true }] : [];
  const made: Supplied[] = isRoot ? namespaceNamed(namespace) : [];
  if (kind === "Application" && hasSyncOption(by, "CreateNamespace"))
    made.push(...namespaceNamed(textAt(node, "spec", "destination", "namespace")));
  if (kind === "HelmRelease" && booleanAt(node, "spec", "install", "createNamespace"))
    made.push(...namespaceNamed(textAt(node, "spec", "targetNamespace")));
  // Whatever bootstrapped the cluster made the root and its source.
  if (kind === "Kustomization" && isRoot) made.push({ kind, namespace, name, by, stays: true });
  const source = kind === "Kustomization" ? referenceIn(nodeAt(node, "spec", "sourceRef"), by) : undefined;
  if (source && (isRoot || (!hasFluxRoot && source.name === "flux-system" && source.namespace === "flux-system")))
    made.push({ ...source, by, stays: true, isPresumed: true });
  return made;
}

const keysIn = cached((maker: Owner): ReadonlySet<string> | undefined => {
  const { node } = maker;
  const { definitions, holdsMore } = readVariableSource(maker.name, maker, node.origin, false);
  const keys = new Set([...definitions.keys(), ...entriesAt(node, "binaryData").keys()]);
  const isSeed = textAt(node, "metadata", "annotations", "kustomize.toolkit.fluxcd.io/ssa") !== undefined;
  const isFilled =
    textAt(node, "type") === "kubernetes.io/service-account-token" || [...keys].some((key) => PLACEHOLDER.test(key));
  return holdsMore !== "no" || keys.size === 0 || isSeed || isFilled || maker.chart?.lacksValues ? undefined : keys;
});
