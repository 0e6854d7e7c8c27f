import { DEPLOYMENT, type Files } from "./support.js";

// Small trees with what they must give. The conformance suite builds each with the real kustomize as well.

type Expected = { values: Record<string, unknown> } | { failsAt: string; saying: string };

export type Scenario = { name: string; files: Files } & Expected;

const CONTAINER = "Deployment/spec/template/spec/containers";
const SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports:\n    - {port: 80, protocol: TCP}\n";
const RELEASE =
  "apiVersion: example.com/v1\nkind: Release\nmetadata: {name: web}\nspec:\n  bare:\n  spelled: null\n  share: '50%'\n  list: [{name: a}]\n  from: settings\n";

/** A kustomization over web.yaml. Its own fields start on line 2. */
function over(kustomization: string, more: Files = {}): Files {
  return { "kustomization.yaml": `resources: [web.yaml]\n${kustomization}\n`, "web.yaml": DEPLOYMENT, ...more };
}

function merging(spec: string, object = DEPLOYMENT): Files {
  return over("patches: [{path: patch.yaml}]", {
    "web.yaml": object,
    "patch.yaml": `${object.split("\nspec:")[0]}\nspec: ${spec}\n`,
  });
}

function operating(operations: string): Files {
  return over("patches: [{path: patch.yaml, target: {kind: Deployment}}]", { "patch.yaml": operations });
}

function replacing(target: string, object = DEPLOYMENT, literal = "5"): Files {
  const generator = `configMapGenerator: [{name: settings, literals: [value=${literal}], options: {disableNameSuffixHash: true}}]`;
  return over(
    `${generator}\nreplacements:\n  - source: {name: settings, fieldPath: data.value}\n    targets: [{select: {name: web}, ${target}}]`,
    {
      "web.yaml": object,
    },
  );
}

function selecting(target: string): Files {
  return over(
    `commonLabels: {app: web}\ntransformers:\n  - |\n    ${plugin("PatchTransformer", `path: patch.yaml, target: ${target}`)}`,
    {
      "patch.yaml": "- {op: replace, path: /spec/replicas, value: 9}",
    },
  );
}

function plugin(kind: string, fields: string) {
  return `{apiVersion: builtin, kind: ${kind}, metadata: {name: it, namespace: blue}, ${fields}}`;
}

const gives = (name: string, files: Files, values: Record<string, unknown>): Scenario => ({ name, files, values });
const fails = (name: string, files: Files, failsAt: string, saying: string): Scenario => ({ name, files, failsAt, saying });

export const SCENARIOS: Scenario[] = [
  fails("a patch adds a bare number as a key", merging("{8080: web}", RELEASE), "patch.yaml:4", "not a string"),
  gives("a patch's bare number finds a quoted key", merging("{8080: b}", `${RELEASE}  "8080": a\n`), {
    "Release/spec/8080": "b",
  }),
  fails("a patch leaves a bare key bare", merging('{"8080": b}', `${RELEASE}  8080: a\n`), "patch.yaml:4", "not a string"),
  gives(
    "a port that a patch deletes and lists again comes back",
    merging("{ports: [{port: 80}, {port: 80, protocol: TCP, name: again, $patch: delete}]}", SERVICE),
    { "Service/spec/ports": [{ port: 80, protocol: "TCP", name: "again" }] },
  ),
  gives(
    "Lists are expanded, and local config is dropped",
    over("", {
      "web.yaml":
        "kind: List\nitems:\n  - {kind: A, metadata: {name: a}}\n  - {kind: B, metadata: {name: b, annotations: {config.kubernetes.io/local-config: 'true'}}}",
    }),
    { "A/metadata/name": "a", B: undefined },
  ),
  gives(
    "field names ignore case, and deprecated ones work",
    { "kustomization.yaml": "Bases: [web.yaml]\nimageTags: [{name: example.com/web, newtag: '2'}]", "web.yaml": DEPLOYMENT },
    {
      [`${CONTAINER}/0/image`]: "example.com/web:2",
    },
  ),
  gives(
    "annotations become strings, and bare dates timestamps",
    over("", { "web.yaml": "kind: A\nmetadata: {name: a, annotations: {n: 1, d: 2024-01-02}}\nsince: 2024-01-02" }),
    {
      "A/metadata/annotations": { n: "1", d: "2024-01-02" },
      "A/since": "2024-01-02T00:00:00Z",
    },
  ),
  fails("an unknown field", over("namspace: blue"), "kustomization.yaml:2", "Did you mean `namespace`?"),
  fails("a number where text belongs", over("images:\n  - name: a\n    newTag: 1.2"), "kustomization.yaml:4", "Put it in quotes"),
  gives(
    "a document that is an empty list is passed over",
    { "kustomization.yaml": "resources: [all.yaml]", "all.yaml": `[]\n---\n${RELEASE}  size: 1\n` },
    { "Release/spec/size": 1 },
  ),
  fails("an empty kustomization", { "kustomization.yaml": "kind: Kustomization" }, "kustomization.yaml:1", "is empty"),
  fails("two kustomizations", over("", { "kustomization.yml": "resources: []" }), "kustomization.yml:1", "only one"),
  fails("a missing file", over("bases: [gone.yaml]"), "kustomization.yaml:2", "does not exist"),
  fails(
    "a folder with no kustomization",
    over("bases: [app]", { "app/a.yaml": SERVICE }),
    "kustomization.yaml:2",
    "has no kustomization.yaml",
  ),
  fails("broken YAML", over("", { "web.yaml": "kind: A\n  name: b: c\n" }), "web.yaml:2", "cannot be read as YAML"),
  fails("an object with no name", over("", { "web.yaml": "kind: A" }), "web.yaml:1", "metadata.name"),
  fails(
    "a number as a key",
    over("", { "web.yaml": "kind: A\nmetadata: {name: a}\ndata:\n  22: ssh" }),
    "web.yaml:4",
    "Put it in quotes",
  ),
  fails("the same object twice", over("bases: [copy.yaml]", { "copy.yaml": DEPLOYMENT }), "kustomization.yaml:2", "twice"),
  fails(
    "a cycle",
    over("bases: [a]", { "a/kustomization.yaml": "resources: [../b]", "b/kustomization.yaml": "resources: [../a]" }),
    "b/kustomization.yaml:1",
    "cycle",
  ),
  fails(
    "a folder above one being built",
    over("bases: [a/b]", {
      "a/b/kustomization.yaml": "resources: [../../c]",
      "c/kustomization.yaml": "resources: [../a]",
      "a/kustomization.yaml": "resources: []",
    }),
    "c/kustomization.yaml:1",
    "cycle",
  ),
  fails(
    "a component listed as a resource",
    over("bases: [c]", { "c/kustomization.yaml": "kind: Component\nnamePrefix: a-" }),
    "kustomization.yaml:2",
    "is a Component",
  ),
  gives(
    "a component acts on what came before it",
    over("components: [c]\nnamePrefix: b-", { "c/kustomization.yaml": "kind: Component\nnamePrefix: a-" }),
    {
      "Deployment/metadata/name": "b-a-web",
    },
  ),

  gives(
    "containers merge by name, new ones first",
    merging("{template: {spec: {containers: [{name: side}, {name: app, image: other}]}}}"),
    {
      [`${CONTAINER}/0`]: { name: "side" },
      [`${CONTAINER}/1/image`]: "other",
      [`${CONTAINER}/1/envFrom/0/configMapRef/name`]: "settings",
    },
  ),
  gives("$patch deletes an item", merging("{template: {spec: {containers: [{name: app, $patch: delete}]}}}"), {
    [CONTAINER]: [],
  }),
  gives("$patch replaces a list", merging("{template: {spec: {containers: [{name: b}, {$patch: replace}]}}}"), {
    [CONTAINER]: [{ name: "b" }],
  }),
  gives("$patch replaces a map", merging("{$patch: replace, paused: true}"), { "Deployment/spec": { paused: true } }),
  gives("$patch deletes an object", merging("{}\n$patch: delete"), { Deployment: undefined }),
  gives("a port without its protocol misses the port that has one", merging("{ports: [{port: 80, name: http}]}", SERVICE), {
    "Service/spec/ports": [{ port: 80, protocol: "TCP" }],
  }),
  gives(
    "a custom resource's lists are replaced, bare keys go, and quotes stay",
    merging("{list: [{name: b}], share: 1, from: null}", RELEASE),
    {
      "Release/spec": { spelled: null, share: "1", list: [{ name: "b" }] },
    },
  ),
  fails(
    "a patch with a map for a list",
    merging("{template: {spec: {containers: {name: app}}}}"),
    "patch.yaml:5",
    "has a map where",
  ),
  fails("an unknown directive", merging("{$patch: drop}"), "patch.yaml:5", "must be delete"),
  fails(
    "a patch for nothing",
    over("patchesStrategicMerge: [patch.yaml]", { "patch.yaml": SERVICE }),
    "patch.yaml:3",
    "not in the build",
  ),
  gives(
    "a patch renames only when allowed",
    over("patches: [{patch: '{kind: Job, metadata: {name: new}}', target: {name: web}, options: {allowNameChange: true}}]"),
    {
      "Deployment/metadata/name": "new",
    },
  ),

  gives(
    "JSON patch operations",
    operating(`
- {op: test, path: /spec/replicas, value: 2}
- {op: copy, from: /spec/replicas, path: /spec/copy}
- {op: move, from: /spec/replicas, path: /spec/a~1b}
- {op: replace, path: /spec/paused, value: yes}
- {op: add, path: /metadata/annotations/note, value: 1}
- {op: add, path: /spec/template/spec/containers/-, value: {name: last}}
- {op: remove, path: /spec/template/spec/containers/-2}`),
    {
      "Deployment/spec": { copy: 2, "a/b": 2, paused: true, template: { spec: { containers: [{ name: "last" }] } } },
      "Deployment/metadata/annotations": { note: "1" },
    },
  ),
  fails(
    "adding under a missing map",
    operating("- op: add\n  path: /spec/strategy/type\n  value: Recreate"),
    "patch.yaml:2",
    "no map or list at `/spec/strategy`",
  ),
  fails("removing a missing key", operating("- {op: remove, path: /spec/paused}"), "patch.yaml:1", "has no `paused`"),
  fails(
    "a test that finds another value",
    operating("- {op: test, path: /spec/replicas, value: 3}"),
    "patch.yaml:1",
    "another value",
  ),
  fails(
    "a flow list that is not JSON",
    over("patches: [{patch: '[{op: remove, path: /spec}]', target: {name: web}}]"),
    "kustomization.yaml:2",
    "strict JSON",
  ),
  fails("a file with a flow list that is not JSON", operating("[{op: remove, path: /spec}]"), "patch.yaml:1", "strict JSON"),

  ...[
    "{name: 'w.b|db'}",
    "{group: apps, version: v1, namespace: default}",
    "{labelSelector: 'app in (web, db),!tier'}",
    "{annotationSelector: a!=b}",
  ].map((target) => gives(`the target ${target} selects`, selecting(target), { "Deployment/spec/replicas": 9 })),
  ...["{name: we}", "{kind: deployment}", "{namespace: blue}", "{labelSelector: app=db}"].map((target) =>
    gives(`the target ${target} does not select`, selecting(target), { "Deployment/spec/replicas": 2 }),
  ),
  fails("a target that is no regular expression", selecting("{name: '*'}"), "kustomization.yaml:5", "regular expression"),
  fails(
    "a target that is no label selector",
    selecting("{labelSelector: 'app: web'}"),
    "kustomization.yaml:5",
    "not a valid selector",
  ),

  gives(
    "references follow a generated name",
    over("namePrefix: a-\nconfigMapGenerator: [{name: settings, envs: [.env], files: [conf=app.ini]}]", {
      ".env": "# note\r\n A=1=2\r\nB\r\n",
      "app.ini": "<b>\n",
    }),
    {
      "ConfigMap/data": { A: "1=2", B: "", conf: "<b>\n" },
      [`${CONTAINER}/0/envFrom/0/configMapRef/name`]: "a-settings-c4hf2dft6g",
    },
  ),
  gives(
    "configurations teach references",
    over("bases: [r.yaml]\nconfigurations: [c.yaml]\nsecretGenerator: [{name: settings, literals: [a=b]}]", {
      "r.yaml": RELEASE,
      "c.yaml": "nameReference: [{kind: Secret, fieldSpecs: [{kind: Release, path: spec/from}]}]",
    }),
    { "Release/spec/from": "settings-k695gkmbtk", "Secret/data": { a: "Yg==" } },
  ),
  gives(
    "a generator merges into its base",
    over("bases: [b]\nconfigMapGenerator: [{name: settings, behavior: merge, literals: [b=3]}]", {
      "b/kustomization.yaml":
        "generatorOptions: {disableNameSuffixHash: true}\nconfigMapGenerator: [{name: settings, literals: [a=1, b=2]}]",
    }),
    { "ConfigMap/data": { a: "1", b: "3" }, "ConfigMap/metadata/name": "settings" },
  ),
  fails(
    "a merge into nothing",
    over("configMapGenerator: [{name: a, behavior: merge}]"),
    "kustomization.yaml:2",
    "There is no `ConfigMap a`",
  ),
  fails(
    "a repeated key",
    over("configMapGenerator:\n  - name: a\n    literals:\n      - a=1\n      - a=2"),
    "kustomization.yaml:6",
    "twice",
  ),

  gives(
    "namespace moves objects and default subjects, and renames Namespaces",
    over("namespace: blue\nbases: [more.yaml]", {
      "more.yaml": `{apiVersion: v1, kind: Namespace, metadata: {name: old}}\n---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: b}, subjects: [{name: default}, {name: other}]}`,
    }),
    {
      "Deployment/metadata/namespace": "blue",
      "Namespace/metadata": { name: "blue" },
      "ClusterRoleBinding/subjects": [{ name: "default", namespace: "blue" }, { name: "other" }],
    },
  ),
  gives("labels leave selectors alone", over("labels: [{pairs: {a: b}, includeTemplates: true}]"), {
    "Deployment/spec/template/metadata/labels": { a: "b" },
    "Deployment/spec/selector": undefined,
  }),
  gives(
    "overwriting a common label changes the selector too",
    {
      "kustomization.yaml": "resources: [b]\nlabels: [{pairs: {app: new}}]",
      "b/kustomization.yaml": "resources: [web.yaml]\ncommonLabels: {app: old}",
      "b/web.yaml": DEPLOYMENT,
    },
    { "Deployment/spec/selector/matchLabels": { app: "new" } },
  ),
  gives("replicas finds a workload by its old name", over("namePrefix: a-\nreplicas: [{name: web, count: 0}]"), {
    "Deployment/spec/replicas": 0,
  }),
  fails("replicas for nothing", over("replicas: [{name: db, count: 1}]"), "kustomization.yaml:2", "names `db`"),
  gives("images apply in order", over("images: [{name: example.com/web, newName: a}, {name: a, digest: 'sha256:1f'}]"), {
    [`${CONTAINER}/0/image`]: "a@sha256:1f",
  }),

  gives(
    "a replacement keeps the field's type",
    replacing("fieldPaths: [spec.replicas, 'spec.template.spec.containers.[name=app].image']"),
    {
      "Deployment/spec/replicas": 5,
      [`${CONTAINER}/0/image`]: "5",
    },
  ),
  gives(
    "a replacement sets a part",
    replacing("fieldPaths: ['spec.template.spec.containers.*.image'], options: {delimiter: ':', index: 1}"),
    {
      [`${CONTAINER}/0/image`]: "example.com/web:5",
    },
  ),
  gives("a replacement creates fields", replacing("fieldPaths: ['spec.a.[b.c].[name=d].e'], options: {create: true}"), {
    "Deployment/spec/a": { "b.c": [{ name: "d", e: 5 }] },
  }),
  gives("a replacement skips what is rejected", replacing("fieldPaths: [spec.replicas], reject: [{kind: Deployment}]"), {
    "Deployment/spec/replicas": 2,
  }),
  gives(
    "a replacement edits YAML and JSON in strings",
    replacing("fieldPaths: [y.a.b, j.a]", `kind: A\nmetadata: {name: web}\ny: "a:\\n    b: 1 # one\\n"\nj: '{"b": 1, "a": "x"}'`),
    {
      "A/y": "a:\n  b: 5 # one",
      "A/j": '{"a":"5","b":1}',
    },
  ),
  fails(
    "a replacement of a missing field",
    replacing("fieldPaths: [spec.paused]"),
    "kustomization.yaml:5",
    "has no field `spec.paused`",
  ),
  fails(
    "text into a number",
    replacing("fieldPaths: [spec.replicas]", DEPLOYMENT, "many"),
    "kustomization.yaml:5",
    "cannot change a field's type",
  ),
  gives(
    "vars are expanded twice in an annotation that two places share",
    over("commonAnnotations: {a: $$(W)}\nvars: [{name: W, objref: {apiVersion: apps/v1, kind: Deployment, name: web}}]"),
    { "Deployment/metadata/annotations/a": "web" },
  ),
  gives(
    "vars take the final name",
    over(
      "namePrefix: a-\nlabels: [{pairs: {a: $(W).$$(W).$(X)}}]\nvars: [{name: W, objref: {apiVersion: apps/v1, kind: Deployment, name: web}}]",
    ),
    {
      "Deployment/metadata/labels/a": "a-web.$(W).$(X)",
    },
  ),

  gives(
    "built-in plugins from files and folders",
    over("generators: [g.yaml]\ntransformers: [t]", {
      "g.yaml": plugin("ConfigMapGenerator", "literals: [a=b]"),
      "t/kustomization.yaml": "resources: [t.yaml]",
      "t/t.yaml": [
        plugin("NamespaceTransformer", "unsetOnly: true"),
        plugin("ValueAddTransformer", "value: v, targets: [{fieldPath: spec/a}]"),
      ].join("\n---\n"),
    }),
    { "Deployment/metadata/namespace": "blue", "ConfigMap/spec/a": "v" },
  ),
  fails("a plugin under Flux", over("transformers: [t.yaml]", { "t.yaml": SERVICE }), "t.yaml:1", "without plugins"),
  fails("a chart under Flux", over("helmCharts: [{name: a}]"), "kustomization.yaml:2", "without Helm"),
];
