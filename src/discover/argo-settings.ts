import { clusterRegisteredBy } from "../render/argocd/clusters.js";
import { SECRET_TYPE } from "../render/argocd/secrets.js";
import { type Node, textAt } from "../yaml/node.js";
import { mentions, objectsIn, withoutDefinitions } from "./contents.js";
import { isIllustrative, isNamedAsPatch } from "./layout.js";
import type { Candidate } from "./outermost.js";
import type { Survey } from "./survey.js";
import { type DeployedTarget, opens } from "./target.js";

/**
 * A cluster Secret or an `argocd-cm` that nothing deploys is applied by hand, as the roots are. It joins the nearest of them.
 * Undefined when there is none.
 */
export function withArgoSettings(
  survey: Survey,
  candidates: readonly Candidate[],
  roots: readonly DeployedTarget[],
  taken: readonly DeployedTarget[],
): Candidate[] | undefined {
  if (roots.length === 0) return undefined;
  const files = survey.files.filter((file) => configuresArgo(survey, file) && !opens([...roots, ...taken], file));
  if (files.length === 0) return undefined;
  const nearness = new Map(files.map((file) => [file, Math.max(...roots.map(({ entry }) => sharedDepth(entry.path, file)))]));
  return candidates.map((candidate) => {
    const { entry } = candidate;
    const isRoot = roots.some((root) => root.entry === entry);
    const own = isRoot ? files.filter((file) => sharedDepth(entry.path, file) === nearness.get(file)) : [];
    return own.length === 0
      ? candidate
      : { ...candidate, entry: { ...entry, parts: [...(entry.parts ?? [entry.path]), ...own] } };
  });
}

function configuresArgo(survey: Survey, file: string): boolean {
  const { workspace } = survey;
  const mayConfigure = mentions(workspace, file, SECRET_TYPE, "argocd-cm", "kind: ArgoCD");
  if (!mayConfigure || survey.isIncluded(file) || isIllustrative(file) || isNamedAsPatch(file)) return false;
  const objects = objectsIn(workspace, file, withoutDefinitions(workspace, file));
  // A whole installation may be a bootstrap copy that something else has long replaced.
  return objects.some(isArgoSetting) && !objects.some((object) => textAt(object, "kind") === "Deployment");
}

function isArgoSetting(object: Node): boolean {
  const kind = textAt(object, "kind");
  if (kind === "ConfigMap") return textAt(object, "metadata", "name") === "argocd-cm";
  return kind === "ArgoCD" || (object.kind === "map" && clusterRegisteredBy(object) !== undefined);
}

function sharedDepth(folder: string, file: string): number {
  const [own, other] = [folder.split("/"), file.split("/")];
  const depth = own.findIndex((name, index) => name !== other[index]);
  return depth < 0 ? own.length : depth;
}
