import { expect, test } from "@jest/globals";
import { applicationSet } from "../render/argocd/follow.js";
import { raised } from "../review/manifests.js";
import { check } from "../support/check.js";

const umbrella = (name: string, values: string) => ({
  [`apps/${name}/Chart.yaml`]: `apiVersion: v2
name: ${name}
version: 0.1.0
dependencies: [{name: cluster, alias: database, repository: "https://cloudnative-pg.github.io/charts", version: 0.3.0}]
`,
  [`apps/${name}/values.yaml`]: values,
});

const editedFor = async (elements: object[], path: string, helm?: object) => {
  const review = await check({
    "root.yaml": applicationSet([{ list: { elements } }], { path, namespace: "{{name}}", helm }),
    "apps/shop/prod.yaml": "owner: shop\n",
    "apps/blog/prod.yaml": "owner: blog\n",
    ...umbrella("shop", "database:\n  cluster:\n    instances: 1\n"),
    ...umbrella("blog", "database:\n  cluster:\n    instances: 3\n"),
  });
  return raised(review).map(({ fix }) => fix?.edits.map((edit) => edit.path));
};

test("a set that picks each chart by a parameter has its fix in that chart's values", async () => {
  expect(await editedFor([{ name: "shop" }, { name: "blog" }], "apps/{{name}}")).toEqual([["apps/shop/values.yaml"]]);
});

test.each([
  ["inline values", { valuesObject: { database: { cluster: { storage: { size: "1Gi" } } } } }, "apps/shop/values.yaml"],
  ["inline values and files", { valueFiles: ["prod.yaml"], values: "region: north\n" }, "apps/shop/prod.yaml"],
  ["files that are missing", { valueFiles: ["dev.yaml"], ignoreMissingValueFiles: true }, "apps/shop/values.yaml"],
])("such a set with %s", async (_, helm, edited) => {
  expect(await editedFor([{ name: "shop" }, { name: "blog" }], "apps/{{name}}", helm)).toEqual([[edited]]);
});

test("a key that such a set has inline is changed there, unless that would reach a sound chart", async () => {
  const helm = { valueFiles: ["prod.yaml"], valuesObject: { database: { cluster: { enablePDB: true } } } };
  expect(await editedFor([{ name: "shop" }], "apps/{{name}}", helm)).toEqual([["root.yaml"]]);
  expect(await editedFor([{ name: "shop" }, { name: "blog" }], "apps/{{name}}", helm)).toEqual([undefined]);
});

test("a set of one chart has it in the template", async () => {
  expect(await editedFor([{ name: "shop" }], "apps/shop")).toEqual([["root.yaml"]]);
});
