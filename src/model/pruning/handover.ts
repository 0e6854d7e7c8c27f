import type { FluxInstance, Resource } from "../../render/core/output.js";
import { itemsAt, mapAt, textAt } from "../../yaml/node.js";

const DEFAULT_COMPONENTS = ["source-controller", "kustomize-controller", "helm-controller", "notification-controller"];

/** The Flux Operator marks what it installs so that the root no longer prunes it. The rest of a bootstrap stays the root's. */
export function takesOver(instance: FluxInstance | undefined, { node, group, kind, namespace, name }: Resource): boolean {
  if (!instance) return false;
  const { spec } = instance;
  if (kind === "Namespace") return name === instance.namespace;
  if (namespace !== "" && namespace !== instance.namespace) return false;
  const sync = mapAt(spec, "sync");
  if (group.endsWith(".toolkit.fluxcd.io")) {
    const isSynced = kind === "Kustomization" || kind === (textAt(sync, "kind") ?? "GitRepository");
    return sync !== undefined && isSynced && name === (textAt(sync, "name") || instance.namespace);
  }
  const label = (key: string): string | undefined => textAt(node, "metadata", "labels", `app.kubernetes.io/${key}`);
  const listed = itemsAt(spec, "components").map((item) => textAt(item));
  const component = label("component");
  if (label("part-of") !== "flux") return false;
  if (component === undefined) return kind !== "CustomResourceDefinition" && kind !== "PersistentVolumeClaim";
  return (listed.length > 0 ? listed : DEFAULT_COMPONENTS).includes(component);
}
