import { expect, test } from "@jest/globals";
import { render } from "../../support/check.js";

const repository = (wanted: string, folder: string) => ({
  "clusters/prod/top.yaml": `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: top, namespace: flux-system}
spec: {interval: 1m, chart: {spec: {chart: ./charts/top, sourceRef: {kind: GitRepository, name: flux-system}}}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 1m, path: ./clusters/prod, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
`,
  "charts/top/Chart.yaml": `{apiVersion: v2, name: top, version: 1.0.0, dependencies: [{name: web, version: "${wanted}", repository: "file://${folder}"}]}`,
  "charts/web/Chart.yaml": "{apiVersion: v2, name: web, version: 1.2.0}",
});

test.each([
  ["1.2.0", "../web", []],
  [">=1.0.0, <2", "../web", []],
  ["~0.0.0", "../web", []],
  ["1.0.0", "../web", [/asks for `1.0.0` of `web`, whose folder holds `1.2.0`/]],
  ["1.2.0", "../gone", [/`charts\/gone` does not exist/]],
  ["1.2.0", "../../submodule/web", []],
])("a dependency on %s in %s fails with %j", async (wanted, folder, reasons) => {
  const clusters = await render(repository(wanted, folder), { cluster: "prod" });
  expect(clusters.flatMap(({ failures }) => failures.map(({ reason }) => reason))).toEqual(
    reasons.map((reason) => expect.stringMatching(reason)),
  );
});
