import { parentPath } from "../../source/paths.js";
import { isArgoEntry } from "../argocd/index.js";
import { isBroken, objectsIn } from "./flux-declarations.js";
import { isIllustrative, isNamedAsPatch } from "./layout.js";
import type { Outline } from "./outline.js";
import type { Survey } from "./survey.js";
import { byDepth, type Candidate, type OutlinedTarget, Outermost, type Target } from "./target.js";

/** Where the Applications and ApplicationSets are that no other deploys. */
export function findArgoRoots(
  survey: Survey,
  outline: (target: Target) => Outline,
  taken: readonly OutlinedTarget[],
  charts: readonly Candidate[],
): OutlinedTarget[] {
  const holders = survey.files.filter((file) => survey.traits(file).argo && holdsApplications(survey, file));
  const included = holders.filter((file) => survey.isIncluded(file));
  const tops = new Set(included.flatMap((file) => survey.topsOf(file)));
  // Where a kustomization lists the Applications beside it, one that it leaves out is switched off.
  const listed = new Set(included.filter((file) => survey.above(file).has(parentPath(file))).map(parentPath));
  const used = new Set(taken.flatMap((target) => [...target.outline.footprint.files]));
  const loose = new Map<string, string[]>();
  for (const file of holders.filter(
    (path) => !survey.isIncluded(path) && !listed.has(parentPath(path)) && !isNamedAsPatch(path) && !used.has(path),
  )) {
    loose.set(parentPath(file), [...(loose.get(parentPath(file)) ?? []), file]);
  }
  const foundBy = "it holds Argo CD Applications that no other deploys";
  const candidates: Candidate[] = [
    ...[...tops].map((path): Candidate => ({ entry: { path, tool: "kubectl" }, foundBy, marks: [path] })),
    ...[...loose].map(([path, parts]): Candidate => ({ entry: { path, tool: "kubectl", parts }, foundBy, marks: parts })),
  ];
  const real = candidates.filter(({ entry }) => !isIllustrative(entry.path));
  return new Outermost(outline, taken)
    .offer((real.length > 0 || taken.length > 0 ? real : candidates).sort(byDepth))
    .offer(charts).targets;
}

function holdsApplications({ workspace }: Survey, file: string): boolean {
  return isBroken(workspace, file) || objectsIn(workspace, file).some((node) => node.kind === "map" && isArgoEntry(node));
}
