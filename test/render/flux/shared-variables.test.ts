import { budget, deployment, fleet, raised } from "../../review/manifests.js";
import { check } from "../../support/check.js";

const FLEET = fleet({ "web.yaml": deployment("web", "${replicas}"), "pdb.yaml": budget("web", "minAvailable: 2") });
const APPS = "clusters/prod/apps.yaml";
const withoutPostBuild = FLEET[APPS]!.replace(/ {2}postBuild:[^]*/, "");
const setting = (reference: string) => `clusters: {prod: {substituteFrom: [${reference}]}}`;
const rulesIn = async (apps: string, config: string) =>
  raised(await check({ ...FLEET, [APPS]: apps, ".unwedge.yaml": config }, { cluster: "prod" })).map(({ rule }) => rule);

test("a ConfigMap can be said to reach a Kustomization that does not name it", async () => {
  expect(await rulesIn(withoutPostBuild, "")).toContain("unresolved-variable");
  expect(await rulesIn(withoutPostBuild, setting("{kind: ConfigMap, name: vars}"))).toEqual(["pdb-blocks-drain"]);
});

test("it may lie in another namespace", async () => {
  const apps = withoutPostBuild
    .replace("namespace: flux-system", "namespace: shop")
    .replace("name: flux-system}", "name: flux-system, namespace: flux-system}");
  expect(await rulesIn(apps, setting("{kind: ConfigMap, name: vars, namespace: flux-system}"))).toEqual(["pdb-blocks-drain"]);
});

test("a Kustomization's own variables win", async () => {
  const apps = `${withoutPostBuild}  postBuild: {substitute: {replicas: "3"}}\n`;
  expect(await rulesIn(apps, setting("{kind: ConfigMap, name: vars}"))).toEqual([]);
});

test("one that is not in Git makes a gap of its variables", async () => {
  const review = await check(
    { ...FLEET, [APPS]: withoutPostBuild, ".unwedge.yaml": setting("{kind: Secret, name: vault}") },
    { cluster: "prod" },
  );
  expect(raised(review)).toEqual([]);
  expect(review.gaps[0]).toMatchObject({ reason: expect.stringContaining("`Secret flux-system/vault`") });
});

test("a rename is not finished while objects that a webhook may substitute hold the old name", async () => {
  const files = fleet({ "web.yaml": deployment("web", "${replicas}") });
  const renamed = files["clusters/prod/vars.yaml"]!.replace("replicas", "replica_count");
  const alone = Object.fromEntries(Object.entries(files).filter(([path]) => !path.includes("staging")));
  const note = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: note, namespace: default}\ndata: {count: '${replicas}'}\n";
  const lossIn = async (base: typeof files) => {
    const head = { ...base, "clusters/prod/vars.yaml": renamed };
    return (await check(head, { base })).findings.find(({ rule }) => rule === "unresolved-variable");
  };
  expect((await lossIn(alone))?.fix?.title).toMatch(/Read `replica_count`/);
  expect(await lossIn({ ...alone, "clusters/prod/note.yaml": note })).toMatchObject({
    fix: null,
    message: expect.stringContaining("also in 1 object"),
  });
});
