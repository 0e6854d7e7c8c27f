import { suggestName } from "../../config/suggest.js";
import type { Gap, ReleaseReport } from "../../render/core/output.js";
import type { RenderContext } from "../../render/core/context.js";
import { nearMissOf } from "../../source/slips.js";
import { type FieldPath, nodeAt } from "../../yaml/node.js";
import { fileOrigin } from "../../yaml/origin.js";
import { readYaml } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";

/** The keys under `charts:` and the `profiles:` that miss the repository's releases. */
export function idleChartSettings({ workspace, config }: RenderContext, releases: readonly ReleaseReport[]): Gap[] {
  const used = new Set(releases.flatMap(({ chartKeys = [] }) => chartKeys));
  const names = [...new Set(releases.map(({ chartName }) => chartName))];
  const hintFor = (key: string): string => {
    if (names.includes(key)) return "That chart is in the repository, and needs no copy.";
    return names.length > 0 ? suggestName(key, names) : "";
  };
  const path = config.path ?? "";
  const gapAt = (field: FieldPath, reason: string): Gap => ({
    origin: nodeAt(readYaml(workspace, path).documents[0], ...field)?.origin ?? fileOrigin(path),
    reason: reason.trim(),
  });
  const ofCopies = [...config.charts.keys()]
    .filter((key) => !used.has(key))
    .map((key) =>
      gapAt(["charts", key], `The key ${code(key)} under ${code("charts")} does nothing: it matches no release. ${hintFor(key)}`),
    );
  // A profile may be for a subchart, which no release names. So only a slip shows that it misses.
  const ofProfiles = config.profiles.flatMap(({ charts }, index) =>
    charts.flatMap((chart) => {
      const meant = names.includes(chart) ? undefined : nearMissOf(chart, names);
      return meant
        ? gapAt(["profiles", index], `The profile for ${code(chart)} matches no release. Did you mean ${code(meant)}?`)
        : [];
    }),
  );
  return [...ofCopies, ...ofProfiles];
}
