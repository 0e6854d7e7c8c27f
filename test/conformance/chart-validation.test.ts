import { expect, test } from "@jest/globals";
import { check } from "../support/check.js";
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

withEachHelm(() => {
  test("a name or an image that only lacks the installer's values is not judged", async () => {
    expect(await refusalsOf("{{ .Values.prefix }}-db")).toEqual([]);
  });

  test("a name that is wrong in its own letters is a warning", async () => {
    expect(await refusalsOf("my_db")).toEqual(["warning my_db"]);
  });
});
