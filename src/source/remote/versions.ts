import semver from "semver";

// Helm, Flux and Argo CD read versions with Masterminds/semver, whose syntax is a little wider than npm's.

/** Undefined for a text that is no range, such as a tag named `stable`. */
function matcherOf(range: string): ((version: semver.SemVer) => boolean) | undefined {
  const alternatives = range.split("||").map((text) => {
    const plain = text
      .replaceAll(",", " ")
      .replaceAll("=>", ">=")
      .replaceAll("=<", "<=")
      .replace(/~ ?0\.0\.0(?![\w.-])/, ">=0.0.0");
    const options = { loose: true, includePrerelease: /[\dx*]-\w/i.test(plain) };
    const excluded = Array.from(plain.matchAll(/!=\s*(\S+)/g), ([, version = ""]) => version);
    return { wanted: semver.validRange(plain.replace(/!=\s*\S+/g, "").trim(), options), excluded, options };
  });
  if (alternatives.some(({ wanted }) => wanted === null)) return undefined;
  return (version) =>
    alternatives.some(
      ({ wanted, excluded, options }) =>
        semver.satisfies(version, wanted ?? "", options) && !excluded.some((other) => semver.satisfies(version, other, options)),
    );
}

function parse(text: string): semver.SemVer | null {
  const padded = text.replace(/^(v?\d+)(\.\d+)?(?=$|[-+])/, (_, major: string, minor?: string) => `${major}${minor ?? ".0"}.0`);
  return semver.parse(padded, { loose: true });
}

export function isRange(text: string): boolean {
  return matcherOf(text) !== undefined;
}

export function isExactVersion(text: string): boolean {
  return semver.valid(text) !== null;
}

/** The version that is written just so, or else the newest in the range. An empty range takes any release. */
export function pickVersion(versions: readonly string[], range: string): string | undefined {
  if (versions.includes(range)) return range;
  const matches = matcherOf(range);
  const fitting = versions.flatMap((text) => {
    const version = parse(text);
    return version && matches?.(version) ? [{ text, version }] : [];
  });
  return fitting.sort((a, b) => b.version.compare(a.version))[0]?.text;
}
