import { expect, test } from "@jest/globals";
import { STAND_IN_CHART, useHelmStandIn } from "../render/helm/helm-stand-in.js";
import { documents, fluxCluster, helmRelease, LOCAL_CHART } from "../render/helm/releases.js";
import { check } from "../support/check.js";

const calls = useHelmStandIn();
const renderedReleases = () => [...new Set(calls().map(({ args }) => args.at(-2)))].sort();

const release = (name: string, namespace: string, values = "{}") => ({
  [`apps/${name}.yaml`]: helmRelease(`${LOCAL_CHART}values: ${values}\n`, name, namespace),
});
const base = {
  ...fluxCluster(),
  ...STAND_IN_CHART,
  ...release("web", "shop"),
  ...release("cart", "shop"),
  ...release("blog", "news"),
};
const object = (apiVersion: string, kind: string, fields: object) =>
  documents({ apiVersion, kind, metadata: { name: "web", namespace: "shop" }, ...fields });
const budget = {
  "apps/budget.yaml": object("policy/v1", "PodDisruptionBudget", {
    spec: { minAvailable: 1, selector: { matchLabels: { app: "web" } } },
  }),
};

test.each([
  ["a release's values", release("web", "shop", "{ tag: v2 }"), ["web"]],
  ["a new release", release("wiki", "news"), ["wiki"]],
  ["the chart", { "charts/web/values.yaml": "tag: v2" }, ["blog", "cart", "web"]],
  ["a budget", budget, ["cart", "web"]],
  ["an unrelated object", { "apps/settings.yaml": object("v1", "ConfigMap", {}) }, []],
])("a change to %s renders only what it can affect", async (_, change, expected) => {
  await check({ ...base, ...change }, { base });
  expect(renderedReleases()).toEqual(expected);
});

test("a new budget is judged against the rendered workload of an untouched release", async () => {
  const { findings } = await check({ ...base, ...budget }, { base });
  expect(findings.find(({ rule }) => rule === "pdb-blocks-drain")).toMatchObject({ basis: "rendered", severity: "error" });
});

test("a render that fails at the base does not make an old finding new", async () => {
  const review = await check(
    { ...base, ...budget },
    { base: { ...base, ...budget, ...release("web", "shop", "{ fail: out of memory }") } },
  );
  expect(review.findings).toEqual([]);
  expect(review.gaps).toContainEqual(
    expect.objectContaining({
      path: "apps/web.yaml",
      reason: expect.stringContaining("only one side of this change; on the other, helm"),
    }),
  );
});
