import { generatorsOfKind } from "../../render/argocd/generators.js";
import { branchOf, pathsAreNotHere, sourcesOf } from "../../render/argocd/repository.js";
import type { Build } from "../../render/core/output.js";
import { type MapNode, textAt } from "../../yaml/node.js";
import { type ClusterGap, gapKey } from "../judge/judge.js";
import type { ClusterPair } from "./compare.js";

const ADVICE = "At the base that address was this repository, so the sync fails. Correct the path, or put the files back.";

/** An address is known for this repository by its paths. A change that breaks them all must not pass as one to another repository. */
export function withLostRepository(gaps: readonly ClusterGap[], pairs: readonly ClusterPair[]): ClusterGap[] {
  const built = pairs.flatMap(({ base }) => base?.rendered.builds.filter(({ folders }) => folders?.length) ?? []);
  const branches = new Set(built.flatMap(sourcesWithPaths).map(branchOf));
  const reasons = new Map<string, string>();
  for (const build of pairs.flatMap(({ head }) => head?.rendered.builds.filter((one) => one.gaps.length > 0) ?? [])) {
    for (const source of sourcesWithPaths(build).filter((one) => branches.has(branchOf(one)))) {
      const phrase = pathsAreNotHere(textAt(source, "repoURL") ?? "");
      for (const gap of build.gaps.filter(({ reason }) => reason.includes(phrase)))
        reasons.set(gapKey(gap), `${gap.reason.slice(0, gap.reason.indexOf(phrase))}${phrase}. ${ADVICE}`);
    }
  }
  return gaps.map((one) => {
    const reason = one.touched ? reasons.get(gapKey(one.gap)) : undefined;
    return reason === undefined ? one : { ...one, gap: { ...one.gap, reason, failedToLook: true } };
  });
}

function sourcesWithPaths({ by }: Build): MapNode[] {
  return by ? [...sourcesOf(by.node).filter((source) => textAt(source, "path")), ...generatorsOfKind(by.node, "git")] : [];
}
