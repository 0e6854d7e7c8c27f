import { decodeText } from "../../../source/text.js";
import { mapNode, type MapNode, textAt } from "../../../yaml/node.js";
import { derivedFrom, fileOrigin } from "../../../yaml/origin.js";
import { coalesceValues, type Key, noValues } from "../values.js";
import { type Chart, CHART_LIMITS, type ChartFile, readChartYaml } from "./chart.js";
import { dependenciesOf, subchartsOf } from "./dependencies.js";

/** The chart or one use of a subchart. */
export interface ChartPart {
  /** Where its files are in the chart: "" or a folder with its final slash. */
  readonly folder: string;
  /** How helm names that folder in its output and its errors. */
  readonly label: string;
  /** Where its values are in the release's. */
  readonly key: Key;
  readonly conditions: readonly string[];
}

export interface Anatomy {
  readonly parts: readonly ChartPart[];
  /** The chart's own `values.yaml`. */
  readonly own: MapNode;
  /** Each subchart's defaults, under its key. */
  readonly inherited: MapNode;
  /** The one over the other. */
  readonly defaults: MapNode;
}

const MOST_PARTS = 1000;
const anatomies = new WeakMap<Chart, Anatomy>();

export function anatomyOf(chart: Chart): Anatomy {
  const known = anatomies.get(chart);
  if (known) return known;
  const { files } = chart;
  const parts: ChartPart[] = [];
  const visit = (folder: string, label: string, key: Key): Omit<Anatomy, "parts"> => {
    const dependencies = dependenciesOf(files, folder);
    parts.push({ folder, label, key, conditions: dependencies.flatMap(({ conditions }) => conditions) });
    const own = readChartYaml(files, `${folder}values.yaml`) ?? noValues(fileOrigin(`${folder}values.yaml`));
    const below = new Map<string, MapNode>();
    for (const subchart of key.length < CHART_LIMITS.depth && parts.length < MOST_PARTS ? subchartsOf(files, folder) : []) {
      const uses = dependencies.filter(({ name }) => name === subchart.name).map(({ alias, name }) => alias ?? name);
      for (const name of uses.length > 0 ? uses : [subchart.name])
        below.set(name, visit(subchart.folder, `${label}charts/${name}/`, [...key, name]).defaults);
    }
    const inherited = mapNode(below, derivedFrom(own.origin));
    return { own, inherited, defaults: coalesceValues(inherited, own) };
  };
  const anatomy = { parts, ...visit("", `${textAt(readChartYaml(files, "Chart.yaml"), "name")}/`, []) };
  anatomies.set(chart, anatomy);
  return anatomy;
}

/** The file that helm means by a name such as `app/charts/redis/templates/pdb.yaml`. */
export function templateNamed(chart: Chart, name: string): ChartFile | undefined {
  const part = anatomyOf(chart).parts.findLast(({ label }) => name.startsWith(`${label}templates/`));
  return part && chart.files.get(part.folder + name.slice(part.label.length));
}

/** The text of every template, by its name in the chart. */
export function* templatesOf(chart: Chart): Generator<[string, string]> {
  for (const [name, { bytes }] of chart.files) if (/^(charts\/[^/]+\/)*templates\//.test(name)) yield [name, decodeText(bytes)];
}
