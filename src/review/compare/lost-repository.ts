import { pathsAreNotHere, sourcesOf } from "../../render/argocd/repository.js";
import { textAt } from "../../yaml/node.js";
import type { ClusterPair } from "./compare.js";
import type { ClusterGap } from "./touched-gaps.js";

const ADVICE = "At the base that address was this repository, so the sync fails. Correct the path, or put the files back.";

/** An address is known for this repository by its paths. A change that breaks them all must not pass as one to another repository. */
export function withLostRepository(gaps: readonly ClusterGap[], pairs: readonly ClusterPair[]): ClusterGap[] {
  const applications = pairs.flatMap(({ base }) => base?.rendered.builds.filter(({ folders }) => folders?.length) ?? []);
  const sources = applications.flatMap(({ by }) => (by ? sourcesOf(by.node) : []));
  const urls = new Set(sources.flatMap((source) => (textAt(source, "path") && textAt(source, "repoURL")) || []));
  const phrases = [...urls].map(pathsAreNotHere);
  return gaps.map((one) => {
    const phrase = one.touched ? phrases.find((each) => one.gap.reason.includes(each)) : undefined;
    if (phrase === undefined) return one;
    const reason = `${one.gap.reason.slice(0, one.gap.reason.indexOf(phrase))}${phrase}. ${ADVICE}`;
    return { ...one, gap: { ...one.gap, reason, failedToLook: true } };
  });
}
