import { clusterListMatcher } from "../../config/clusters.js";
import type { Config, IgnoreEntry } from "../../config/config.js";
import { globMatcher, pathMatcher } from "../../config/globs.js";
import { EVERY_RULE } from "../../config/levels.js";
import { type Hazard, originsBehind } from "../../rules/rule.js";
import type { RenderedCluster } from "../../render/core/output.js";
import type { ObjectName } from "../../render/core/resources.js";
import type { Workspace } from "../../source/workspace.js";
import { nodeAt } from "../../yaml/node.js";
import { locationOf, type Origin } from "../../yaml/origin.js";
import { commentKey, commentsIn, type Ignore, type IgnoreComment } from "./ignore-comments.js";

/** A comment on one of the lines that name an object is about all of it. */
const OBJECT_HEAD = [[], ["apiVersion"], ["kind"], ["metadata"], ["metadata", "name"]];

export class Suppressions {
  private readonly entries: { ignore: Ignore; matches: (cluster: RenderedCluster, hazard: Hazard) => boolean }[];
  readonly isExcluded: (path: string) => boolean;

  constructor(
    private readonly workspace: Workspace,
    private readonly config: Config,
  ) {
    this.entries = config.ignore.map((entry) => {
      const { rule, resource, path, clusters, expires } = entry;
      const identity = JSON.stringify([rule, resource, path, clusters, ...(expires ? [expires] : [])]);
      return { ignore: { ...entry, identity, fault: expiryOf(entry) }, matches: entryMatcher(entry) };
    });
    this.isExcluded = pathMatcher(config.exclude);
  }

  /** Those of the configuration, and the comments in these files. */
  declaredIn(paths: readonly string[]): Ignore[] {
    return [...this.entries.map(({ ignore }) => ignore), ...paths.flatMap((path) => this.commentsIn(path))];
  }

  matching(cluster: RenderedCluster, rule: string, hazard: Hazard): Ignore[] {
    const owner = hazard.subject?.chart?.release.owner.node;
    const onValues = originsBehind(hazard).flatMap((origin) =>
      this.commentsAt(origin, ([first, last], line) => first <= line && line <= last),
    );
    const heads = [hazard.subject?.node, owner].flatMap((node) => OBJECT_HEAD.flatMap((path) => nodeAt(node, ...path) ?? []));
    const onObjects = heads.flatMap(({ origin }) => this.commentsAt(origin, ([first], line) => first === line));
    const entries = this.entries
      .filter(({ ignore, matches }) => [rule, EVERY_RULE].includes(ignore.rule) && !ignore.fault && matches(cluster, hazard))
      .map(({ ignore }) => ignore);
    return [...new Set([...onValues, ...onObjects].filter((comment) => comment.rule === rule && !comment.fault)), ...entries];
  }

  private commentsAt(origin: Origin, applies: (covers: IgnoreComment["covers"], line: number) => boolean): IgnoreComment[] {
    return this.commentsIn(origin.source.path).filter(({ covers }) => applies(covers, locationOf(origin).line));
  }

  private commentsIn(path: string): readonly IgnoreComment[] {
    const { waitingComments } = this.config;
    const comments = commentsIn(this.workspace, path);
    return waitingComments ? comments.filter((comment) => !waitingComments.has(commentKey(comment))) : comments;
  }
}

/** An entry holds through the day that it names, in UTC. */
function expiryOf({ expires }: IgnoreEntry): string | undefined {
  if (expires === undefined || new Date().toISOString().slice(0, 10) <= expires) return undefined;
  return `It expired on ${expires}. Mend what it hid and remove it, or give it a later date.`;
}

function entryMatcher({ resource, path, clusters }: IgnoreEntry): (cluster: RenderedCluster, hazard: Hazard) => boolean {
  const parts = (resource?.split("/") ?? []).map((glob) => (glob === "*" ? () => true : globMatcher(glob)));
  const inCluster = clusters && clusterListMatcher(clusters);
  const names = ({ kind, namespace, name }: ObjectName): boolean =>
    (parts.length === 2 ? [kind, name] : [kind, namespace || "default", name]).every(
      (text, index) => parts[index]?.(text) ?? true,
    );
  const inPath = path === undefined ? undefined : pathMatcher([path]);
  return (cluster, { subject, at }) => {
    if (inCluster && !inCluster([cluster.name, ...(cluster.aliasesFor?.(subject?.node) ?? [])])) return false;
    if (inPath && !inPath(at.source.path)) return false;
    return resource === undefined || [subject, subject?.chart?.release.owner].some((object) => object && names(object));
  };
}
