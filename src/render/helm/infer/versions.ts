import intersects from "semver/ranges/intersects.js";
import subset from "semver/ranges/subset.js";
import validRange from "semver/ranges/valid.js";

/** A chart's version may be exact, a range, a digest or absent. Build metadata in an OCI tag follows a `_`. */
function rangeOf(version: string | undefined): string | null {
  return version ? validRange(version.replace(/^(v?\d+\.\d+\.\d+)[-+_]\S*$/, "$1")) : null;
}

/** A version that is not stated is taken to be the latest. */
export function mayBe(version: string | undefined, range: string): boolean {
  return intersects(rangeOf(version) ?? `${Number.MAX_SAFE_INTEGER}.0.0`, range);
}

export function isAtLeast(version: string | undefined, oldest: string): boolean {
  const range = rangeOf(version);
  return range !== null && subset(range, `>=${oldest}`);
}
