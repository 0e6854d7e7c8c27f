import { code } from "../../../yaml/prose.js";
import { TemplateProblem } from "./problem.js";

export type Delimiters = readonly [open: string, close: string];

export interface Token {
  readonly text: string;
  /** No space parts it from the token before, as in `(pipeline).field`. */
  readonly attached: boolean;
}

/** A run of text, or the tokens of an action. The offsets are in the template. */
export type Piece =
  { readonly offset: number; readonly text: string } | { readonly offset: number; readonly tokens: readonly Token[] };

const TOKEN =
  /"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|:=|[=,()|]|[-+]?\.?\d(?:[eE][-+]|[\w.])*|(?:\$[\p{L}\d_]*|(?=\.[\p{L}_]))(?:\.[\p{L}\d_]+)*|\.|[\p{L}_][\p{L}\d_]*/uy;
const SPACE = " \t\r\n";

function syntaxProblem(message: string, offset: number): TemplateProblem {
  return Object.assign(new TemplateProblem(message, "fails"), { offset });
}

/** Comments are left out, and text is trimmed as `{{-` and `-}}` ask. */
export function splitTemplate(template: string, [open, close]: Delimiters): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  const isSpace = (index: number): boolean => index < template.length && SPACE.includes(template.charAt(index));
  const closes = (): boolean => {
    const trims = isSpace(at) && template.startsWith(`-${close}`, at + 1);
    if (!trims && !template.startsWith(close, at)) return false;
    at += close.length + (trims ? 2 : 0);
    while (trims && isSpace(at)) at++;
    return true;
  };
  const readTokens = (offset: number): Token[] => {
    const tokens: Token[] = [];
    while (!closes()) {
      if (at >= template.length) throw syntaxProblem(`has a ${code(open)} that is not closed`, offset);
      if (isSpace(at)) {
        at++;
        continue;
      }
      TOKEN.lastIndex = at;
      const text = TOKEN.exec(template)?.[0];
      if (!text) throw syntaxProblem(`has a stray ${code(template.charAt(at))} in an action`, at);
      tokens.push({ text, attached: !isSpace(at - 1) });
      at += text.length;
    }
    return tokens;
  };

  for (let offset = template.indexOf(open); offset >= 0; offset = template.indexOf(open, at)) {
    const trims = template[offset + open.length] === "-" && isSpace(offset + open.length + 1);
    let end = offset;
    while (trims && end > at && isSpace(end - 1)) end--;
    if (end > at) pieces.push({ offset: at, text: template.slice(at, end) });
    at = offset + open.length + (trims ? 2 : 0);
    if (!template.startsWith("/*", at)) {
      pieces.push({ offset, tokens: readTokens(offset) });
      continue;
    }
    const commentEnd = template.indexOf("*/", at + 2);
    at = commentEnd + 2;
    if (commentEnd < 0 || !closes()) throw syntaxProblem(`has a comment that does not end at ${code(close)}`, offset);
  }
  if (at < template.length) pieces.push({ offset: at, text: template.slice(at) });
  return pieces;
}
