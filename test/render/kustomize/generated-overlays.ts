import fc from "fast-check";
import { stringify } from "yaml";
import type { Files } from "./support.js";

// Random trees of a base, a component and overlays. Names come from small pools, so that steps often meet, clash and miss.

const pick = <T>(...values: T[]) => fc.constantFrom(...values);
const some = <T>(item: fc.Arbitrary<T>, maxLength = 2) => fc.array(item, { minLength: 1, maxLength });
const rarely = <T>(value: fc.Arbitrary<T>, oneIn = 3) =>
  fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant(undefined) }, value);
const record = <T>(fields: { [K in keyof T]: fc.Arbitrary<T[K]> }) => fc.record(fields, { noNullPrototype: true });
const maybe = (fields: Record<string, fc.Arbitrary<unknown>>, oneIn = 2) =>
  record(Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, rarely(value, oneIn)])));
const both = (...parts: fc.Arbitrary<object>[]) => fc.tuple(...parts).map((values) => Object.assign({}, ...values) as object);
const just = fc.constant;

const scalar = pick<unknown>("x", "7", 3, true, "yes", "50%", null, "", 1.5);
const pairs = fc.dictionary(pick("app", "tier", "example.com/team"), pick("web", "db", "1", "true"), {
  minKeys: 1,
  noNullPrototype: true,
});
const directive = record({ $patch: rarely(pick("delete", "replace", "merge"), 7) });
const port = (key: string) =>
  record({ [key]: pick(80, 53), protocol: rarely(pick("TCP", "UDP"), 2), name: rarely(pick("http", "dns"), 2) });

function podSpec(extra: fc.Arbitrary<object>) {
  const list = (item: fc.Arbitrary<object>) => some(both(item, extra), 3);
  const container = both(
    record({ name: pick("app", "side") }),
    maybe({
      image: pick("nginx", "nginx:1", "example.com:5000/web:2@sha256:ab"),
      args: some(pick("-v", "--port=80")),
      env: list(record({ name: pick("A", "B", "C"), value: scalar })),
      envFrom: just([{ configMapRef: { name: "settings" } }, { secretRef: { name: "token" } }]),
      ports: list(port("containerPort")),
    }),
  );
  const volumes = list(record({ name: pick("data", "conf"), configMap: rarely(just({ name: "settings" }), 2) }));
  return both(
    record({ containers: list(container) }),
    maybe({ volumes, serviceAccountName: pick("web", "default"), nodeSelector: both(pairs, extra) }),
  );
}

function object(apiVersion: string, kind: string, fields: Record<string, fc.Arbitrary<unknown>>, name = "web") {
  const annotations = fc.dictionary(pick("note", "count"), scalar, { noNullPrototype: true });
  const metadata = both(just({ name }), maybe({ labels: pairs, annotations, finalizers: some(pick("a", "b", "c")) }, 3));
  return record({ apiVersion: just(apiVersion), kind: just(kind), metadata, ...fields });
}

function patchable(extra: fc.Arbitrary<object>) {
  const values = maybe({
    count: scalar,
    nested: both(maybe({ a: scalar, b: scalar }), extra),
    list: some(record({ name: pick("a", "b") })),
  });
  return [
    object("apps/v1", "Deployment", {
      spec: record({ replicas: rarely(pick<unknown>(1, 3, "2"), 2), template: record({ spec: podSpec(extra) }) }),
    }),
    object("v1", "Service", { spec: record({ ports: some(both(port("port"), extra), 3) }) }),
    object("policy/v1", "PodDisruptionBudget", {
      spec: maybe({ minAvailable: pick<unknown>(1, "50%", null), selector: record({ matchLabels: pairs }) }),
    }),
    object("example.com/v1", "Release", { spec: record({ values }) }),
  ];
}

const RBAC = "rbac.authorization.k8s.io";
const subjects = some(
  record({ kind: just("ServiceAccount"), name: pick("web", "default"), namespace: rarely(pick("default", "blue"), 2) }),
);
const manifests = fc.tuple(
  ...patchable(just({})),
  object("v1", "ServiceAccount", {}),
  object(`${RBAC}/v1`, "ClusterRole", { rules: just([{ resourceNames: ["settings"] }]) }),
  pick("RoleBinding", "ClusterRoleBinding").chain((kind) =>
    object(`${RBAC}/v1`, kind, { subjects, roleRef: just({ apiGroup: RBAC, kind: "ClusterRole", name: "web" }) }),
  ),
  object("autoscaling/v2", "HorizontalPodAutoscaler", { spec: just({ scaleTargetRef: { kind: "Deployment", name: "web" } }) }),
);

const target = both(
  record({ kind: pick("Deployment", "Deployment", "Release", "Service|PodDisruptionBudget") }),
  maybe(
    {
      name: pick("web", "a-web", ".*web.*", "w"),
      namespace: pick("default", "blue"),
      labelSelector: pick("app=web", "!tier", "app notin (db)"),
    },
    5,
  ),
);
const pointer = pick(
  "/spec/replicas",
  "/spec/extra",
  "/metadata/annotations/note",
  "/metadata/labels/app",
  "/spec/template/spec/containers/0/args",
  "/metadata/finalizers/-",
);
const operation = record({
  op: pick("add", "add", "add", "replace", "replace", "remove", "copy", "move"),
  path: pointer,
  from: pointer,
  value: scalar,
});
const mergePatch = fc.oneof(...patchable(directive));
const patch = fc.oneof(
  { weight: 3, arbitrary: record({ patch: mergePatch.map(yaml) }) },
  { weight: 3, arbitrary: mergePatch.map((node) => ({ patch: yaml(node), target: { kind: node.kind } })) },
  record({ patch: some(operation).map(yaml), target }),
);
const fieldPath = pick(
  "metadata.labels.[example.com/team]",
  "spec.replicas",
  "spec.template.spec.containers.*.image",
  "spec.template.spec.containers.[name=app].env.[name=A].value",
);
const replacement = record({
  source: pick(
    { kind: "ConfigMap", name: "settings", fieldPath: "data.size" },
    { kind: "Service" },
    { kind: "Service", fieldPath: "spec.ports.0.port" },
  ),
  targets: some(
    record({
      select: target,
      fieldPaths: some(fieldPath, 1),
      options: both(
        record({ create: pick(true, true, false) }),
        rarely(record({ delimiter: just(":"), index: pick(-1, 0, 5) })).map(Object),
      ),
    }),
    1,
  ),
});
const literals = fc.subarray(["size=4", "mode='a b'", "html=<&>", `long=${"x".repeat(60)}`], { minLength: 1 });

const steps = both(
  maybe({ patches: some(patch) }),
  maybe({ namespace: pick("blue", "green"), namePrefix: pick("a-", "b-"), nameSuffix: just("-z") }, 4),
  maybe(
    {
      commonLabels: pairs,
      commonAnnotations: pairs,
      labels: some(record({ pairs, includeSelectors: fc.boolean(), includeTemplates: fc.boolean() })),
      replicas: some(record({ name: just("web"), count: pick(0, 5) }), 1),
      images: some(
        both(
          record({ name: pick("nginx", "example.com:5000/web", "ng.*") }),
          maybe({ newName: just("other"), newTag: just("9"), digest: just("sha256:cd") }),
        ),
      ),
      replacements: some(replacement, 1),
      configMapGenerator: some(
        record({
          name: just("settings"),
          behavior: pick("merge", "replace"),
          literals,
          options: maybe({ disableNameSuffixHash: just(true) }),
        }),
        1,
      ),
      patchesStrategicMerge: some(mergePatch.map(yaml), 1),
    },
    7,
  ),
);

function yaml(value: unknown) {
  return stringify(value, { aliasDuplicateObjects: false });
}

/** Each tree is built from its `overlay` folder. */
export const overlayTree: fc.Arbitrary<Files> = fc
  .tuple(manifests, steps, steps, rarely(steps), fc.boolean(), pick(false, false, true))
  .map(([objects, inner, outer, component, bareNulls, twice]) => ({
    "base/objects.yaml": objects
      .map(yaml)
      .join("---\n")
      .replaceAll(": null", bareNulls ? ":" : ": null"),
    "base/kustomization.yaml": yaml({
      resources: ["objects.yaml"],
      configMapGenerator: [{ name: "settings", literals: ["size=2"] }],
      secretGenerator: [{ name: "token", literals: [`key=${"k".repeat(80)}`] }],
    }),
    "inner/kustomization.yaml": yaml({ resources: ["../base"], ...inner }),
    "twin/kustomization.yaml": yaml({ resources: ["../base"], namePrefix: "twin-" }),
    "component/kustomization.yaml": yaml({ kind: "Component", resources: [], ...component }),
    "overlay/kustomization.yaml": yaml({
      resources: twice ? ["../inner", "../twin"] : ["../inner"],
      components: ["../component"],
      ...outer,
    }),
  }));
