import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export interface Measurement {
  readonly seconds: number;
  readonly megabytes: number;
  readonly output: string;
}

const CLI = resolve(process.env.UNWEDGE_DIST ?? "dist", "cli.js");
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>process.stderr.write("\\n"+process.resourceUsage().maxRSS))';

/** A whole process, start-up included. Its PATH is given, so that helm is not found by accident. */
export function runNode(args: readonly string[], path: string, input?: string): Measurement {
  const start = performance.now();
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 30, env: { ...process.env, PATH: path } } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, ...args], options);
  if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(stderr.split("\n").at(-1)) / 1024, output: stdout };
}

export function runCheck(folder: string, path: string, ...options: string[]): Measurement {
  return runNode([CLI, "check", folder, "--format", "json", ...options], path);
}

/** Runs the contenders in turn, several times over, so that a busy moment hits them alike. Gives each one's median. */
export function sideBySide<const T extends readonly (() => Measurement)[]>(
  rounds: number,
  contenders: T,
): { [K in keyof T]: Measurement } {
  const runs = Array.from({ length: rounds }, () => contenders.map((run) => run()));
  const median = (index: number): Measurement | undefined =>
    runs.flatMap((round) => round[index] ?? []).sort((a, b) => a.seconds - b.seconds)[rounds >> 1];
  return contenders.map((_, index) => median(index)) as { [K in keyof T]: Measurement };
}
