import { mapAt, type FieldPath } from "../../../yaml/node.js";
import type { Release } from "../release.js";
import { appTemplateLayouts, usesCommonLibrary } from "./app-template.js";
import { budgetSection, conventionalLayout, describesWorkload, hasReplicas, type Candidate } from "./conventions.js";
import type { Layout } from "./layout.js";
import { chartNames, kebabCase } from "./names.js";
import { findProfile, profileLayouts, profilePaths } from "./profile.js";
import type { ChartProfile } from "./profiles/schema.js";
import { Section } from "./section.js";
import type { Subchart } from "./subcharts.js";

/** Maps that only group settings of the component above them. */
const GROUPING_KEY = /^(deployment|statefulSet|statefulset|workload|pod|spec|[a-z]+Spec)$/;
/** Names that charts give to their chief component. */
const CHIEF_KEY = /^(controller|controllerManager|manager|server|operator|app|main)$/;
/** Maps of an application's own configuration or of other objects, where `replicas` is not a pod count. */
const FOREIGN_KEY =
  /^(global|defaults?|env|configuration|settings|secrets?)$|(config|labels|annotations|template|objects|manifests|resources)s?$/i;
const SETTING_KEY =
  /^(extra[A-Z].*|podDisruptionBudget|pdb|autoscaling|autoscaler|hpa|keda|persistence|affinity|image|service|ingress|serviceMonitor)$/;
/** Deeper than any chart nests its components. */
const DEEPEST_COMPONENT = 8;

/** Finds a release's workloads in its values: by its chart's profile where there is one, and by convention elsewhere. */
export function findComponents(release: Release, subcharts: readonly Subchart[]): Layout[] {
  const top = new Section(release.values, [[]]);
  if (usesCommonLibrary(release, top)) return appTemplateLayouts(release, top);
  const profile = release.chart.path === undefined ? findProfile(release.chart) : undefined;
  const known = profile ? [{ profile, top: [] }] : subcharts.filter(({ enabled }) => enabled).flatMap(profiledSubchart);
  const unused = subcharts.filter(({ enabled }) => !enabled).map(({ key }) => key);
  const search = new Search(release, new Set(known.flatMap((chart) => profilePaths(chart.profile, chart.top))), new Set(unused));
  const candidates = search.from([], []);
  search.layouts.unshift(...known.flatMap((chart) => profileLayouts(release, chart.profile, chart.top, "checked")));
  const chart = chartNames(release, top, release.chart.name);
  const conventional = (known.length > 0 ? candidates : withChief(top, candidates)).map((candidate) =>
    conventionalLayout(release, chart, candidate),
  );
  return uniqueByName([...search.layouts, ...conventional]);
}

function profiledSubchart({ key, chart }: Subchart): { profile: ChartProfile; top: FieldPath }[] {
  const profile = chart && findProfile(chart);
  return profile ? [{ profile, top: [key] }] : [];
}

class Search {
  /** Those of subcharts that are known. */
  readonly layouts: Layout[] = [];

  constructor(
    private readonly release: Release,
    /** Dotted paths that the chart's profile accounts for. */
    private readonly profiled: ReadonlySet<string>,
    /** The keys of subcharts that are switched off. */
    private readonly unused: ReadonlySet<string>,
  ) {}

  from(path: FieldPath, keys: readonly string[]): Candidate[] {
    const section = new Section(this.release.values, this.homesOf(path));
    const children = section.homes.flatMap((home) => this.childrenOf(section, home, keys));
    if (this.profiled.has(path.join("."))) return children;
    const lender = new BudgetLender(section, keys.length, children);
    const isOwn = hasReplicas(section) || (!lender.lendsWhole && describesWorkload(section));
    const own = isOwn ? [{ section, keys, answersToChartName: keys.length === 0 }] : [];
    return [...own, ...children.map((child) => ({ ...child, budget: child.budget ?? lender.budgetFor(child) }))];
  }

  private homesOf(path: FieldPath): [FieldPath, ...FieldPath[]] {
    const section = new Section(this.release.values, [path]);
    const groups = section
      .childNames()
      .filter((name) => GROUPING_KEY.test(name) || (path.length === 0 && this.isNamedAfterChart(name)));
    const inUse = path.length < DEEPEST_COMPONENT ? groups.filter((name) => !section.below(name).isOff("enabled")) : [];
    return [path, ...inUse.flatMap((name) => this.homesOf([...path, name]))];
  }

  /** A subchart may bear its parent's name, but its profile or its switch then accounts for it. */
  private isNamedAfterChart(name: string): boolean {
    return kebabCase(name) === this.release.chart.name && !this.profiled.has(name) && !this.unused.has(name);
  }

  private childrenOf(section: Section, home: FieldPath, keys: readonly string[]): Candidate[] {
    if (home.length >= DEEPEST_COMPONENT) return [];
    const parent = new Section(this.release.values, [home]);
    const groups = new Set(section.homes.filter((other) => other.length === home.length + 1).map((other) => other.at(-1)));
    return parent.childNames().flatMap((name) => {
      const child = parent.below(name);
      const isForeign = name !== "app-template" && (FOREIGN_KEY.test(name) || SETTING_KEY.test(name));
      if (isForeign || (home.length === 0 && this.unused.has(name)) || child.isOff("enabled") || child.isOff("create")) return [];
      const known = this.subchartAt(child, name);
      if (known) this.layouts.push(...known);
      return known || groups.has(name) ? [] : this.from(child.home, [...keys, name]);
    });
  }

  private subchartAt(section: Section, name: string): Layout[] | undefined {
    if (this.profiled.has(section.home.join("."))) return undefined;
    if (usesCommonLibrary(this.release, section)) return appTemplateLayouts(this.release, section);
    const profile = section.home.length === 1 ? findProfile({ name }) : undefined;
    // An unknown parent may set other defaults for its subchart.
    return profile?.oftenSubchart && section.firstWritten(["persistence"])
      ? profileLayouts(this.release, profile, section.home, "assumed")
      : undefined;
  }
}

/** A budget may sit above its replicas: one for the chief component, or a map with one for each component. */
class BudgetLender {
  private readonly budget: Section | undefined;
  private readonly chief: Candidate | undefined;

  constructor(
    section: Section,
    private readonly depth: number,
    children: readonly Candidate[],
  ) {
    this.budget = budgetSection(section);
    this.chief = hasReplicas(section) ? undefined : soleChief(children, depth);
  }

  get lendsWhole(): boolean {
    return this.budget !== undefined && this.chief !== undefined;
  }

  budgetFor(child: Candidate): Section | undefined {
    const name = child.keys[this.depth];
    if (!this.budget || name === undefined || child.keys.length > this.depth + 1 || budgetSection(child.section))
      return undefined;
    if (mapAt(this.budget.values, ...this.budget.home, name))
      return this.budget.isOff("enabled") ? undefined : this.budget.below(name);
    return child === this.chief ? this.budget : undefined;
  }
}

function soleChief(candidates: readonly Candidate[], depth: number): Candidate | undefined {
  const chiefs = candidates.filter(
    ({ keys, section }) => keys.length === depth + 1 && CHIEF_KEY.test(keys[depth] ?? "") && hasReplicas(section),
  );
  return chiefs.length === 1 ? chiefs[0] : undefined;
}

/** Makes sure that something answers to the chart's name, as a hand-written budget may select a release whose values say little. */
function withChief(top: Section, candidates: readonly Candidate[]): readonly Candidate[] {
  if (candidates.some((candidate) => candidate.answersToChartName)) return candidates;
  const chief = soleChief(candidates, 0);
  if (chief) return candidates.map((candidate) => (candidate === chief ? { ...chief, answersToChartName: true } : candidate));
  return [{ section: top, keys: [], answersToChartName: true }, ...candidates];
}

function uniqueByName(layouts: readonly Layout[]): Layout[] {
  const byName = new Map<string, Layout>();
  for (const layout of layouts) if (!byName.has(layout.objectName)) byName.set(layout.objectName, layout);
  return [...byName.values()];
}
