import semver from "semver";
import { joinPath } from "../../../source/paths.js";
import { SetbackError } from "../../../source/remote/setback.js";
import { isExactVersion, isRange, pickVersion } from "../../../source/remote/versions.js";
import { booleanAt, itemsAt, type MapNode, type Node, scalarAt, textAt } from "../../../yaml/node.js";
import { code } from "../../../yaml/prose.js";
import { type ChartFiles, readChartYaml } from "./chart.js";

export interface Dependency {
  readonly name: string;
  readonly alias?: string;
  readonly repository: string;
  /** As locked, when the chart has a lock file. */
  readonly version?: string;
  /** The values keys that switch it on and off. */
  readonly conditions: readonly string[];
  readonly tags: readonly string[];
}

/** The first condition that the values have decides. Without one, it is off when it has a tag that is off and none that is on. */
export function isEnabled({ conditions, tags }: Dependency, values: MapNode): boolean | "unknown" {
  const decisive = conditions
    .map((key) => scalarAt(values, ...key.split(".")))
    .find((node) => node?.unknown !== undefined || typeof node?.value === "boolean");
  if (decisive) return decisive.unknown === undefined ? decisive.value === true : "unknown";
  const switches = tags.map((tag) => booleanAt(values, "tags", tag));
  return switches.includes(true) || !switches.includes(false);
}

/** `folder` is "" for the chart itself, or a subchart's folder with its final slash. */
export function dependenciesOf(files: ChartFiles, folder = ""): Dependency[] {
  const listed = (...names: string[]) => names.flatMap((name) => itemsAt(readChartYaml(files, folder + name), "dependencies"));
  const locked = listed("Chart.lock", "requirements.lock");
  return listed("Chart.yaml", "requirements.yaml").map((entry) => {
    const dependency = dependencyIn(entry);
    const lock = locked.find((other) => textAt(other, "name") === dependency.name);
    return lock ? { ...dependency, version: textAt(lock, "version") } : dependency;
  });
}

/** An item of `dependencies`, as it is written. */
export function dependencyIn(entry: Node): Dependency {
  return {
    name: textAt(entry, "name") ?? "",
    alias: textAt(entry, "alias"),
    repository: textAt(entry, "repository") ?? "",
    version: textAt(entry, "version"),
    conditions:
      textAt(entry, "condition")
        ?.split(",")
        .map((key) => key.trim()) ?? [],
    tags: itemsAt(entry, "tags").flatMap((tag) => textAt(tag) ?? []),
  };
}

/** The charts directly under `charts/`, each with its folder. */
export function subchartsOf(files: ChartFiles, folder = ""): { name: string; folder: string }[] {
  const manifests = [...files.keys()].filter(
    (name) => name.startsWith(folder) && /^charts\/[^/_.][^/]*\/Chart\.yaml$/.test(name.slice(folder.length)),
  );
  return manifests.map((name) => ({
    name: textAt(readChartYaml(files, name), "name") ?? "",
    folder: name.slice(0, -"Chart.yaml".length),
  }));
}

/** An empty chart that helm takes for the dependency. */
export function placeholderFor({ name, version = "" }: Dependency): ChartFiles {
  const lowest = semver.validRange(version) === null ? undefined : semver.minVersion(version)?.version;
  const metadata = { apiVersion: "v2", name, version: lowest ?? "0.0.0" };
  return new Map([["Chart.yaml", { bytes: Buffer.from(JSON.stringify(metadata)) }]]);
}

/** What `helm dependency build` would have to add, once for each name. */
export function missingDependencies(files: ChartFiles): Dependency[] {
  const present = new Set(subchartsOf(files).map(({ name }) => name));
  return dependenciesOf(files).filter(({ name }) => !present.has(name) && present.add(name));
}

/** Where a `file://` dependency of the chart in `root` is. */
export function folderOf({ repository }: Dependency, root: string): string | undefined {
  return /^file:\/\/[^/]/.test(repository) ? joinPath(root, repository.slice("file://".length)) : undefined;
}

/** Helm and Flux hold a local dependency to its version too. A range that we cannot read refuses nothing. */
export function checkVersion({ name, version = "" }: Dependency, files: ChartFiles): void {
  const actual = textAt(readChartYaml(files, "Chart.yaml"), "version") ?? "";
  if (version === "" || !isRange(version) || !isExactVersion(actual) || pickVersion([actual], version) !== undefined) return;
  const advice = "make them agree in `Chart.yaml` and in any `Chart.lock`";
  throw new SetbackError(
    "absent",
    `it asks for ${code(version)} of ${code(name)}, whose folder holds ${code(actual)}; ${advice}`,
  );
}
