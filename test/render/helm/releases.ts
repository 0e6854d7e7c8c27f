import { afterAll, beforeAll } from "@jest/globals";
import { stringify } from "yaml";

export const documents = (...objects: object[]) =>
  objects.map((object) => stringify(object, { aliasDuplicateObjects: false })).join("---\n");

export const indent = (text: string, columns: number) => text.replace(/^(?=.)/gm, " ".repeat(columns));

/** A cluster named `prod` that applies everything under `apps/`. */
export function fluxCluster(spec: object = {}) {
  const metadata = (name: string) => ({ name, namespace: "flux-system" });
  const kustomization = (name: string, path: string, more: object = {}) => ({
    apiVersion: "kustomize.toolkit.fluxcd.io/v1",
    kind: "Kustomization",
    metadata: metadata(name),
    spec: { interval: "1h", prune: false, path, sourceRef: { kind: "GitRepository", name: "flux-system" }, ...more },
  });
  const source = {
    apiVersion: "source.toolkit.fluxcd.io/v1",
    kind: "GitRepository",
    metadata: metadata("flux-system"),
    spec: { interval: "1h", url: "https://git.invalid/fleet" },
  };
  return {
    "clusters/prod/sync.yaml": documents(
      source,
      kustomization("flux-system", "./clusters/prod"),
      kustomization("apps", "./apps", spec),
    ),
  };
}

export const LOCAL_CHART =
  "chart:\n  spec:\n    chart: ./charts/web\n    sourceRef: { kind: GitRepository, name: flux-system, namespace: flux-system }\n";
export const remoteChart = (version = "1.0.0", name = "web") =>
  `chart:\n  spec:\n    chart: ${name}\n    version: "${version}"\n    sourceRef: { kind: HelmRepository, name: charts }\n`;

/** `spec` is YAML, so that a test controls the lines. */
export function helmRelease(spec: string, name = "web", namespace = "shop") {
  const whole = /^interval:/m.test(spec) ? spec : `interval: 1h\n${spec}`;
  return `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: ${name}\n  namespace: ${namespace}\nspec:\n${indent(whole, 2)}`;
}

export function fluxSource(kind: "HelmRepository" | "OCIRepository" | "GitRepository", spec: object) {
  return documents({ apiVersion: "source.toolkit.fluxcd.io/v1", kind, metadata: { name: "charts", namespace: "shop" }, spec });
}

export function argoApplication(source: string) {
  const head = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata:\n  name: web\n  namespace: argocd\n";
  return `${head}spec:\n  destination: { server: "https://kubernetes.default.svc", namespace: shop }\n  source:\n${indent(source, 4)}`;
}

export const inFolder = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** Sets variables for the tests of the enclosing block. */
export function useEnvironment(variables: () => Record<string, string>) {
  let before: NodeJS.ProcessEnv;
  beforeAll(() => {
    before = process.env;
    process.env = { ...before, ...variables() };
  });
  afterAll(() => {
    process.env = before;
  });
}
