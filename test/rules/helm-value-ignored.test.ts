import { expect, test } from "@jest/globals";
import { helmValueIgnored } from "../../src/rules/helm-value-ignored.js";
import { nodeAt } from "../../src/yaml/node.js";
import { sourceTextOf } from "../../src/yaml/origin.js";
import { deployment, release } from "./manifests.js";
import { hazardsOf, releaseCluster } from "./release.js";
import { reviewScene } from "./tester.js";

const values = { replicaCount: 7 };

async function ignoring(fields: object) {
  const cluster = await releaseCluster({ values }, [deployment()], (owner) => [
    { key: "replicaCount", node: nodeAt(owner, "spec", "values", "replicaCount")!, ...fields },
  ]);
  return hazardsOf(helmValueIgnored, cluster);
}

test("names the key that the chart reads, and offers to move the value there", async () => {
  const placement = { targets: [] };
  const hazards = await ignoring({ readKey: "controller.replicaCount", placement });
  expect(hazards).toMatchObject([
    {
      severity: "warning",
      subject: { kind: "HelmRelease" },
      message: expect.stringContaining("It reads `controller.replicaCount`"),
    },
  ]);
  expect(sourceTextOf(hazards[0]!.at)).toBe("7");
  expect(hazards[0]!.remedies![0]!.placement).toBe(placement);
});

test("offers no fix when the chart has no such key", async () => {
  expect(await ignoring({})).toMatchObject([{ severity: "warning", remedies: [] }]);
});

test("is quiet when the chart is not available", async () => {
  const { findings } = await reviewScene({ objects: [release("web", values)], flux: {} });
  expect(findings).toEqual([]);
});
