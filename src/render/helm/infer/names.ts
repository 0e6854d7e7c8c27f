import type { Release } from "../release.js";
import type { Section } from "./section.js";

export interface ChartNames {
  /** What `helm create` calls the full name, which most charts give their main objects. */
  readonly fullName: string;
  /** Every name that the chart's labels may use for the release as a whole. */
  readonly names: readonly string[];
}

const LONGEST_NAME = 63;

export function kebabCase(key: string): string {
  return key
    .replace(/([a-z0-9])([A-Z])/g, "$1-$2")
    .replaceAll("_", "-")
    .toLowerCase();
}

export function joinNames(...names: readonly string[]): string {
  return names.filter(Boolean).join("-");
}

/** The first of the keys that holds a plain name. */
export function writtenName(section: Section, ...keys: readonly string[]): string | undefined {
  return keys
    .map((key) => section.value(key))
    .find((value): value is string => typeof value === "string" && /^[a-z0-9][a-z0-9.-]*$/i.test(value));
}

export function chartNames(release: Release, top: Section, chartName: string): ChartNames {
  const name = writtenName(top, "nameOverride", "global.nameOverride") ?? chartName;
  const usual = release.name.includes(name) ? release.name : joinNames(release.name, name);
  const fullName = (writtenName(top, "fullnameOverride", "global.fullnameOverride") ?? usual)
    .slice(0, LONGEST_NAME)
    .replace(/-$/, "");
  const label = writtenName(top, "k8sAppLabelOverride");
  return { fullName, names: [name, fullName, ...(label ? [label] : [])] };
}
