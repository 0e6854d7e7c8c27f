import { LIMITS } from "../../source/limits.js";

// A CustomResourceDefinition's values are seldom asked for, but a fault in it stops the build. Generators write it in a small part of
// YAML, which is recognised here an entry at a time, with no value made. All else is left to the reader, which alone finds faults.

const WIDE = String.raw`\xa0-\u2027`;
const WORD = `[!-9;-~${WIDE}]*`;
const FIRST_OF_WORD = `[!"$-9;-~${WIDE}]`;
const WORDS = `${WORD}(?:(?::(?=[!-~])| +(?=${FIRST_OF_WORD}))${WORD}){0,200}`;
const LINE = String.raw`[\t -~${WIDE}]*`;
const [IN_SINGLE, IN_DOUBLE] = [`[ -&(-~${WIDE}]*`, String.raw`[ !#-[\]-~${WIDE}]*`];

/** A scalar whose further lines lie to the right of `margin`. Its one group is the indentation of a `|` or `>` string. */
function scalar(margin: string): string {
  const nextLine = String.raw`\n+${margin} `;
  return [
    String.raw`(?:[\w/$^(.=<+\\]|-\w)${WORDS}(?:${nextLine}+${FIRST_OF_WORD}${WORDS}){0,999}`,
    String.raw`[|>]-?\n(?<block>${margin} +)[!-~]${LINE}(?:\n+\k<block>${LINE}){0,999}`,
    `'${IN_SINGLE}(?:(?:''|${nextLine})${IN_SINGLE}){0,999}'`,
    String.raw`"${IN_DOUBLE}(?:(?:\\[nt"\\ ]|\\?${nextLine})${IN_DOUBLE}){0,999}"`,
    String.raw`\{\}|\[\]`,
  ].join("|");
}

// The groups of each are the indentation, the key, and the space before a scalar.
const KEY = String.raw`([A-Za-z$][\w./$-]{0,200}):`;
const ENTRY = new RegExp(String.raw`( +)${KEY}(?:( )(?:${scalar("\\1")}))?\n+`, "y");
const ENTRY_IN_ITEM = new RegExp(String.raw`( +)- ${KEY}(?:( )(?:${scalar("\\1  ")}))?\n+`, "y");
const SCALAR_ITEM = new RegExp(String.raw`( +)-()( )(?:${scalar("\\1")})\n+`, "y");

/** An open map, or a list when it has no keys. */
interface Level {
  readonly column: number;
  readonly keys?: Set<string>;
}

interface Skimmed {
  readonly start: number;
  readonly end: number;
  /** The start of the line that follows. */
  readonly next: number;
}

/** The place of the well-formed map that starts on the line at `from` and ends before a key in the first column. Undefined in doubt. */
export function skimMap(text: string, from: number): Skimmed | undefined {
  const matchAt = (pattern: RegExp, offset: number): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    return pattern.exec(text);
  };
  const first = matchAt(ENTRY, from)?.[1]?.length;
  if (first === undefined) return undefined;
  const levels: Level[] = [{ column: first, keys: new Set() }];
  let [next, awaitsValue, endsInBlock] = [from, false, false];
  while (text[next] === " ") {
    const ofMap = matchAt(ENTRY, next);
    const entry = ofMap ?? matchAt(ENTRY_IN_ITEM, next) ?? matchAt(SCALAR_ITEM, next);
    if (!entry) return undefined;
    const column = entry[1]?.length ?? 0;
    const key = entry[2];
    if (!enter(levels, column, !ofMap, awaitsValue)) return undefined;
    if (key && !ofMap) levels.push({ column: column + 2, keys: new Set() });
    const keys = levels[levels.length - 1]?.keys;
    if (levels.length >= LIMITS.nesting - 1 || (key && keys?.size === keys?.add(key).size)) return undefined;
    awaitsValue = entry[3] === undefined;
    endsInBlock = entry[4] !== undefined;
    next += entry[0].length;
  }
  if (awaitsValue || endsInBlock || !/^[A-Za-z]?$/.test(text.charAt(next))) return undefined;
  let end = next;
  while (text[end - 1] === "\n") end--;
  return { start: from + first, end, next };
}

/** Makes the map or list at a column the last of the levels. False when there can be none. */
function enter(levels: Level[], column: number, isList: boolean, awaitsValue: boolean): boolean {
  // A list may stand at the column of its key.
  if (awaitsValue && column >= (levels[levels.length - 1]?.column ?? 0) + (isList ? 0 : 1)) {
    levels.push({ column, keys: isList ? undefined : new Set() });
    return true;
  }
  for (let level; (level = levels[levels.length - 1]) && level.column >= column; levels.pop()) {
    if (level.column !== column) continue;
    if (isList === !level.keys) return true;
    if (level.keys) return false;
  }
  return false;
}
