import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { KUBERNETES } from "../../../../src/knowledge/schemas/index.js";
import { isClusterScoped } from "../../../../src/render/core/cluster-scope.js";
import { BROKEN_CONSTRAINTS, KEPT_CONSTRAINTS } from "../../../rules/constraint-cases.js";
import { ACCEPTED_OBJECTS, INCOMPLETE_OBJECTS, NO_CHART, REFUSED_OBJECTS, TWO_CHARTS } from "../../../rules/creation-cases.js";
import { object } from "../../../rules/manifests.js";
import { ACCEPTED_UPDATES, REFUSED_UPDATES } from "../../../rules/update-cases.js";
import { temporaryFolder } from "../../../support/repository.js";
import { toolPath } from "../../tools.js";
import { type Api, pathOf, refusalOf } from "../api.js";
import type { Manifest } from "../objects.js";
import { Servers } from "../servers.js";

// The rules' own tests hold them to the same tables.

const servers = new Servers();
let api: Api;
beforeAll(async () => {
  ({ api } = await servers.startApiServer());
  await api.send("POST", pathOf("Namespace"), { metadata: { name: "shop" } });
}, 300_000);
afterAll(() => servers.stop());

async function answerToUpdate([before, after]: readonly Manifest[]) {
  await api.apply(before!);
  const refusal = await refusalOf(api.apply(after!));
  await api.send("DELETE", pathOf(before!.kind, before!.metadata.namespace, before!.metadata.name));
  return refusal?.message;
}

test.each(Object.entries(REFUSED_UPDATES))("the update of %s is refused", async (_, update) => {
  expect(await answerToUpdate(update)).toMatch(/immutable|cannot change|may not (be )?change|are forbidden/);
});

test.each(Object.entries(ACCEPTED_UPDATES))("the update of %s is accepted", async (_, update) => {
  expect(await answerToUpdate(update)).toBeUndefined();
});

const answerTo = (one: Manifest) => refusalOf(api.send("POST", `${pathOf(one.kind, one.metadata.namespace)}?dryRun=All`, one));

test.each(Object.entries(REFUSED_OBJECTS))("%s is refused", async (_, [one]) => {
  expect((await answerTo(one))?.message).toMatch(
    /metadata\.name|labels: Invalid|image: Required|name: Not found|requests: Invalid/,
  );
});

test.each(INCOMPLETE_OBJECTS)("a $kind without $field is refused", async ({ one, field }) => {
  const name = field
    .replace(/\.storage$/, "")
    .split(".")
    .at(-1)!;
  expect((await answerTo(one))?.message).toMatch(
    new RegExp(`(${name}|resources\\[storage\\])\\S*(: Required|: Invalid| does not match| must be specified)`),
  );
});

test.each(Object.entries(BROKEN_CONSTRAINTS))("%s is refused", async (_, [one, , says]) => {
  expect((await answerTo(one))?.message).toMatch(says);
});

test.each(Object.entries({ ...ACCEPTED_OBJECTS, ...KEPT_CONSTRAINTS }))("%s is accepted", async (_, one) => {
  expect((await answerTo(one))?.message).toBeUndefined();
});

test("a HelmRelease with two charts, or none, is refused", async () => {
  const flux = execFileSync(toolPath("flux"), ["install", "--export", "--components=helm-controller"], { encoding: "utf8" });
  const definition = flux.split(/^---\n/m).find((text) => text.includes("name: helmreleases.helm.toolkit.fluxcd.io"))!;
  const folder = temporaryFolder({
    "definition.yaml": definition,
    "two.json": JSON.stringify(TWO_CHARTS),
    "none.json": JSON.stringify(NO_CHART),
  });
  await servers.kubectl(["create", `--filename=${folder}/definition.yaml`]);
  await servers.kubectl(["wait", "--for=condition=Established", `--filename=${folder}/definition.yaml`]);
  for (const file of ["two.json", "none.json"]) {
    const { stderr } = await servers.kubectl(["create", "--dry-run=server", `--filename=${folder}/${file}`]);
    expect(stderr).toMatch(/either chart or chartRef must be set/);
  }
});

test("a node port is refused when another Service has it, or outside the range", async () => {
  const exposed = (name: string, nodePort: number, protocol = "TCP") =>
    object("v1", "Service", name, { spec: { type: "NodePort", ports: [{ port: 80, nodePort, protocol }] } });
  await api.apply(exposed("holder", 31_000));
  expect((await refusalOf(api.apply(exposed("twin", 31_000, "UDP"))))?.message).toMatch(/already allocated/);
  expect((await refusalOf(api.apply(exposed("low", 29_999))))?.message).toMatch(/range/);
});

test("the kinds that have no namespace are those that the server says", async () => {
  const { paths } = await api.get<{ paths: string[] }>("/");
  const versions = paths.filter((path) => /^\/(api|apis\/[^/]+)\/v/.test(path));
  type Served = { groupVersion: string; resources: { name: string; kind: string; namespaced: boolean }[] };
  const kinds = (await Promise.all(versions.map((path) => api.get<Served>(path)))).flatMap(({ groupVersion, resources }) =>
    resources.filter(({ name }) => !name.includes("/")).map(({ kind, namespaced }) => ({ groupVersion, kind, namespaced })),
  );
  const known = kinds.filter(({ kind }) => KUBERNETES.apis.some((one) => one.kind === kind));
  expect(known.length).toBeGreaterThan(50);
  expect(known.filter(({ groupVersion, kind, namespaced }) => namespaced === isClusterScoped(groupVersion, kind))).toEqual([]);
});

test("a server-side apply with no namespace is refused", async () => {
  expect((await refusalOf(api.apply({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "settings" } })))?.code).toBe(404);
});

test("a client-side apply is refused for its copy of a large object, which a server-side apply takes", async () => {
  const data = { "board.json": '"a" '.repeat(50_000) };
  const folder = temporaryFolder({ "board.json": JSON.stringify(object("v1", "ConfigMap", "board", { data })) });
  const apply = (...flags: string[]) => servers.kubectl(["apply", "--dry-run=server", `--filename=${folder}`, ...flags]);
  expect((await apply()).stderr).toMatch(/metadata\.annotations: Too long/);
  expect(await apply("--server-side")).toMatchObject({ status: 0 });
});
