import type { Config } from "../config/config.js";
import { groupByDestination } from "./destinations.js";
import { withShortNames } from "./names.js";
import { type Deploy, type DeployedTarget, isAtHome, type Part, registeredBy } from "./target.js";

/**
 * One root's cluster Secrets decide where another's Applications go, and what its generators make. So where a root registers
 * clusters, the roots of each Argo CD are rendered as one. A chart cannot be a part of an entry, and stays a root of its own.
 */
export function withJointRoots(roots: readonly DeployedTarget[], config: Config, deploy: Deploy): DeployedTarget[] {
  const isJoinable = (part: Part): boolean => isAtHome(part) && part.target.entry.tool === "kubectl";
  const groups = groupByDestination(withShortNames(roots, config), config)
    .map(({ parts }) => parts.filter(isJoinable))
    .filter((parts) => parts.length > 1);
  if (!groups.flat().some((part) => registeredBy(part).length > 0)) return [...roots];
  const joined = new Set(groups.flat().map(({ target }) => target.entry));
  const joint = groups.flatMap((parts) => {
    const targets = parts.map(({ target }) => target);
    const paths = [...new Set(targets.flatMap(({ entry }) => entry.parts ?? entry.path))];
    const [first, ...others] = targets;
    if (!first) return [];
    return deploy({ ...first, entry: { ...first.entry, parts: paths }, members: [...(first.members ?? []), ...others] });
  });
  return [...roots.filter(({ entry }) => !joined.has(entry)), ...joint];
}
