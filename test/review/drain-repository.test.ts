import { expect, test } from "@jest/globals";
import { drainMarkdown } from "../../src/report/drain/markdown.js";
import { drainText } from "../../src/report/drain/text.js";
import { markdownReport } from "../../src/report/markdown.js";
import { textStyle } from "../../src/report/text-style.js";
import { drainRepository } from "../../src/review/drain/repository.js";
import { memorySnapshot } from "../../src/source/snapshot.js";
import { barePod, budget, daemonSet, deployment, release, service, webhook, yaml } from "../rules/manifests.js";
import { check } from "../support/check.js";

const blocked = [deployment({ replicas: 1 }), budget({ minAvailable: 1 })];
const free = [deployment({ replicas: 2 }), budget({ maxUnavailable: 1 })];
const pools = { control: { count: 3, taints: ["node-role.kubernetes.io/control-plane:NoSchedule"] }, workers: { count: 3 } };

function filesOf(objects: unknown[] | string, settings = {}, config = {}) {
  return {
    ".unwedge.yaml": yaml({ clusters: { prod: { path: "apps", ...settings } }, ...config }),
    "apps/objects.yaml": typeof objects === "string" ? objects : yaml(...objects),
  };
}

const drain = (files: Record<string, string>, nodes?: string[]) => drainRepository({ head: memorySnapshot(files) }, nodes);
const firstNode = async (...scene: Parameters<typeof filesOf>) => (await drain(filesOf(...scene))).clusters[0]!.nodes[0]!;

test.each<[string, unknown[] | string, string]>([
  ["a budget with room", free, "clear"],
  ["a closed budget over a DaemonSet", [daemonSet(), budget({ maxUnavailable: 0 })], "clear"],
  ["a closed budget over no replicas", [deployment({ replicas: 0 }), budget({ minAvailable: 1 })], "clear"],
  ["a closed budget", blocked, "blocked"],
  ["a bare Pod", [barePod()], "blocked"],
  ["a closed budget over pods out of sight", [budget({ maxUnavailable: 0 })], "unknown"],
  ["a chart that is not rendered", [...free, release("queue")], "unknown"],
  ["a closed budget beside such a chart", [...blocked, release("queue")], "blocked"],
  ["a file that does not parse", "apiVersion: apps/v1\nkind: Deployment\nmetadata: [", "unknown"],
])("with no nodes described, %s", async (_, objects, verdict) => {
  const report = await drain(filesOf(objects));
  expect([report.verdict, report.clusters[0]!.nodes.map((node) => [node.name, node.verdict])]).toEqual([
    verdict,
    [["any node", verdict]],
  ]);
});

test.each<[string, Parameters<typeof filesOf>]>([
  ["an ignore", [blocked, {}, { ignore: [{ rule: "pdb-blocks-drain", reason: "known" }] }]],
  ["a rule that is off", [blocked, {}, { rules: { "pdb-blocks-drain": "off" } }]],
  ["every rule off in the cluster", [blocked, { rules: { "*": "off" } }]],
  ["an exclusion", [blocked, {}, { exclude: ["apps/objects.yaml"] }]],
  ["a comment", [yaml(...blocked).replace("minAvailable: 1", "minAvailable: 1 # unwedge-ignore: pdb-blocks-drain -- known")]],
])("%s frees no node", async (_, scene) => {
  expect((await check(filesOf(...scene))).findings.filter(({ rule }) => rule === "pdb-blocks-drain")).toEqual([]);
  expect(await firstNode(...scene)).toMatchObject({
    verdict: "blocked",
    obstacles: [{ rule: "pdb-blocks-drain", suppressed: true }],
  });
});

test("a workload blocks only the pools that it can run in", async () => {
  const files = filesOf(blocked, { pools });
  const { nodes } = (await drain(files)).clusters[0]!;
  expect(nodes.map(({ name, verdict }) => [name, verdict])).toEqual([
    ["control", "clear"],
    ["workers", "blocked"],
  ]);
  expect((await drain(files, ["control"])).verdict).toBe("clear");
  await expect(drain(files, ["worker"])).rejects.toThrow("Did you mean `workers`?");
});

test("any name may be a node of a cluster whose nodes are not described", async () => {
  expect((await drain(filesOf(blocked), ["node-7"])).verdict).toBe("blocked");
});

test("tells what goes down and how long it can take", async () => {
  const objects = [
    deployment({ replicas: 1 }),
    service(),
    webhook({ rules: [] }),
    deployment({ name: "api", replicas: 2, pod: { terminationGracePeriodSeconds: 600 } }),
  ];
  expect(await firstNode(objects)).toMatchObject({
    outages: [{ resource: { name: "web" }, until: "its replacement is Ready", serves: "a webhook that fails closed" }],
    time: { seconds: 600, slowest: { name: "api" } },
  });
});

test("the reports show the hold with its verified fix", async () => {
  const report = await drain(filesOf(blocked));
  for (const text of [drainText(report, textStyle()), drainMarkdown(report)]) {
    expect(text).toContain("The drain is blocked.");
    expect(text).toContain("Nodes running `shop/web` cannot be drained");
    expect(text).toMatch(/\+ +maxUnavailable: 1/);
  }
});

test("gaps of one cause take one entry", async () => {
  const report = await drain(filesOf([release("queue"), release("cache"), release("mail")]));
  expect(drainText(report, textStyle()).match(/judged by its values.*/g)).toEqual([
    expect.stringContaining("The same goes for 2 more."),
  ]);
  expect(drainText(report, textStyle(), true).match(/judged by its values/g)).toHaveLength(3);
});

test("no report shows what is unknown as clear", async () => {
  const files = filesOf([...free, release("queue")]);
  const report = await drain(files);
  expect(drainText(report, textStyle())).toMatch(/^prod +any node +unknown +1 part not seen +(unknown|.* or more) +unknown$/m);
  expect(drainMarkdown(report)).not.toMatch(/clear|✅/);
  expect(markdownReport(await check(files))).toContain("| `prod` | ❔ unknown | ❔ unknown | ❔ unknown |");
});

test("a cluster whose nodes are not described is drained along with another's pool", async () => {
  const files = {
    ".unwedge.yaml": yaml({ clusters: { prod: { path: "prod", pools }, staging: { path: "staging" } } }),
    "prod/objects.yaml": yaml(...free),
    "staging/objects.yaml": yaml(...blocked),
  };
  const { clusters } = await drain(files, ["workers"]);
  expect(clusters.map(({ nodes }) => nodes.map(({ name, verdict }) => `${name}: ${verdict}`))).toEqual([
    ["workers: clear"],
    ["any node: blocked"],
  ]);
});
