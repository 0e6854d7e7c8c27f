import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";

export interface Measurement {
  readonly seconds: number;
  /** Of Node's own process, which a busy machine disturbs less. */
  readonly processorSeconds?: number;
  readonly megabytes?: number;
  readonly output: string;
}

export type Contender = () => Measurement;

/** What a run of the benchmark is given. */
export interface Setup {
  readonly cli: string;
  /** The `cli.js` of another build, to compare with. */
  readonly rival?: string;
  /** The whole PATH of what is measured, so that helm is not found by accident. */
  readonly path: string;
  readonly scratch: string;
  /** By default, a comparison is repeated for as long as that is quick. */
  readonly rounds?: number;
}

const MOST_ROUNDS = 5;
const SECONDS_FOR_ROUNDS = 4;
const REPORT_USAGE = join(import.meta.dirname, "report-usage.cjs");

/** A whole process, start-up included, with an empty cache. */
export function runNode({ path, scratch }: Setup, args: readonly string[], input?: string): Measurement {
  const env = { ...process.env, PATH: path, XDG_CACHE_HOME: mkdtempSync(join(scratch, "cache-")) };
  const start = performance.now();
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 30, env } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--require", REPORT_USAGE, ...args], options);
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.split("\n").at(-1) ?? "") as NodeJS.ResourceUsage;
  return { seconds, processorSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024, output: stdout };
}

export function check(setup: Setup, folder: string, ...options: string[]): Contender {
  return () => runNode(setup, [setup.cli, "check", folder, "--format", "json", ...options]);
}

/** Runs the contenders in turn, so that a busy moment hits them alike. Gives each one's median. */
export function sideBySide<const T extends readonly Contender[]>(
  { rounds }: Setup,
  contenders: T,
): { [K in keyof T]: Measurement } {
  const runs: Measurement[][] = [];
  const end = performance.now() + SECONDS_FOR_ROUNDS * 1000;
  while (rounds === undefined ? runs.length < MOST_ROUNDS && performance.now() < end : runs.length < rounds)
    runs.push(contenders.map((run) => run()));
  const median = (index: number): Measurement | undefined =>
    runs.flatMap((round) => round[index] ?? []).sort((a, b) => a.seconds - b.seconds)[(runs.length - 1) >> 1];
  return contenders.map((_, index) => median(index)) as { [K in keyof T]: Measurement };
}

export function printRatio(label: string, a: Measurement, b: Measurement): void {
  const processor = a.processorSeconds && b.processorSeconds && a.processorSeconds / b.processorSeconds;
  const times = `${a.seconds.toFixed(2)} s / ${b.seconds.toFixed(2)} s`;
  console.log(`  ${label}: ${(a.seconds / b.seconds).toFixed(2)} (${times}${processor ? `; CPU ${processor.toFixed(2)}` : ""})`);
}

export function memoryOf({ megabytes = 0 }: Measurement): string {
  return `${megabytes.toFixed(0)} MB`;
}

/** How many findings a check reports above a notice, and how many of them have a fix. */
export function findingsOf({ output }: Measurement): string {
  const { findings } = JSON.parse(output) as { findings: { severity: string; fix: unknown }[] };
  const raised = findings.filter(({ severity }) => severity !== "notice");
  return `${raised.length} findings, ${raised.filter(({ fix }) => fix).length} with a verified fix`;
}
