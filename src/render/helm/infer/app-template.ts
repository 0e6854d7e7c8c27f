import { entriesAt, presentAt, scalarAt, type FieldPath } from "../../../yaml/node.js";
import type { Release } from "../release.js";
import type {
  BudgetLayout,
  ClaimLayout,
  ContainerLayout,
  Key,
  Layout,
  OwnClaim,
  StrategyLayout,
  WorkloadKind,
} from "./layout.js";
import { chartNames, joinNames, writtenName } from "./names.js";
import { isBlank, Section } from "./section.js";
import { childPaths, claimAt, hostPortsOf, podFieldsOf } from "./settings.js";
import { isAtLeast, mayBe } from "./versions.js";

// bjw-s' app-template, and other charts on its common library. Rendered at 1.5.1, 2.6.0, 3.7.3 and 4.1.1.
// Version 1 has one `controller`; later ones have a map of `controllers`.

const KINDS = new Map<unknown, WorkloadKind>([
  ["deployment", "Deployment"],
  ["statefulset", "StatefulSet"],
  ["daemonset", "DaemonSet"],
  ["job", "Job"],
  ["cronjob", "CronJob"],
]);

interface Chart {
  readonly release: Release;
  readonly top: Section;
  /** False for another chart on the library, whose own values may change any default. */
  readonly isAppTemplate: boolean;
  readonly fullName: string;
}

export function usesCommonLibrary(release: Release, top: Section): boolean {
  if (
    top.home.length === 0 &&
    release.chart.name === "app-template" &&
    top.firstWritten(["controllers", "controller", "image"], "map")
  )
    return true;
  if (top.value("controller.strategy") === "RollingUpdate" && top.node("persistence") && !top.node("controller.replicaCount"))
    return true;
  if (!top.mentions("controllers")) return false;
  const controllers = top.within("controllers");
  return controllers
    .childNames()
    .some((id) => controllers.below(id).firstWritten(["containers", "pod", "initContainers"], "map"));
}

export function appTemplateLayouts(release: Release, top: Section): Layout[] {
  const nested = top.home.map(String);
  const isAppTemplate = nested.length === 0 ? release.chart.name === "app-template" : nested.join() === "app-template";
  const { fullName, names } = chartNames(release, top, isAppTemplate ? release.name : release.chart.name);
  const chart = { release, top, isAppTemplate, fullName: isAppTemplate ? fullName : joinNames(fullName, ...nested) };
  const controllers = top.within("controllers");
  const isSingle = !top.node("controllers");
  const sections = isSingle ? [top.within("controller")] : controllers.childNames().map((id) => controllers.below(id));
  const enabled = sections.filter((controller) => !controller.isOff("enabled"));
  const volumes = enabledVolumes(top, isSingle);
  const ownClaims = volumes.filter((volume) => "name" in (claimAt(volume, "") ?? {})).length;
  return enabled.flatMap((controller): Layout[] => {
    const kind = kindOf(chart, controller);
    if (!kind) return [];
    const id = isSingle ? "" : String(controller.home.at(-1));
    const pod = isSingle ? top : new Section(top.values, [controller.path("pod"), top.path("defaultPodOptions")]);
    const parts = [id, ...nested].filter(Boolean);
    const autoscaler = controller.within("horizontalPodAutoscaler");
    const min = autoscaler.node("minReplicas") ? autoscaler.key("minReplicas") : controller.key("replicas", 1);
    return [
      {
        component: enabled.length > 1 || !isAppTemplate ? joinNames(...nested, enabled.length > 1 ? id : "") : "",
        objectName: controllerName(chart, controller, id, enabled.length),
        at: controller.home,
        kind,
        fallbacks: fallbacksOf(chart),
        identity: {
          names,
          parts,
          answersToChartName: isAppTemplate || nested.length === 0,
          labels: id ? { "app.kubernetes.io/controller": id } : undefined,
          writtenLabels: isSingle
            ? [top.path("podLabels")]
            : [top.path("defaultPodOptions.labels"), controller.path("pod.labels")],
        },
        replicas: controller.key("replicas", 1),
        autoscaler:
          autoscaler.node("maxReplicas") && !autoscaler.isOff("enabled")
            ? { at: autoscaler.home, min, max: autoscaler.key("maxReplicas") }
            : undefined,
        strategy: strategyOf(chart, controller),
        budget: budgetOf(controller),
        claims: volumes
          .filter((volume) => isMountedBy(volume, id, isAppTemplate || enabled.length === 1))
          .flatMap((volume) => claimOf(chart, volume, ownClaims)),
        claimTemplates: kind === "StatefulSet" ? claimTemplatesOf(isSingle ? top : controller.within("statefulset")) : undefined,
        hasNoOtherTemplates: kind === "StatefulSet" && fallbacksOf(chart) === "checked",
        specFields: new Map(),
        podFields: podFieldsOf(pod),
        containers: containersOf(
          isSingle ? [top] : childPaths(controller, "containers").map((path) => new Section(top.values, [path])),
          pod.isOn("hostNetwork"),
        ),
      },
    ];
  });
}

/** Another chart's own values may set the type, which then shows only in the block that configures it. */
function kindOf({ isAppTemplate }: Chart, controller: Section): WorkloadKind | undefined {
  if (controller.node("type")) return KINDS.get(controller.value("type"));
  return (
    (isAppTemplate ? undefined : KINDS.get(controller.firstWritten(["cronjob", "job", "statefulset", "daemonset"], "map"))) ??
    "Deployment"
  );
}

function fallbacksOf({ release, isAppTemplate }: Chart): Layout["fallbacks"] {
  if (isAppTemplate) return release.valuesComplete ? "checked" : "assumed";
  return release.valuesComplete ? "assumed" : "unknown";
}

/** The library's own version is known only when the release is of app-template itself. */
function libraryMayBe({ release, top, isAppTemplate }: Chart, range: string): boolean {
  return !isAppTemplate || top.home.length > 0 || mayBe(release.chart.version, range);
}

function controllerName(chart: Chart, controller: Section, id: string, count: number): string {
  const suffix = libraryMayBe(chart, ">=3")
    ? count > 1 && id !== chart.fullName && !chart.fullName.endsWith(`-${id}`)
    : id !== "main";
  return objectName(chart, controller, suffix ? id : "");
}

function objectName({ fullName }: Chart, item: Section, id: string): string {
  const override = writtenName(item, "nameOverride");
  const usual = joinNames(
    writtenName(item, "prefix") ?? "",
    fullName,
    override === fullName ? "" : (override ?? id),
    writtenName(item, "suffix") ?? "",
  );
  return writtenName(item, "forceRename") ?? usual.toLowerCase();
}

function strategyOf(chart: Chart, controller: Section): StrategyLayout | undefined {
  if (!chart.isAppTemplate && !controller.node("strategy")) return undefined;
  const skipsZero = !(chart.isAppTemplate && isAtLeast(chart.release.chart.version, "5.0.0"));
  const rolling = controller.within("rollingUpdate");
  const field = (long: string, short: string): Key => ({
    ...rolling.key(libraryMayBe(chart, ">4.1") && rolling.node(long) ? long : short),
    skipsZero,
  });
  return {
    type: { ...controller.key("strategy", "Recreate"), doubtful: !chart.isAppTemplate && !controller.node("type") },
    rolling: {
      whole: controller.key("rollingUpdate"),
      maxSurge: field("maxSurge", "surge"),
      maxUnavailable: field("maxUnavailable", "unavailable"),
    },
  };
}

function budgetOf(controller: Section): BudgetLayout | undefined {
  const budget = controller.within("podDisruptionBudget");
  if (!budget.firstWritten(["minAvailable", "maxUnavailable"])) return undefined;
  return { at: budget.home, minAvailable: budget.key("minAvailable"), maxUnavailable: budget.key("maxUnavailable") };
}

function enabledVolumes(top: Section, needsSwitch: boolean): Section[] {
  const persistence = top.within("persistence");
  const volumes = persistence.childNames().map((id) => persistence.below(id));
  return volumes.filter((volume) => (needsSwitch ? volume.isOn("enabled") : !volume.isOff("enabled")));
}

/** A volume that names no mounts goes to every controller, unless another chart's own values name them. */
function isMountedBy(volume: Section, controllerId: string, byDefault: boolean): boolean {
  if (volume.firstWritten(["globalMounts"])) return true;
  if (!volume.firstWritten(["advancedMounts"])) return byDefault;
  const mounts = entriesAt(volume.node("advancedMounts")).get(controllerId);
  return mounts !== undefined && !isBlank(mounts);
}

function claimOf(chart: Chart, volume: Section, ownClaims: number): ClaimLayout[] {
  const id = String(volume.home.at(-1));
  if (volume.value("type") === "custom") {
    const existing = volume.path("volumeSpec.persistentVolumeClaim.claimName");
    return scalarAt(volume.values, ...existing) ? [{ existing }] : [];
  }
  // Version 2 ships `config` switched off.
  if (id === "config" && !volume.node("enabled") && !libraryMayBe(chart, ">=3")) return [];
  const isAlone = libraryMayBe(chart, ">=4") && ownClaims === 1;
  const claim = claimAt(volume, objectName(chart, volume, isAlone || id === chart.fullName ? "" : id));
  return claim && ("existing" in claim || chart.isAppTemplate || volume.node("accessMode")) ? [claim] : [];
}

function claimTemplatesOf(holder: Section): OwnClaim[] {
  return childPaths(holder, "volumeClaimTemplates").map((at) => {
    const claim = new Section(holder.values, [at]);
    const name = writtenName(claim, "name") ?? "";
    return { at, name, accessModes: claim.key("accessMode"), storageClass: claim.key("storageClass"), size: claim.key("size") };
  });
}

function containersOf(containers: readonly Section[], hostNetwork: boolean): ContainerLayout[] {
  return containers
    .filter((container) => !container.isOff("enabled"))
    .map((container) => {
      const declared = (port: FieldPath): FieldPath[] =>
        presentAt(container.values, ...port, "hostPort") ? [] : [[...port, "containerPort"]];
      return {
        name: String(container.home.at(-1) ?? "main"),
        resources: container.path("resources"),
        startupProbe: container.isOn("probes.startup.enabled") ? container.path("probes.startup.spec") : undefined,
        hostPorts: [...hostPortsOf(container), ...(hostNetwork ? childPaths(container, "ports").flatMap(declared) : [])],
      };
    });
}
