import { type Event, parseEvents, YAMLException } from "js-yaml";
import { LIMITS } from "../source/limits.js";

export class YamlProblem extends Error {
  constructor(
    message: string,
    /** An offset in the text that was given to the parser. */
    readonly offset: number,
    /** The text may well be valid, but it is more than unwedge will read. */
    readonly overLimit = false,
  ) {
    super(message);
  }
}

export interface EventStream {
  readonly events: readonly Event[];
  /** The text that the events index. */
  readonly text: string;
  /** Turns an offset in `text` into one in the input. */
  readonly inputOffset: (offset: number) => number;
}

const PADDING = " ".repeat(64);
// Each repair parses the text again, so their number shrinks as the text grows.
const REPAIR_BUDGET_CHARACTERS = 60_000_000;

/**
 * The Go parser behind kubectl, kustomize and helm accepts a quoted string or a flow collection that goes on
 * at too low an indentation, which the YAML specification forbids. Such lines are padded, which changes no value.
 */
export function readEvents(input: string): EventStream {
  checkSeparators(input);
  const padded: number[] = [];
  const inputOffset = (offset: number): number => {
    let count = 0;
    while (count < padded.length && (padded[count] ?? 0) < offset) count++;
    return offset - count * PADDING.length;
  };
  for (let text = input; ; ) {
    try {
      return { events: parseEvents(text, { maxDepth: LIMITS.nesting }), text, inputOffset };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const position = error.mark?.position ?? 0;
      const lineStart = text.lastIndexOf("\n", position - 1) + 1;
      const repairable = error.reason === "deficient indentation" && position < text.length && lineStart > (padded.at(-1) ?? 0);
      if (!repairable) throw explain(error.reason, input, inputOffset(position), padded[0]);
      if ((padded.length + 1) * text.length > REPAIR_BUDGET_CHARACTERS) {
        throw new YamlProblem("too many lines of a quoted string or flow collection are not indented", padded[0] ?? lineStart, true);
      }
      padded.push(lineStart);
      text = text.slice(0, lineStart) + PADDING + text.slice(lineStart);
    }
  }
}

function checkSeparators(text: string): void {
  if (text.length <= LIMITS.separatorsPerFile) return;
  const separator = /[\n\r,[{]\n?|[-?] /g;
  for (let count = 0; separator.test(text); count++) {
    if (count === LIMITS.separatorsPerFile) throw new YamlProblem(`it holds more than the limit of ${count.toLocaleString("en")} lines and items`, separator.lastIndex, true);
  }
}

function explain(reason: string, text: string, offset: number, firstPadded: number | undefined): YamlProblem {
  if (reason.includes("maxDepth")) return new YamlProblem(`it nests deeper than the limit of ${LIMITS.nesting} levels`, offset, true);
  const conflict = /^<{7}( |\r?$)/m.exec(text);
  if (conflict) return new YamlProblem("it holds merge conflict markers", conflict.index);
  const lineStart = text.lastIndexOf("\n", offset - 1) + 1;
  if (/^ *\t/.test(text.slice(lineStart, lineStart + 200))) return new YamlProblem("a tab is used for indentation, where YAML allows only spaces", offset);
  // The parser gives up far below a quote or bracket that was never closed; the first line that did not fit is just after it.
  if (firstPadded !== undefined) return new YamlProblem(`a quote or bracket is not closed (${reason})`, firstPadded - 1);
  return new YamlProblem(reason, Math.min(offset, text.trimEnd().length));
}
