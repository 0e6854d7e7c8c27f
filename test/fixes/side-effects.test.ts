import { expect, test } from "@jest/globals";
import { toJson } from "../../src/yaml/node.js";
import { deployment, fleet, kustomization, raised } from "../review/manifests.js";
import { applyFix, check, render, type Texts } from "../support/check.js";

const withPod = (lines: string) => deployment("web", 2).replace("      containers:", `      ${lines}\n      containers:`);
const withContainer = (line: string) => withPod("").replace(/( +)image: .*/, `$&\n$1${line}`);

/** The Deployment of each cluster once the fixes of a rule are committed. */
async function afterFixing(rule: string, files: Texts) {
  const findingsIn = async (texts: Texts) => raised(await check(texts)).filter((finding) => finding.rule === rule);
  const findings = await findingsIn(files);
  const fixed = applyFix(files, ...findings.map(({ fix }) => fix));
  expect([findings.length > 0, await findingsIn(fixed)]).toEqual([true, []]);
  const clusters = await render(fixed);
  return Object.fromEntries(
    clusters.map(({ name, resources }) => [
      name,
      JSON.stringify(toJson(resources.find(({ kind }) => kind === "Deployment")!.node)),
    ]),
  );
}

const UNREACHABLE = "{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}";
const TOLERATING = fleet({
  "web.yaml": withPod(`tolerations: [${UNREACHABLE}, {key: test-pool, operator: Exists, effect: NoSchedule}]`),
});

test("a list is not shifted under a patch that counts in it", async () => {
  const patch = JSON.stringify([{ op: "replace", path: "/spec/template/spec/tolerations/1/key", value: "prod-pool" }]);
  const { prod } = await afterFixing("stays-on-dead-node", {
    ...TOLERATING,
    "apps/prod/kustomization.yaml": `${kustomization("../base")}patches:\n  - {target: {name: web}, patch: '${patch}'}\n`,
  });
  expect(prod).toContain('{"key":"prod-pool","operator":"Exists","effect":"NoSchedule"}');
  expect(prod).not.toContain("test-pool");
});

test("nor under a replacement, which comes after any patch", async () => {
  const targets = [{ select: { name: "web" }, fieldPaths: ["spec.template.spec.tolerations.1.key"] }];
  const replacements = JSON.stringify([{ sourceValue: "prod-pool", targets }]);
  const files = { ...TOLERATING, "apps/prod/kustomization.yaml": `${kustomization("../base")}replacements: ${replacements}\n` };
  expect(raised(await check(files))).toMatchObject([{ rule: "stays-on-dead-node", fix: null }]);
});

test("a cluster that has no finding keeps its rights", async () => {
  const namespace = (level: string) =>
    `apiVersion: v1\nkind: Namespace\nmetadata: {name: default, labels: {pod-security.kubernetes.io/enforce: ${level}}}\n`;
  const { prod, staging } = await afterFixing("pod-refused", {
    ...fleet({ "web.yaml": withContainer("securityContext: {runAsNonRoot: true}") }),
    "clusters/prod/namespace.yaml": namespace("privileged"),
    "clusters/staging/namespace.yaml": namespace("restricted"),
  });
  expect([prod?.includes("ALL"), staging?.includes("ALL")]).toEqual([false, true]);
});

test("a variable is left alone when another field of the object reads it", async () => {
  const probe = "startupProbe: {tcpSocket: {port: 80}, periodSeconds: 10, failureThreshold: 60}";
  const web = withContainer(`${probe}\n          args: ['--wait=\${replicas}0s']`);
  const { prod } = await afterFixing(
    "progress-deadline-too-short",
    fleet({ "web.yaml": web.replace("spec:\n", "spec:\n  progressDeadlineSeconds: ${replicas}\n") }),
  );
  expect(prod).toContain("--wait=20s");
});
