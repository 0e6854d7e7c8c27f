import type { Workspace } from "../source/workspace.js";
import { readEvents, YamlProblem } from "./events.js";
import { isNull, type Node } from "./node.js";
import { fileOrigin, fileSource, type Origin, type YamlSource } from "./origin.js";
import { TreeBuilder, type TreeOptions } from "./tree.js";

export type ParseOptions = Pick<TreeOptions, "dialect" | "allowDuplicateKeys" | "asWritten">;

/** How Helm reads values and chart output. */
export const HELM_YAML: ParseOptions = { dialect: "helm", allowDuplicateKeys: true };

export interface ParseError {
  /** The cause, in lower case and without the file's name. It never quotes a value. */
  readonly reason: string;
  readonly origin: Origin;
  /** The real tools may well read it, so this is a gap rather than a failed build. */
  readonly overLimit: boolean;
}

export interface ParsedYaml {
  /** Empty documents are left out. There are none at all when there is an error. */
  readonly documents: readonly Node[];
  readonly error?: ParseError;
}

export function parseSource(source: YamlSource, options: ParseOptions = {}): ParsedYaml {
  let whole: Node[] | undefined;
  const rebuild = (document: number): Node | undefined =>
    (whole ??= buildTree(source, { ...options, allowDuplicateKeys: true }))[document];
  try {
    return {
      documents: buildTree(source, options.asWritten ? options : { ...options, rebuild }).filter((document) => !isNull(document)),
    };
  } catch (error) {
    if (!(error instanceof YamlProblem)) throw error;
    const at = source.start + error.offset;
    return {
      documents: [],
      error: {
        reason: error.message,
        origin: { source, start: at, end: at, anchor: at, style: "derived" },
        overLimit: error.overLimit,
      },
    };
  }
}

function buildTree(source: YamlSource, options: TreeOptions): Node[] {
  return new TreeBuilder(source, readEvents(source.text.slice(source.start, source.end)), options).build();
}

export function parseYaml(path: string, text: string, options?: ParseOptions): ParsedYaml {
  return parseSource(fileSource(path, text), options);
}

/** Parses a file of the workspace, once. Origins name the real file, not a symlink to it. */
export function readYaml(workspace: Workspace, path: string, options: ParseOptions = {}): ParsedYaml {
  return workspace.memo(`yaml:${options.dialect ?? ""}:${options.allowDuplicateKeys ?? ""}:${path}`, () => {
    const file = workspace.text(path);
    if (file.error === undefined) return parseYaml(workspace.realPath(path), file.content, options);
    return { documents: [], error: { reason: file.error, origin: fileOrigin(path), overLimit: workspace.kind(path) === "file" } };
  });
}
