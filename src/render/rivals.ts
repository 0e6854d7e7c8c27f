import { digestOf } from "../source/digest.js";
import { addTo } from "../source/groups.js";
import { itemsAt, nodeAt, sameValue, toJson } from "../yaml/node.js";
import { code } from "../yaml/prose.js";
import { ObjectMap } from "./core/object-map.js";
import type { Gap, Resource } from "./core/output.js";
import { isJudged } from "./core/resources.js";

// Two appliers that disagree on an object undo each other, so the cluster runs each version in turn.

/** Each further version of one object costs another pass of the rules over its cluster. */
const MOST_RIVALS = 8;

interface Settled {
  readonly resources: Resource[];
  readonly rivals: Map<Resource, Resource[]>;
  readonly gaps: Gap[];
}

/** Keeps one object of each name. A generated or inferred name says nothing about which object it is. */
export function settleRivalries(applied: readonly Resource[]): Settled {
  const resources: Resource[] = [];
  const places = new Map<string, ObjectMap<number>>();
  const displaced = new Map<number, Resource[]>();
  const gaps: Gap[] = [];
  for (const resource of applied) {
    const { apiVersion, kind, namespace, name } = resource;
    let place = resources.length;
    if (name !== "" && resource.chart?.basis !== "inferred") {
      let known = places.get(apiVersion);
      if (!known) places.set(apiVersion, (known = new ObjectMap()));
      place = known.getOrSet(kind, namespace, name, place);
    }
    const earlier = resources[place];
    const isRival = earlier !== undefined && earlier.applier.name !== resource.applier.name;
    // Of two Applications the first is kept. Any other applier overwrites what is there, so the later is.
    const keepsEarlier = isRival && earlier.applier.tool === "argocd";
    const loser = keepsEarlier ? resource : earlier;
    if (isRival && loser && isJudged(loser)) addTo(displaced, place, loser);
    else if (earlier?.applier.tool === "argocd" && loser) gaps.push(...repeated(loser, keepsEarlier ? earlier : resource));
    if (!keepsEarlier) resources[place] = resource;
  }
  const settled: Settled = { resources, rivals: new Map(), gaps };
  for (const [place, losers] of displaced) {
    const kept = resources[place];
    if (kept) addRivals(settled, kept, losers);
  }
  return settled;
}

/** Argo CD only warns of a repeated object, and applies one. A copied Application that keeps its name replaces the original. */
function repeated(lost: Resource, kept: Resource): Gap[] {
  const isApplication = lost.group === "argoproj.io" && /^Application(Set)?$/.test(lost.kind);
  // A later source of one Application is meant to override an earlier one, and a chart's twins are not the team's to rename.
  const isOverride = lost.applier.name === kept.applier.name && itemsAt(lost.applier.owner?.node, "spec", "sources").length > 1;
  if (
    isOverride ||
    (!isApplication && (lost.chart || !isJudged(lost))) ||
    sameValue(nodeAt(lost.node, "spec"), nodeAt(kept.node, "spec"))
  )
    return [];
  const other = code(kept.node.origin.source.path);
  const reason = `The ${lost.kind} ${code(lost.name)} was not reviewed, because a different one in ${other} has that name, and only one can run. Give each its own name.`;
  return [{ origin: lost.node.origin, contents: digestOf(toJson(lost.node), toJson(kept.node)), reason, failedToLook: true }];
}

function addRivals({ rivals, gaps }: Settled, kept: Resource, losers: readonly Resource[]): void {
  const versions = losers.filter(({ node }) => !sameValue(nodeAt(node, "spec"), nodeAt(kept.node, "spec")));
  // A release is rendered once, so there are no objects to judge for its other versions.
  const judged = kept.kind === "HelmRelease" ? [] : versions.slice(0, MOST_RIVALS);
  if (judged.length > 0) rivals.set(kept, judged);
  const because = `because ${code(kept.applier.name)} applies a different one of that name`;
  const limit = judged.length > 0 ? `, and the limit is ${MOST_RIVALS} other versions` : "";
  for (const rival of versions) {
    const { origin } = rival.node;
    const contents = digestOf(toJson(rival.node));
    const subject = `The ${rival.kind} ${code(rival.name)} of ${code(rival.applier.name)}`;
    if (judged.includes(rival))
      gaps.push({ origin, contents, reason: `${subject} is judged, but not compared with what runs now, ${because}.` });
    else {
      const reason = `${subject} was not reviewed, ${because}${limit}. Leave it to one applier, or give each its own name.`;
      gaps.push({ origin, contents, reason, failedToLook: true });
    }
  }
}
