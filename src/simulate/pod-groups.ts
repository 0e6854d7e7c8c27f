import type { Needs } from "../model/nodes/needs.js";
import { selects, type PodTerm } from "../model/nodes/terms.js";
import { addTo } from "../source/groups.js";

/** Finds the kinds of pod that a term selects, and the anti-affinities that select a pod, without looking at the others. */
export class PodGroups {
  private readonly known = new Set<Needs>();
  private readonly byLabel = new Map<string, Needs[]>();
  private readonly repellers = new Map<string, { owner: Needs; term: PodTerm }[]>();

  add(needs: Needs): void {
    if (this.known.has(needs)) return;
    this.known.add(needs);
    for (const bucket of bucketsOf(needs)) addTo(this.byLabel, bucket, needs);
    for (const term of needs.antiAffinity)
      for (const bucket of this.narrowest(term)) addTo(this.repellers, bucket, { owner: needs, term });
  }

  selectedBy(term: PodTerm): Needs[] {
    const candidates = this.narrowest(term).flatMap((bucket) => this.byLabel.get(bucket) ?? []);
    return candidates.filter((needs) => selects(term, needs));
  }

  repelling(needs: Needs): { owner: Needs; term: PodTerm }[] {
    if (this.repellers.size === 0) return [];
    return bucketsOf(needs)
      .flatMap((bucket) => this.repellers.get(bucket) ?? [])
      .filter(({ term }) => selects(term, needs));
  }

  /** The smallest buckets that hold every pod which the term can select. */
  private narrowest({ selector }: PodTerm): string[] {
    const size = (buckets: string[]): number => buckets.reduce((sum, bucket) => sum + (this.byLabel.get(bucket)?.length ?? 0), 0);
    return selector
      .filter(({ operator }) => operator === "In")
      .map(({ key, values }) => [...new Set(values)].map((value) => `${key}=${value}`))
      .reduce((fewest, buckets) => (size(buckets) <= size(fewest) ? buckets : fewest), [EVERY_POD]);
  }
}

const EVERY_POD = "";

function bucketsOf({ labels }: Needs): string[] {
  const buckets = [EVERY_POD];
  for (const [key, value] of labels) buckets.push(`${key}=${value}`);
  return buckets;
}
