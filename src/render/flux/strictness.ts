import type { ClusterSettings } from "../../config/config.js";
import { cached } from "../../source/cached.js";
import { type Node, nodeAt, textAt, toJson } from "../../yaml/node.js";
import type { ClusterObjects } from "../core/cluster-objects.js";
import type { FluxInstance } from "../core/output.js";

/** Whether an unset variable fails the build: by the controller's feature gate, else from Flux 2.9 on. Lenient when nothing says. */
export function substitutesStrictly(
  settings: ClusterSettings,
  objects: ClusterObjects,
  instance: FluxInstance | undefined,
): boolean {
  const controller = objects.ofKind("Deployment").find(({ name }) => name === "kustomize-controller")?.node;
  const gate = [nodeAt(controller, "spec"), nodeAt(instance?.spec, "kustomize")]
    .map((node) => node && gateIn(node))
    .find((found) => found !== undefined);
  if (gate !== undefined) return gate;
  const version =
    settings.flux ??
    textAt(controller, "metadata", "labels", "app.kubernetes.io/version") ??
    textAt(instance?.spec, "distribution", "version") ??
    "";
  const [, major = 0, minor = 0] = /^[v~^>= ]*(\d+)\.(\d+)/.exec(version)?.map(Number) ?? [];
  return major > 2 || (major === 2 && minor >= 9);
}

const gateIn = cached((node: Node): boolean | undefined => {
  const setting = [...JSON.stringify(toJson(node)).matchAll(/StrictPostBuildSubstitutions=(\w+)/g)].at(-1);
  return setting ? setting[1] === "true" : undefined;
});
