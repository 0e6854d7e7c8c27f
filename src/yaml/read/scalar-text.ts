import type { Style } from "../origin.js";
import { type Cursor, HASH, isBreak, LOWER_A, LOWER_Z, SPACE, TAB } from "./cursor.js";

/** A scalar's characters, before it is given a type, and where they are written. */
export interface ScalarText {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly style: Style;
}

const COLON = 0x3a;
const QUESTION_MARK = 0x3f;
const BACKSLASH = 0x5c;
const TILDE = 0x7e;
const FLOW_INDICATORS = new Set(Array.from(",[]{}", (character) => character.charCodeAt(0)));
const ESCAPES = new Map(
  Object.entries({
    ...{ 0: "\0", a: "\x07", b: "\b", t: "\t", "\t": "\t", n: "\n", v: "\v", f: "\f", r: "\r", e: "\x1b" },
    ...{ " ": " ", '"': '"', "'": "'", "\\": "\\", N: "\x85", _: "\xa0", L: "\u2028", P: "\u2029" },
  }),
);
const CODE_POINT = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8}))/y;
const BLOCK_HEADER = /([|>])(?:([1-9])([-+])?|([-+])([1-9])?)?[ \t]*/y;

/** `indent` is the column of the block map or list around the scalar, or -1. */
export function readPlain(cursor: Cursor, indent: number): ScalarText {
  const start = cursor.position;
  let end = takeWords(cursor);
  let text = cursor.text.slice(start, end);
  while (isBreak(cursor.codeAt(cursor.position))) {
    const breaks = takeBreaks(cursor, indent);
    const next = cursor.position;
    if ((cursor.brackets === 0 && cursor.column <= indent) || cursor.codeAt(next) === HASH || cursor.isAtDocumentMarker()) break;
    const lineEnd = takeWords(cursor);
    if (lineEnd === next) break;
    end = lineEnd;
    text += folded(breaks) + cursor.text.slice(next, end);
  }
  return { text, start, end, style: "plain" };
}

/** Takes one line of a plain scalar, and gives the end of its last word. */
export function takeWords(cursor: Cursor): number {
  const inFlow = cursor.brackets > 0;
  let end = cursor.position;
  let offset = end;
  for (const { text } = cursor; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if ((code >= LOWER_A && code <= LOWER_Z) || (!inFlow && code > HASH && code <= TILDE && code !== COLON)) {
      end = offset + 1;
      continue;
    }
    if (code === SPACE || code === TAB) continue;
    if (code < SPACE || isBreak(code) || (code === HASH && offset > end) || (code === COLON && cursor.isBlankAt(offset + 1)))
      break;
    if (inFlow && (FLOW_INDICATORS.has(code) || (code === QUESTION_MARK && cursor.syntax !== "standard"))) break;
    end = offset + 1;
  }
  if (end > cursor.position) cursor.opensBlock = false;
  cursor.position = offset;
  return end;
}

/** Takes line breaks and the white space among them. A tab must lie to the right of `indent`. */
function takeBreaks(cursor: Cursor, indent: number): string {
  for (let breaks = ""; ;) {
    const code = cursor.skipSpaces();
    if (code === TAB && cursor.column <= indent) cursor.checkTab();
    if (code === TAB) cursor.position++;
    else if (isBreak(code)) breaks += cursor.takeBreak();
    else return breaks;
  }
}

/** One line break reads as a space, and of several the first is dropped. */
function folded(breaks: string): string {
  return breaks.startsWith("\n") ? breaks.slice(1) || " " : breaks;
}

export function readQuoted(cursor: Cursor): ScalarText {
  const start = cursor.position++;
  const quote = cursor.codeAt(start);
  const isDouble = cursor.text[start] === '"';
  let text = "";
  for (;;) {
    const from = cursor.position;
    let [offset, wordEnd] = [from, from];
    let code = cursor.codeAt(offset);
    for (; code !== quote && code !== 0 && !isBreak(code) && !(isDouble && code === BACKSLASH); code = cursor.codeAt(++offset))
      if (code > SPACE) wordEnd = offset + 1;
    if (code === 0 || cursor.isAtDocumentMarker()) throw cursor.problem("a quote is not closed", start);
    cursor.position = offset;
    text += cursor.text.slice(from, isBreak(code) ? wordEnd : offset);
    if (isBreak(code)) text += folded(takeBreaks(cursor, -1));
    else if (code === BACKSLASH) text += takeEscape(cursor);
    else if (!isDouble && cursor.codeAt(offset + 1) === quote) {
      text += "'";
      cursor.position += 2;
    } else {
      cursor.take();
      return { text, start, end: cursor.position, style: "quoted" };
    }
  }
}

function takeEscape(cursor: Cursor): string {
  const start = cursor.position;
  const isStandard = cursor.syntax === "standard";
  const digits = cursor.match(CODE_POINT)?.slice(1).join("");
  if (digits) {
    const point = parseInt(digits, 16);
    if (point <= 0x10ffff && (isStandard || point < 0xd800 || point > 0xdfff)) return String.fromCodePoint(point);
    throw cursor.problem("an escape names no character (write the character itself, not a surrogate pair)", start);
  }
  if (isBreak(cursor.codeAt(++cursor.position))) return takeBreaks(cursor, -1).slice(1);
  const letter = cursor.text.charAt(cursor.position++);
  const character = letter === "/" && isStandard ? letter : ESCAPES.get(letter);
  if (character !== undefined) return character;
  throw cursor.problem("a backslash in double quotes starts an unknown escape (remove it, or use single quotes)", start);
}

/** A `|` or `>` scalar. It is written from the line after its header. */
export function readBlock(cursor: Cursor, indent: number): ScalarText {
  const [, indicator, digitFirst, chompingLast, chompingFirst, digitLast] = cursor.match(BLOCK_HEADER) ?? [];
  const [digit, chomping] = [digitFirst ?? digitLast, chompingFirst ?? chompingLast];
  if (cursor.codeAt(cursor.position) === HASH) cursor.skipToLineEnd();
  if (!cursor.isBlankAt(cursor.position)) throw cursor.problem("text that starts with | or > needs quotes");
  takeLineEnd(cursor);
  const start = cursor.position;
  const margin = digit ? Math.max(indent, 0) + Number(digit) : Math.max(detectMargin(cursor), indent + 1, 1);
  let [text, lineEnd, wasFoldable] = ["", "", false];
  let emptyLines = takeEmptyLines(cursor, margin);
  while (cursor.column === margin && cursor.position < cursor.text.length) {
    const from = cursor.position;
    const isFoldable = indicator === ">" && !cursor.isBlankAt(from);
    cursor.skipToLineEnd();
    text +=
      (wasFoldable && isFoldable ? folded(lineEnd + emptyLines) : lineEnd + emptyLines) +
      cursor.text.slice(from, cursor.position);
    wasFoldable = isFoldable;
    lineEnd = takeLineEnd(cursor);
    emptyLines = takeEmptyLines(cursor, margin);
  }
  if (chomping !== "-") text += chomping === "+" ? lineEnd + emptyLines : lineEnd;
  const end = cursor.position < cursor.text.length ? cursor.lineStart : cursor.position;
  return { text, start, end, style: indicator === "|" ? "literal" : "folded" };
}

function takeLineEnd(cursor: Cursor): string {
  return cursor.position < cursor.text.length ? cursor.takeBreak() : "";
}

/** The widest indentation up to the first line that holds anything. */
function detectMargin(cursor: Cursor): number {
  let widest = 0;
  for (let [offset, width] = [cursor.position, 0]; ; offset++) {
    const code = cursor.codeAt(offset);
    if (code === SPACE) widest = Math.max(widest, ++width);
    else if (isBreak(code)) width = 0;
    else if (code === TAB && cursor.syntax !== "standard")
      throw cursor.problem("a tab starts the first line of a | or > string, where only spaces are allowed", offset);
    else return widest;
  }
}

/** Takes lines that hold nothing past the margin, and the margin of the next line. */
function takeEmptyLines(cursor: Cursor, margin: number): string {
  for (let breaks = ""; ; breaks += cursor.takeBreak()) {
    const code = cursor.skipSpaces(Math.min(cursor.lineStart + margin, cursor.text.length));
    if (code === TAB && cursor.column < margin) cursor.checkTab();
    if (!isBreak(code)) return breaks;
  }
}
