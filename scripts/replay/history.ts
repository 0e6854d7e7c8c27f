// Reviews a repository's last commits, each as a pull request, and prints what would have failed the check or warned.
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { compareWithAudits } from "./audits.js";
import { Checkout, type Report } from "./checkout.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { audits: { type: "boolean" } } });
const [clone, count = "100", ...checkOptions] = positionals;
if (!clone) {
  console.error("Usage: npm run replay:history -- [--audits] CLONE [COUNT [-- OPTIONS OF CHECK]]");
  process.exit(2);
}
const commits = execFileSync(
  "git",
  ["rev-list", "--first-parent", "--min-parents=1", `--max-count=${count}`, "--reverse", "HEAD"],
  {
    cwd: clone,
    encoding: "utf8",
  },
)
  .trim()
  .split("\n");
const checkout = new Checkout(clone);
const auditOf = (commit: string): Report => {
  checkout.switchTo(commit);
  return checkout.report(...checkOptions);
};
let [failed, warned, unequal] = [0, 0, 0];
let earlier = values.audits ? auditOf(`${commits[0]}^`) : undefined;
for (const commit of commits) {
  const print = (...cells: string[]): void => console.log([commit.slice(0, 10), ...cells].join("\t"));
  checkout.switchTo(commit);
  const { findings, gaps, passed } = checkout.report("--base", `${commit}^`, ...checkOptions);
  const serious = findings.filter(({ severity }) => severity !== "notice");
  if (!passed) failed++;
  else if (serious.length > 0) warned++;
  for (const { severity, rule, location, message } of serious)
    print(severity, rule, `${location.path}:${location.line}`, message);
  for (const { path, line, reason } of gaps.filter(({ failsCheck }) => failsCheck))
    print("not reviewed", `${path}:${line}`, reason);
  if (!earlier) continue;

  const audit = auditOf(commit);
  const { onlyInReview, onlyInAudits } = compareWithAudits(findings, earlier.findings, audit.findings);
  if (onlyInReview.length + onlyInAudits.length > 0) unequal++;
  for (const line of onlyInReview) print("only in the review", line);
  for (const line of onlyInAudits) print("only in the audits", line);
  earlier = audit;
}
checkout.remove();
console.log(`${commits.length} commits: ${failed} failed the check, ${warned} had only warnings`);
if (values.audits) console.log(`${unequal} differ from the difference of two audits`);
