import { distance } from "fastest-levenshtein";
import { code } from "../yaml/prose.js";

/** A name that holds the typed one, or is held by it, ranks behind one slip and ahead of two. */
const ABBREVIATION = 1.5;

/** A sentence that offers the valid name nearest to a wrong one, or all of them when none is near. */
export function suggestName(wrong: string, names: readonly string[]): string {
  // Offering `prod/00` for `prod` would leave `prod/01` out.
  if (names.filter((name) => name.startsWith(`${wrong}/`)).length > 1) return `Did you mean ${code(`${wrong}/*`)}?`;
  const typed = wrong.slice(0, 100).toLowerCase();
  const farness = (name: string): number => {
    const edits = distance(typed, name.toLowerCase());
    const abbreviates = typed.length >= 3 && (name.toLowerCase().includes(typed) || typed.includes(name.toLowerCase()));
    return abbreviates ? Math.min(edits, ABBREVIATION) : edits;
  };
  const [nearest] = names.toSorted((a, b) => farness(a) - farness(b));
  if (nearest !== undefined && farness(nearest) <= Math.max(2, nearest.length / 2)) return `Did you mean ${code(nearest)}?`;
  return `Use one of ${names.map(code).join(", ")}.`;
}
