import { Workspace } from "../../source/workspace.js";
import { type MapNode, scalarAt, textAt } from "../../yaml/node.js";
import { withSteps } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import type { Problem, ReleaseReport, Resource } from "../core/output.js";
import type { SourceContext } from "./context.js";
import { BUILD_OPTIONS, installationsFor } from "./installation.js";

const SCRIPT = /\.(sh|bash|ps1|py|tf|tfvars|tftpl|hcl|j2|mk)$|(^|\/)(makefile|justfile|taskfile\.ya?ml)$/i;

/** A failure for each chart of a kustomization, when it is certain that Argo CD runs kustomize without `--enable-helm`. */
export function refusedCharts(
  context: SourceContext,
  application: Resource,
  source: MapNode,
  releases: readonly ReleaseReport[],
): Problem[] {
  const installations = releases.length === 0 ? [] : installationsFor(context, application);
  const keys = [BUILD_OPTIONS, `${BUILD_OPTIONS}.${textAt(source, "kustomize", "version")}`];
  const options = installations.flatMap(({ settings }) => keys.flatMap((key) => scalarAt(settings, key) ?? []));
  // A kustomize of one's own may be a script that adds the flag.
  const mayAllow =
    options.some(({ value, unknown }) => unknown !== undefined || /--enable-helm(?!=false)|\$\{/.test(String(value))) ||
    textAt(source, "kustomize", "version") !== undefined ||
    installations.some(({ hasPlugins }) => hasPlugins);
  if (mayAllow || (options.length === 0 && (!installations.some(({ whole }) => whole) || isEnabledByScript(context.workspace))))
    return [];
  const steps = options.map(({ origin }) => ({ kind: "variable", name: BUILD_OPTIONS, origin }) as const);
  return releases.map(({ owner, chartName }) => ({
    origin: withSteps(owner.node.origin, steps),
    reason:
      `Argo CD runs kustomize without Helm, so it cannot inflate the chart ${code(chartName)}. ` +
      `Add \`--enable-helm\` to \`${BUILD_OPTIONS}\` in \`argocd-cm\`.`,
  }));
}

/** A key that a script or Terraform sets stays when Git, which lacks it, is applied. */
function isEnabledByScript(workspace: Workspace): boolean {
  return workspace.memo("argocd:helm-enabled-by-script", () =>
    workspace.files().some((path) => {
      const text = (SCRIPT.test(path) && workspace.text(path).content) || "";
      return text.includes("--enable-helm") && /buildOptions/i.test(text);
    }),
  );
}
