import type { ClusterModel } from "../../model/cluster.js";
import type { Workload } from "../../model/workloads.js";
import type { Gap } from "../../render/core/output.js";
import { RULES } from "../../rules/index.js";
import { podHoldsNode, type Hold } from "../../rules/pod-holds-node.js";
import type { Hazard } from "../../rules/rule.js";
import { addTo } from "../../source/groups.js";
import type { Node } from "../../yaml/node.js";
import { localLine, withLocalLine } from "../judge/imported.js";
import { occurrenceKey, supportedSeverity, type Judgement, type Occurrence } from "../judge/judge.js";
import type { Render } from "../judge/side.js";
import type { Obstacle } from "../types/drain.js";
import { isEvicted } from "./declared.js";

/** A hazard to drains, at its rule's own severity. */
export interface DrainHazard {
  readonly occurrence: Occurrence;
  readonly effect: Obstacle["effect"];
  /** Whose pods it holds. Empty when they cannot be seen. */
  readonly workloads: readonly Workload[];
  readonly suppressed: boolean;
}

/** Rules about a drain that ends all the same, for as long as every pod is healthy. */
const RISK_RULES = ["pdb-holds-unready-pods", "pdb-selects-nothing", "returns-to-drained-node"];

/** What the rules about drains find. An ignore, a level or an exclusion silences a finding but frees no node, so none applies. */
export function drainHazards({ imports }: Render, judgement: Judgement): { hazards: DrainHazard[]; undecided: Gap[] } {
  const { model, rendered, occurrences } = judgement;
  const workloadsIn = workloadReader(model);
  const hazards = new Map<string, DrainHazard>();
  const undecided: Gap[] = [];
  for (const rule of RULES.filter(({ impact }) => impact === "drain")) {
    for (const found of rule.check?.(model) ?? []) {
      if ("gap" in found) {
        if (!RISK_RULES.includes(rule.id)) undecided.push({ origin: localLine(found.at, imports), reason: found.gap });
        continue;
      }
      const hazard = withLocalLine(found, imports);
      const key = occurrenceKey(rule.id, hazard);
      const occurrence = { cluster: rendered.name, rule, hazard, severity: supportedSeverity(hazard), key, imports };
      const workloads = workloadsIn(hazard);
      const effect = effectOf(occurrence, workloads, model);
      if (effect && hazards.get(key)?.effect !== "blocks")
        hazards.set(key, { occurrence, effect, workloads, suppressed: !occurrences.has(key) });
    }
  }
  return { hazards: [...hazards.values()], undecided };
}

/** The workloads that a hazard names, and those under a budget that it is about. */
function workloadReader({ workloads, budgets }: ClusterModel): (hazard: Hazard) => Workload[] {
  const byObject = new Map<Node | undefined, Workload[]>();
  for (const workload of workloads) addTo(byObject, workload.resource.node, workload);
  for (const { resource, selected } of budgets) byObject.set(resource.node, [...selected]);
  return ({ subject }) => byObject.get(subject?.node) ?? [];
}

function effectOf(
  { rule, hazard, severity }: Occurrence,
  workloads: readonly Workload[],
  model: ClusterModel,
): Obstacle["effect"] | undefined {
  const risk = severity === "notice" ? undefined : "risk";
  if (RISK_RULES.includes(rule.id)) return risk;
  if (rule === podHoldsNode) {
    const hold = hazard.variant as Hold;
    if (hold === "no controller") return "blocks";
    if (hold !== "karpenter") return risk;
    return model.nodes?.pools.some(({ source }) => source === "NodePool") ? "blocks" : "may block";
  }
  if (workloads.length > 0 && !workloads.some(isEvicted)) return risk;
  return severity === "error" && !hazard.partial ? "blocks" : "may block";
}
