import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { environmentPath, TOOL_ENVIRONMENTS, type ToolEnvironment } from "./tool-environments.js";

function isInstalled(environment: ToolEnvironment): boolean {
  const prefix = environmentPath(environment);
  const { packages, programs } = TOOL_ENVIRONMENTS[environment];
  const records = existsSync(join(prefix, "conda-meta")) ? readdirSync(join(prefix, "conda-meta")) : [];
  const hasPackage = (pin: string): boolean => records.some((record) => record.startsWith(`${pin.replace("=", "-")}-`));
  return packages.every(hasPackage) && programs.every((program) => existsSync(join(prefix, "bin", program)));
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

for (const environment of Object.keys(TOOL_ENVIRONMENTS) as ToolEnvironment[]) {
  if (isInstalled(environment)) continue;
  const prefix = environmentPath(environment);
  const { packages } = TOOL_ENVIRONMENTS[environment];
  if (spawnSync("micromamba", ["--version"]).error)
    fail("The conformance tools are installed with micromamba, which is not on the PATH. Install it and run this again.");
  console.log(`Installing ${packages.join(" ")} into .tools/${environment}`);
  rmSync(prefix, { recursive: true, force: true });
  const { status } = spawnSync(
    "micromamba",
    ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", ...packages],
    { stdio: "inherit" },
  );
  if (status !== 0 || !isInstalled(environment))
    fail(`Could not install ${packages.join(" ")} from conda-forge. Check the connection and run this again.`);
}
