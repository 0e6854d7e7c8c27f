import { distance } from "fastest-levenshtein";
import { code } from "../yaml/prose.js";

/** A sentence that offers the valid name nearest to a wrong one, or all of them when none is near. */
export function suggestName(wrong: string, names: readonly string[]): string {
  const typed = wrong.slice(0, 100).toLowerCase();
  const farness = (name: string): number => {
    const edits = distance(typed, name.toLowerCase());
    const abbreviates = typed.length >= 3 && (name.toLowerCase().includes(typed) || typed.includes(name.toLowerCase()));
    return abbreviates ? Math.min(edits, 2) : edits;
  };
  const [nearest] = names.toSorted((a, b) => farness(a) - farness(b));
  if (nearest !== undefined && farness(nearest) <= Math.max(2, nearest.length / 2)) return `Did you mean ${code(nearest)}?`;
  return `Use one of ${names.map(code).join(", ")}.`;
}
