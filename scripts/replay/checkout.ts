import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export interface ReportedFinding {
  readonly fingerprint: string;
  readonly rule: string;
  readonly severity: string;
  readonly clusters: readonly string[];
  readonly title: string;
  readonly message: string;
  readonly resource: { readonly kind: string; readonly namespace: string; readonly name: string };
  readonly location: { readonly path: string; readonly line: number };
  readonly evidence: readonly { readonly path: string }[];
}

export interface Report {
  readonly passed: boolean;
  readonly findings: readonly ReportedFinding[];
  readonly gaps: readonly {
    readonly path: string;
    readonly line: number;
    readonly reason: string;
    readonly failsCheck: boolean;
  }[];
}

export const CLI = resolve(process.env.UNWEDGE_DIST ?? "dist", "cli.js");

/** A throwaway work tree that borrows a clone's objects, so the clone itself is never touched. */
export class Checkout {
  readonly folder = mkdtempSync(join(tmpdir(), "unwedge-replay-"));

  constructor(clone: string) {
    execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", clone, this.folder]);
  }

  switchTo(commit: string): void {
    execFileSync("git", ["rev-parse", "--verify", "--quiet", `${commit}^{commit}`], { cwd: this.folder });
    // Mirrors often lack a large picture or archive; git says so, and still writes every other file.
    spawnSync("git", ["checkout", "--quiet", "--force", "--detach", commit], { cwd: this.folder });
  }

  report(...args: string[]): Report {
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, "check", this.folder, "--format", "json", ...args], {
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });
    if (status !== 0 && status !== 1) throw new Error(`unwedge could not run: ${stderr.trim()}`);
    return { ...(JSON.parse(stdout) as Report), passed: status === 0 };
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
