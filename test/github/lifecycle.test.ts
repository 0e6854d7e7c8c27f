import { expect, test } from "@jest/globals";
import { runPull } from "../support/github/job.js";
import { suggestionIn } from "../support/github/pull-request.js";
import { blocked, budget, cluster, holdsUnready, hosting, lineOf, ONE_ERROR, SITE, TWO_ERRORS, workload } from "./scenario.js";

test("one pull request, from opened to fixed", async () => {
  const cart = `${workload("cart")}---\n${budget("cart", "minAvailable: 0")}`;
  const github = await hosting({ ...SITE, "apps/cart.yaml": cart });
  const pull = github.open(TWO_ERRORS);
  const places = () => pull.threads().map((comment) => [comment.path, pull.position(comment)?.line]);
  const ids = () => [...pull.threads(), ...pull.conversation].map(({ id }) => id);
  const line = lineOf(blocked("cart"), "minAvailable");

  const opened = await runPull(github, pull);
  expect([opened.status, opened.outputs.errors, opened.outputs.warnings]).toEqual([1, "2", "0"]);
  expect(places()).toEqual([
    ["apps/cart.yaml", line],
    ["apps/till.yaml", line],
  ]);
  expect(pull.suggestions()).toHaveLength(2);
  expect(pull.reviews).toHaveLength(1);
  expect(pull.conversation.map(({ body }) => body)).toEqual([expect.stringContaining("2 new errors")]);
  expect(opened.summary).toContain("2 new errors");
  const posted = ids();

  expect(await runPull(github, pull)).toMatchObject({ status: 1, writes: [] });

  pull.push({ "apps/till.yaml": `# The till\n# of the shop\n${blocked("till")}` });
  expect((await runPull(github, pull)).status).toBe(1);
  expect(places()).toEqual([
    ["apps/cart.yaml", line],
    ["apps/till.yaml", line + 2],
  ]);
  expect(ids()).toEqual(posted);

  github.pushToMain({ "apps/cart.yaml": `# One\n# Two\n# Three\n${cart}` });
  expect(await runPull(github, pull)).toMatchObject({ status: 1, writes: [] });

  pull.commitSuggestions([pull.threads()[0]!]);
  expect((await runPull(github, pull)).status).toBe(1);
  expect(places()).toEqual([["apps/till.yaml", line + 2]]);
  expect(pull.conversation[0]!.body).toContain("1 new error");

  pull.commitSuggestions();
  expect((await runPull(github, pull)).status).toBe(0);
  expect(pull.inline).toEqual([]);
  expect(pull.reviews).toHaveLength(1);
  expect(pull.conversation).toEqual([
    expect.objectContaining({ id: posted.at(-1), body: expect.stringContaining("no new errors") }),
  ]);
});

test("a suggestion lands on the head's line when the base has moved it in the merge", async () => {
  const cart = `${workload("cart")}---\n${budget("cart", "minAvailable: 0")}`;
  const github = await hosting({ ...SITE, "apps/cart.yaml": cart });
  const pull = github.open(ONE_ERROR);
  github.pushToMain({ "apps/cart.yaml": `# One\n# Two\n# Three\n${cart}` });
  await runPull(github, pull);
  expect(pull.suggestions()).toMatchObject([{ line: lineOf(cart, "minAvailable") }]);
  pull.commitSuggestions();
  expect(pull.read("apps/cart.yaml")).toBe(cart.replace("minAvailable: 0", "maxUnavailable: 1"));
});

test("files with CRLF, a byte order mark or no final newline get suggestions that pass once committed", async () => {
  const github = await hosting();
  const pull = github.open({
    "apps/cart.yaml": `\uFEFF${blocked("cart").replaceAll("\n", "\r\n")}`,
    "apps/käse.yaml": blocked("cheese").trimEnd(),
  });
  await runPull(github, pull);
  expect(pull.suggestions()).toHaveLength(2);
  pull.commitSuggestions();
  expect((await runPull(github, pull)).status).toBe(0);
});

test("a hazard that only the merge has is caught", async () => {
  const github = await hosting({ ...SITE, "apps/cart.yaml": workload("cart", 2) });
  const pull = github.open({ "apps/cart-budget.yaml": budget("cart") });
  github.pushToMain({ "apps/cart.yaml": workload("cart", 1) });
  expect((await runPull(github, pull, { checkout: pull.head })).status).toBe(1);
  expect(pull.suggestions()).toMatchObject([{ path: "apps/cart-budget.yaml" }]);
});

test("a fix outside the diff is shown at the line that caused the finding", async () => {
  const github = await hosting();
  const pull = github.open(cluster("prod", 1));
  expect((await runPull(github, pull)).status).toBe(1);
  expect(pull.threads()).toMatchObject([{ path: "clusters/prod/settings.yaml", line: 7 }]);
  const { body } = pull.threads()[0]!;
  expect(suggestionIn(body)).toBeUndefined();
  expect(body).toMatch(/`replicas: \$\{web_replicas:=2\}` \(.*\) ← `web_replicas: "1"`/);
  expect(body).toContain(`${github.url}/team/fleet/blob/${pull.head}/apps/web-budget.yaml#L10`);
  expect(body).toContain("```diff\n-  minAvailable: 1\n+  maxUnavailable: 1\n```");
  expect(body).toContain("`unwedge fix --rule pdb-blocks-drain --base origin/main`");
  expect(body).toContain("`unwedge explain pdb-blocks-drain`");
});

test("one hazard in twelve clusters is one comment, which links to its rule", async () => {
  const github = await hosting(
    Object.assign({ ...SITE }, ...Array.from({ length: 10 }, (_, index) => cluster(`edge-${index}`, 2))),
  );
  const pull = github.open(ONE_ERROR);
  await runPull(github, pull, { env: { GITHUB_ACTION_REPOSITORY: "someone/copy", GITHUB_ACTION_REF: "v1" } });
  expect(pull.threads()).toMatchObject([
    { body: expect.stringContaining(`${github.url}/someone/copy/blob/v1/docs/rules/pdb-blocks-drain.md`) },
  ]);
});

test("an image bump beside an old hazard passes with no comment", async () => {
  const github = await hosting({ ...SITE, ...ONE_ERROR });
  const run = await runPull(github, github.open({ "apps/cart.yaml": blocked("cart").replace("app:1", "app:2") }));
  expect(run).toMatchObject({ status: 0, writes: [], commands: [] });
  expect(run.summary).toContain("1 older finding");
});

test("a thread with a reply is marked fixed, and is raised anew if the finding returns", async () => {
  const github = await hosting();
  const pull = github.open(ONE_ERROR);
  await runPull(github, pull);
  pull.reply(pull.threads()[0]!, "Good catch");
  pull.push({ "apps/cart.yaml": blocked("cart").replace("replicas: 1", "replicas: 2") });
  expect((await runPull(github, pull)).status).toBe(0);
  expect(pull.inline.map(({ body }) => body)).toEqual([expect.stringContaining("**Fixed**"), "Good catch"]);
  expect(pull.suggestions()).toEqual([]);
  pull.push(ONE_ERROR);
  await runPull(github, pull);
  expect([pull.threads().length, pull.suggestions().length]).toEqual([2, 1]);
});

test("outdated suggestions are replaced after an edit and a rename, and survive a force push", async () => {
  const github = await hosting();
  const pull = github.open(TWO_ERRORS);
  await runPull(github, pull);
  pull.reply(pull.threads()[0]!, "Why?");
  const moved = {
    "apps/cart.yaml": blocked("cart").replace("minAvailable: 1", "minAvailable: 1 # always"),
    "apps/checkout.yaml": blocked("till"),
  };
  pull.push({ ...moved, "apps/till.yaml": null });
  await runPull(github, pull);
  expect(pull.threads().map(({ path }) => path)).toEqual(["apps/cart.yaml", "apps/cart.yaml", "apps/checkout.yaml"]);
  expect(pull.threads()[0]!.body).toContain("**Replaced**");
  expect(pull.suggestions().map(({ body }) => suggestionIn(body))).toEqual([
    [expect.stringContaining("# always")],
    ["  maxUnavailable: 1"],
  ]);
  pull.push(moved, "main");
  expect(await runPull(github, pull)).toMatchObject({ status: 1, writes: [] });
});

test("a resolved thread is not raised again, even across a broken build, and still fails the check", async () => {
  const github = await hosting();
  const pull = github.open(ONE_ERROR);
  await runPull(github, pull);
  const [thread] = pull.threads();
  thread!.resolved = true;
  pull.push({ "apps/cart.yaml": "spec: [" });
  await runPull(github, pull);
  pull.push({ "apps/cart.yaml": blocked("cart").replace("minAvailable: 1", "minAvailable: 1 # always") });
  expect(await runPull(github, pull)).toMatchObject({ status: 1, commands: [{ name: "error", file: undefined }] });
  expect(pull.threads()).toEqual([thread]);
  expect(pull.conversation[0]!.body).toContain("1 new error");
});

test("comments of other people and of other jobs are left alone, on any page of the list", async () => {
  const github = await hosting();
  const pull = github.open(ONE_ERROR);
  await runPull(github, pull);
  const [inline, summary] = [pull.inline.pop()!, pull.conversation.pop()!];
  for (let copy = 0; copy < 120; copy++) {
    pull.inline.push({ ...inline, id: pull.nextId(), author: "someone", resolved: true });
    pull.conversation.push({ ...summary, id: pull.nextId(), author: "someone" });
  }
  await runPull(github, pull, { inputs: { cluster: "prod" } });
  await runPull(github, pull, { inputs: { cluster: "staging" } });
  expect([pull.inline.length, pull.conversation.length]).toEqual([122, 122]);
  await runPull(github, pull);
  pull.inline.at(-1)!.resolved = true;
  pull.push({ "apps/cart.yaml": blocked("cart").replace("minAvailable: 1", "minAvailable: 1 # always") });
  expect((await runPull(github, pull)).writes.filter((call) => call.includes("/pulls/"))).toEqual([]);
  expect([pull.inline.length, pull.conversation.length]).toEqual([123, 123]);
});

test("an ignore comment counts at once and a looser rule once merged, and the summary says so", async () => {
  const github = await hosting();
  const pull = github.open({
    "apps/cart.yaml": blocked("cart").replace(
      "minAvailable: 1",
      "minAvailable: 1 # unwedge-ignore: pdb-blocks-drain -- moved by hand",
    ),
    "apps/till.yaml": holdsUnready("till"),
    ".unwedge.yaml": "rules: { pdb-holds-unready-pods: off }\n",
  });
  expect((await runPull(github, pull)).status).toBe(0);
  expect(pull.inline.map(({ path }) => path)).toEqual(["apps/till.yaml"]);
  expect(pull.conversation[0]!.body).toMatch(/alters what is checked[^]*moved by hand[^]*pdb-holds-unready-pods/);
});

test("objects of one name in two folders keep their own comments, as either is fixed or broken", async () => {
  const github = await hosting({ "README.md": "" });
  const pull = github.open({ "prod/cart.yaml": blocked("cart"), "staging/cart.yaml": blocked("cart") });
  await runPull(github, pull);
  const [prod, staging] = pull.threads();
  pull.commitSuggestions([prod!]);
  prod!.resolved = true;
  await runPull(github, pull);
  expect(pull.threads().map(({ id }) => id)).toEqual([staging!.id]);
  pull.push({ "prod/cart.yaml": blocked("cart") });
  await runPull(github, pull);
  expect(pull.threads()).toMatchObject([{ id: staging!.id }, { path: "prod/cart.yaml" }]);
});

test("a finding that a failed build or a gap hides is not called fixed", async () => {
  const github = await hosting();
  const pull = github.open(ONE_ERROR);
  const inputs = { rule: "pdb-blocks-drain" };
  await runPull(github, pull, { inputs });
  const [thread] = pull.threads();
  pull.reply(thread!, "Good catch");
  pull.push({ "apps/kustomization.yaml": "resources: [gone.yaml]" });
  expect((await runPull(github, pull, { inputs })).status).toBe(1);
  expect(pull.threads()[0]!.body).not.toMatch(/Fixed|No longer/);
  pull.push({ "apps/kustomization.yaml": "resources: [https://example.com/base.yaml]" });
  await runPull(github, pull, { inputs: { ...inputs, fetch: "false" } });
  expect(pull.threads()[0]!.body).toContain("it is fixed, or a gap hides it");
});

test("a finding that is only ignored is not called fixed", async () => {
  const github = await hosting();
  const pull = github.open(ONE_ERROR);
  await runPull(github, pull);
  const [thread] = pull.threads();
  pull.inline.push({ ...thread!, id: pull.nextId(), author: "someone", body: "On purpose.", replyTo: thread!.id });
  pull.push({
    "apps/cart.yaml": blocked("cart").replace("minAvailable: 1", "$& # unwedge-ignore: pdb-blocks-drain -- on purpose"),
  });
  await runPull(github, pull);
  expect(pull.threads()[0]!.body).toContain("No longer reported");
});
