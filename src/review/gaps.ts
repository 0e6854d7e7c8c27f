import type { ReleaseReport } from "../render/output.js";
import { sameValue } from "../yaml/node.js";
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
    const altered = filesOfAlteredReleases(base?.rendered.releases ?? [], head?.rendered.releases ?? []);
    for (const gap of head?.gaps ?? []) {
      const { path, line } = locationOf(gap.origin);
      const key = `${line} ${gapKey(gap)}`;
      const entry = merged.get(key) ?? { path, line, reason: secrecy.mask(gap.reason, path), clusters: new Set<string>(), touchesChange: false };
      merged.set(key, entry);
      entry.clusters.add(head?.rendered.name ?? "");
      entry.touchesChange ||= !changed || changed.includes(path) || altered.has(path) || !known.has(gapKey(gap));
    }
  }
  return [...merged.values()].map((gap) => ({ ...gap, clusters: [...gap.clusters] })).sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path) || a.line - b.line);
}

/** A patch or a variable can alter a release that has no chart, and leave the file that has its gap alone. */
function filesOfAlteredReleases(base: readonly ReleaseReport[], head: readonly ReleaseReport[]): Set<string> {
  const keyOf = ({ owner, name }: ReleaseReport): string => `${owner.kind}/${owner.namespace}/${owner.name}/${name}`;
  const before = new Map(base.map((release) => [keyOf(release), release.owner.node]));
  const altered = head.filter((release) => release.basis === "inferred" && before.has(keyOf(release)) && !sameValue(before.get(keyOf(release)), release.owner.node));
  return new Set(altered.map(({ owner }) => owner.node.origin.source.path));
}
