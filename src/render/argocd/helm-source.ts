import { joinPath, leavesRoot } from "../../source/paths.js";
import type { Setback } from "../../source/remote/setback.js";
import { type MapNode, type Node, scalarAt, textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import { NO_OUTPUT } from "../core/applied.js";
import { PENDING } from "../core/jobs.js";
import { problemsOf } from "../core/other-sources.js";
import type { Gap, Output, Problem, Problems, Resource } from "../core/output.js";
import type { NamedFile } from "../helm/declare/argo-release.js";
import { renderArgoRelease } from "../helm/index.js";
import { checkOut, checkoutProblems, otherSourceOf } from "./checkout.js";
import { destinationNamespace, type SourceContext, titleOf, withoutVerdict } from "./context.js";
import { referencedFile, sourcesOf } from "./repository.js";
import { mayHaveLogin } from "./secrets.js";
import { valueFilesOf } from "./value-files.js";
import { importSource } from "../core/imports.js";

/** Where a chart lies: the workspace path of its repository's top, and its own path from there. */
export interface ChartFolder {
  readonly root: string;
  readonly path: string;
}

/** Finds the files that a Helm source names, and gathers what went wrong in getting them. */
class FileFinder {
  readonly gaps: Gap[] = [];
  readonly failures: Problem[] = [];
  isWaiting = false;
  /** A file comes from a copy whose revision is not known, and so may be missing only there. */
  isUnverified = false;

  constructor(
    private readonly context: SourceContext,
    private readonly application: Resource,
    private readonly chart: ChartFolder | undefined,
  ) {}

  locate(node: Node): NamedFile {
    const name = textAt(node) ?? "";
    if (scalarAt(node)?.unknown !== undefined || /\$\{|\$ARGOCD_|\{\{/.test(name))
      return { node, whyUnread: "its name is filled in outside Git" };
    const referenced = referencedFile(name, sourcesOf(this.application.node));
    if (referenced) {
      const checkout = checkOut(this.context, referenced.source);
      const problems = checkoutProblems(checkout, referenced.source, titleOf(this.application));
      if ("error" in checkout) return this.unread(node, checkout, problems);
      this.gaps.push(...problems.gaps);
      this.isUnverified ||= checkout.isUnverified === true;
      return within(node, checkout.root, referenced.path);
    }
    if (/^https?:\/\//.test(name)) {
      const file = importSource(this.context, { kind: "file", url: name }, node.origin);
      if (!("error" in file)) return { node, path: file.root };
      return this.unread(node, file, problemsOf(file, `The values file ${code(name)}`, { origin: node.origin, contents: name }));
    }
    if (!this.chart || /^\w+:\/\/|\$/.test(name)) return { node, whyUnread: "it is not a file of this repository" };
    return within(node, this.chart.root, joinPath(name.startsWith("/") ? "" : this.chart.path, name));
  }

  /** Only a failed download adds a gap. For a file that is out of reach, the release has a gap of its own. */
  private unread(node: Node, { kind, error }: Setback, problems: Problems): NamedFile {
    this.isWaiting ||= error === PENDING.error;
    if (kind === "failed") this.gaps.push(...problems.gaps);
    this.failures.push(...problems.failures);
    return { node, whyUnread: error };
  }
}

function within(node: Node, root: string, path: string): NamedFile {
  return leavesRoot(path) ? { node, whyUnread: "it lies outside the repository" } : { node, path: joinPath(root, path) };
}

/** A chart from a Helm repository, from a folder that is at hand, or from a git repository that is not. */
export function renderHelmSource(context: SourceContext, application: Resource, source: MapNode, chart?: ChartFolder): Output {
  const finder = new FileFinder(context, application, chart);
  const valueFiles = valueFilesOf(context.workspace, source, (node) => finder.locate(node));
  if (finder.isWaiting) return { ...NO_OUTPUT, gaps: [{ origin: source.origin, reason: PENDING.error, hides: "*" }] };
  if (finder.failures.length > 0) return { ...NO_OUTPUT, failures: finder.failures };
  const url = textAt(source, "repoURL") ?? "";
  const isPublished = Boolean(textAt(source, "chart")) || url.startsWith("oci://");
  const rendered = renderArgoRelease(context, {
    application,
    source,
    chartPath: chart && joinPath(chart.root, chart.path),
    within: chart || isPublished ? undefined : { source: otherSourceOf(source), path: joinPath(textAt(source, "path") ?? "") },
    hasLogin: !chart && isPublished && context.cluster.ask((objects) => mayHaveLogin(objects, url)),
    namespace: destinationNamespace(application),
    settings: context.settings,
    servedApis: context.servedApis,
    valueFiles,
    locateFile: (node) => finder.locate(node),
  });
  const output = finder.gaps.length === 0 ? rendered : { ...rendered, gaps: [...rendered.gaps, ...finder.gaps] };
  if (context.lacksValues)
    return withoutVerdict(output, application, "It may not fail with the values that are left blank in Git.");
  return finder.isUnverified
    ? withoutVerdict(output, application, "Its values are read from a copy whose revision is not known.")
    : output;
}
