import { expect, test } from "@jest/globals";
import { application, applicationSet, deployment } from "../render/argocd/follow.js";
import { raised } from "../review/manifests.js";
import { check } from "../support/check.js";

const set = (name: string, app: string) =>
  applicationSet([{ list: { elements: [{ app }] } }], { path: "apps", namespace: name })
    .replace("name: set", `name: ${name}`)
    .replace(`name: ${name}-apps`, 'name: "{{app}}"');

const APPS = { "apps/web.yaml": deployment("web") };

test.each([
  ["web", "mail", []],
  ["web", "My_App", [/Its name must/]],
  ["web", "web", [/both generate it/]],
])("two sets that generate `%s` and `%s` give %j", async (first, second, messages) => {
  const review = await check({
    "root.yaml": application("sets", { path: "sets" }),
    "sets/all.yaml": set("one", first) + set("two", second),
    ...APPS,
  });
  expect(raised(review).filter(({ rule }) => rule === "rejected-by-api")).toMatchObject(
    messages.map((message) => ({ severity: "error", message: expect.stringMatching(message) })),
  );
});

test("two that are applied by hand may be for different clusters", async () => {
  const review = await check({ "root.yaml": set("one", "web") + set("two", "web"), ...APPS });
  expect(raised(review)).toMatchObject([{ rule: "rejected-by-api", severity: "warning" }]);
});
