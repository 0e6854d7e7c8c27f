import type { Gap } from "../render/core/output.js";
import { readYaml } from "../yaml/parse.js";
import { code } from "../yaml/prose.js";
import { ARGO_APPLICATION, FLUX_KUSTOMIZATION } from "./contents.js";
import type { Survey } from "./survey.js";
import type { DeployedTarget } from "./target.js";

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
