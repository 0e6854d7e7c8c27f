import { isOperatedKind } from "../../../knowledge/operator.js";
import { toJson } from "../../../yaml/node.js";
import type { Lead } from "../../core/applied.js";
import type { Resource } from "../../core/output.js";
import { type SourceRoot, workspacePath } from "../source-root.js";
import { fixedPart } from "../sources.js";

// What the text of a ResourceSet's templates tells, when they cannot be filled.

/** Kinds that a rule reads or that lead to more objects. `<<` starts a kind that an input fills in. */
const TELLING_KIND =
  /^(<<|Deployment|StatefulSet|DaemonSet|Pod|PersistentVolume|StorageClass|HorizontalPodAutoscaler|ScaledObject|HelmRelease|Kustomization|Rollout)/;

function kindsIn(text: string): string[] {
  return Array.from(text.matchAll(/kind"?: ?"?(<<|\w+)/g), (match) => match[1] ?? "");
}

export function mayHideWorkloads({ node }: Resource): boolean {
  return kindsIn(JSON.stringify(toJson(node))).some((kind) => TELLING_KIND.test(kind) || isOperatedKind(kind));
}

/** The folders that its Kustomizations build, each up to its first input. A patch's `path` is not one. */
export function leadsOf(set: Resource, place: SourceRoot): Lead[] {
  const text = JSON.stringify(toJson(set.node));
  if (!text.includes("kustomize.toolkit.fluxcd.io/v") || !kindsIn(text).includes("Kustomization")) return [];
  const written = Array.from(text.matchAll(/\bpath"?: ?(?:\\?["'])?([^\s"'\\]+)/g), ([, path = ""]) => path);
  const paths = written.filter((path) => !/^\/(spec|metadata|data)\b/.test(path));
  const folders = paths.length === 0 ? [""] : paths.map((path) => workspacePath(place, fixedPart(path.replace("<<", "${"))));
  return folders.map((folder) => ({ by: set, folder }));
}
