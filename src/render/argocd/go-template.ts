import { LIMITS } from "../../source/limits.js";
import { code } from "../../yaml/prose.js";
import { bounded, goFunction, type GoValue, isTruthy, printed, UnsupportedTemplate } from "./go-functions.js";

type ReadField = (path: readonly string[]) => GoValue;

const TOKEN = /"(?:[^"\\]|\\.)*"|`[^`]*`|[()|]|[^\s()|]+/g;
const FIELD = /^\$?(\.\w+)*$|^\.$/;

/** Evaluates the part of Go's templates that has no variables or loops: fields, pipelines, and `if` with `else`. */
export function renderGoTemplate(template: string, read: ReadField): string {
  /** For each open `if`: whether its current branch runs, and whether any has. */
  const branches: { runs: boolean; ran: boolean }[] = [];
  const running = (): boolean => branches.at(-1)?.runs ?? true;
  let output = "";
  for (const { text, action } of pieces(template)) {
    if (running()) output = bounded(output + text);
    if (action === undefined || action.startsWith("/*")) continue;
    const tokens = [...(action.match(TOKEN) ?? [])];
    const [keyword = ""] = tokens;
    const branch = branches.at(-1);
    if (keyword === "if") {
      const runs = running() && isTruthy(evaluate(tokens.slice(1), read));
      branches.push({ runs, ran: runs || !running() });
    } else if (keyword === "else" && branch && (tokens[1] ?? "if") === "if") {
      branch.runs = !branch.ran && (tokens.length === 1 || isTruthy(evaluate(tokens.slice(2), read)));
      branch.ran ||= branch.runs;
    } else if (keyword === "end" && branch) {
      branches.pop();
    } else if (running() || /^(range|with|define|block|else)$/.test(keyword)) {
      output += printed(evaluate(tokens, read));
    }
  }
  if (branches.length > 0) throw new UnsupportedTemplate("has an `if` with no `end`");
  return output;
}

/** Each run of text with the action after it, trimmed as `{{-` and `-}}` ask. */
function* pieces(template: string): Generator<{ text: string; action?: string }> {
  let rest = template;
  for (let open = rest.indexOf("{{"); open >= 0; open = rest.indexOf("{{")) {
    const body = /^(?:"(?:[^"\\]|\\.)*"|`[^`]*`|[^"`])*?(?=\}\})/.exec(rest.slice(open + 2))?.[0];
    if (body === undefined) throw new UnsupportedTemplate("has a `{{` that is not closed");
    const [trimsBefore, trimsAfter] = [/^-\s/.test(body), /\s-$/.test(body)];
    const text = rest.slice(0, open);
    yield {
      text: trimsBefore ? text.trimEnd() : text,
      action: body.slice(Number(trimsBefore), body.length - Number(trimsAfter)).trim(),
    };
    rest = rest.slice(open + body.length + 4);
    if (trimsAfter) rest = rest.trimStart();
  }
  yield { text: rest };
}

/** Consumes a pipeline, up to and with its closing bracket. */
function evaluate(tokens: string[], read: ReadField, depth = 0): GoValue {
  if (depth > LIMITS.nesting) throw new UnsupportedTemplate("nests too deeply");
  let piped: GoValue[] = [];
  let token: string | undefined;
  do {
    const call = goFunction(tokens[0] ?? "");
    if (call) tokens.shift();
    const values: GoValue[] = [];
    for (token = tokens.shift(); token !== undefined && token !== "|" && token !== ")"; token = tokens.shift()) {
      values.push(token === "(" ? evaluate(tokens, read, depth + 1) : operand(token, read));
    }
    if (!call && values.length + piped.length !== 1)
      throw new UnsupportedTemplate("has an expression of a form that is not supported");
    piped = call ? [call(...values, ...piped)] : values;
  } while (token === "|");
  return piped[0];
}

function operand(token: string, read: ReadField): GoValue {
  if (FIELD.test(token)) return read(token.split(".").slice(1).filter(Boolean));
  if (/^`.*`$/s.test(token)) return token.slice(1, -1);
  try {
    // Go writes strings, numbers and booleans as JSON does, but for rare escapes.
    return JSON.parse(token) as GoValue;
  } catch {
    throw new UnsupportedTemplate(`uses ${code(token)}`);
  }
}
