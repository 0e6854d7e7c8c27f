// Reviews a repository's last commits, each as a pull request, and prints the errors that would have failed the check.
import { execFileSync } from "node:child_process";
import { Checkout } from "./checkout.js";

const [clone, count = "100"] = process.argv.slice(2);
if (!clone) {
  console.error("Usage: npm run replay:history -- CLONE [COUNT]");
  process.exit(2);
}
const commits = execFileSync("git", ["rev-list", "--first-parent", "--min-parents=1", `--max-count=${count}`, "HEAD"], {
  cwd: clone,
  encoding: "utf8",
})
  .trim()
  .split("\n");
const checkout = new Checkout(clone);
let [failed, warned] = [0, 0];
for (const commit of commits) {
  checkout.switchTo(commit);
  const findings = checkout.check("--base", `${commit}^`).filter(({ severity }) => severity !== "notice");
  if (findings.some(({ severity }) => severity === "error")) failed++;
  else if (findings.length > 0) warned++;
  for (const { severity, rule, location, message } of findings)
    console.log([commit.slice(0, 10), severity, rule, `${location.path}:${location.line}`, message].join("\t"));
}
checkout.remove();
console.log(`${commits.length} commits: ${failed} failed the check, ${warned} had only warnings`);
