import { COLLECTION_STYLE, type Event, EVENT_ID, parseEvents, SCALAR_STYLE, YAMLException } from "js-yaml";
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

/** Replaces `length` characters with longer text that means the same. */
interface Repair {
  readonly at: number;
  readonly length: number;
  readonly text: string;
}

const TAB = "a tab is used for indentation, where YAML allows only spaces";
const PADDING = " ".repeat(64);
// Each repair parses the text again, so their number shrinks as the text grows.
const REPAIR_BUDGET_CHARACTERS = 60_000_000;

/** Parses as the Go library behind kubectl, kustomize and helm does, where that departs from the YAML specification. */
export function readEvents(input: string): EventStream {
  checkSeparators(input);
  const repairs: Repair[] = [];
  const inputOffset = (offset: number): number => {
    let growth = 0;
    for (const { at, length, text } of repairs) if (at < offset) growth += text.length - length;
    return offset - growth;
  };
  // Joined files keep their byte order marks, which kustomize passes over. A space keeps the offsets as they are.
  const unmarked = input.includes("\uFEFF") ? input.replace(/^---(\r?\n)\uFEFF/gm, "--- $1") : input;
  for (let text = unmarked; ;) {
    try {
      const events = parseEvents(text, { maxDepth: LIMITS.nesting });
      const tab = text.includes("\n\t") ? strayTab(text, events) : undefined;
      if (tab !== undefined) throw new YamlProblem(TAB, inputOffset(tab));
      return { events, text, inputOffset };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const position = error.mark?.position ?? 0;
      const repair = repairFor(error.reason, text, position);
      const firstPadded = repairs.find((made) => made.text === PADDING)?.at;
      if (!repair || repair.at <= (repairs.at(-1)?.at ?? 0))
        throw explain(error.reason, input, inputOffset(position), firstPadded && inputOffset(firstPadded));
      if (repairs.push(repair) * text.length > REPAIR_BUDGET_CHARACTERS) {
        throw new YamlProblem("too many of its lines depart from the YAML specification", inputOffset(repairs[0]?.at ?? 0), true);
      }
      text = text.slice(0, repair.at) + repair.text + text.slice(repair.at + repair.length);
    }
  }
}

/** What Go accepts: a quoted string or flow collection that goes on unindented, a comment with no space before it, `\'`, and `[-]`. */
function repairFor(reason: string, text: string, position: number): Repair | undefined {
  if (position >= text.length) return undefined;
  if (reason === "deficient indentation") return { at: text.lastIndexOf("\n", position - 1) + 1, length: 0, text: PADDING };
  if (/^\S#$/.test(text.slice(position - 1, position + 1))) return { at: position, length: 0, text: " " };
  if (reason === "unknown escape sequence" && text[position] === "'") return { at: position, length: 1, text: "x27" };
  return /^-[,\]}]$/.test(text.slice(position, position + 2)) ? { at: position, length: 1, text: '"-"' } : undefined;
}

/** What Go refuses: after a plain value, a blank line or a comment that starts with a tab. */
function strayTab(text: string, events: readonly Event[]): number | undefined {
  const blanksToTab = /[ \t\r]*(?:\n[ \r]*)*?\n\t/y;
  const inFlow: boolean[] = [];
  for (const event of events) {
    if (event.type === EVENT_ID.POP) inFlow.pop();
    else if (event.type === EVENT_ID.SCALAR) {
      blanksToTab.lastIndex = event.valueEnd;
      if (
        event.style === SCALAR_STYLE.PLAIN &&
        event.valueEnd > 0 &&
        inFlow.length > 1 &&
        !inFlow.at(-1) &&
        blanksToTab.test(text)
      )
        return blanksToTab.lastIndex - 1;
    } else if (event.type !== EVENT_ID.ALIAS) inFlow.push("style" in event && event.style === COLLECTION_STYLE.FLOW);
  }
  return undefined;
}

function checkSeparators(text: string): void {
  if (text.length <= LIMITS.separatorsPerFile) return;
  const separator = /[\n\r,[{]\n?|[-?] /g;
  for (let count = 0; separator.test(text); count++) {
    if (count === LIMITS.separatorsPerFile)
      throw new YamlProblem(
        `it holds more than the limit of ${count.toLocaleString("en")} lines and items`,
        separator.lastIndex,
        true,
      );
  }
}

function explain(reason: string, text: string, offset: number, firstPadded: number | undefined): YamlProblem {
  if (reason.includes("maxDepth"))
    return new YamlProblem(`it nests deeper than the limit of ${LIMITS.nesting} levels`, offset, true);
  const conflict = /^<{7}( |\r?$)/m.exec(text);
  if (conflict) return new YamlProblem("it holds merge conflict markers", conflict.index);
  const lineStart = text.lastIndexOf("\n", offset - 1) + 1;
  if (/^ *\t/.test(text.slice(lineStart, lineStart + 200))) return new YamlProblem(TAB, offset);
  // The parser would quote the tag, which may be a password.
  if (/\btag\b/.test(reason)) return new YamlProblem("a tag is malformed (text that starts with ! needs quotes)", offset);
  // The parser gives up far below a quote or bracket that was never closed; the first line that did not fit is just after it.
  if (firstPadded !== undefined) return new YamlProblem(`a quote or bracket is not closed (${reason})`, firstPadded - 1);
  return new YamlProblem(reason, Math.min(offset, text.trimEnd().length));
}
