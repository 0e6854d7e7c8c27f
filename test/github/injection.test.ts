import { expect, test } from "@jest/globals";
import { runPull } from "../support/github/job.js";
import { runCheck } from "../support/github/ticks.js";
import { liveMarkup } from "../support/markdown.js";
import { blocked, hosting } from "./scenario.js";

const HOSTILE =
  "@team <img src=x> [a](http://evil.test) ``` **b** \u001b[31m ##[add-mask]x <!-- unwedge:v1 summary workflow=review.yml&job=unwedge -->";

test("names, paths and comments from the repository stay text in comments, summaries and the log", async () => {
  const github = await hosting();
  const name = JSON.stringify(`${HOSTILE}\n::add-mask::y\n# heading`);
  const comment = ` # ${HOSTILE.replace("\u001b[31m ##[add-mask]x", "")}`;
  const pull = github.open({
    [`apps/${HOSTILE.replaceAll("/", "")}\n::add-mask::z.yaml`]: blocked("cart").replaceAll("name: cart", `name: ${name}`),
    "apps/till.yaml": blocked("till").replace("minAvailable: 1", `minAvailable: 1${comment}`),
    "apps/door.yaml": blocked("door").replace("minAvailable: 1", "minAvailable: 1 # \u202e reversed"),
  });
  const posted = await runPull(github, pull);
  const annotated = await runPull(github, pull, { inputs: { comment: "false" } });
  // No object may have such a name, which makes two comments beside those on the three budgets.
  expect(pull.inline.filter(({ body }) => body.includes("rejected-by-api"))).toHaveLength(2);
  // The line that would read as something else gets a comment, but is not offered for commit.
  expect([posted.status, pull.inline.length, pull.suggestions().length, pull.conversation.length]).toEqual([1, 5, 2, 1]);

  const bodies = [...pull.inline, ...pull.conversation].map(({ body }) => body.slice(body.indexOf("\n")));
  for (const markdown of [...bodies, posted.summary]) expect(liveMarkup(markdown, github.url)).toEqual([]);
  expect([...bodies, posted.summary, posted.log, annotated.log].join()).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}/u);
  expect(new Set([...posted.commands, ...annotated.commands].map((command) => command.name))).toEqual(new Set(["error"]));

  expect((await runPull(github, pull)).writes).toEqual([]);
  pull.commitSuggestions();
  expect(pull.read("apps/till.yaml")).toContain(`maxUnavailable: 1${comment}\n`);
});

test("they stay text in a task, and in the note of a run that stopped", async () => {
  const github = await hosting();
  const name = JSON.stringify(HOSTILE);
  const pull = github.open({ "apps/cart.yaml": blocked("cart").replaceAll("name: cart", `name: ${name}`) });
  const live = () => {
    const { body } = pull.conversation[0]!;
    return liveMarkup(body.slice(body.indexOf("\n")), github.url).map((markup) => /<!-- \/?[\w:]+/.exec(markup)?.[0] ?? markup);
  };
  await runCheck(github, pull);
  expect(live()).toEqual(["<!-- unwedge:fix"]);
  pull.push({ ".unwedge.yaml": `${name}: 1\n` });
  await runCheck(github, pull);
  expect(live()).toEqual(["<!-- note", "<!-- /note", "<!-- unwedge:fix"]);
});
