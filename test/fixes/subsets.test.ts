import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { Document, isCollection, parseAllDocuments, visit } from "yaml";
import { raised } from "../review/manifests.js";
import { applyFix, check, type Texts } from "../support/check.js";

function deployment(name: string, pod: object = {}, spec: object = {}) {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: [{ name: "app", image: "app:1", args: ["a: b # c"] }], ...pod } };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name },
    spec: { replicas: 1, selector: { matchLabels: labels }, template, ...spec },
  };
}
const budget = (name: string, limit: object) => ({
  apiVersion: "policy/v1",
  kind: "PodDisruptionBudget",
  metadata: { name },
  spec: { ...limit, selector: { matchLabels: { app: name } } },
});
const claim = (name: string) => ({
  apiVersion: "v1",
  kind: "PersistentVolumeClaim",
  metadata: { name },
  spec: { accessModes: ["ReadWriteOnce"] },
});
const volume = (name: string) => ({
  containers: [{ name: "app", image: "app:1", volumeMounts: [{ name: "data", mountPath: "/data" }] }],
  volumes: [{ name: "data", persistentVolumeClaim: { claimName: name } }],
});
const bootstrap = { key: "example.com/bootstrap", operator: "Exists" };

const OBJECTS = [
  deployment("volume", volume("volume")),
  claim("volume"),
  deployment("explicit", volume("explicit"), {
    strategy: { type: "RollingUpdate", rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
  }),
  claim("explicit"),
  deployment("drain"),
  budget("drain", { minAvailable: "100%" }),
  deployment("unready"),
  budget("unready", { maxUnavailable: 1 }),
  deployment("pool", {
    containers: [{ name: "app", image: "app:1", resources: { requests: { cpu: 8 } } }],
    terminationGracePeriodSeconds: 900,
  }),
  deployment("dead", { tolerations: [bootstrap, { key: "node.kubernetes.io/unreachable", operator: "Exists" }] }),
  deployment("blanket", { tolerations: [{ operator: "Exists" }, bootstrap] }),
];

const style = fc.record({
  indent: fc.integer({ min: 2, max: 4 }),
  indentSeq: fc.boolean(),
  anchors: fc.boolean(),
  crlf: fc.boolean(),
  finalNewline: fc.boolean(),
  files: fc.integer({ min: 1, max: 5 }),
  dice: fc.array(fc.nat(11), { minLength: 17, maxLength: 17 }),
});

function write(options: typeof style extends fc.Arbitrary<infer T> ? T : never): Texts {
  let rolls = 0;
  const roll = () => options.dice[rolls++ % options.dice.length]!;
  const texts = OBJECTS.map((object) => {
    const document = new Document(object, { aliasDuplicateObjects: options.anchors });
    visit(document, {
      Collection(_, node, path) {
        if (path.length > 1 && roll() < 2) node.flow = true;
      },
      Scalar(key, node, path) {
        if (path.some((ancestor) => isCollection(ancestor) && ancestor.flow)) return;
        if (key === "value" && roll() < 3) node.comment = ` beside ${rolls}`;
        if (key === "key" && roll() === 0) node.commentBefore = ` above ${rolls}`;
      },
    });
    return document.toString({ indent: options.indent, indentSeq: options.indentSeq });
  });
  const files = Array.from({ length: options.files }, (_, file) =>
    texts.filter((_, index) => index % options.files === file).join("---\n"),
  );
  return Object.fromEntries(
    files.map((text, index) => [
      `app/${index}.yaml`,
      (options.finalNewline ? text : text.trimEnd()).replaceAll("\n", options.crlf ? "\r\n" : "\n"),
    ]),
  );
}

/** Every object, read by another parser, without the fields that the fixes for the named ones may change. */
function otherValues(files: Texts, fixed: string[]) {
  return Object.values(files)
    .flatMap((text) => parseAllDocuments(text))
    .map((document) => {
      expect(document.errors).toEqual([]);
      const object = document.toJS();
      if (fixed.includes(`${object.kind}/${object.metadata.name}`)) {
        const mayChange = ["strategy", "progressDeadlineSeconds", "minAvailable", "maxUnavailable", "unhealthyPodEvictionPolicy"];
        object.spec = Object.fromEntries(Object.entries(object.spec).filter(([key]) => !mayChange.includes(key)));
        const pod = object.spec.template?.spec;
        if (pod?.tolerations) pod.tolerations = pod.tolerations.filter(({ key }: { key?: string }) => key === bootstrap.key);
      }
      return object;
    });
}

const comments = (files: Texts) =>
  Object.values(files)
    .join("\n")
    .match(/# (beside|above) \d+/g)
    ?.sort() ?? [];

test("any subset of suggestions gives valid YAML, removes just those findings and changes no other value", async () => {
  const property = fc.asyncProperty(style, fc.array(fc.boolean(), { minLength: 12, maxLength: 12 }), async (options, picks) => {
    const files = write(options);
    const findings = raised(await check(files));
    expect(findings.length).toBeGreaterThanOrEqual(7);
    expect(findings.filter(({ fix }) => !fix)).toEqual([]);
    const chosen = [...new Set(findings.map(({ fix }) => fix))].filter((_, index) => picks[index]);
    const after = applyFix(files, ...chosen);

    const left = findings.filter(({ fix }) => !chosen.includes(fix)).map(({ fingerprint }) => fingerprint);
    expect(
      raised(await check(after))
        .map(({ fingerprint }) => fingerprint)
        .sort(),
    ).toEqual(left.sort());
    const fixed = findings.filter(({ fix }) => chosen.includes(fix)).map(({ resource }) => `${resource.kind}/${resource.name}`);
    expect(otherValues(after, fixed)).toEqual(otherValues(files, fixed));
    expect(comments(after)).toEqual(comments(files));
    for (const text of Object.values(after))
      expect([/(?<!\r)\n/.test(text), text.endsWith("\n")]).toEqual([!options.crlf, options.finalNewline]);
  });
  await fc.assert(property, { seed: 20, numRuns: 60 });
});
