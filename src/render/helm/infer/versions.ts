import { intersects, subset, validRange } from "semver";

const LATEST = `${Number.MAX_SAFE_INTEGER}.0.0`;

// Hundreds of releases ask the same few questions, and comparing ranges is slow.
const answers = new Map<string, boolean>();

/** A chart's version may be exact, a range, a digest or absent. Build metadata in an OCI tag follows a `_`. */
function ask(question: string, version: string | undefined, answer: (range: string | null) => boolean): boolean {
  const key = `${question} ${version}`;
  const known = answers.get(key) ?? answer(version ? validRange(version.replace(/^(v?\d+\.\d+\.\d+)[-+_]\S*$/, "$1")) : null);
  answers.set(key, known);
  return known;
}

/** A version that is not stated is taken to be the latest. */
export function mayBe(version: string | undefined, range: string): boolean {
  return ask(`may be ${range}`, version, (stated) => intersects(stated ?? LATEST, range));
}

export function isAtLeast(version: string | undefined, oldest: string): boolean {
  return ask(`at least ${oldest}`, version, (stated) => stated !== null && subset(stated, `>=${oldest}`));
}
