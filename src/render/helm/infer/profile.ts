import { scalarAt, type FieldPath, type Json, type Primitive } from "../../../yaml/node.js";
import type { ChartReference, Release } from "../release.js";
import type { AutoscalerLayout, BudgetLayout, ClaimLayout, Key, Layout } from "./layout.js";
import { chartNames, joinNames, writtenName, type ChartNames } from "./names.js";
import { PROFILES } from "./profiles/index.js";
import type { BudgetProfile, ChartProfile, ComponentProfile, Condition } from "./profiles/schema.js";
import { Section } from "./section.js";
import { autoscalerOf, claimAt, containerOf, podFieldsOf, specFieldsOf, strategyAt } from "./settings.js";
import { isAtLeast, mayBe } from "./versions.js";

/** These publish charts of their own under well-known names. */
const OTHER_PUBLISHERS = /bitnami|truecharts|trueforge|k8s-at-home|geek-cookbook/;

export function findProfile(chart: Pick<ChartReference, "name" | "version" | "url">): ChartProfile | undefined {
  if (OTHER_PUBLISHERS.test(chart.url ?? "")) return undefined;
  return PROFILES.find(
    (profile) =>
      profile.charts.includes(chart.name) &&
      (profile.versions === undefined || mayBe(chart.version, profile.versions)) &&
      (profile.publisher === undefined || chart.url === undefined || chart.url.includes(profile.publisher)),
  );
}

/** The dotted paths of the maps that a profile accounts for. */
export function profilePaths(profile: ChartProfile, top: FieldPath): string[] {
  const paths = ["", ...profile.components.flatMap((component) => component.at ?? []), ...(profile.subcharts ?? [])];
  return paths.map((path) => [...top, path].filter(Boolean).join("."));
}

export function profileLayouts(release: Release, profile: ChartProfile, top: FieldPath, trust: "checked" | "assumed"): Layout[] {
  const section = new Section(release.values, [top]);
  const chart = chartNames(release, section, top.length === 0 ? release.chart.name : String(top.at(-1)));
  const context = { release, top, chart, fallbacks: release.valuesComplete ? trust : "assumed" };
  const subcharts = (profile.subcharts ?? []).flatMap((name) => {
    const subchart = section.isOff(`${name}.enabled`) ? undefined : findProfile({ name });
    return subchart ? profileLayouts(release, subchart, [...top, name], trust) : [];
  });
  return [...profile.components.flatMap((component) => componentLayout(context, component) ?? []), ...subcharts];
}

interface Context {
  readonly release: Release;
  readonly top: FieldPath;
  readonly chart: ChartNames;
  readonly fallbacks: Layout["fallbacks"];
}

function componentLayout(context: Context, profile: ComponentProfile): Layout | undefined {
  const { release, top, chart } = context;
  const [home = top, ...otherHomes] = (profile.at ?? []).map((path) => (path ? [...top, ...path.split(".")] : top));
  const section = new Section(release.values, [home, ...otherHomes], profile.defaults, top);
  if (profile.when && !holds(section, profile.when)) return undefined;
  const name = profile.name ?? "";
  const named = (pattern: string): string => pattern.replace("*", () => chart.fullName);
  const suffix = profile.nameSuffix && writtenName(section, profile.nameSuffix);
  const objectName = joinNames(profile.objectName ? named(profile.objectName) : joinNames(chart.fullName, name), suffix ?? "");
  const isStateful = profile.statefulWhen?.some((condition) => holds(section, condition)) ?? false;
  const isDaemon = profile.daemonWhen !== undefined && holds(section, profile.daemonWhen);
  const autoscaler = autoscalerIn(section, profile);
  const replicas = profile.replicas
    ? section.key(profile.replicas, section.key(profile.replicas).fallback ?? 1)
    : { fallback: 1 };
  const floor = Number(autoscaler ? valueOf(section, autoscaler.min) : valueOf(section, replicas));
  const claimKeys = holds(section, profile.claimsWhen ?? {}) ? Object.entries(profile.claims ?? {}) : [];
  const claims = claimKeys.flatMap(([key, claimName]) => claimIn(section, key, named(claimName)));
  return {
    component: joinNames(...top.map(String), name),
    objectName,
    at: home,
    kind: isDaemon ? "DaemonSet" : isStateful ? "StatefulSet" : "Deployment",
    fallbacks: context.fallbacks,
    identity: {
      names: chart.names,
      parts: name ? [name] : [],
      answersToChartName: profile.answersToChartName ?? !name,
      labels: profile.labels,
      writtenLabels: [section.path("podLabels")],
    },
    replicas,
    mostReplicas: profile.singleUnless && !section.isOn(profile.singleUnless) ? 1 : undefined,
    autoscaler,
    strategy:
      typeof profile.strategy === "string"
        ? strategyAt(section, profile.strategy)
        : profile.strategy && { type: { fallback: profile.strategy.fixed } },
    budget: profile.budget && budgetIn(context, section, profile.budget, floor),
    claims: isStateful ? claims.filter((claim) => "existing" in claim) : claims,
    specFields: specFieldsOf(section),
    podFields: podFieldsIn(section, profile),
    containers: [containerOf(section)],
    webhookPolicy: webhookIn(section, profile),
  };
}

function holds(section: Section, condition: Condition): boolean {
  return Object.entries(condition).every(([name, wanted]) => {
    if (typeof wanted === "boolean") return section.isOn(name) === wanted;
    if (typeof wanted === "string") return (section.firstWritten([name]) !== undefined) === (wanted === "written");
    return wanted.includes(section.value(name) as Primitive);
  });
}

function valueOf(section: Section, key: Key): Json | undefined {
  return (key.path && scalarAt(section.values, ...key.path)?.value) ?? key.fallback;
}

function webhookIn(section: Section, { webhook }: ComponentProfile): Key | undefined {
  if (!webhook || !holds(section, webhook.when ?? {})) return undefined;
  return webhook.failurePolicy ? section.key(webhook.failurePolicy, "Fail") : { fallback: "Fail" };
}

function podFieldsIn(section: Section, profile: ComponentProfile): Map<string, Key> {
  const fields = podFieldsOf(section);
  if (profile.defaults?.affinity) fields.set("affinity", section.key("affinity"));
  return fields;
}

function autoscalerIn(section: Section, { autoscaler }: ComponentProfile): AutoscalerLayout | undefined {
  if (!autoscaler) return autoscalerOf(section);
  return section.isOn(autoscaler.on)
    ? { at: section.path(autoscaler.on), min: section.key(autoscaler.min), max: section.key(autoscaler.max) }
    : undefined;
}

function claimIn(section: Section, key: string, name: string): ClaimLayout[] {
  const persistence = section.within(key);
  const claim = persistence.isOn("enabled") ? claimAt(persistence, writtenName(persistence, "claimName") ?? name) : undefined;
  // Without `create`, the chart mounts a claim that is made elsewhere.
  if (persistence.isOff("create"))
    return claim && persistence.node("claimName") ? [{ existing: persistence.path("claimName") }] : [];
  return claim && !persistence.isOff("mount") ? [claim] : [];
}

function budgetIn({ release, top }: Context, section: Section, profile: BudgetProfile, floor: number): BudgetLayout | undefined {
  const key = (field: string): string => (profile.at ? `${profile.at}.${field}` : field);
  const { fields = ["minAvailable", "maxUnavailable"], on } = profile;
  const switchedOn = on === undefined ? section.firstWritten(fields.map(key)) : section.isOn(on) && on;
  const withReplicas = { needed: switchedOn && floor > 1, enough: switchedOn || floor > 1, decide: floor > 1 };
  if (!(profile.severalReplicas ? withReplicas[profile.severalReplicas] : switchedOn)) return undefined;
  const field = (name: "minAvailable" | "maxUnavailable"): Key | undefined => {
    const found = section.key(key(name));
    if (!fields.includes(name)) return found.fallback === undefined ? undefined : { fallback: found.fallback };
    return { ...found, needsNull: found.fallback !== undefined && profile.withBoth !== "maxUnavailable wins" };
  };
  const policy = key("unhealthyPodEvictionPolicy");
  const readsPolicy =
    section.mentions(policy) ||
    (profile.policySince !== undefined && top.length === 0 && isAtLeast(release.chart.version, profile.policySince));
  return {
    at: switchedOn ? section.path(switchedOn) : section.home,
    minAvailable: field("minAvailable"),
    maxUnavailable: field("maxUnavailable"),
    policy: readsPolicy ? section.key(policy) : undefined,
    writesBoth: profile.withBoth === "writes both",
  };
}
