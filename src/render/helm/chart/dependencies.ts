import { itemsAt, textAt } from "../../../yaml/node.js";
import { type ChartFiles, readChartYaml } from "./chart.js";

export interface Dependency {
  readonly name: string;
  readonly alias?: string;
  readonly repository: string;
  /** As locked, when the chart has a lock file. */
  readonly version?: string;
  /** The values keys that switch it on and off. */
  readonly conditions: readonly string[];
}

/** `folder` is "" for the chart itself, or a subchart's folder with its final slash. */
export function dependenciesOf(files: ChartFiles, folder = ""): Dependency[] {
  const listed = (...names: string[]) => names.flatMap((name) => itemsAt(readChartYaml(files, folder + name), "dependencies"));
  const locked = listed("Chart.lock", "requirements.lock");
  return listed("Chart.yaml", "requirements.yaml").map((entry) => {
    const name = textAt(entry, "name") ?? "";
    const version = textAt(locked.find((lock) => textAt(lock, "name") === name) ?? entry, "version");
    const conditions =
      textAt(entry, "condition")
        ?.split(",")
        .map((key) => key.trim()) ?? [];
    return { name, alias: textAt(entry, "alias"), repository: textAt(entry, "repository") ?? "", version, conditions };
  });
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

/** What `helm dependency build` would have to add, once for each name. */
export function missingDependencies(files: ChartFiles): Dependency[] {
  const present = new Set(subchartsOf(files).map(({ name }) => name));
  return dependenciesOf(files).filter(({ name }) => !present.has(name) && present.add(name));
}
