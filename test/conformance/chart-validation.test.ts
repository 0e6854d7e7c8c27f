import { expect, test } from "@jest/globals";
import { fluxCluster, helmRelease, LOCAL_CHART } from "../render/helm/releases.js";
import { applyFix, check } from "../support/check.js";
import { withEachHelm } from "./helm/charts.js";

const chart = (name: string) => ({
  "web/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
  "web/values.yaml": 'prefix: ""\nimage: ""\n',
  "web/templates/pod.yaml": `apiVersion: v1
kind: Pod
metadata:
  name: ${name}
spec:
  containers:
    - name: web
      image: "{{ .Values.image }}"
`,
});

async function refusalsOf(name: string) {
  const { findings } = await check(chart(name), { rules: ["rejected-by-api"] });
  return findings.map(({ severity, resource }) => `${severity} ${resource.name}`);
}

const released = (values: string) => ({
  ...fluxCluster({ postBuild: { substitute: { size: "4Gi" } } }),
  "apps/web.yaml": helmRelease(`${LOCAL_CHART}values: ${values}\n`),
  "charts/web/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
  "charts/web/values.yaml": "name: web\nresources: {}\n",
  "charts/web/templates/web.yaml": `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: {{ .Values.name }}
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: web:1
          resources: {{ toJson .Values.resources }}
`,
});

withEachHelm(() => {
  test("a misspelt key that a chart passes through is renamed in the values, which keep their variable", async () => {
    const files = released('{resources: {limts: {memory: "${size}"}}}');
    const { findings } = await check(files, { rules: ["rejected-by-api"] });
    expect(applyFix(files, findings[0]?.fix)).toEqual(released('{resources: {limits: {memory: "${size}"}}}'));
  });

  test("one release's value is not written into the chart", async () => {
    const { findings } = await check(released("{name: shop}"), { rules: ["rejected-by-api"] });
    expect(findings).toMatchObject([{ severity: "error", fix: null }]);
  });

  test("a name or an image that only lacks the installer's values is not judged", async () => {
    expect(await refusalsOf("{{ .Values.prefix }}-db")).toEqual([]);
  });

  test("a name that is wrong in its own letters is a warning", async () => {
    expect(await refusalsOf("my_db")).toEqual(["warning my_db"]);
  });
});
