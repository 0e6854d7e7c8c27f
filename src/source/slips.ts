import { distance } from "fastest-levenshtein";

/** Two names that differ by one letter, or by two that are swapped. Names that differ in a digit are numbered, not mistyped. */
export function isSlipFor(typed: string, meant: string): boolean {
  if (typed === meant || Math.abs(typed.length - meant.length) > 1 || typed.replace(/\D/g, "") !== meant.replace(/\D/g, ""))
    return false;
  const letters = (text: string): string => [...text].sort().join("");
  return distance(typed, meant) <= (letters(typed) === letters(meant) ? 2 : 1);
}
