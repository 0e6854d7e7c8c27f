import type { Resource } from "../render/core/output.js";
import { booleanAt, entriesAt, itemsAt, mapAt, presentAt, textAt, type Node } from "../yaml/node.js";
import { isInferred, type ObjectIndex } from "./objects.js";
import type { PodIndex } from "./pod-index.js";
import { asText, read, type Reading } from "./reading.js";
import { labelsOf, selectorFor } from "./selector.js";
import type { Workload } from "./workloads.js";

// Gates are services that other requests must pass: admission webhooks, aggregated APIs and external authentication.

export interface Gate {
  readonly resource: Resource;
  /** Where it names its Service. */
  readonly node: Node;
  readonly backends: readonly Workload[];
}

export interface Webhook extends Gate {
  readonly name: string;
  readonly index: number;
  readonly entry: Node;
  readonly failurePolicy: Reading<string>;
  readonly serviceNamespace: string;
}

interface ServiceName {
  readonly namespace: string;
  readonly name: string;
}

const AUTH_ANNOTATION = /^(nginx\.ingress\.kubernetes\.io|ingress\.kubernetes\.io|haproxy-ingress\.github\.io)\/auth-url$/;

function serviceIn(reference: Node): ServiceName {
  return { namespace: textAt(reference, "namespace") ?? "", name: textAt(reference, "name") ?? "" };
}

function backendsOf({ namespace, name }: ServiceName, objects: ObjectIndex, pods: PodIndex): readonly Workload[] {
  const service = objects.find("Service", namespace, name);
  const labels = labelsOf(mapAt(service?.node, "spec", "selector"));
  // Charts name a Service after the workload behind it.
  if (!service) return pods.inferredNamed(namespace, name).filter(({ resource, onTrial }) => resource.name === name && !onTrial);
  return labels.size === 0 ? [] : pods.select(service, selectorFor(labels)).filter(({ lifecycle }) => lifecycle !== "batch");
}

/** The webhooks that are served from inside the cluster. */
export function webhooksOf(objects: ObjectIndex, pods: PodIndex): Webhook[] {
  return objects.all("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration").flatMap((resource) =>
    itemsAt(resource.node, "webhooks").flatMap((entry, index) => {
      const node = mapAt(entry, "clientConfig", "service");
      if (!node) return [];
      const service = serviceIn(node);
      const failurePolicy = read(entry, ["failurePolicy"], asText, resource.apiVersion.endsWith("v1beta1") ? "Ignore" : "Fail");
      const name = textAt(entry, "name") ?? resource.name;
      const backends = backendsOf(service, objects, pods);
      return [
        {
          resource,
          node,
          name,
          index,
          entry,
          failurePolicy,
          serviceNamespace: service.namespace,
          backends: backends.length > 0 ? backends : siblingsOf(resource, pods),
        },
      ];
    }),
  );
}

/** An inferred webhook is served by the same component of its release. */
function siblingsOf(resource: Resource, pods: PodIndex): Workload[] {
  const { chart } = resource;
  if (!chart || !isInferred(resource)) return [];
  const isSibling = ({ resource: other }: Workload): boolean =>
    other.chart?.release === chart.release && other.chart.component === chart.component;
  return pods.inferredNamed(chart.release.namespace, chart.release.name).filter(isSibling);
}

/** The rule by which a webhook is called when a pod is created. */
export function podCreationRule({ entry }: Webhook): Node | undefined {
  return itemsAt(entry, "rules").find((rule) => {
    const lists = (field: string, ...wanted: string[]): boolean =>
      itemsAt(rule, field).some((item) => ["*", ...wanted].includes(textAt(item) ?? "?"));
    return (
      lists("operations", "CREATE") &&
      lists("apiGroups", "") &&
      lists("apiVersions", "v1") &&
      lists("resources", "pods", "*/*") &&
      textAt(rule, "scope") !== "Cluster"
    );
  });
}

/** The APIs that the API server passes on to a Service. */
export function aggregatedApisOf(objects: ObjectIndex, pods: PodIndex): Gate[] {
  return objects.all("APIService").flatMap((resource) => {
    const node = mapAt(resource.node, "spec", "service");
    return node ? [{ resource, node, backends: backendsOf(serviceIn(node), objects, pods) }] : [];
  });
}

/** External authentication, as ingress-nginx, HAProxy, Traefik and Envoy Gateway declare it. */
export function authGatesOf(objects: ObjectIndex, pods: PodIndex): Gate[] {
  const ingresses = objects.all("Ingress");
  const addresses = [
    ...ingresses.flatMap((resource) =>
      [...entriesAt(resource.node, "metadata", "annotations")]
        .filter(([key]) => AUTH_ANNOTATION.test(key))
        .map(([, node]) => ({ resource, node })),
    ),
    ...objects
      .all("Middleware")
      .map((resource) => ({ resource, node: presentAt(resource.node, "spec", "forwardAuth", "address") })),
  ];
  const published = addresses.length > 0 ? servicesByHost(ingresses) : new Map<string, ServiceName>();
  const byAddress = addresses.flatMap(({ resource, node }) => {
    const host = /^\w+:\/\/((?:\$\{[^}]*\}|[^/:])+)/.exec(textAt(node) ?? "")?.[1];
    if (!node || host === undefined) return [];
    const [name = "", namespace = resource.namespace, suffix = "svc"] = host.split(".");
    const service = published.get(host) ?? (suffix === "svc" ? { namespace, name } : undefined);
    return service ? [{ resource, node, backends: backendsOf(service, objects, pods) }] : [];
  });
  const byReference = objects.all("SecurityPolicy").flatMap((resource) => {
    const auth = presentAt(resource.node, "spec", "extAuth");
    const server = presentAt(auth, "http") ?? presentAt(auth, "grpc");
    const references = [...itemsAt(server, "backendRefs"), presentAt(server, "backendRef")].filter(
      (reference) => reference !== undefined,
    );
    const [node] = references;
    if (!node || booleanAt(auth, "failOpen")) return [];
    const services = references.map((reference) => ({
      namespace: textAt(reference, "namespace") ?? resource.namespace,
      name: textAt(reference, "name") ?? "",
    }));
    return [{ resource, node, backends: services.flatMap((service) => backendsOf(service, objects, pods)) }];
  });
  return [...byAddress, ...byReference];
}

/** The hosts whose every path leads to one Service. */
function servicesByHost(ingresses: readonly Resource[]): Map<string, ServiceName> {
  const services = new Map<string, ServiceName>();
  const shared = new Set<string>();
  for (const { node, namespace } of ingresses) {
    for (const rule of itemsAt(node, "spec", "rules")) {
      const host = textAt(rule, "host") ?? "";
      for (const path of itemsAt(rule, "http", "paths")) {
        const name = textAt(path, "backend", "service", "name") ?? textAt(path, "backend", "serviceName") ?? "";
        const other = services.get(host);
        if (other && (other.name !== name || other.namespace !== namespace)) shared.add(host);
        services.set(host, { namespace, name });
      }
    }
  }
  for (const host of shared) services.delete(host);
  return services;
}
