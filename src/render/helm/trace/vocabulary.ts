import { cached } from "../../../source/cached.js";
import { decodeText } from "../../../source/text.js";
import { anatomyOf, templatesOf } from "../chart/anatomy.js";
import type { Chart } from "../chart/chart.js";
import { type Key, scalarsOf } from "../values.js";

/** What the text of a chart tells about the values that it reads. */
export interface Vocabulary {
  /** Keys that templates name in full, as `.Values.a.b`, under the key of their subchart. */
  readonly named: readonly Key[];
  /** Those and every key that a shared template could reach. Whatever lies at, above or below one of them may be read. */
  readonly reachable: readonly Key[];
  /** Every word that follows a dot or is quoted in an action, with which a value may be read through a variable. */
  readonly words: ReadonlySet<string>;
  /** Words whose value is written after `type:`, as a strategy that is a bare string is. */
  readonly typeWords: ReadonlySet<string>;
}

export const vocabularyOf = cached(readVocabulary);

/** The keys that a text reads. `.Values` on its own is the empty key: all of them. */
export function referencesIn(text: string): Key[] {
  const references =
    /\bindex\s+\(?[$\w.]{0,100}\.Values((?:\.\w+)*)\)?((?:\s+"[^"\n]*")+)|\.Values\b((?:\.\w+)*)|(?<=\b(?:index|get|dig)\b[^{}\n]{0,100})"Values"/g;
  return Array.from(text.matchAll(references), ([, indexed, names = "", dotted]) => [
    ...(indexed ?? dotted ?? "").split(".").slice(1),
    ...Array.from(names.matchAll(/"([^"]*)"/g), ([, name = ""]) => name),
  ]);
}

function readVocabulary(chart: Chart): Vocabulary {
  const { parts, defaults } = anatomyOf(chart);
  const [named, shared] = [new Map<string, Key>(), new Map<string, Key>()];
  const add = (keys: Map<string, Key>, key: Key): unknown => keys.set(key.join("\0"), key);
  const [words, typeWords] = [new Set<string>(), new Set<string>()];
  const templates = new Map(templatesOf(chart));
  for (const [name, { bytes }] of chart.files) {
    // Any file may be run as a template through `tpl`, but a README only documents.
    const text =
      templates.get(name) ??
      (/\.md$/i.test(name) || !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(".Values")
        ? ""
        : decodeText(bytes));
    if (text === "" || /(^|\/)values\.yaml$/.test(name)) continue;
    const folder = /^(charts\/[^/]+\/)*/.exec(name)?.[0];
    const owners = parts.filter((part) => part.folder === folder);
    // A named template runs with the values of whichever chart calls it.
    const isShared = /\{\{-?\s*define\b|\.Subcharts\b/.test(text);
    for (const key of referencesIn(text)) {
      for (const owner of owners) add(named, key[0] === "global" ? key : [...owner.key, ...key]);
      if (isShared || key[0] === "global") add(shared, key);
    }
    for (const [action] of text.matchAll(/\{\{[^{}]*/g)) for (const [word] of action.matchAll(/(?<=[."])\w+/g)) words.add(word);
    for (const [, word = ""] of text.matchAll(/\btype: *"?\{\{[^{}]{0,200}?[.$](\w*strategy)\b(?!\.)/gi)) typeWords.add(word);
  }
  for (const { scalar } of scalarsOf(defaults)) for (const key of referencesIn(String(scalar.value))) add(shared, key);

  const reachable = new Map(named);
  for (const part of parts) {
    for (const key of [...shared.values(), ...part.conditions.map((condition) => condition.split("."))])
      add(reachable, [...part.key, ...key]);
  }
  return { named: [...named.values()], reachable: [...reachable.values()], words, typeWords };
}
