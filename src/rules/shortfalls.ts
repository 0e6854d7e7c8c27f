import type { ClusterModel } from "../model/cluster.js";
import type { Doubt, Shortfall } from "../model/sync/certainty.js";
import type { Lookalike } from "../model/sync/lookalikes.js";
import type { Need } from "../model/sync/needs.js";
import { heldUpBy, type Syncer } from "../model/sync/order.js";
import { supplyOf } from "../model/sync/supply.js";
import type { ObjectName } from "../render/core/resources.js";
import { nearestNode } from "../yaml/node.js";
import { code, listOf } from "../yaml/prose.js";
import { referenceRemedies } from "./remedies/references.js";
import { because, type Evidence, type Hazard } from "./rule.js";
import { nameOf, showingFew } from "./wording.js";

// The words that the rules about the sync share.

export function titled(object: ObjectName): string {
  return `the ${object.kind} ${nameOf(object)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A sentence on what waits behind these, with a space before it, or nothing. */
export function behind(stuck: readonly Syncer[]): string {
  const held = heldUpBy(stuck).map(({ object }) => nameOf(object));
  return held.length === 0 ? "" : ` That holds up ${listOf([...new Set(held)])} too.`;
}

export function holdersOf({ needs }: Shortfall): string[] {
  return [...new Set(needs.map(({ holder }) => nameOf(holder)))];
}

/** The parts of a hazard that do not depend on what was needed. `effect` says what then happens, with no full stop. */
export function shortfallHazard(cluster: ClusterModel, shortfall: Shortfall, title: string, effect: string, after = ""): Hazard {
  const { id, target, needs, doubt, lookalike } = shortfall;
  const [holdsKeys] = supplyOf(cluster).find(target);
  const [first, ...others] = needs;
  const lineOf = ({ holder, path, key }: Need): Evidence =>
    because(nearestNode(holder.node, ...(key?.path ?? path)), `${titled(holder)} needs it`);
  const related = others.filter(({ assumed }) => !assumed).map(({ holder }) => holder);
  const consequence = doubt ? `${conditionOf(doubt)}, ${effect}` : capitalised(effect);
  const found =
    lookalike && because(nearestNode(lookalike.object.by.node, "metadata", "name"), `this makes ${titled(lookalike.object)}`);
  return {
    severity: doubt ? "warning" : "error",
    subject: first.holder,
    identity: id,
    variant: id,
    title,
    message: `${causeOf(shortfall)} ${consequence}.${after} ${adviceOn(shortfall)}`,
    at: lineOf(first).origin,
    evidence: [
      ...(found ? [found] : []),
      ...showingFew(others.filter(({ assumed }) => !assumed).map(lineOf)),
      ...(holdsKeys ? [because(holdsKeys.by.node, `this sets the keys of ${nameOf(target)}`)] : []),
    ],
    related,
    extent: { objects: related },
    remedies: referenceRemedies(cluster, shortfall),
  };
}

function causeOf({ target, key, removed, lookalike }: Shortfall): string {
  const object = titled(target);
  if (key !== undefined)
    return removed
      ? `This change takes the key ${code(key)} out of ${object}.`
      : `${capitalised(object)} has no key ${code(key)}.`;
  if (!removed) return `Nothing in this cluster's files makes ${object}.${lookalike ? ` ${likenessOf(lookalike)}` : ""}`;
  if (lookalike && lookalike.how !== "near") return `This change replaces ${object} with ${titled(lookalike.object)}.`;
  return `This change takes away ${object}${removed.by.kind === target.kind ? "" : `, which ${titled(removed.by)} made`}.`;
}

function likenessOf({ object, how }: Lookalike): string {
  if (how === "namespace")
    return `There is one of that name ${object.namespace ? `in ${code(object.namespace)}` : "with no namespace"}.`;
  if (how === "kind") return `That is the name of ${titled(object)}.`;
  if (how === "hash")
    return `Its generator names it ${code(object.name)}, and kustomize does not know that this field refers to it.`;
  return `The nearest name is ${code(object.name)}.`;
}

function conditionOf(doubt: Doubt): string {
  switch (doubt.is) {
    case "outside Git":
      return "Unless it is made outside Git";
    case "behind a gap":
      return `Unless it comes from what could not be read at ${code(doubt.gap.origin.source.path)}`;
    case "made by":
      return `Unless ${titled(doubt.maker)} makes it`;
    case "not pruned":
      return "The old one is left in the cluster. Once it is deleted, or the cluster is rebuilt";
    case "chart not rendered":
      return "If the chart, which is not rendered, does as its values suggest";
  }
}

function adviceOn({ removed, lookalike, likelyKey }: Shortfall): string {
  if (lookalike?.how === "hash")
    return "Set `disableNameSuffixHash`, or list the field under `nameReference` in `configurations`.";
  if (lookalike || likelyKey !== undefined) return "Correct the reference.";
  return removed ? "Keep it, or drop the reference too." : "Add it, or correct the reference.";
}
