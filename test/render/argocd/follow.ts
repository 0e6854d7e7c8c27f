import { stringify } from "yaml";
import { configOf, readConfig } from "../../../src/config/load.js";
import { assembleCluster } from "../../../src/render/cluster.js";
import { deploy } from "../../../src/render/deploy.js";
import { Jobs } from "../../../src/render/core/jobs.js";
import type { Applied } from "../../../src/render/core/applied.js";
import type { Problem } from "../../../src/render/core/output.js";
import { memorySnapshot } from "../../../src/source/snapshot.js";
import { Workspace } from "../../../src/source/workspace.js";
import { locationOf } from "../../../src/yaml/origin.js";

export const HERE = "https://git.example.com/team/gitops.git";
export const IN_CLUSTER = "https://kubernetes.default.svc";

export const document = (value: object) => `---\n${stringify(value, { lineWidth: 0 })}`;

export function application(name: string, source: object, spec: object = {}) {
  const destination = { server: IN_CLUSTER, namespace: name };
  return document({
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Application",
    metadata: { name, namespace: "argocd" },
    spec: { source: { repoURL: HERE, ...source }, destination, ...spec },
  });
}

export function applicationSet(
  generators: object[],
  template: { path: string; namespace: string; cluster?: string; helm?: object },
  spec: object = {},
) {
  const destination = { name: template.cluster ?? "in-cluster", namespace: template.namespace };
  return document({
    apiVersion: "argoproj.io/v1alpha1",
    kind: "ApplicationSet",
    metadata: { name: "set", namespace: "argocd" },
    spec: {
      generators,
      template: {
        metadata: {
          name: [template.namespace, template.path.replace("{{path}}", "{{path.basename}}"), template.cluster]
            .filter(Boolean)
            .join("-"),
        },
        spec: { source: { repoURL: HERE, path: template.path, helm: template.helm }, destination },
      },
      ...spec,
    },
  });
}

export function deployment(name: string, annotations?: object) {
  const template = { metadata: { labels: { app: name } }, spec: { containers: [{ name, image: "web:1" }] } };
  return document({
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name, annotations },
    spec: { replicas: 2, selector: { matchLabels: { app: name } }, template },
  });
}

/** Follows the documents of root.yaml. */
export async function follow(files: Record<string, string>) {
  const workspace = new Workspace(memorySnapshot(files));
  const jobs = new Jobs({ fetch: false });
  const options = { ruleIds: [], allowOutsidePaths: false };
  const config = configOf(".unwedge.yaml", readConfig(".unwedge.yaml", files[".unwedge.yaml"] ?? "", options), options);
  const entry = { path: "", tool: "kubectl", parts: ["root.yaml"] } as const;
  const deployed = await jobs.settle(() => deploy({ workspace, jobs, config }, entry, () => ({}))).finally(() => jobs.dispose());
  const synced = (applied: readonly Applied[]) => applied.filter((part) => !deployed.entry.includes(part));
  const destinations = [...deployed.destinations].map(
    ([name, applied]) => [name, assembleCluster(name, {}, synced(applied))] as const,
  );
  const all = destinations.map(([, cluster]) => cluster);
  const applied = [...deployed.destinations.values()].flat();
  const told = ({ origin, reason }: Problem) => `${locationOf(origin).path}: ${reason}`;
  return {
    complete: applied.every(({ leads = [] }) => leads.length === 0),
    generated: all.flatMap(({ generated }) => generated),
    resources: all.flatMap(({ resources }) => resources),
    releases: all.flatMap(({ releases }) => releases),
    deployed: [...destinations].flatMap(([cluster, { resources }]) =>
      resources
        .filter(({ kind }) => kind === "Deployment")
        .map(({ namespace, name }) => `${cluster && `${cluster}:`}${namespace}/${name}`),
    ),
    gaps: all.flatMap(({ gaps }) => gaps.map(told)),
    failures: all.flatMap(({ failures }) => failures.map(told)),
  };
}
