import { describe, expect, test } from "@jest/globals";
import { fails } from "../../src/review/types/result.js";
import { check, type Texts } from "../support/check.js";
import { budget, deployment, fleet, kustomization } from "./manifests.js";

const DEBT = `${deployment("old", 1)}---\n${budget("old", "minAvailable: 1")}`;
const ignoring = (rule: string, path: string, more = "") => ({
  ".unwedge.yaml": `ignore: [{rule: "${rule}", path: "${path}", reason: later${more}}]`,
});
/** One build holds `web` and the folder with the debt. */
const repository = (folder: string, rule = "*"): Texts => ({
  ...fleet({ "web.yaml": deployment("web", 2) }),
  "apps/base/kustomization.yaml": kustomization("web.yaml", `../${folder}`),
  [`apps/${folder}/kustomization.yaml`]: kustomization("old.yaml"),
  [`apps/${folder}/old.yaml`]: DEBT,
  ...ignoring(rule, `apps/${folder}/**`),
});
const BASE = repository("legacy");
const BROKEN = { "apps/legacy/kustomization.yaml": kustomization("old.yaml", "gone.yaml") };
const isFailed = async (head: Texts, base: Texts, fromFork = false) => fails(await check(head, { base, fromFork }), "error");

describe("a build that fails in an ignored folder", () => {
  test("is an error when it holds other files too", async () => {
    const { findings } = await check({ ...BASE, ...BROKEN }, { base: BASE });
    expect(findings).toMatchObject([{ rule: "build-fails", severity: "error" }]);
  });

  test("is hidden when the ignore covers all of them", async () => {
    const base = { ...BASE, ...ignoring("*", "apps/**") };
    expect(await isFailed({ ...base, ...BROKEN }, base)).toBe(false);
  });

  test("may be accepted by name, and a change to what it holds is then a gap", async () => {
    const base = { ...repository("legacy", "build-fails"), ...BROKEN };
    const { gaps } = await check({ ...base, "apps/base/web.yaml": deployment("web", 1) }, { base });
    const touched = gaps.filter(({ touchesChange }) => touchesChange);
    expect(touched).toMatchObject([{ reason: expect.stringMatching(/already failed at the base/), failsCheck: false }]);
  });
});

describe("an ignore that moves with its folder", () => {
  const moved = repository("old");

  test("counts at once, but not from a fork", async () => {
    expect(await isFailed(moved, BASE)).toBe(false);
    expect(await isFailed(moved, BASE, true)).toBe(true);
  });

  test("waits when a file of the same name holds something else", async () => {
    expect(await isFailed({ ...moved, "apps/old/old.yaml": DEBT.replaceAll("old", "new") }, BASE)).toBe(true);
  });

  test("waits when the folder gains a file", async () => {
    const more = {
      "apps/old/kustomization.yaml": kustomization("old.yaml", "new.yaml"),
      "apps/old/new.yaml": DEBT.replaceAll("old", "new"),
    };
    expect(await isFailed({ ...moved, ...more }, BASE)).toBe(true);
  });
});

test("a later date is not told as the end of an ignore", async () => {
  const until = (day: string) => ({ ...BASE, ...ignoring("*", "apps/legacy/**", `, expires: ${day}`) });
  const { comparison } = await check(until("2099-01-01"), { base: until("2098-01-01") });
  expect(comparison?.configChanges).toEqual(["ignores `*` for `apps/legacy/**` until `2099-01-01`, not until `2098-01-01`"]);
});
