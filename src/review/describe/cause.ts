import { objectsOfHazard } from "../../fixes/trial.js";
import { type Hazard, originsBehind } from "../../rules/rule.js";
import { baseName, isWithin, parentPath } from "../../source/paths.js";
import type { Reads } from "../../source/reads.js";
import type { Workspace } from "../../source/workspace.js";
import type { Location } from "../../yaml/origin.js";
import type { ChangedLines } from "../compare/changed-lines.js";
import type { Render } from "../judge/side.js";
import type { Occurrences } from "./findings.js";

/** The changed line that best explains a new finding: a value behind it, then any line of its objects, then what brought them in. */
export function causeOf(
  group: Occurrences,
  changed: ChangedLines,
  renders: readonly Render[],
  workspace: Workspace,
): Location | undefined {
  const hazards = group.map(({ hazard }) => hazard);
  const values = hazards.flatMap(originsBehind);
  const objects = hazards.flatMap(objectsOfHazard).flatMap(({ node, chart }) => [node, chart?.release.owner.node]);
  const reads = renders.find(({ plan }) => plan.name === group[0].cluster)?.reads;
  const attempts = [
    ...values.map((origin) => () => changed.firstIn(origin, false)),
    () => removalOf(group[0].hazard, changed, reads),
    ...values.toSorted((a, b) => a.end - a.start - (b.end - b.start)).map((origin) => () => changed.firstIn(origin, true)),
    ...objects.map((node) => () => node && changed.firstIn(node.origin, true)),
    () => changeReaching(group[0].hazard, changed, reads, workspace),
  ];
  for (const attempt of attempts) {
    const location = attempt();
    if (location) return location;
  }
  return undefined;
}

/** The changed kustomization nearest above a file of the finding that the cluster no longer reads. It is what is left of a removal. */
function removalOf(hazard: Hazard, changed: ChangedLines, reads: Reads | undefined): Location | undefined {
  const files = reads?.files;
  const gone = hazard.related?.map(({ node }) => node.origin.source.path).find((path) => !files?.has(path));
  if (gone === undefined) return undefined;
  const [path] = changed.paths.filter((other) => files?.has(other) && mayList(other, gone)).sort((a, b) => b.length - a.length);
  return path === undefined ? undefined : firstChangeIn(path, changed);
}

function mayList(path: string, file: string): boolean {
  return /^kustomization/i.test(baseName(path)) && isWithin(parentPath(path), file);
}

/** A changed line of the cluster that names the finding's folder or file, such as a new entry in `resources`; or the only changed file. */
function changeReaching(
  hazard: Hazard,
  changed: ChangedLines,
  reads: Reads | undefined,
  workspace: Workspace,
): Location | undefined {
  const paths = changed.paths.filter((path) => reads?.files.has(path));
  const file = hazard.at.source.path;
  const names = [hazard.subject?.name ?? "", ...file.split("/").slice(-3).reverse()].filter((name) => name.length > 2);
  for (const name of names) {
    for (const path of paths) {
      const lines = workspace.text(path).content?.split("\n") ?? [];
      const index = lines.findIndex(
        (text, at) => text.includes(name) && changed.firstBetween(path, at + 1, at + 1) !== undefined,
      );
      if (index >= 0) return { path, line: index + 1 };
    }
  }
  const [path, ...others] = paths.length === 1 ? paths : paths.filter((other) => other === file || mayList(other, file));
  return path === undefined || others.length > 0 ? undefined : firstChangeIn(path, changed);
}

function firstChangeIn(path: string, changed: ChangedLines): Location | undefined {
  const line = changed.firstBetween(path, 1, Infinity);
  return line === undefined ? undefined : { path, line };
}
