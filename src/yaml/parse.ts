import type { Workspace } from "../source/workspace.js";
import type { Node } from "./node.js";
import { fileOrigin, fileSource, type Origin, type YamlSource } from "./origin.js";
import { KnownDefinitions } from "./read/definitions.js";
import { readDocuments, type ReadOptions } from "./read/documents.js";
import { YamlProblem } from "./read/problem.js";

export type ParseOptions = ReadOptions;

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

export function parseSource(source: YamlSource, options: ParseOptions = {}, known?: KnownDefinitions): ParsedYaml {
  try {
    return { documents: readDocuments(source, options, known) };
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

export function parseYaml(path: string, text: string, options?: ParseOptions): ParsedYaml {
  return parseSource(fileSource(path, text), options);
}

/** Parses a file of the workspace, once. Origins name the real file, not a symlink to it. */
export function readYaml(workspace: Workspace, path: string, options: ParseOptions = {}): ParsedYaml {
  const way = `${options.dialect ?? ""}:${options.allowDuplicateKeys ?? ""}:${options.standard ?? ""}`;
  return workspace.memo(`yaml:${way}:${path}`, () => {
    const file = workspace.text(path);
    if (file.error === undefined) {
      const known = workspace.memo(`yaml-definitions:${way}`, () => new KnownDefinitions());
      return parseSource(fileSource(workspace.realPath(path), file.content), options, known);
    }
    const origin = fileOrigin(workspace.kind(path) === "file" ? workspace.realPath(path) : path);
    return { documents: [], error: { reason: file.error, origin, overLimit: workspace.kind(path) === "file" } };
  });
}
