import { cached } from "../source/cached.js";

/** A YAML stream: a whole file, or the part of one between `start` and `end` when YAML is embedded in a string. */
export interface YamlSource {
  readonly path: string;
  /** The whole file. Offsets in origins index this. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** "file" is a string that is a whole file's content. "derived" was computed: its origin shows the cause, but holds no such text to edit. */
export type Style = "plain" | "quoted" | "literal" | "folded" | "block" | "flow" | "file" | "derived";

/** The text that supplied a value. */
export interface Origin {
  readonly source: YamlSource;
  /** The value's text, with its quotes or brackets. For a `|` or `>` string, its body. */
  readonly start: number;
  readonly end: number;
  /** Where the key or list item that holds the value starts. This decides the line that is shown. */
  readonly anchor: number;
  readonly style: Style;
  /** Other places that shaped the value, nearest first. */
  readonly via?: readonly Step[];
  /** For a list: how long it was each time that a patch or a replacement named an item of it by its index, and by which path. */
  readonly indexed?: readonly { readonly path: string; readonly length: number }[];
}

export interface Step {
  readonly kind: "variable" | "replacement" | "values" | "parameter";
  /** The variable's name, or the field or values key that was copied. */
  readonly name: string;
  /** Where the variable is defined or the copy is asked for. Absent for a variable that has no definition. */
  readonly origin?: Origin;
  /** The variable's value. Absent when it is unset, unknown or secret. */
  readonly value?: string;
  /** The value came out of a Secret, and can be read. */
  readonly secret?: boolean;
}

export interface Location {
  readonly path: string;
  readonly line: number;
}

export function fileSource(path: string, text: string): YamlSource {
  return { path, text, start: 0, end: text.length };
}

/** The origin of a string that is a whole file's content. With no text, it just names the file. */
export function fileOrigin(path: string, text = ""): Origin {
  return { source: fileSource(path, text), start: 0, end: text.length, anchor: 0, style: "file" };
}

export function derivedFrom(origin: Origin): Origin {
  return origin.style === "derived" ? origin : varied(origin, "derived", origin.via);
}

export function withSteps(origin: Origin, steps: readonly Step[]): Origin {
  return steps.length === 0 ? origin : varied(origin, origin.style, origin.via ? [...origin.via, ...steps] : steps);
}

// Spelled out, because on Node 20 each object made by a spread has a shape of its own, which slows every reader.
function varied({ source, start, end, anchor }: Origin, style: Style, via: Origin["via"]): Origin {
  return { source, start, end, anchor, style, via };
}

export function isFromSecret({ via }: Origin): boolean {
  return via?.some(({ secret, origin }) => secret === true || (origin !== undefined && isFromSecret(origin))) ?? false;
}

export function sourceTextOf(origin: Origin): string {
  return origin.source.text.slice(origin.start, origin.end);
}

export function locationOf(origin: Origin): Location {
  return { path: origin.source.path, line: lineAt(origin.source, origin.anchor) };
}

const lineStartsOf = cached(({ text }: YamlSource): number[] => {
  const starts = [0];
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return starts;
});

/** The 1-based line of an offset. */
export function lineAt(source: YamlSource, offset: number): number {
  const starts = lineStartsOf(source);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low + 1;
}
