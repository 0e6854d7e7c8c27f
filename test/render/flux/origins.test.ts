import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { entriesAt, type ScalarNode } from "../../../src/yaml/node.js";
import { type Origin, sourceTextOf } from "../../../src/yaml/origin.js";
import { configMap, fieldOf, flux, kustomization, object, onlyCluster, variablesFrom } from "./manifests.js";

// Each field of one object is written by some of these layers, in this order, each time with a text that is nowhere else.
const LAYERS = ["base", "merge patch", "json patch", "flux patch", "replacement"] as const;
const FILES = {
  base: "base/subject.yaml",
  "merge patch": "overlay/patch.yaml",
  "json patch": "overlay/kustomization.yaml",
  "flux patch": "clusters/prod/app.yaml",
  replacement: "base/source.yaml",
};
const FORMS = ["literal", "variable", "inline variable", "default"] as const;

const fields = fc.array(fc.record({ layers: fc.subarray(LAYERS.slice(1)), form: fc.constantFrom(...FORMS) }), {
  minLength: 1,
  maxLength: 6,
});
const textOf = (origin: Origin | undefined) => sourceTextOf(origin!).replace(/^["']|["']$/g, "");

test("each rendered scalar points at the text that supplied it", async () => {
  const property = fc.asyncProperty(fields, async (plans) => {
    const writes = plans.flatMap(({ layers, form }, index) =>
      (["base", ...layers] as const).map((layer) => {
        const name = `v${index}_${LAYERS.indexOf(layer)}`;
        const value = `value-${name}`;
        return {
          key: `field${index}`,
          layer,
          form,
          name,
          value,
          text: { literal: value, variable: `\${${name}}`, "inline variable": `\${${name}}`, default: `\${${name}:=${value}}` }[
            form
          ],
        };
      }),
    );
    const by = (layer: string) => writes.filter((write) => write.layer === layer);
    const dataOf = (layer: string) => Object.fromEntries(by(layer).map(({ key, text }) => [key, text]));
    const valuesOf = (form: string) =>
      Object.fromEntries(writes.filter((write) => write.form === form).map(({ name, value }) => [name, value]));
    const subject = (layer: string) => object("example.com/v1", "Thing", "subject", { spec: dataOf(layer) });
    const operations = by("json patch").map(({ key, text }) => `- op: replace\n  path: /spec/${key}\n  value: ${text}\n`);
    const cluster = await onlyCluster({
      "clusters/prod/vars.yaml": configMap("vars", { unused: "x", ...valuesOf("variable") }),
      "clusters/prod/app.yaml": flux("app", "./overlay", {
        postBuild: { ...variablesFrom("ConfigMap/vars").postBuild, substitute: valuesOf("inline variable") },
        patches: [{ patch: subject("flux patch").slice(4), target: { kind: "Thing" } }],
      }),
      "base/kustomization.yaml": kustomization({ resources: ["subject.yaml", "source.yaml"] }),
      "base/subject.yaml": subject("base"),
      "base/source.yaml": configMap("source", dataOf("replacement")),
      "overlay/patch.yaml": subject("merge patch"),
      "overlay/kustomization.yaml": kustomization({
        resources: ["../base"],
        patches: [{ path: "patch.yaml" }, ...operations.map((patch) => ({ patch, target: { kind: "Thing" } }))],
        replacements: by("replacement").map(({ key }) => ({
          source: { name: "source", fieldPath: `data.${key}` },
          targets: [{ select: { kind: "Thing" }, fieldPaths: [`spec.${key}`] }],
        })),
      }),
    });

    const rendered = entriesAt(fieldOf(cluster, "subject", "spec"));
    expect(rendered.size).toBe(plans.length);
    for (const [key, node] of rendered) {
      const { layer, form, name, value, text } = writes.findLast((write) => write.key === key)!;
      const { origin } = node;
      expect([(node as ScalarNode).value, origin.source.path, textOf(origin)]).toEqual([value, FILES[layer], text]);
      const step = origin.via?.find(({ kind }) => kind === "variable");
      if (form === "literal") expect(step).toBeUndefined();
      else if (form === "default") expect(step).toEqual({ kind: "variable", name });
      else
        expect([step?.name, step?.origin?.source.path, textOf(step?.origin)]).toEqual([
          name,
          form === "variable" ? "clusters/prod/vars.yaml" : "clusters/prod/app.yaml",
          value,
        ]);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 80 });
});
