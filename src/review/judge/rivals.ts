import { objectsOfHazard } from "../../fixes/trial.js";
import type { Operator } from "../../knowledge/operator.js";
import { type ClusterModel, modelCluster } from "../../model/cluster.js";
import type { RenderedCluster } from "../../render/core/output.js";
import type { Hazard, Rule, Undecided } from "../../rules/rule.js";
import type { MapNode } from "../../yaml/node.js";

/** The cluster at a moment when other appliers have had the last word on the objects that they dispute. */
export interface RivalTurn {
  readonly model: ClusterModel;
  /** The applier of each object that took another's place. */
  readonly appliers: ReadonlyMap<MapNode, string>;
}

/** As many turns as it takes for each rival to be in one. A turn has no base, as there is no telling which version runs now. */
export function rivalTurns(rendered: RenderedCluster, operators: readonly Operator[]): RivalTurn[] {
  const turns: RivalTurn[] = [];
  for (let turn = 0; ; turn++) {
    const standing = [...(rendered.rivals?.values() ?? [])].flatMap((rivals) => rivals[turn] ?? []);
    if (standing.length === 0) return turns;
    const resources = rendered.resources.map((resource) => rendered.rivals?.get(resource)?.[turn] ?? resource);
    turns.push({
      model: modelCluster({ ...rendered, resources }, undefined, operators),
      appliers: new Map(standing.map(({ node, applier }) => [node, applier.name])),
    });
  }
}

/** What a rule finds in the cluster, and then what more it finds about the rivals. */
export function* verdictsOf(rule: Rule, model: ClusterModel, turns: readonly RivalTurn[]): Generator<Hazard | Undecided> {
  const verdicts = [...(rule.check?.(model) ?? [])];
  yield* verdicts;
  if (turns.length === 0) return;
  // Rivals that are built from one base can have the same hazard on the same line.
  const told = new Set(verdicts.map(statementOf));
  for (const turn of turns) {
    for (const verdict of rule.check?.(turn.model) ?? []) {
      if (told.has(statementOf(verdict))) continue;
      const own = "gap" in verdict ? verdict : asRivals(verdict, turn);
      if (!own) continue;
      told.add(statementOf(verdict));
      yield own;
    }
  }
}

/** It gets a key of its own, so that an older hazard of one version does not excuse a new one of another. */
function asRivals(hazard: Hazard, { appliers }: RivalTurn): Hazard | undefined {
  const { variant = "", identity } = hazard;
  const applier = objectsOfHazard(hazard)
    .map(({ node }) => appliers.get(node))
    .find(Boolean);
  if (applier === undefined) return undefined;
  return { ...hazard, variant: `${variant} by ${applier}`, identity: identity && `${identity} by ${applier}` };
}

function statementOf(verdict: Hazard | Undecided): string {
  return `${verdict.at.source.path}:${verdict.at.anchor} ${"gap" in verdict ? verdict.gap : `${verdict.severity} ${verdict.title}`}`;
}
