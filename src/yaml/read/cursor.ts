import { YamlProblem } from "./problem.js";

/**
 * Whose idea of well-formed YAML holds. kustomize reads manifests with go-yaml 3. Helm, Argo CD and kubectl use go-yaml 2.
 * Both refuse some standard YAML, and even some JSON, which "standard" accepts as well.
 */
export type Syntax = "go-yaml 3" | "go-yaml 2" | "standard";

/** What comes next. "end" is the end of the document. */
export type Token = "end" | "plain" | "quoted" | "block" | "-" | "?" | ":" | "," | "[" | "]" | "{" | "}" | "&" | "*" | "!";

export const SPACE = 0x20;
export const TAB = 0x09;
export const HASH = 0x23;
export const LOWER_A = 0x61;
export const LOWER_Z = 0x7a;
export const TAB_IN_INDENTATION = "a tab starts this line or follows a dash, where only spaces are allowed";

const REST_OF_LINE = /[^\n\r\x85\u2028\u2029]*/y;
// go-yaml 3 gathers a run of comments by looking this far ahead, and passes over any tabs on the way.
const UP_TO_NEXT_COMMENT = /[ \t\r\n]{1,511}(?=#)/y;
const NO_CONTENT = /[ \t]*(?:[#\r\n]|$)/y;

export function isBreak(code: number): boolean {
  return code <= 0x0d ? code === 0x0a || code === 0x0d : code === 0x85 || code === 0x2028 || code === 0x2029;
}

/** A place in one document's text. It knows the white space and comments between tokens. */
export class Cursor {
  position = 0;
  lineStart = 0;
  /** A block map or list may start here: at the start of a line, or after `-`, `?` or the `:` that belongs to a `?`. */
  opensBlock = true;
  /** How many brackets are open. */
  brackets = 0;

  constructor(
    readonly text: string,
    readonly syntax: Syntax,
  ) {}

  get column(): number {
    return this.position - this.lineStart;
  }

  /** 0 past the end. The text itself holds no control characters. */
  codeAt(offset: number): number {
    return offset < this.text.length ? this.text.charCodeAt(offset) : 0;
  }

  isBlankAt(offset: number): boolean {
    const code = this.codeAt(offset);
    return code <= SPACE || isBreak(code);
  }

  /** Passes over white space and comments, and tells what is there without taking it. */
  peek(): Token {
    const code = this.codeAt(this.position);
    if (code >= LOWER_A && code <= LOWER_Z) return "plain";
    if (code <= HASH || code >= 0x85) this.skipToToken();
    const { position, text } = this;
    if (position >= text.length || (position === this.lineStart && this.isAtDocumentMarker())) return "end";
    const character = text.charAt(position);
    switch (character) {
      case "-":
        return this.isBlankAt(position + 1) ? character : "plain";
      case "?":
      case ":":
        return this.brackets > 0 || this.isBlankAt(position + 1) ? character : "plain";
      case '"':
      case "'":
        return "quoted";
      case "|":
      case ">":
        return "block";
      case ",":
      case "[":
      case "]":
      case "{":
      case "}":
      case "&":
      case "*":
      case "!":
        return character;
      case "%":
      case "@":
      case "`":
        if (character === "%" && this.column === 0) return "end";
        throw this.problem("text that starts with %, @ or a backtick needs quotes");
      default:
        return "plain";
    }
  }

  /** Takes a token of one character. */
  take(opensBlock = false): void {
    this.position++;
    this.opensBlock = opensBlock;
  }

  /** Takes what a sticky pattern matches, within one line. */
  match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.text);
    if (found) this.position = pattern.lastIndex;
    return found;
  }

  isAt(pattern: RegExp): boolean {
    pattern.lastIndex = this.position;
    return pattern.test(this.text);
  }

  /** Like `match`, when the text itself is not needed. */
  skip(pattern: RegExp): boolean {
    const isFound = this.isAt(pattern);
    if (isFound) this.position = pattern.lastIndex;
    return isFound;
  }

  /** Takes the line break that is here, and gives it as a value would hold it. */
  takeBreak(): string {
    const code = this.codeAt(this.position++);
    if (code === 0x0d && this.codeAt(this.position) === 0x0a) this.position++;
    this.lineStart = this.position;
    this.opensBlock = true;
    return code > 0x85 ? String.fromCharCode(code) : "\n";
  }

  /** Passes over spaces, which are half of a deeply nested file, and gives the code of what follows. */
  skipSpaces(end = this.text.length): number {
    const { text } = this;
    let { position } = this;
    while (position < end && text.charCodeAt(position) === SPACE) position++;
    this.position = position;
    return position < text.length ? text.charCodeAt(position) : 0;
  }

  skipToLineEnd(): void {
    this.skip(REST_OF_LINE);
  }

  isAtDocumentMarker(): boolean {
    const { position, text } = this;
    return (
      position === this.lineStart &&
      (text.startsWith("...", position) || text.startsWith("---", position)) &&
      this.isBlankAt(position + 3)
    );
  }

  /** Refuses the tab that is here, where indentation is expected. Only Go minds one on a line that holds nothing. */
  checkTab(): void {
    const isIndentation = (): boolean => this.brackets === 0 && this.codeAt(this.lineStart) === TAB && !this.isAt(NO_CONTENT);
    if (this.syntax !== "standard" || isIndentation()) throw this.problem(TAB_IN_INDENTATION);
  }

  problem(reason: string, offset = this.position): YamlProblem {
    return new YamlProblem(reason, offset);
  }

  private skipToToken(): void {
    for (;;) {
      const code = this.skipSpaces();
      if (isBreak(code)) this.takeBreak();
      else if (code === HASH) {
        this.skipToLineEnd();
        if (this.opensBlock && this.syntax === "go-yaml 3") this.skip(UP_TO_NEXT_COMMENT);
      } else if (code === TAB) {
        if (this.opensBlock && this.brackets === 0) this.checkTab();
        this.position++;
      } else return;
    }
  }
}
