import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

export interface HelmLimits {
  /** For one run of helm. */
  readonly seconds: number;
  readonly outputBytes: number;
}

export const HELM_LIMITS: HelmLimits = { seconds: 60, outputBytes: 64 * 1024 * 1024 };

export interface HelmRun {
  readonly args: readonly string[];
  /** A folder of our own, which stands in for the user's home. */
  readonly home: string;
  readonly input?: string;
  readonly online?: boolean;
}

/** `refused` is helm's own verdict, as opposed to a limit of ours or a crash. */
export type HelmResult =
  { readonly output: string; readonly error?: undefined } | { readonly error: string; readonly refused: boolean };

const NETWORK_SETTINGS = /^((https?|no)_proxy|SSL_CERT_(FILE|DIR))$/i;

/** Relative entries of the PATH are skipped: they would name a program of the repository under review. */
export function findHelm(): string | undefined {
  const name = process.platform === "win32" ? "helm.exe" : "helm";
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .map((folder) => join(folder, name));
  return candidates.find((file) => {
    try {
      accessSync(file, constants.X_OK);
      return statSync(file).isFile();
    } catch {
      return false;
    }
  });
}

export function runHelm(program: string, run: HelmRun, limits: HelmLimits, signal: AbortSignal): Promise<HelmResult> {
  const options = {
    cwd: run.home,
    env: environment(run),
    timeout: limits.seconds * 1000,
    maxBuffer: limits.outputBytes,
    killSignal: "SIGKILL" as const,
    signal,
  };
  return new Promise((resolve) => {
    const child = execFile(program, run.args, options, (error, output, log) => {
      if (!error) resolve({ output });
      else if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER")
        resolve({ error: `helm wrote more than ${limits.outputBytes / 1024 / 1024} MiB`, refused: false });
      else if (error.killed) resolve({ error: `helm took longer than ${limits.seconds} s`, refused: false });
      else if (error.code === 1 && /^Error: /m.test(log)) resolve({ error: messageIn(log), refused: true });
      else resolve({ error: `helm stopped with ${error.signal ?? error.code}`, refused: false });
    });
    // Helm may fail before it reads its input, and the exit status then says why.
    child.stdin?.on("error", () => undefined).end(run.input);
  });
}

function messageIn(log: string): string {
  const message = log.slice(log.search(/^Error: /m) + "Error: ".length);
  return message.replace("Use --debug flag to render out invalid YAML", "").replace(/\s+/g, " ").trim();
}

/** No token, kubeconfig, registry login or plugin of the user's is within helm's reach. */
function environment({ home, online }: HelmRun): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => /^(PATH|SystemRoot)$/i.test(name) || (online && NETWORK_SETTINGS.test(name)),
  );
  const folders = [
    "HOME",
    "USERPROFILE",
    "TMPDIR",
    "TEMP",
    "HELM_CACHE_HOME",
    "HELM_CONFIG_HOME",
    "HELM_DATA_HOME",
    "DOCKER_CONFIG",
  ];
  return { ...Object.fromEntries(inherited), ...Object.fromEntries(folders.map((name) => [name, home])) };
}
