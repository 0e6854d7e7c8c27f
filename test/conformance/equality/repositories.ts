import fc from "fast-check";
import { stringify } from "yaml";
import type { Texts } from "../../support/check.js";

// A repository is a row of choices, and a change makes a few of them again. Each choice lands in another kind of file.

const APPS = ["web", "api"] as const;
const CLUSTERS = ["prod", "staging"] as const;

const OF_APP = {
  replicas: [1, 2, "variable"],
  budget: ["none", "minAvailable", "maxUnavailable"],
  scaler: ["none", "hpa", "http"],
  claim: ["none", "ReadWriteOnce", "ReadWriteMany"],
  chartReplicas: [1, 2],
  chartBudget: [false, true],
  /** A source of values that the release asks for whether or not it exists. */
  optionalValues: [undefined, 1, 3],
  /** Files that take part only because they exist: a `.sourceignore`, and Argo CD's `.argocd-source.yaml`. */
  dotFile: [false, true],
  /** What the pods read their environment from, and what the app supplies of it. */
  reads: ["nothing", "key", "secret"],
  supplies: ["all", "another key", "nothing"],
  dependsOn: ["nothing", "the other", "a stranger"],
  /** A custom resource whose definition is in the app's own chart. */
  custom: [false, true],
  lateSettings: [false, true],
} as const;
const OF_CLUSTER = {
  variable: [1, 2, 3],
  patched: [undefined, 1, 3],
  component: [false, true],
  runsApi: [true, false],
  ownNamespace: [true, true, false],
} as const;

type Choices<T> = { -readonly [K in keyof T]: T[K] extends readonly (infer V)[] ? V : never };
type App = Choices<typeof OF_APP> & { name: string; form: "kustomization" | "folder" | "chart" };
type Cluster = Choices<typeof OF_CLUSTER> & { name: string };
interface Repository {
  style: "flux" | "argocd" | "kustomize";
  apps: App[];
  clusters: Cluster[];
}

const choose = <T extends Record<string, readonly unknown[]>>(options: T) =>
  fc.record(Object.fromEntries(Object.entries(options).map(([key, values]) => [key, fc.constantFrom(...values)])));

const repository = fc.record({
  style: fc.constantFrom("flux", "flux", "argocd", "argocd", "kustomize"),
  apps: fc.tuple(
    ...APPS.map((name) => choose({ ...OF_APP, name: [name], form: ["kustomization", "folder", "folder", "chart", "chart"] })),
  ),
  clusters: fc.tuple(...CLUSTERS.map((name) => choose({ ...OF_CLUSTER, name: [name] }))),
}) as unknown as fc.Arbitrary<Repository>;

const edit = fc.oneof(
  ...Object.entries({ apps: OF_APP, clusters: OF_CLUSTER }).flatMap(([list, options]) =>
    Object.entries(options).map(([key, values]) =>
      fc.tuple(fc.nat(1), fc.integer({ min: 1, max: 2 })).map(([index, step]) => (_: Repository, after: Repository) => {
        const [item, choices] = [after[list as "apps"][index] as Record<string, unknown>, values as readonly unknown[]];
        item[key] = choices[(choices.indexOf(item[key]) + step) % choices.length];
      }),
    ),
  ),
);

// A file that goes, and leaves a hazard behind, is the change that is easiest to miss: the head never opens it.
const REMOVALS: [Partial<App>, Partial<App>][] = [
  [{ form: "folder", replicas: 1, scaler: "hpa" }, { scaler: "none" }],
  [{ form: "folder", replicas: 1, dotFile: true }, { dotFile: false }],
  [{ form: "chart", chartReplicas: 1, scaler: "none", optionalValues: 3 }, { optionalValues: undefined }],
];
// The order of a sync goes wrong only when several choices meet, which chance alone seldom brings about.
const MISORDERINGS: [Partial<App>, Partial<App>][] = [
  [{ form: "chart", custom: false }, { custom: true }],
  [{ form: "folder", reads: "key", supplies: "all", lateSettings: false }, { lateSettings: true }],
  [{ form: "folder", reads: "key", supplies: "all" }, { supplies: "another key" }],
  [{ dependsOn: "nothing" }, { dependsOn: "the other" }],
];
const oneOf = (steps: [Partial<App>, Partial<App>][]) =>
  fc.constantFrom(...steps).map(([given, changed]) => (before: Repository, after: Repository) => {
    Object.assign(before.apps[0]!, given);
    Object.assign(after.apps[0]!, given, changed);
  });

const edits = fc.oneof(
  { weight: 3, arbitrary: fc.array(edit, { minLength: 1, maxLength: 3 }) },
  fc.tuple(oneOf(REMOVALS)),
  fc.tuple(oneOf(MISORDERINGS)),
);

export const changedRepository = fc.tuple(repository, edits).map(([start, changes]) => {
  const [before, after] = [structuredClone(start), structuredClone(start)];
  for (const change of changes) change(before, after);
  return { base: filesOf(before), head: filesOf(after) };
});

const object = (apiVersion: string, kind: string, name: string, fields: object, namespace = "shop") =>
  `---\n${stringify({ apiVersion, kind, metadata: { name, namespace }, ...fields })}`;

function deployment({ name, claim, reads }: App, replicas: unknown) {
  const reference = { [reads === "key" ? "configMapKeyRef" : "secretKeyRef"]: { name: `${name}-settings`, key: "mode" } };
  const env = reads === "nothing" ? [] : [{ name: "MODE", valueFrom: reference }];
  const volumes = claim !== "none" ? [{ name: "data", persistentVolumeClaim: { claimName: name } }] : [];
  const template = { metadata: { labels: { app: name } }, spec: { containers: [{ name, image: "app:1", env }], volumes } };
  return object("apps/v1", "Deployment", name, { spec: { replicas, selector: { matchLabels: { app: name } }, template } });
}

const budget = (name: string, field: string, title = name) =>
  object("policy/v1", "PodDisruptionBudget", title, { spec: { [field]: 1, selector: { matchLabels: { app: name } } } });

/** What lies beside the workload, whoever makes that. */
function companions({ name, budget: field, scaler, claim, supplies, custom, lateSettings }: App): Texts {
  const data = { [supplies === "all" ? "mode" : "level"]: "high" };
  const annotations = { "argocd.argoproj.io/sync-wave": lateSettings ? "1" : "0" };
  const metadata = { name: `${name}-${supplies === "nothing" ? "notes" : "settings"}`, namespace: "shop", annotations };
  const target = { apiVersion: "apps/v1", kind: "Deployment", name };
  const storage = { accessModes: [claim], resources: { requests: { storage: "1Gi" } } };
  return {
    "settings.yaml":
      object("v1", "ConfigMap", "", { metadata, data }) + object("v1", "Secret", "", { metadata, stringData: data }),
    ...(custom && { "queue.yaml": object(`${name}.example.com/v1`, "Queue", name, {}) }),
    ...(field !== "none" && { "budget.yaml": budget(name, field) }),
    ...(claim !== "none" && { "claim.yaml": object("v1", "PersistentVolumeClaim", name, { spec: storage }) }),
    ...(scaler === "hpa" && {
      "scaler.yaml": object("autoscaling/v2", "HorizontalPodAutoscaler", name, {
        spec: { scaleTargetRef: target, minReplicas: 2, maxReplicas: 4 },
      }),
    }),
    ...(scaler === "http" && {
      "scaler.yaml": object("http.keda.sh/v1alpha1", "HTTPScaledObject", name, {
        spec: { scaleTargetRef: target, replicas: { min: 1 } },
      }),
    }),
  };
}

function chart(app: App): Texts {
  const workload = deployment(app, "COUNT").replace("COUNT", "{{ .Values.replicaCount }}");
  const group = `${app.name}.example.com`;
  const version = { name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } };
  const spec = { group, scope: "Namespaced", names: { kind: "Queue", plural: "queues" }, versions: [version] };
  return {
    "templates/definition.yaml": object("apiextensions.k8s.io/v1", "CustomResourceDefinition", `queues.${group}`, { spec }),
    "Chart.yaml": `apiVersion: v2\nname: ${app.name}\nversion: 1.0.0\n`,
    "values.yaml": `replicaCount: ${app.chartReplicas}\n`,
    "templates/deployment.yaml": workload,
    ...(app.chartBudget && { "templates/budget.yaml": budget(app.name, "minAvailable", `${app.name}-chart`) }),
  };
}

const FLUX_SOURCE = { kind: "GitRepository", name: "flux-system", namespace: "flux-system" };

function appFiles(app: App, style: Repository["style"]): Texts {
  const { name, form, optionalValues } = app;
  const replicas = app.replicas !== "variable" ? app.replicas : style === "flux" ? "${replicas:=2}" : 2;
  const files = companions(app);
  const values = app.replicas === 2 ? {} : { replicaCount: replicas };
  const extra = stringify({ replicaCount: optionalValues });
  if (form !== "chart") files["deployment.yaml"] = deployment(app, replicas);
  else if (style === "flux") {
    const valuesFrom = [{ kind: "ConfigMap", name: `${name}-values`, optional: true }];
    const spec = { interval: "1m", chart: { spec: { chart: `./charts/${name}`, sourceRef: FLUX_SOURCE } }, valuesFrom, values };
    files["release.yaml"] = object("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, { spec });
    if (optionalValues) files["values.yaml"] = object("v1", "ConfigMap", `${name}-values`, { data: { "values.yaml": extra } });
  }
  const inflated = form === "chart" && style === "kustomize";
  if (form === "kustomization" || style === "kustomize") {
    const helm = { helmGlobals: { chartHome: "../../charts" }, helmCharts: [{ name, releaseName: name, valuesInline: values }] };
    files["kustomization.yaml"] = stringify({ resources: Object.keys(files), ...(inflated && helm) });
  }
  if (app.dotFile && style === "flux" && form !== "kustomization") files[".sourceignore"] = "budget.yaml\n";
  if (app.dotFile && style === "argocd" && form === "kustomization")
    files[".argocd-source.yaml"] = stringify({ kustomize: { replicas: [{ name, count: 1 }] } });
  const optional = optionalValues && style === "argocd" ? { [`values/${name}.yaml`]: extra } : {};
  return { ...within(`apps/${name}`, files), ...(form === "chart" && { ...within(`charts/${name}`, chart(app)), ...optional }) };
}

function clusterFiles(cluster: Cluster, { style, apps: all }: Repository): Texts {
  const apps = all.filter(({ name }) => cluster.runsApi || name !== "api");
  const patch = stringify([{ op: "add", path: "/spec/replicas", value: cluster.patched }]);
  const patches = cluster.patched ? [{ patch, target: { kind: "Deployment" } }] : [];
  const components = cluster.component ? ["../../components/tolerant"] : [];
  const each = (print: (app: App) => string) => Object.fromEntries(apps.map((app) => [`${app.name}.yaml`, print(app)]));
  const namespace = object("v1", "Namespace", cluster.ownNamespace ? "shop" : "other", {});
  if (style === "kustomize")
    return {
      "namespace.yaml": namespace,
      "kustomization.yaml": stringify({
        resources: ["namespace.yaml", ...apps.map(({ name }) => `../../apps/${name}`)],
        patches,
        components,
      }),
    };
  if (style === "argocd") {
    const application = (name: string, source: object) => {
      const destination = { server: "https://kubernetes.default.svc", namespace: "shop" };
      const spec = { project: "default", destination, source: { repoURL: "https://example.com/acme/fleet.git", ...source } };
      return object("argoproj.io/v1alpha1", "Application", name, { spec }, "argocd");
    };
    const helm = (name: string) => ({ releaseName: name, valueFiles: [`/values/${name}.yaml`], ignoreMissingValueFiles: true });
    return each(
      ({ name, form }) =>
        application(name, { path: `apps/${name}`, ...(form === "kustomization" && { kustomize: { patches, components } }) }) +
        (form === "chart" ? application(`${name}-chart`, { path: `charts/${name}`, helm: helm(name) }) : ""),
    );
  }
  const flux = (name: string, spec: object) =>
    object(
      "kustomize.toolkit.fluxcd.io/v1",
      "Kustomization",
      name,
      { spec: { interval: "1m", prune: true, sourceRef: FLUX_SOURCE, ...spec } },
      "flux-system",
    );
  const source = { spec: { interval: "1m", url: "https://example.com/acme/fleet" } };
  const postBuild = { substituteFrom: [{ kind: "ConfigMap", name: "variables" }] };
  return {
    "flux-system/gotk-sync.yaml":
      object("source.toolkit.fluxcd.io/v1", "GitRepository", "flux-system", source, "flux-system") +
      flux("flux-system", { path: `./clusters/${cluster.name}` }),
    "namespace.yaml": namespace,
    "variables.yaml": object("v1", "ConfigMap", "variables", { data: { replicas: String(cluster.variable) } }, "flux-system"),
    ...each(({ name, dependsOn: awaits }) => {
      const dependsOn =
        awaits === "nothing" ? [] : [{ name: awaits === "the other" ? APPS.find((app) => app !== name) : "mail" }];
      return flux(name, { path: `./apps/${name}`, postBuild, patches, components, dependsOn });
    }),
  };
}

function filesOf(repository: Repository): Texts {
  const patch = stringify([{ op: "add", path: "/spec/template/spec/tolerations", value: [{ operator: "Exists" }] }]);
  const component = {
    apiVersion: "kustomize.config.k8s.io/v1alpha1",
    kind: "Component",
    patches: [{ patch, target: { kind: "Deployment" } }],
  };
  return Object.assign(
    { "components/tolerant/kustomization.yaml": stringify(component) },
    ...repository.apps.map((app) => appFiles(app, repository.style)),
    ...repository.clusters.map((cluster) => within(`clusters/${cluster.name}`, clusterFiles(cluster, repository))),
  );
}

function within(folder: string, files: Texts): Texts {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}
