// Replays commits in which owners fixed a real hazard, and commits that only look like such fixes. docs/figures.md has the table's format.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Checkout, type ReportedFinding } from "./checkout.js";

type Row = Readonly<Record<string, string | undefined>>;

const RULES_OF_HAZARD: Readonly<Record<string, readonly string[]>> = {
  rwo: ["rwo-surge-deadlock", "rwo-shared-claim"],
  "pdb-blocks": ["pdb-blocks-drain"],
  "pdb-unhealthy": ["pdb-holds-unready-pods"],
  "pdb-other": ["pdb-selects-nothing", "pdb-overlap", "pdb-unscalable-pods", "pdb-blocks-drain", "helm-value-ignored"],
  surge: ["surge-has-no-room"],
  deadline: ["progress-deadline-too-short"],
  toleration: ["stays-on-dead-node"],
  webhook: ["single-point-of-failure", "webhook-blocks-itself"],
};

function readTable(path: string): Row[] {
  const [header = [], ...rows] = readFileSync(path, "utf8").trimEnd().split(/\r?\n/).map((line) => line.split("\t"));
  return rows.map((cells) => Object.fromEntries(header.map((name, index) => [name, cells[index]])));
}

function cloneOf(folder: string, repository: string): string | undefined {
  return [repository, repository.replace("/", "+"), repository.split("/")[1] ?? ""].map((name) => join(folder, name)).find((path) => existsSync(path));
}

/** A row names the object as its chart or file does, while a finding has the name that it gets in a cluster. */
function isAbout(row: Row, { rule, resource, location, evidence }: ReportedFinding): boolean {
  if (!RULES_OF_HAZARD[row.hazard ?? ""]?.includes(rule)) return false;
  return resource.name === row.name || (location.path === row.file && !row.file?.includes("patches/")) || evidence.some(({ path }) => path === row.file && row.form !== "plain");
}

function outcomeOf(row: Row, findingsAt: (commit: string) => readonly ReportedFinding[]): string {
  const commit = row.fix_commit ?? row.commit ?? "";
  const about = (at: string): ReportedFinding[] => findingsAt(at).filter((finding) => isAbout(row, finding));
  const before = about(`${commit}^`);
  if (row.verdict?.startsWith("parent-")) return before.some(({ severity }) => severity === "error") ? "false error" : "quiet";
  const after = about(commit);
  if (row.verdict) return after.length > 0 ? "still reported" : "missed";
  if (before.length === 0) return "missed";
  if (after.length === 0) return "caught";
  const remaining = new Set(after.map(({ fingerprint }) => fingerprint));
  return before.some(({ fingerprint }) => !remaining.has(fingerprint)) ? "caught, others remain" : "reported, also after";
}

const [table, clones, filter = ""] = process.argv.slice(2);
if (!table || !clones) {
  console.error("Usage: npm run replay -- TABLE.tsv FOLDER_OF_CLONES [TEXT_THAT_ROWS_MUST_HOLD]");
  process.exit(2);
}
const rows = readTable(table).filter((row) => Object.values(row).join("\t").includes(filter));
const totals = new Map<string, number>();
for (const repository of new Set(rows.map((row) => row.repo ?? ""))) {
  const clone = cloneOf(clones, repository);
  const checkout = clone === undefined ? undefined : new Checkout(clone);
  const results = new Map<string, readonly ReportedFinding[]>();
  const findingsAt = (commit: string): readonly ReportedFinding[] => {
    if (!checkout) throw new Error("no clone");
    if (!results.has(commit)) {
      checkout.switchTo(commit);
      results.set(commit, checkout.check());
    }
    return results.get(commit) ?? [];
  };
  for (const row of rows.filter(({ repo }) => repo === repository)) {
    let outcome = "could not run";
    try {
      outcome = outcomeOf(row, findingsAt);
    } catch (error) {
      console.error(String(error));
    }
    const label = row.evidence ?? row.verdict;
    totals.set(`${label}: ${outcome}`, (totals.get(`${label}: ${outcome}`) ?? 0) + 1);
    console.log([outcome, label, repository, (row.fix_commit ?? row.commit)?.slice(0, 10), row.hazard, row.name].join("\t"));
  }
  checkout?.remove();
}
console.log(["", ...[...totals].sort().map(([kind, count]) => `${kind}: ${count}`)].join("\n"));
