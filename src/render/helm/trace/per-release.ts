import { cached } from "../../../source/cached.js";
import { decodeText } from "../../../source/text.js";
import { templateNamed, templatesOf } from "../chart/anatomy.js";
import type { Chart } from "../chart/chart.js";

const PER_RELEASE = /\.Release\.(Revision|IsInstall|IsUpgrade)\b|(?:\{\{-?|\(|:?=)\s*now\b/;

/** The text from each `define` up to the next, by its name. */
const definitionsOf = cached((chart: Chart): ReadonlyMap<string, string> => {
  const parts = [...templatesOf(chart)].flatMap(([, text]) => text.split(/\{\{-?\s*define\s+"/).slice(1));
  return new Map(parts.map((part) => [part.slice(0, part.indexOf('"')), part]));
});

/** `helm template` always renders a first install, so it cannot show that the next release's object is another one. */
export function differsPerRelease(chart: Chart, template: string): boolean {
  const file = templateNamed(chart, template);
  const texts = new Set(file ? [decodeText(file.bytes)] : []);
  for (const text of texts) {
    if (PER_RELEASE.test(text)) return true;
    for (const [, name = ""] of text.matchAll(/\b(?:include|template)\s+"([^"\n]+)"/g))
      texts.add(definitionsOf(chart).get(name) ?? "");
  }
  return false;
}
