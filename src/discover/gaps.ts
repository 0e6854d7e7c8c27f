import { clusterKeys } from "../config/clusters.js";
import type { Config } from "../config/config.js";
import { isGlob } from "../config/globs.js";
import { suggestName } from "../config/suggest.js";
import type { Gap } from "../render/core/output.js";
import { fileOrigin } from "../yaml/origin.js";
import { readYaml } from "../yaml/parse.js";
import { code } from "../yaml/prose.js";
import type { ClusterPlan } from "./cluster-plan.js";
import { ARGO_APPLICATION, FLUX_KUSTOMIZATION } from "./contents.js";
import { namesFor } from "./layout.js";
import type { Survey } from "./survey.js";
import type { DeployedTarget } from "./target.js";

/** The keys under `clusters:` that apply to nothing. One with `argocd` registers a cluster, even if nothing deploys to it yet. */
export function unusedSettings(config: Config, plans: readonly ClusterPlan[]): Gap[] {
  const used = new Set(plans.flatMap(({ name, aliases }) => clusterKeys(config, [name, ...aliases])));
  const clusters = plans.filter(({ unclaimed }) => !unclaimed);
  return [...config.clusters]
    .filter(([key, { argocd }]) => !used.has(key) && !argocd)
    .map(([key, { origin = fileOrigin(config.path ?? "") }]) => {
      const meant = clusters.filter(({ entries }) => entries.some((entry) => namesFor(entry).includes(key)));
      const names = (meant.length > 0 ? meant : clusters).map(({ name }) => name);
      const fault = isGlob(key)
        ? "it matches no cluster"
        : `no cluster has that name or starts there, and it has no ${code("path")}`;
      return {
        origin,
        reason: `The settings for ${code(key)} do nothing: ${fault}. ${names.length > 0 ? suggestName(key, names) : ""}`.trim(),
        // One cluster is plainly meant, and was judged without its settings.
        failedToLook: meant.length === 1,
      };
    });
}

/** Files that no cluster opens and that could not be read, so that one may well start there. */
export function unreadFiles(survey: Survey, targets: readonly DeployedTarget[]): Gap[] {
  const { workspace } = survey;
  const unreadable = survey.files.filter((file) => workspace.text(file).error !== undefined);
  return [...new Set([...unreadable, ...survey.holdersOf(FLUX_KUSTOMIZATION), ...survey.holdersOf(ARGO_APPLICATION)])].flatMap(
    (file) => {
      const { error } = readYaml(workspace, file);
      if (!error?.overLimit || targets.some(({ traced }) => traced.files.has(file))) return [];
      return {
        origin: error.origin,
        reason: `${code(file)} was not searched for manifests: ${error.reason}. Split or mend it, or list it under ${code("exclude")}.`,
        hides: "*",
        failedToLook: true,
      };
    },
  );
}
