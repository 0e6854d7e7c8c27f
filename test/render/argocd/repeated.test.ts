import { expect, test } from "@jest/globals";
import { check } from "../../support/check.js";
import { application, deployment, HERE } from "./follow.js";

const BASE = {
  "root.yaml": application("root", { path: "apps" }),
  "apps/mail.yaml": application("mail", { path: "mail" }),
  "mail/web.yaml": deployment("mail"),
  "notes/web.yaml": deployment("notes"),
};

const sources = ["mail", "more"].map((path) => ({ repoURL: HERE, path }));
const OVERRIDE = {
  "apps/mail.yaml": application("mail", {}, { source: undefined, sources }),
  "more/web.yaml": deployment("mail").replace("web:1", "web:2"),
};

test.each([
  ["a copied Application that keeps its name", { "apps/notes.yaml": application("mail", { path: "notes" }) }, 1],
  ["a copied workload that keeps its name", { "mail/worker.yaml": deployment("mail").replace("web:1", "worker:1") }, 1],
  ["a later source that overrides an earlier one", OVERRIDE, 0],
  ["an exact copy", { "apps/notes.yaml": BASE["apps/mail.yaml"] }, 0],
  ["a copy with a name of its own", { "apps/notes.yaml": application("notes", { path: "notes" }) }, 0],
])("%s", async (_, change, failing) => {
  const { gaps } = await check({ ...BASE, ...change }, { base: BASE });
  expect(gaps.filter(({ failsCheck, reason }) => failsCheck && reason.includes("only one can run"))).toHaveLength(failing);
});
