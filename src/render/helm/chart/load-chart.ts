import { createHash } from "node:crypto";
import ignore from "ignore";
import { childPath, joinPath } from "../../../source/paths.js";
import { orSetback, type Setback, SetbackError } from "../../../source/remote/setback.js";
import type { FileContent, Workspace } from "../../../source/workspace.js";
import { fileOrigin } from "../../../yaml/origin.js";
import { code } from "../../../yaml/prose.js";
import type { Problem } from "../../core/output.js";
import { unpackChart, withSubchartsUnpacked } from "./archive.js";
import { type Chart, CHART_LIMITS, type ChartFile, type ChartFiles, chartOf, checkChartSize, filesUnder } from "./chart.js";
import { checkVersion, folderOf, missingDependencies } from "./dependencies.js";

/** A chart whose files are here, but which cannot be loaded. */
export interface UnloadedChart extends Setback {
  /** Of the files that could be read. */
  readonly digest?: string;
  /** The first file that could not be read. */
  readonly unreadable?: Problem;
}

/** Reads a chart's folder or archive, with its `file://` dependencies. `editable` is false for a mere copy of a remote chart. */
export function loadChart(workspace: Workspace, path: string, editable: boolean): Chart | UnloadedChart {
  return workspace.memo(`helm:chart:${editable}:${path}`, () => {
    const seen: (string | Uint8Array)[] = [];
    let first: UnloadedChart | undefined;
    // Reading goes on past a bad file, so that a change to any other still shows in the digest.
    const read = (file: string): ChartFile | undefined => {
      const { content, error } = chartFile(workspace, file, editable);
      seen.push(`${file}\0`, content ? content.bytes : error);
      if (content) return content;
      const kind = workspace.kind(file) === "outside" ? "out-of-reach" : "failed";
      first ??= {
        kind,
        error: `${code(file)} cannot be read, as ${error}; mend it, or list it in \`.helmignore\``,
        unreadable: { origin: fileOrigin(file), reason: error },
      };
      return undefined;
    };
    const chart = orSetback(() => chartOf(readChartFiles(workspace, path, read)));
    if (!first && !("error" in chart)) return chart;
    const digest = seen.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
    return { ...(first ?? (chart as Setback)), digest };
  });
}

/** The same file in each chart that holds it and at each revision that leaves it alone, so what is worked out from it is shared. */
function chartFile(workspace: Workspace, path: string, editable: boolean): FileContent<ChartFile> {
  return workspace.memo(`helm:file:${editable}:${path}`, () => {
    const file = workspace.bytes(path);
    return file.content ? { content: { bytes: file.content, path: editable ? workspace.realPath(path) : undefined } } : file;
  });
}

function readChartFiles(workspace: Workspace, path: string, readFile: (file: string) => ChartFile | undefined): ChartFiles {
  const total = { files: 0, bytes: 0 };

  const read = (file: string): ChartFile => {
    const content = readFile(file) ?? { bytes: new Uint8Array() };
    checkChartSize(++total.files, (total.bytes += content.bytes.length));
    return content;
  };

  const readFolder = (root: string): ChartFiles => {
    const files = new Map<string, ChartFile>();
    const isIgnored = helmignoreOf(workspace, root);
    const walk = (folder: string, above: readonly string[]): void => {
      const real = workspace.realPath(joinPath(root, folder));
      if (above.includes(real))
        throw new SetbackError("failed", `the symlink ${code(joinPath(root, folder))} leads back to its own folder; remove it`);
      checkChartSize(++total.files, total.bytes);
      for (const entry of workspace.list(real)) {
        const [name, file] = [childPath(folder, entry), childPath(real, entry)];
        const isFolder = workspace.kind(file) === "directory";
        if (isIgnored(isFolder ? `${name}/` : name)) continue;
        if (isFolder) walk(name, [...above, real]);
        else files.set(name, read(file));
      }
    };
    walk("", []);
    return withSubchartsUnpacked(files);
  };

  const load = (root: string, depth: number): ChartFiles => {
    if (depth > CHART_LIMITS.depth)
      throw new SetbackError("failed", "its `file://` dependencies nest too deeply or form a cycle; mend its `Chart.yaml`");
    if (workspace.kind(root) !== "directory") return unpackChart(read(root).bytes);
    const files = readFolder(root);
    const added = missingDependencies(files).flatMap((dependency, index) => {
      const folder = folderOf(dependency, root);
      if (folder === undefined || workspace.kind(folder) !== "directory") return [];
      const own = load(folder, depth + 1);
      // Helm leaves the dependencies of a dependency alone.
      if (depth === 0) checkVersion(dependency, own);
      return filesUnder(`charts/local-dependency-${index}`, own);
    });
    return new Map([...files, ...added]);
  };

  return load(path, 0);
}

/** Spares reading what helm would skip. Helm's `!` is not Git's, so a file that uses it is left for helm to apply. */
function helmignoreOf(workspace: Workspace, root: string): (name: string) => boolean {
  const rules = workspace.text(childPath(root, ".helmignore")).content ?? "";
  if (rules === "" || /^\s*!/m.test(rules)) return () => false;
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(rules);
  return (name) => matcher.ignores(name);
}
