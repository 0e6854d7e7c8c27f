import { baseName, childPath, isWithin, joinPath } from "../../source/paths.js";
import { identityOf, type Workspace } from "../../source/workspace.js";
import { type MapNode, mapAt, nearestNode, textAt, toJson } from "../../yaml/node.js";
import { HELM_YAML, readYaml } from "../../yaml/parse.js";
import { code } from "../../yaml/prose.js";
import { NO_OUTPUT } from "../core/applied.js";
import { plainArtifact } from "../core/artifact.js";
import type { Gap, Output, Resource } from "../core/output.js";
import { isTruthy, valueOfJson } from "../core/template/value.js";
import { mappedChart } from "../helm/chart/mapped-charts.js";
import { chartInflater } from "../helm/index.js";
import { syntaxProblem } from "../kustomize/files.js";
import { failedOutput, unseenOutput } from "../kustomize/manifests.js";
import { findKustomization, readKustomization, withRemotes } from "../kustomize/index.js";
import { type Checkout, checkOut, checkoutProblems, isFilledElsewhere, otherSourceOf } from "./checkout.js";
import { hiddenNamespace, type SourceContext, titleOf, withoutVerdict } from "./context.js";
import { readDirectory } from "./directory.js";
import { refusedCharts } from "./helm-flag.js";
import { renderHelmSource } from "./helm-source.js";
import { buildKustomizeSource } from "./kustomize-source.js";
import { mergePatch } from "./merge-patch.js";

interface BuiltSource {
  readonly output: Output;
  readonly overlays?: readonly MapNode[];
  /** It may deploy files of this repository that were not built. */
  readonly incomplete?: boolean;
}

/** What one source of an Application gives. */
export function buildSource(context: SourceContext, application: Resource, source: MapNode): BuiltSource {
  if (textAt(source, "chart") || isOciChart(context, source)) return { output: renderHelmSource(context, application, source) };
  if (!textAt(source, "path") && textAt(source, "ref")) return { output: NO_OUTPUT };
  const { repository } = context;
  const mayBeHere = repository.isKnown(source) || !repository.isIdentified;
  const checkout = checkOut(context, source);
  const problems = checkoutProblems(checkout, source, titleOf(application), hiddenNamespace(application));
  if ("error" in checkout) {
    if (!repository.isKnown(source) && isChart(context, source))
      return { output: renderHelmSource(context, application, source) };
    return { output: { ...NO_OUTPUT, ...problems }, incomplete: mayBeHere };
  }
  const built = buildPath(context, application, source, checkout);
  if (checkout.elsewhere === undefined) return built;
  if (!checkout.isUnverified) return { ...built, incomplete: mayBeHere };
  const output = withoutVerdict(built.output, application, "It is read from a copy whose revision is not known.");
  return { ...built, output: { ...output, gaps: [...output.gaps, ...problems.gaps] }, incomplete: mayBeHere };
}

/** For a source whose files are not at hand. */
function isChart(context: SourceContext, source: MapNode): boolean {
  const within = { source: otherSourceOf(source), path: joinPath(textAt(source, "path") ?? "") };
  const name = baseName(within.path) || baseName(within.source.url);
  return mapAt(source, "helm") !== undefined || mappedChart(context, { name, within }).copy !== undefined;
}

/** An OCI source is a chart or a folder of manifests, and only Helm's options tell which before it is pulled. */
function isOciChart(context: SourceContext, source: MapNode): boolean {
  return otherSourceOf(source).kind === "oci" && joinPath(textAt(source, "path") ?? "") === "" && isChart(context, source);
}

function buildPath(context: SourceContext, application: Resource, source: MapNode, { root, submodules }: Checkout): BuiltSource {
  const { origin } = nearestNode(source, "path");
  const unseen = (why: string): BuiltSource => ({
    output: { ...NO_OUTPUT, gaps: [gapOf(application, origin, why)] },
    incomplete: true,
  });
  if (isFilledElsewhere(source, "path")) return unseen("has a path that is filled in outside Git");
  const written = textAt(source, "path") ?? "";
  const artifact = plainArtifact(context.workspace, root);
  const path = chartInArchive(context.workspace, source, root) ?? joinPath(written);
  const kind = written.startsWith("/") ? "outside" : artifact.kind(path);
  if (kind === "directory") {
    const files = overrideFiles(context, artifact.locate(path), application.name);
    const [problem] = files.flatMap((file) => syntaxProblem(readYaml(context.workspace, file, HELM_YAML)) ?? []);
    if (problem) return { output: problem.failedToLook ? unseenOutput(problem) : failedOutput(problem) };
    const merged = files.reduce((under, file) => overridden(context.workspace, under, file), source);
    return buildFolder(context, application, merged, root, path);
  }
  const inSubmodule = [...(submodules?.keys() ?? [])].some((submodule) => isWithin(submodule, path));
  const hidden = inSubmodule ? "is in a git submodule" : artifact.whyUnseen(path);
  if (hidden) return unseen(`reads ${code(written)}, which ${hidden}`);
  const fault = { missing: "does not exist", file: "is a file, not a folder", outside: "lies outside the repository" }[kind];
  return { output: failedOutput({ origin, reason: `The path ${code(written)} of ${titleOf(application)} ${fault}.` }) };
}

/** A chart's archive has all its files in one folder, which Argo CD takes for the top. */
function chartInArchive(workspace: Workspace, source: MapNode, root: string): string | undefined {
  const [folder, another] = otherSourceOf(source).kind === "oci" ? workspace.list(root) : [];
  const isChartArchive =
    folder !== undefined && another === undefined && workspace.kind(joinPath(root, folder, "Chart.yaml")) === "file";
  return isChartArchive ? folder : undefined;
}

function gapOf(application: Resource, origin: Gap["origin"], why: string): Gap {
  return { origin, reason: `${titleOf(application)} ${why}.`, hides: hiddenNamespace(application) };
}

/** The options that a source gives decide its tool. Without any, the folder's files do. */
function buildFolder(context: SourceContext, application: Resource, source: MapNode, root: string, path: string): BuiltSource {
  const { workspace } = context;
  const artifact = plainArtifact(workspace, root);
  const hasKustomization = findKustomization(artifact, path) !== undefined;
  const isChartFolder = !hasKustomization && artifact.kind(childPath(path, "Chart.yaml")) === "file";
  const detected = hasKustomization ? "kustomize" : isChartFolder ? "helm" : "directory";
  const tool = ["plugin", "kustomize", "helm", "directory"].find((name) => declares(source, name)) ?? detected;

  if (tool === "directory") return { output: readDirectory(workspace, artifact.locate(path), mapAt(source, "directory")) };
  const pluginGap = (why: string): Gap =>
    gapOf(application, nearestNode(source, "plugin").origin, `is built by a plugin, which was not run${why}`);
  if (tool === "plugin" && !hasKustomization) return { output: { ...NO_OUTPUT, gaps: [pluginGap("")] }, incomplete: true };
  if (tool === "helm") return { output: renderHelmSource(context, application, source, { root, path }) };

  const kustomize = { workspace, artifact: withRemotes(artifact, context), charts: chartInflater(context, context.settings) };
  const options = mapAt(source, "kustomize");
  const output = buildKustomizeSource(kustomize, path, options, nearestNode(source, "path").origin);
  // Another repository's kustomization cannot be edited, so a patch for its objects goes in the source.
  const overlays =
    root === ""
      ? [readKustomization(kustomize, path).node, options && source].filter((overlay) => overlay !== undefined)
      : [source];
  if (tool !== "plugin") {
    // The objects stay, since Argo CD's own may be among them, and they are what shows the failure.
    const refusals = refusedCharts(context, application, source, output.releases);
    return { output: refusals.length > 0 ? { ...output, failures: [...output.failures, ...refusals] } : output, overlays };
  }
  const standIn = { ...output, gaps: [pluginGap("; its kustomization was built instead"), ...output.gaps] };
  return { output: withoutVerdict(standIn, application, "A plugin builds it, and may first prepare what it lacks."), overlays };
}

/** Argo CD drops options that say nothing, such as `directory: {recurse: false}`, before it picks the tool. */
function declares(source: MapNode, tool: string): boolean {
  const options = mapAt(source, tool);
  if (!options || tool === "plugin") return options !== undefined;
  return [...options.entries.values()].some((value) => isTruthy(valueOfJson(toJson(value))));
}

/** Files in the folder can override the source's options, which is how Argo CD Image Updater writes back. */
function overrideFiles({ workspace }: SourceContext, folder: string, name: string): string[] {
  const candidates = [".argocd-source.yaml", `.argocd-source-${name}.yaml`].map((file) => childPath(folder, file));
  return candidates.filter((path) => workspace.kind(path) === "file");
}

function overridden(workspace: Workspace, source: MapNode, path: string): MapNode {
  return workspace.memo(`argocd:override:${identityOf(source)}:${path}`, () => {
    const [patch] = readYaml(workspace, path, HELM_YAML).documents;
    return patch?.kind === "map" ? mergePatch(source, patch) : source;
  });
}
