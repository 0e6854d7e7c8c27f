import { baseName, isWithin, joinPath, parentPath } from "../source/paths.js";
import { ARGO_APPLICATION, objectsIn, valuesOfKey } from "./contents.js";
import type { FluxLayout } from "./flux-roots.js";
import { environmentIn, isIllustrative, isBase, isShared, listsClusters } from "./layout.js";
import type { Survey } from "./survey.js";
import { filesOpenedBy, type Target } from "./target.js";

/**
 * The overlays that nothing is known to apply as they stand: those that no controller names, and those that a sibling extends.
 * Either may well be deployed from elsewhere. A base or a component would raise hazards that every overlay mends, so it is left out.
 */
export function findOverlays(survey: Survey, layout: FluxLayout, targets: readonly Target[]): Target[] {
  const { workspace } = survey;
  const opened = filesOpenedBy(targets);
  const applications = survey.holdersOf(ARGO_APPLICATION).flatMap((file) => objectsIn(workspace, file));
  const named = new Set([
    ...targets.map(({ entry }) => entry.path),
    ...targets.flatMap(({ traced }) => traced?.applied ?? []).flatMap(({ folders = [] }) => folders),
    ...applications.flatMap((application) => valuesOfKey(application, "path").map((path) => joinPath(path))),
  ]);
  const extenders = new Set(
    [...survey.kustomizations.keys()]
      .filter((base) => !survey.isComponent(base))
      .flatMap((base) => survey.includersOf(base).filter((includer) => !isWithin(includer, base))),
  );
  const mayHaveVariables = survey.substitutesVariables();

  const whyJudged = (path: string, file: string): string | undefined => {
    if (named.has(path) || layout.names(path) || isShared(baseName(path)) || isIllustrative(path) || survey.isComponent(path))
      return undefined;
    const isVariant = listsClusters(baseName(parentPath(path))) || environmentIn(baseName(path)) !== undefined;
    if (!survey.isIncluded(path))
      return (isVariant || (extenders.has(path) && !path.split("/").some(isBase))) && !opened.has(file)
        ? "it is an overlay that no controller names"
        : undefined;
    const sibling = survey.includersOf(path).find((includer) => includer !== "" && parentPath(includer) === parentPath(path));
    return isVariant && sibling !== undefined ? `it is an overlay that ${sibling} extends` : undefined;
  };
  return [...survey.kustomizations].flatMap(([path, file]) => {
    const foundBy = whyJudged(path, file);
    return foundBy === undefined ? [] : { entry: { path, tool: "kubectl", mayHaveVariables }, foundBy, unclaimed: true };
  });
}
