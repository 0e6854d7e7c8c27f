import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { ACCEPTED_OBJECTS, REFUSED_OBJECTS } from "../../../rules/creation-cases.js";
import { ACCEPTED_UPDATES, REFUSED_UPDATES } from "../../../rules/update-cases.js";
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

test.each(Object.entries(ACCEPTED_OBJECTS))("%s is accepted", async (_, one) => {
  expect((await answerTo(one))?.message).toBeUndefined();
});
