// Compares unwedge's render of a repository with what the real flux builds.
// Usage: tsx scripts/compare-flux.ts DIR [CLUSTER...]
import { folderSnapshot } from "../src/source/folder.js";
import { compareWithFlux } from "../test/conformance/flux-oracle.js";

const JUDGED =
  /^(Deployment|StatefulSet|DaemonSet|Job|CronJob|PodDisruptionBudget|PersistentVolumeClaim|HorizontalPodAutoscaler|ScaledObject|HelmRelease)$/;

const [directory, ...clusters] = process.argv.slice(2);
if (directory === undefined) {
  console.error("Usage: tsx scripts/compare-flux.ts DIR [CLUSTER...]");
  process.exit(2);
}

const results = await compareWithFlux(directory, folderSnapshot(directory), { clusters, kinds: JUDGED });
for (const { cluster, compared, differences, skipped } of results) {
  console.log(`${cluster}: ${compared - differences.length} of ${compared} objects agree`);
  for (const difference of differences) console.log(`  differs: ${difference}`);
  for (const reason of skipped) console.log(`  not built by flux: ${reason}`);
}
const compared = results.reduce((sum, result) => sum + result.compared, 0);
const agreed = compared - results.reduce((sum, result) => sum + result.differences.length, 0);
console.log(`Total: ${agreed} of ${compared} (${compared === 0 ? "none" : `${((100 * agreed) / compared).toFixed(1)}%`})`);
process.exitCode = compared > 0 && agreed >= 0.99 * compared ? 0 : 1;
