import type { RenderedCluster, Resource } from "../render/core/output.js";
import { isInferred, isModelled, scopeOf } from "./objects.js";
import { isFragment } from "./workloads.js";

// Any other custom resource may be an operator's order for pods.
const PODLESS_DOMAINS = [
  "k8s.io",
  "fluxcd.io",
  "cert-manager.io",
  "external-secrets.io",
  "bitnami.com",
  "keda.sh",
  "cilium.io",
  "traefik.io",
  "containo.us",
  "kyverno.io",
  "istio.io",
];
const PODLESS_KINDS = new Set([
  "ServiceMonitor",
  "PodMonitor",
  "PrometheusRule",
  "Probe",
  "Route",
  "Application",
  "ApplicationSet",
  "AppProject",
]);

function makesUnseenPods(resource: Resource): boolean {
  if (isInferred(resource) || resource.kind === "Gateway") return true;
  if (isModelled(resource)) return isFragment(resource);
  const isCustom = resource.group.includes(".") && !PODLESS_DOMAINS.some((domain) => `.${resource.group}`.endsWith(`.${domain}`));
  return isCustom && !PODLESS_KINDS.has(resource.kind);
}

/** The namespaces that may hold pods which the model lacks. "*" stands for all of them. */
export function partlySeenNamespaces({ gaps, releases, resources, failures }: RenderedCluster): Set<string> {
  // The distribution runs pods of its own in kube-system.
  const namespaces = new Set(["kube-system"]);
  if (failures.length > 0) namespaces.add("*");
  for (const { hides } of gaps) if (hides !== undefined) namespaces.add(scopeOf(hides));
  for (const release of releases) if (release.basis === "inferred") namespaces.add(scopeOf(release.namespace));
  for (const resource of resources) if (makesUnseenPods(resource)) namespaces.add(scopeOf(resource.namespace));
  return namespaces;
}
