import { Command, CommanderError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { DUMP_COMMAND } from "../review/drain/dump.js";
import { messageOf, UserError } from "../source/errors.js";
import { check, type CheckOptions } from "./check.js";
import { clusters, type ClustersOptions } from "./clusters.js";
import { diff, type DiffOptions } from "./diff.js";
import { drain, type DrainOptions } from "./drain.js";
import { explain } from "./explain.js";
import { fix, type FixOptions } from "./fix.js";
import { render, type RenderOptions } from "./render.js";
import { EXIT, printToStderr } from "./terminal.js";

const EXAMPLES = [
  ["check", "audit the repository in this folder"],
  ["check --base origin/main", "only what this branch adds, committed or not"],
  ["check --cluster 'prod/*' --owner shop", "one team's findings in production"],
  ["check - < rendered.yaml", "review the output of another tool"],
  ["check --format sarif > out.sarif", "for code scanning"],
  ["fix --dry-run", "show the verified fixes as a diff"],
  ["fix --base origin/main", "fix only what this branch adds"],
  ["fix --rule pdb-blocks-drain", "apply one rule's fixes"],
  ["fix --severity error --path apps/shop", "fix one folder's errors"],
  ["render --cluster prod", "print what prod would run"],
  ["render --entry apps/web", "build one folder, as kustomize would"],
  ["diff --base origin/main", "see what each cluster gets from this branch"],
  ["drain", "see whether each cluster's nodes can be drained"],
  ["drain - --node worker-1 < dump.yaml", "the same for one node of a live cluster"],
  ["clusters", "see what was found, and what could not be seen"],
  ["explain rwo-surge-deadlock", "read a rule's page"],
] as const;

/** Sets the exit code and never calls exit(), which would cut off output that a pipe has not taken yet. */
export async function runProgram(args: readonly string[]): Promise<void> {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (error.code !== "EPIPE") stop(new UserError(`Cannot write the output: ${error.code}.`));
  });
  process.stderr.on("error", () => undefined);
  process.on("uncaughtException", (error) => {
    stop(error);
    process.exit();
  });
  try {
    await program((exitCode) => (process.exitCode ??= exitCode)).parseAsync(args, { from: "user" });
  } catch (error) {
    stop(error);
  }
}

function stop(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.passed : EXIT.couldNotRun;
  if (error instanceof CommanderError) return;
  const isExpected = error instanceof UserError || (error instanceof Error && "syscall" in error);
  printToStderr(
    messageOf(error)
      .split("\n")
      .map((line) => `unwedge: ${line}`),
  );
  if (process.env.UNWEDGE_DEBUG === "1" && error instanceof Error) printToStderr((error.stack ?? "").split("\n"));
  else if (!isExpected)
    printToStderr(["This is a fault in unwedge. Please report it, with the output of a run under UNWEDGE_DEBUG=1."]);
}

function examples(command = ""): string {
  const chosen = EXAMPLES.filter(([line]) => line.startsWith(command));
  const width = Math.max(...chosen.map(([line]) => line.length));
  return `\nExamples:\n${chosen.map(([line, purpose]) => `  unwedge ${line.padEnd(width)}  # ${purpose}`).join("\n")}`;
}

function choice(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).default(values[0]);
}

function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description}; may be a glob, and be repeated`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

function withSlices(command: Command): Command {
  return command
    .addOption(repeatable("--rule <id>", "only this rule's findings"))
    .addOption(repeatable("--namespace <name>", "only the findings in this namespace"))
    .addOption(repeatable("--owner <owner>", 'only the findings in files of this owner in CODEOWNERS, or of "none"'));
}

function program(finish: (exitCode: number) => void): Command {
  const root = new Command("unwedge")
    .description(`${manifest.description}.`)
    .version(manifest.version)
    .exitOverride()
    .showHelpAfterError("Run with --help for usage and examples.")
    .addHelpText("after", `${examples()}\n\nExit status: 0 passed, 1 findings at or above --fail-on, 2 could not run.`);
  const command = (name: string, description: string): Command =>
    root.command(name).description(description).addHelpText("after", examples(name));
  const onFolder = (name: string, description: string, folder = "the repository's folder"): Command =>
    command(name, description)
      .argument("[dir]", folder, ".")
      .option("--config <file>", "the configuration, instead of .unwedge.yaml in the folder")
      .addOption(repeatable("--cluster <name>", "only this cluster"))
      .option("--entry <path>", "build just this path of the folder as one cluster, skipping discovery")
      .option("--fetch", "download charts, remote bases and other repositories")
      .option("--fetch-charts", "download only Helm charts; with neither flag, no connection is opened");

  withSlices(onFolder("check", "find what would get stuck", "the repository's folder, or - for rendered YAML on standard input"))
    .option("--base <ref>", "only what is new against the merge base with this ref, uncommitted changes included")
    .option("--tracked-only", "leave out files that git does not track, as a commit would")
    .addOption(choice("--format <format>", "the report's format", ["text", "json", "markdown", "sarif"]))
    .addOption(
      choice("--fail-on <severity>", "the lowest severity that gives exit status 1", ["error", "warning", "notice", "never"]),
    )
    .option("--fail-on-gaps", "also fail when something could not be seen")
    .option("-v, --verbose", "list notices and gaps, and show every finding in full")
    .action(async (directory: string, options: CheckOptions) => finish(await check(directory, options)));
  withSlices(onFolder("fix", "apply the verified fixes for errors and warnings"))
    .option("--base <ref>", "only what is new against the merge base with this ref")
    .addOption(choice("--severity <severity>", "the lowest severity to fix", ["warning", "error", "notice"]))
    .addOption(repeatable("--path <path>", "only the fixes that edit nothing outside this file or folder"))
    .option("--dry-run", "show a diff and write nothing")
    .action(async (directory: string, options: FixOptions) => finish(await fix(directory, options)));
  onFolder("render", "print the objects as they would be applied")
    .addOption(choice("--format <format>", "the output's format", ["yaml", "json"]))
    .addOption(repeatable("--namespace <name>", "only the objects in this namespace"))
    .option("--show-secrets", "print the values of Secrets; without it, an object that holds one cannot be applied")
    .action(async (directory: string, options: RenderOptions) => finish(await render(directory, options)));
  onFolder("diff", "print what changes in each cluster, as rendered")
    .requiredOption("--base <ref>", "compare with the merge base with this ref, uncommitted changes included")
    .addOption(choice("--format <format>", "the output's format", ["text", "markdown", "json"]))
    .action(async (directory: string, options: DiffOptions) => finish(await diff(directory, options)));
  onFolder(
    "drain",
    "say whether each node can be drained, and what holds it",
    "the repository's folder, or - for a dump on standard input",
  )
    .addOption(repeatable("--node <name>", "only this node or pool"))
    .option("--no-budgets", "the dump holds no PodDisruptionBudget because the cluster has none")
    .addOption(choice("--format <format>", "the report's format", ["text", "markdown", "json"]))
    .option("-v, --verbose", "cut no list short")
    .addHelpText(
      "after",
      `\nTake a dump with:\n  ${DUMP_COMMAND}\n\nExit status: 0 clear, 1 blocked or unknown, 2 could not run.`,
    )
    .action(async (directory: string, options: DrainOptions) => finish(await drain(directory, options)));
  onFolder("clusters", "show each cluster, how it was found, and its gaps")
    .addOption(choice("--format <format>", "the output's format", ["text", "json"]))
    .option("-v, --verbose", "list every gap and every source of variables")
    .option("--unclaimed", "show the overlays and charts that no controller is known to apply, as fully as the clusters")
    .action(async (directory: string, options: ClustersOptions) => finish(await clusters(directory, options)));
  command("explain", "print a rule's page, or list the rules")
    .argument("[rule]", "the rule's id")
    .action((rule: string | undefined) => finish(explain(rule)));
  return root;
}
