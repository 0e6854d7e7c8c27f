import { configuredClusters } from "../config/clusters.js";
import type { Config } from "../config/config.js";
import { groupedBy } from "../source/groups.js";
import { baseName, childPath } from "../source/paths.js";
import type { Workspace } from "../source/workspace.js";
import { isRole, withoutRoles } from "./layout.js";
import { destinationNames, ownNames } from "./own-name.js";
import {
  aliasesOf,
  choicesOf,
  type Group,
  isAtHome,
  isController,
  type NamedGroup,
  type NamedTarget,
  type Part,
  type Target,
} from "./target.js";

/** Gives each target a name from its folder, with as much of the path as makes it unique. */
export function withShortNames(targets: readonly Target[], config: Config): NamedTarget[] {
  const all = targets.flatMap((target) => [target, ...(target.members ?? [])]);
  // An unclaimed overlay takes no part, so that it cannot force a longer name on a real cluster.
  const found = all.filter(
    (target) => target.name === undefined && (!target.unclaimed || target.entry.tool === "helm" || target.traced),
  );
  const names = uniqueNames(found.map(choicesOf), configuredNames(config));
  const shortNames = new Map(found.map((target, index) => [target, names[index]]));
  const named = (target: Target): NamedTarget => ({
    ...target,
    shortName: target.name ?? shortNames.get(target) ?? pathName(target),
    members: target.members?.map(named),
  });
  return targets.map(named);
}

/** Names each cluster as its repository does, and what is unclaimed by its path. No alias is another's name. */
export function nameClusters(groups: readonly Group[], config: Config, workspace: Workspace): NamedGroup[] {
  const shortNames = new Set(groups.flatMap(({ parts }) => parts.map(({ target }) => target.shortName)));
  const givenName = ({ parts }: Group): string | undefined =>
    parts.filter(isAtHome).find(({ target }) => target.name)?.target.name;
  const choices = (group: Group): string[] => {
    const { label = "", parts } = group;
    const [first, ...more] = parts.filter(isAtHome).flatMap(({ target }) => [target, ...(target.members ?? [])]);
    if (!first) return [label, `${parts[0]?.target.shortName}/${label}`];
    if (first.unclaimed) return [pathName(first)];
    const isLabelBest =
      parts.length + more.length > 1 || first.joins === "its environment" || withoutRoles(first.shortName) === label;
    if (label && isLabelBest) return [label, first.shortName];
    const isSeveral = !label && more.length > 0;
    const isControlled = isController(first) || first.traced?.applied.some(({ folders }) => folders?.length);
    if (!isSeveral && !(isControlled && isRole(baseName(choicesOf(first)[0] ?? "")))) return [first.shortName];
    const own = ownNames(group, workspace).filter((name) => !shortNames.has(name));
    return [...own.slice(0, 1), ...(isSeveral ? ["in-cluster"] : []), first.shortName];
  };

  const names = new Map(groups.map((group) => [group, givenName(group)]));
  for (const unclaimed of [false, true]) {
    const due = groups
      .filter(({ parts }) => Boolean(parts[0]?.target.unclaimed) === unclaimed)
      .filter((group) => !names.get(group));
    const taken = [...configuredNames(config), ...names.values()].filter((name) => name !== undefined);
    for (const [index, name] of uniqueNames(due.map(choices), taken).entries()) if (due[index]) names.set(due[index], name);
  }
  const taken = new Set(names.values());
  return groups.map((group) => {
    const name = names.get(group) ?? "";
    const isFree = (alias: string): boolean => alias === name || alias === `${name}/` || !taken.has(alias.replace(/\/$/, ""));
    return { name, parts: group.parts.map((part) => ({ ...part, aliases: ownAliases(part).filter(isFree) })) };
  });
}

function ownAliases(part: Part): string[] {
  const { target, destination = "" } = part;
  const names = new Set([destination, ...destinationNames(part)].filter(Boolean));
  return [...(isAtHome(part) ? aliasesOf(target) : []), ...[...names].flatMap((name) => [name, `${target.shortName}/${name}`])];
}

function pathName({ entry, variant }: Target): string {
  return (variant === undefined ? entry.path : childPath(entry.path, variant)) || ".";
}

function configuredNames(config: Config): string[] {
  return configuredClusters(config).map(({ name }) => name);
}

/** Gives each the first of its choices that no other wants as early. The result does not depend on the order, unless two have the same choices. */
function uniqueNames(choices: readonly (readonly string[])[], reserved: Iterable<string>): string[] {
  const taken = new Set(reserved);
  const names: (string | undefined)[] = choices.map(() => undefined);
  const longest = choices.reduce((most, own) => Math.max(most, own.length), 0);
  for (let round = 0; round < longest; round++) {
    const wishes = choices.map((own, index) => (names[index] === undefined ? (own[round] ?? own.at(-1)) : undefined));
    const wishers = groupedBy(wishes.keys(), (index) => wishes[index]);
    for (const [wish, [index, rival]] of wishers) {
      if (wish === undefined || index === undefined || rival !== undefined || taken.has(wish)) continue;
      names[index] = wish;
      taken.add(wish);
    }
  }
  return names.map((name, index) => {
    if (name !== undefined) return name;
    const base = choices[index]?.at(-1) ?? "";
    let numbered = base;
    for (let count = 2; taken.has(numbered); count++) numbered = `${base}-${count}`;
    taken.add(numbered);
    return numbered;
  });
}
