import { locationOf } from "../yaml/origin.js";
import type { ChangedLines } from "./changed-lines.js";
import type { ClusterPair } from "./compare.js";
import { gapKey } from "./judge.js";
import type { ReviewGap } from "./result.js";
import type { Secrecy } from "./secrecy.js";

/** Each gap once, with the clusters that have it. */
export function mergeGaps(pairs: readonly ClusterPair[], secrecy: Secrecy, changed?: ChangedLines): ReviewGap[] {
  const merged = new Map<string, { path: string; line: number; reason: string; clusters: Set<string>; touchesChange: boolean }>();
  for (const { base, head } of pairs) {
    const known = new Set(base?.gaps.map(gapKey));
    for (const gap of head?.gaps ?? []) {
      const { path, line } = locationOf(gap.origin);
      const key = `${line} ${gapKey(gap)}`;
      const entry = merged.get(key) ?? { path, line, reason: secrecy.mask(gap.reason, path), clusters: new Set<string>(), touchesChange: false };
      merged.set(key, entry);
      entry.clusters.add(head?.rendered.name ?? "");
      entry.touchesChange ||= !changed || changed.includes(path) || !known.has(gapKey(gap));
    }
  }
  return [...merged.values()].map((gap) => ({ ...gap, clusters: [...gap.clusters] })).sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path) || a.line - b.line);
}
