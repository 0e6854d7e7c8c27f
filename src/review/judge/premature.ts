import { keyOf } from "../../model/objects.js";
import type { Hazard, Remedy } from "../../rules/rule.js";

interface Found {
  readonly hazard: Hazard;
  readonly severity: Hazard["severity"];
  readonly rule: { readonly impact: string };
}

/**
 * Takes away the remedies that must wait for another finding to be mended, since any suggestion may be committed alone:
 * those about an object that the rules misread for a slip in it, and those that rely on an object which is not applied.
 */
export function withholdPremature<T extends Found>(occurrences: Map<string, T>): void {
  const subjectsOf = (test: (found: T) => boolean): Set<string> =>
    new Set([...occurrences.values()].filter(test).flatMap(({ hazard: { subject } }) => (subject ? keyOf(subject) : [])));
  const misread = subjectsOf(({ hazard, severity }) => hazard.isSlip === true && severity !== "notice");
  const refused = subjectsOf(({ hazard, rule }) => rule.impact === "apply" && hazard.severity === "error");
  if (misread.size + refused.size === 0) return;
  for (const [key, occurrence] of occurrences) {
    const { hazard } = occurrence;
    const { subject, related = [], remedies = [], isSlip } = hazard;
    const isMisread = !isSlip && [subject ?? [], related].flat().some((object) => misread.has(keyOf(object)));
    const isDue = ({ reliesOn }: Remedy): boolean => !isMisread && !(reliesOn && refused.has(keyOf(reliesOn)));
    if (!remedies.every(isDue)) occurrences.set(key, { ...occurrence, hazard: { ...hazard, remedies: remedies.filter(isDue) } });
  }
}
