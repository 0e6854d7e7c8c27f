import { groupedBy } from "../../source/groups.js";
import type { ClusterPair } from "./compare.js";
import type { Difference } from "./difference.js";
import type { Occurrence } from "../judge/judge.js";
import { rankOf } from "../types/result.js";

/**
 * With no controller, a cluster is whatever nothing else includes, so a change can split one or join several.
 * A hazard that leaves one cluster for a new one is neither new nor fixed. A cluster that lasts, and gains it, does run it for the first time.
 */
export function withoutMoves({ added, older, fixed }: Difference, pairs: readonly ClusterPair[]): Difference {
  const lasting = new Set(
    pairs.flatMap(({ base, head, sameCluster }) => (sameCluster ? [base?.rendered.name, head?.rendered.name] : [])),
  );
  const identityOf = ({ key, hazard }: Occurrence): string => `${hazard.at.source.path} ${key}`;
  const left = groupedBy(fixed, identityOf);
  const moved = new Set<Occurrence>();
  for (const occurrence of added) {
    const isSource = (old: Occurrence): boolean =>
      rankOf(old.severity) >= rankOf(occurrence.severity) && !lasting.has(occurrence.cluster);
    const source = left.get(identityOf(occurrence))?.find(isSource);
    if (source) moved.add(source).add(occurrence);
  }
  const stayed = (occurrence: Occurrence): boolean => !moved.has(occurrence);
  return {
    added: added.filter(stayed),
    older: [...older, ...added.filter((occurrence) => moved.has(occurrence))],
    fixed: fixed.filter(stayed),
  };
}
