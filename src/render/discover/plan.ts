import type { ClusterSettings } from "../../config/config.js";
import { suggestName } from "../../config/suggest.js";
import { joinPath } from "../../source/paths.js";
import { fileOrigin } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import { NOTHING_APPLIED } from "../applied.js";
import { assembleCluster } from "../cluster.js";
import type { ClusterPlan } from "../context.js";
import { deploy, HOME } from "../controllers.js";
import type { OutlinedTarget } from "./target.js";

/** The cluster in which a target's controllers run (`homeName`), or one that they deploy to. */
export function planOf({ entry, foundBy, outline }: OutlinedTarget, name: string, destination: string, homeName: string): ClusterPlan {
  return {
    name,
    entry: entry.path,
    sourceRoot: outline.sourceRoot,
    foundBy: destination === HOME ? foundBy : `${homeName} deploys to it`,
    mayRead: (path) => outline.footprint.mayRead(path),
    render(context) {
      const settingsOf = (at: string): ClusterSettings => context.config.clusters.get(at === HOME ? homeName : name) ?? {};
      const applied = deploy(context, entry, { settingsOf })
        .at(destination)
        .flatMap((reconciliation) => reconciliation.applied);
      return assembleCluster(name, settingsOf(destination), applied);
    },
  };
}

/** Stands for a cluster of the configuration that is not there, so that its settings are not dropped in silence. */
export function misconfiguredPlan(name: string, settings: ClusterSettings, found: readonly string[]): ClusterPlan {
  const origin = settings.origin ?? fileOrigin(".unwedge.yaml");
  const path = settings.path === undefined ? undefined : joinPath(settings.path);
  const gap = {
    origin,
    reason:
      `The configuration has settings for ${code(name)}, but no ${code("path")}, and no cluster of that name was found. ${suggestName(name, found)}`.trim(),
  };
  const problems =
    path === undefined ? { gaps: [gap] } : { failures: [{ origin, reason: `The path ${code(path)} of cluster ${code(name)} is not in the repository.` }] };
  return {
    name,
    entry: path ?? origin.source.path,
    sourceRoot: settings.sourceRoot ?? "",
    foundBy: "the configuration names it",
    mayRead: (file) => path !== undefined && (file === path || file.startsWith(`${path}/`)),
    render: () => assembleCluster(name, settings, [{ ...NOTHING_APPLIED, ...problems }]),
  };
}
