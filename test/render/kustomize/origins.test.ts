import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { type Node, nodeAt, type ScalarNode, textAt } from "../../../src/yaml/node.js";
import { sourceTextOf } from "../../../src/yaml/origin.js";
import { typePlainScalar } from "../../../src/yaml/scalars.js";
import { overlayTree } from "./generated-overlays.js";
import { at, build, DEPLOYMENT, objectOf } from "./support.js";

const output = build({
  "web.yaml": DEPLOYMENT,
  "app.env": "# sizes\nSMALL=1\n",
  "app.ini": "a\n",
  "kustomization.yaml": `resources: [web.yaml]
namePrefix: a-
patches:
  - target: {kind: Deployment}
    patch: |
      kind: Deployment
      metadata: {name: any}
      spec:
        minReadySeconds: 5
replicas:
  - name: web
    count: 7
images:
  - name: example.com/web
    newTag: "2"
configMapGenerator:
  - name: settings
    envs: [app.env]
    files: [app.ini]
    literals:
      - LARGE=9
replacements:
  - source: {kind: Deployment, fieldPath: spec.minReadySeconds}
    targets:
      - select: {kind: Deployment}
        fieldPaths: [spec.copy]
        options: {create: true}
`,
});

test.each([
  ["Deployment", ["spec"], "web.yaml:5", "block"],
  ["Deployment", ["spec", "minReadySeconds"], "kustomization.yaml:9", "plain"],
  ["Deployment", ["spec", "replicas"], "kustomization.yaml:12", "plain"],
  ["Deployment", ["metadata", "name"], "kustomization.yaml:2", "derived"],
  ["Deployment", ["spec", "template", "spec", "containers", 0, "image"], "kustomization.yaml:15", "derived"],
  ["ConfigMap", ["data", "SMALL"], "app.env:2", "derived"],
  ["ConfigMap", ["data", "LARGE"], "kustomization.yaml:21", "derived"],
  ["ConfigMap", ["data", "app.ini"], "app.ini:1", "file"],
])("%s %j comes from %s", (kind, path, place, style) => {
  const { origin } = nodeAt(objectOf(output, kind), ...path)!;
  expect([at(origin), origin.style]).toEqual([place, style]);
});

test("a replaced value has its source's origin, and a step at the target", () => {
  const { origin } = nodeAt(objectOf(output, "Deployment"), "spec", "copy")!;
  expect(at(origin)).toBe("kustomization.yaml:9");
  expect(origin.via?.map((step) => [step.kind, step.name, at(step.origin!)])).toEqual([
    ["replacement", "spec.minReadySeconds", "kustomization.yaml:26"],
  ]);
});

function scalarsOf(node: Node): ScalarNode[] {
  return node.kind === "scalar" ? [node] : [...(node.kind === "list" ? node.items : node.entries.values())].flatMap(scalarsOf);
}

test("in generated overlays, each scalar that is not derived points at its own text", () => {
  let checked = 0;
  const property = fc.property(overlayTree, (files) => {
    for (const scalar of build(files, "overlay").manifests.flatMap(({ node }) => scalarsOf(node))) {
      const { source, style } = scalar.origin;
      expect(source.text).toBe(files[source.path]);
      if (style === "derived" || scalar.value === null) continue;
      const text = sourceTextOf(scalar.origin).replace(/^"(.*)"$/, "$1");
      expect([text, String(typePlainScalar(text, "helm"))]).toContain(textAt(scalar));
      checked++;
    }
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
  expect(checked).toBeGreaterThan(1000);
});
