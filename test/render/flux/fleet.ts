import { bootstrap, configMap, deployment, flux, kustomization, object, variablesFrom } from "./manifests.js";

const childDefaults = flux("any", "./unused", { postBuild: { substitute: { zone: "${region}-a" } } }).replace(
  / {2}path: .*\n/,
  "",
);

/** Two clusters that use every override, a parent that patches and substitutes its children, and variables that another Kustomization makes. */
export const FLEET = {
  ...Object.fromEntries(
    [
      ["prod", "3"],
      ["staging", "1"],
    ].flatMap(([name, replicas]) => [
      [`clusters/${name}/flux-system/gotk-sync.yaml`, bootstrap(`./clusters/${name}`)],
      [
        `clusters/${name}/a-tenants.yaml`,
        flux("tenants", "./tenants", {
          ...variablesFrom("ConfigMap/settings"),
          patches: [{ patch: childDefaults, target: { kind: "Kustomization" } }],
        }),
      ],
      [`clusters/${name}/z-settings.yaml`, flux("settings", `./settings/${name}`)],
      [`settings/${name}/settings.yaml`, configMap("settings", { stage: name, region: "eu", web_replicas: replicas })],
      [
        `apps/web/${name}/kustomization.yaml`,
        kustomization({
          namespace: "ignored",
          namePrefix: "own-",
          resources: ["../base"],
          images: [{ name: "web", newTag: "own" }],
        }),
      ],
    ]),
  ),
  "tenants/web.yaml": flux("web", "./apps/web/${stage}", {
    ...variablesFrom("ConfigMap/settings"),
    targetNamespace: "shop",
    namePrefix: "shop-",
    nameSuffix: "-v2",
    components: ["../../../components/budget"],
    images: [{ name: "web", newName: "registry.example.com/web", newTag: "2.0" }],
    commonMetadata: { labels: { team: "shop" } },
    patches: [{ target: { kind: "Deployment" }, patch: "- op: add\n  path: /spec/minReadySeconds\n  value: $${ready:=5}\n" }],
  }),
  "tenants/jobs.yaml": flux("jobs", "./apps/jobs"),
  "apps/web/base/kustomization.yaml": kustomization({
    resources: ["web.yaml"],
    configMapGenerator: [{ name: "web", literals: ["zone=${zone}", "price=$$5"] }],
  }),
  "apps/web/base/web.yaml": deployment("web", "${web_replicas:=2}"),
  "components/budget/kustomization.yaml": kustomization({
    apiVersion: "kustomize.config.k8s.io/v1alpha1",
    kind: "Component",
    resources: ["budget.yaml"],
  }),
  "components/budget/budget.yaml": object("policy/v1", "PodDisruptionBudget", "budget", {
    spec: { maxUnavailable: "${unavailable:-25%}", selector: { matchLabels: { app: "web" } } },
  }),
  "apps/jobs/.hidden/worker.yml": deployment("worker"),
  "apps/jobs/skipped.json": JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "skipped" } }),
  "apps/jobs/empty.yaml": "# nothing yet\n",
  "apps/jobs/mailer/kustomization.yaml": kustomization({ resources: ["mailer.yaml"] }),
  "apps/jobs/mailer/mailer.yaml": deployment("mailer", "${untouched}", {
    annotations: { "kustomize.toolkit.fluxcd.io/substitute": "disabled" },
  }),
  "apps/jobs/mailer/unlisted.yaml": deployment("unlisted"),
};
