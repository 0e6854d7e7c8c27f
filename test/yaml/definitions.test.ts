import { expect, test } from "@jest/globals";
import { memorySnapshot } from "../../src/source/snapshot.js";
import { Workspace } from "../../src/source/workspace.js";
import { mapAt, type Node } from "../../src/yaml/node.js";
import { parseYaml, readYaml } from "../../src/yaml/parse.js";

const definition = (last: string) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: queues.example.com, finalizers: [a], generation: 0x1 }
spec:
  description: ${"long ".repeat(1000)}
  scope: Cluster
  ${last}
status: {}
`;

function withOrigins(node: Node): unknown {
  if (node.kind === "scalar") return node;
  return [
    node.origin,
    node.kind === "list" ? node.items.map(withOrigins) : [...node.entries].map(([key, child]) => [key, withOrigins(child)]),
  ];
}

test("a copy of a definition is not checked again, and reads as it does alone", () => {
  const copy = `kind: Namespace\n---\n${definition("group: example.com")}`;
  const workspace = new Workspace(memorySnapshot({ "a.yaml": definition("group: example.com"), "b.yaml": copy }));
  const [first, second] = [readYaml(workspace, "a.yaml").documents, readYaml(workspace, "b.yaml").documents];
  expect(mapAt(second[1], "spec")?.unopened).toBe(mapAt(first[0], "spec")?.unopened ?? "a deferred part");
  expect(second.map(withOrigins)).toEqual(parseYaml("b.yaml", copy).documents.map(withOrigins));
});

test("each copy of a faulty one fails, also after a tool that takes the fault has read it", () => {
  const files = { "a.yaml": definition("scope: Namespaced"), "b.yaml": definition("scope: Namespaced") };
  const workspace = new Workspace(memorySnapshot(files));
  expect(readYaml(workspace, "a.yaml", { allowDuplicateKeys: true }).error).toBeUndefined();
  for (const path of Object.keys(files)) expect(readYaml(workspace, path).error?.reason).toMatch(/twice/);
});
