import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

/** A file of the built bundle. UNWEDGE_DIST names another build than the committed one. */
export const bundlePath = (name: "cli.js" | "index.js") => resolve(process.env.UNWEDGE_DIST ?? "dist", name);

export function runCli(
  args: string[],
  options: { cwd?: string; input?: string; env?: NodeJS.ProcessEnv; nodeArgs?: string[] } = {},
) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...(options.nodeArgs ?? []), bundlePath("cli.js"), ...args], {
    cwd: options.cwd,
    input: options.input,
    env: { ...process.env, NO_COLOR: "1", ...options.env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}
