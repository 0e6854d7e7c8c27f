import { groupedBy } from "../source/groups.js";
import { baseName, parentPath } from "../source/paths.js";
import { textAt } from "../yaml/node.js";
import { alternativesAmong, type KeyedFile, namesOfAlternative } from "./alternatives.js";
import { withArgoSettings } from "./argo-settings.js";
import { ARGO_APPLICATION, objectsIn } from "./contents.js";
import { clusterIn, environmentIn, isBase, isIllustrative, isNamedAsPatch } from "./layout.js";
import { type Candidate, Outermost } from "./outermost.js";
import type { Survey } from "./survey.js";
import { type Deploy, type DeployedTarget, filesOpenedBy } from "./target.js";

const FOUND_BY = "it holds Argo CD Applications that no other deploys";

/** Where the Applications and ApplicationSets are that no other deploys. */
export function findArgoRoots(
  survey: Survey,
  deploy: Deploy,
  taken: readonly DeployedTarget[],
  charts: readonly Candidate[],
): DeployedTarget[] {
  const holders = survey.holdersOf(ARGO_APPLICATION);
  const included = holders.filter((file) => survey.isIncluded(file));
  const tops = new Set(included.flatMap((file) => survey.topsOf(file)));
  // Where a kustomization lists the Applications beside it, one that it leaves out is switched off.
  const listed = new Set(included.filter((file) => survey.above(file).has(parentPath(file))).map(parentPath));
  const used = filesOpenedBy(taken);
  const loose = holders.filter(
    (file) => !survey.isIncluded(file) && !listed.has(parentPath(file)) && !isNamedAsPatch(file) && !used.has(file),
  );
  const candidates = [
    ...[...tops].map((path) => kustomizationRoot(survey, path)),
    ...[...groupedBy(loose, parentPath)].flatMap(([path, files]) => looseRoots(survey, path, files)),
  ];
  const real = candidates.filter(({ entry }) => !isIllustrative(entry.path));
  const offered = real.length > 0 || taken.length > 0 ? real : candidates;
  const outermost = (all: readonly Candidate[]): DeployedTarget[] =>
    new Outermost(deploy, taken).offer(all).offer(charts).targets;
  const first = outermost(offered);
  const configured = withArgoSettings(survey, offered, first, taken);
  const targets = configured ? outermost(configured) : first;
  return targets.map((root) => ({ ...root, joins: "its Argo CD", unclaimed: isUnusedBase(root.entry.path, tops) }));
}

function kustomizationRoot(survey: Survey, path: string): Candidate {
  return { entry: { path, tool: "kubectl" }, foundBy: FOUND_BY, marks: [survey.kustomizations.get(path) ?? path] };
}

function looseRoots(survey: Survey, path: string, files: readonly string[]): Candidate[] {
  return alternativesAmong(withRivalries(survey, files)).map(({ files: own, variant }) => {
    const parts = own.map((file) => file.path);
    const names = namesOfAlternative(path, variant);
    return { entry: { path, tool: "kubectl", parts }, foundBy: FOUND_BY, marks: parts, variant, names };
  });
}

/** A kustomization under `base` that nothing includes, where others are overlays for a cluster or an environment. */
function isUnusedBase(path: string, tops: ReadonlySet<string>): boolean {
  const isOverlay = (top: string): boolean => clusterIn(top, undefined) !== undefined;
  return tops.has(path) && path.split("/").some(isBase) && !isOverlay(path) && [...tops].some(isOverlay);
}

/** Applications cannot be in one cluster when they share a name and a destination, or bring two environments to one namespace. */
function withRivalries({ workspace }: Survey, paths: readonly string[]): KeyedFile[] {
  const applicationsIn = (path: string): { name?: string; place: string; environment?: string }[] =>
    objectsIn(workspace, path)
      .filter((node) => textAt(node, "kind") === "Application")
      .map((node) => ({
        name: textAt(node, "metadata", "name"),
        place: ["server", "name", "namespace"].map((field) => textAt(node, "spec", "destination", field)).join(),
        environment: environmentIn(baseName(path)),
      }));
  const byPlace = groupedBy(paths.flatMap(applicationsIn), ({ place }) => place);
  return paths.map((path) => ({
    path,
    keys: applicationsIn(path).map(({ name, place, environment }) => {
      const isContested =
        environment && byPlace.get(place)?.some((other) => other.environment && other.environment !== environment);
      return isContested ? place : `${place} ${name}`;
    }),
  }));
}
