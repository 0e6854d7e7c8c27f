import { deferredMap, entriesAt, isNull, type MapNode, type Node } from "../node.js";
import type { Origin, YamlSource } from "../origin.js";
import { BlockReader } from "./block.js";
import { Cursor, type Syntax } from "./cursor.js";
import type { KnownDefinitions } from "./definitions.js";
import { YamlProblem } from "./problem.js";
import { ValueBuilder, type ValueOptions } from "./values.js";

export interface ReadOptions extends ValueOptions {
  /** For text that no Go YAML library reads, such as our own configuration or JSON. */
  readonly standard?: boolean;
}

const CONTROL_CHARACTER = /[^\t\n\r\x20-\x7e\x85\xa0-\ufffd]/;
const BYTE_ORDER_MARK = /\uFEFF/y;
const DIRECTIVE = /%.*/y;
const DOCUMENT_START = /---(?=\s|$)/y;

/** The documents that are not empty. Throws a `YamlProblem` whose offset counts from the start of the source. */
export function readDocuments(source: YamlSource, options: ReadOptions, known?: KnownDefinitions): Node[] {
  const text = source.text.slice(source.start, source.end);
  const syntax: Syntax = options.standard ? "standard" : options.dialect === "helm" ? "go-yaml 2" : "go-yaml 3";
  const control = (options.standard ? /\0/ : CONTROL_CHARACTER).exec(text);
  if (control) throw new YamlProblem("it holds a control character", control.index);
  const values = new ValueBuilder(source, options);
  const documents: Node[] = [];
  // YAML in a `|` string keeps that string's indentation, on its `---` lines too.
  const margin = source.start > 0 ? (/^( *)\S/m.exec(text)?.[1] ?? "") : "";
  for (const [start, end] of partsOf(text, margin, syntax)) {
    const part = { text: text.slice(start, end), offset: source.start + start, syntax };
    try {
      // The syntax of a deferred `spec` has been checked, and its values are read again if they are asked for.
      const open = (): MapNode["entries"] => entriesAt(readPart(part, new ValueBuilder(source, options)), "spec");
      let document = known?.copyAt(part.text, part.offset, source, open);
      if (!document) {
        document = readPart(part, values, (origin) => deferredMap(origin, part, open));
        known?.remember(part.text, part.offset, document);
      }
      if (!isNull(document)) documents.push(document);
    } catch (error) {
      if (!(error instanceof YamlProblem)) throw error;
      const conflict = /^<{7}( |\r?$)/m.exec(text);
      if (conflict && !error.overLimit) throw new YamlProblem("it holds merge conflict markers", conflict.index);
      throw new YamlProblem(error.message, start + Math.min(error.offset, part.text.length - 1), error.overLimit);
    }
  }
  return documents;
}

/** The text between two `---` lines. The Go tools cut a file there before they parse it, and read one document of each part. */
interface Part {
  readonly text: string;
  readonly offset: number;
  readonly syntax: Syntax;
}

function* partsOf(text: string, margin: string, syntax: Syntax): Generator<[start: number, end: number]> {
  let start = 0;
  for (const { 0: line, 1: rest = "", index } of text.matchAll(new RegExp(`^${margin}---(.*)(?:\\r?\\n)?`, "gm"))) {
    const isBare = /^\s*(#|$)/.test(rest);
    if (!isBare && index > 0 && syntax === "go-yaml 3") throw new YamlProblem("only a comment may follow --- on its line", index);
    if (!isBare && /^\S/.test(rest)) continue;
    yield [start, index];
    start = isBare ? index + line.length : index + margin.length;
  }
  yield [start, text.length];
}

function readPart({ text, offset, syntax }: Part, values: ValueBuilder, defer?: (origin: Origin) => MapNode): Node {
  const cursor = new Cursor(text, syntax);
  // Files that were joined keep their byte order marks.
  if (cursor.match(BYTE_ORDER_MARK)) cursor.lineStart = cursor.position;
  if (cursor.match(DOCUMENT_START)) cursor.opensBlock = false;
  if (syntax === "go-yaml 3" && cursor.peek() === "end" && cursor.match(DIRECTIVE))
    throw cursor.problem("kustomize does not take a directive such as %YAML");
  values.startDocument(offset);
  return new BlockReader(cursor, values, defer).document();
}
