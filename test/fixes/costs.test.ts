import { expect, test } from "@jest/globals";
import { fleet, kustomization, raised } from "../review/manifests.js";
import { autoscaler, budget, claim, deployment, job, mountsData, postgres, release, yaml } from "../rules/manifests.js";
import { applyFix, check, type Texts } from "../support/check.js";

const STAGING = "apps/staging/kustomization.yaml";
const ALWAYS = { unhealthyPodEvictionPolicy: "AlwaysAllow" };
const guarded = (replicaCount: number) => release("web", { replicaCount, pdb: { minAvailable: 1 } });

/** Both clusters run `shared`. Staging adds objects, and patches some. */
function staged(shared: object[], added: object[], ...patches: object[]): Texts {
  return {
    ...fleet({ "all.yaml": yaml(...shared) }),
    "apps/staging/more.yaml": yaml(...added),
    [STAGING]: kustomization("../base", "more.yaml") + yaml({ patches: patches.map((patch) => ({ patch: yaml(patch) })) }),
  };
}

async function fixedPaths(files: Texts, rule: string) {
  const findings = raised(await check(files)).filter((finding) => finding.rule === rule);
  expect(findings).toHaveLength(1);
  const after = applyFix(files, findings[0]!.fix);
  return Object.keys(after).filter((path) => after[path] !== files[path]);
}

test.each<[string, string, Texts]>([
  ["run fewer pods", "replicas-fight-autoscaler", staged([deployment({ replicas: 3 })], [autoscaler(2)])],
  ["gain an outage", "rwo-surge-deadlock", staged([deployment()], [claim()], deployment({ pod: mountsData }))],
  ["lose its operator's budget", "pdb-blocks-drain", staged([postgres({ instances: 3 })], [], postgres({ instances: 1 }))],
  [
    "keep fewer pods",
    "pdb-unscalable-pods",
    staged([deployment({ replicas: 5 }), budget({ maxUnavailable: 1, ...ALWAYS })], [job()], deployment({ replicas: 2 })),
  ],
  ["lose what a release's budget keeps", "pdb-blocks-drain", staged([guarded(2)], [], guarded(1))],
  [
    "get a field that it does not have",
    "pdb-holds-unready-pods",
    { ...staged([deployment(), budget({ maxUnavailable: 1 })], []), ".unwedge.yaml": 'clusters: {prod: {kubernetes: "1.25"}}' },
  ],
])("a fix goes to the overlay when another cluster would %s", async (_, rule, files) => {
  const paths = await fixedPaths(files, rule);
  expect(paths).toEqual([STAGING]);
});

test("the base takes a fix whose cost falls on a cluster with a milder form of the hazard", async () => {
  const shared = [deployment({ pod: mountsData }), claim({ storageClassName: "disk" })];
  const files = staged(shared, [], claim({ storageClassName: "local-path" }));
  expect(await fixedPaths(files, "rwo-surge-deadlock")).toEqual(["apps/base/all.yaml"]);
});

test("clusters that need different deadlines get the one that does for both", async () => {
  const slow = (failureThreshold: number) =>
    deployment({ container: { startupProbe: { tcpSocket: { port: 80 }, failureThreshold } } });
  const [finding] = raised(await check(staged([slow(90)], [], slow(300))));
  expect(finding).toMatchObject({ clusters: ["prod", "staging"], fix: { title: "Set `progressDeadlineSeconds: 4000`" } });
});
