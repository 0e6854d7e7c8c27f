import type { ClusterSettings } from "../config/config.js";
import { groupedBy } from "../source/groups.js";
import { code, listOf } from "../yaml/prose.js";
import type { Applied } from "./core/applied.js";
import type { Gap, Problem, RenderedCluster } from "./core/output.js";
import { settleRivalries } from "./rivals.js";

/** Puts together what a cluster's appliers apply. */
export function assembleCluster(name: string, settings: ClusterSettings, applied: readonly Applied[]): RenderedCluster {
  const { resources, rivals, gaps: rivalries } = settleRivalries(applied.flatMap((part) => part.resources));
  const unresolved = applied.flatMap((part) => part.unresolved ?? []);
  const kept = new Set(unresolved.length > 0 ? resources : []);
  const sources = new Map(applied.flatMap((part) => part.variableSources ?? []).map((source) => [source.name, source]));
  const secretValues = [...sources.values()].flatMap((source) =>
    [...source.definitions.values()].flatMap(({ secret, value }) => (secret && value ? [value] : [])),
  );
  return {
    name,
    settings,
    resources,
    rivals,
    generated: applied.flatMap((part) => part.generated ?? []),
    chartDefinitions: applied.flatMap(({ definitionsOf, releases: [release] }) =>
      definitionsOf && release ? [{ release, of: definitionsOf }] : [],
    ),
    partial: applied.some(({ partial }) => partial),
    builds: applied,
    releases: [...new Set(applied.flatMap((part) => part.releases))],
    gaps: distinct([...applied.flatMap((part) => part.gaps), ...rivalries, ...variableGaps(applied)]),
    failures: distinct(applied.flatMap((part) => part.failures)),
    unresolvedVariables: unresolved.filter(({ resource }) => kept.has(resource)),
    substitutions: applied.flatMap((part) => part.substitutions ?? []),
    variableSources: [...sources.values()].map((source) => ({ name: source.name, origin: source.origin, state: source.state })),
    secrets: new Set([...secretValues, ...applied.flatMap((part) => part.secrets ?? [])]),
  };
}

function distinct<T extends Problem>(problems: readonly T[]): T[] {
  const keyOf = ({ origin, reason }: Problem): string => `${origin.source.path}:${origin.anchor}:${reason}`;
  return [...new Map(problems.map((problem) => [keyOf(problem), problem])).values()];
}

/** One gap for each source that cannot be read and whose variables are used. */
function variableGaps(applied: readonly Applied[]): Gap[] {
  const unread = applied.flatMap((part) => part.unread ?? []);
  return [...groupedBy(unread, ({ source }) => source.name).values()].map((uses) => {
    const [{ source }] = uses;
    const names = new Set(uses.map(({ name }) => name));
    const subject = listOf([...names].sort().map(code), 8);
    const [verb, pronoun] = names.size === 1 ? ["is", "it"] : ["are", "them"];
    return {
      origin: source.origin,
      reason: `${subject} ${verb} not known, as ${source.whyUnread}. Give ${pronoun} under ${code("variables")} in the configuration.`,
    };
  });
}
