import { existsSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, win32 } from "node:path";
import { messageOf, UserError } from "../source/errors.js";
import { joinPath, leavesRoot } from "../source/paths.js";
import {
  booleanAt,
  entriesAt,
  itemsAt,
  mapAt,
  type MapNode,
  mapNode,
  type Node,
  numberAt,
  presentAt,
  scalarAt,
  textAt,
  toJson,
} from "../yaml/node.js";
import { fileOrigin, locationOf, type Origin } from "../yaml/origin.js";
import { parseYaml } from "../yaml/parse.js";
import { code } from "../yaml/prose.js";
import { type ClusterSettings, type Config, type IgnoreEntry, type Level } from "./config.js";
import { globMatcher } from "./globs.js";
import { EVERY_RULE } from "./levels.js";
import { suggestName } from "./suggest.js";
import { type Mistake, schemaMistakes } from "./validate.js";

export interface ConfigOptions {
  readonly ruleIds: readonly string[];
  /** For a file that the user named: its charts may lie anywhere on the machine. */
  readonly allowOutsidePaths: boolean;
  /** The reviewed folder on disk, which a relative `path` starts from. Only charts outside it need this. */
  readonly root?: string;
}

const FORMAT_VERSION = 1;
const MOST_MISTAKES_SHOWN = 10;

/** A configuration's document. Throws a UserError with a line for each mistake. */
export function readConfig(path: string, text: string, options: ConfigOptions): MapNode {
  const { documents, error } = parseYaml(path, text.replace(/^\uFEFF/, ""), { standard: true });
  const [document, second] = documents;
  if (error) refuse(error.origin, `This is not valid YAML: ${error.reason}.${pasteHint(text)}`);
  if (second) refuse(second.origin, "The configuration must be one YAML document, and a second starts here.");
  if (!document) return mapNode(new Map(), fileOrigin(path));

  const version = scalarAt(document, "version");
  if (version && Number(version.value) > FORMAT_VERSION) {
    const message = `This is version ${textAt(version)} of the configuration format, and this unwedge reads version ${FORMAT_VERSION}. Upgrade unwedge.`;
    refuse(version.origin, message);
  }
  const mistakes = [...schemaMistakes(document), ...unknownRules(document, options.ruleIds)];
  if (mistakes.length > 0 || document.kind !== "map") refuseAll(mistakes);
  return document;
}

/** What a document means. Throws a UserError for a path, a glob or a date that cannot be used. */
export function configOf(path: string, document: MapNode, options: ConfigOptions): Config {
  for (const [name, { origin }] of [...entriesAt(document, "clusters"), ...entriesAt(document, "charts")])
    usableGlob(name, origin);
  const chartPath = (node: Node): string =>
    options.allowOutsidePaths ? trustedChartPath(node, path, options.root ?? ".") : repositoryPath(node);
  return {
    path,
    clusters: mapValues(entriesAt(document, "clusters"), clusterSettings),
    charts: mapValues(entriesAt(document, "charts"), chartPath),
    sources: mapValues(entriesAt(document, "sources"), chartPath),
    private: itemsAt(document, "private").map((host) => glob(host).toLowerCase()),
    rules: levelsIn(document),
    exclude: itemsAt(document, "exclude").map(glob),
    ignore: itemsAt(document, "ignore").map(ignoreEntry),
    // The schema has vouched for their shapes.
    profiles: itemsAt(document, "profiles").map(toJson) as unknown as Config["profiles"],
    operators: itemsAt(document, "operators").map(toJson) as unknown as Config["operators"],
  };
}

function refuse(origin: Origin, message: string): never {
  return refuseAll([{ origin, message }]);
}

function refuseAll(mistakes: readonly Mistake[]): never {
  const lines = mistakes
    .toSorted((a, b) => a.origin.anchor - b.origin.anchor)
    .map(({ origin, message }) => `${origin.source.path}:${locationOf(origin).line}: ${message}`);
  throw new UserError(lines.slice(0, MOST_MISTAKES_SHOWN).join("\n"));
}

/** What copying from a web page or a chat leaves behind, and the parser's own words do not explain. */
function pasteHint(text: string): string {
  if (/^```/m.test(text)) return " Remove the Markdown fence around it.";
  const line = text.split("\n").findIndex((content) => /(^\s*|[:-])\u00a0/.test(content));
  return line < 0 ? "" : ` Line ${line + 1} has a no-break space where YAML needs a plain one.`;
}

function unknownRules(document: Node, ruleIds: readonly string[]): Mistake[] {
  const ignored = itemsAt(document, "ignore").flatMap((entry) => scalarAt(entry, "rule") ?? []);
  const levels = [document, ...entriesAt(document, "clusters").values()].flatMap((holder) => [...entriesAt(holder, "rules")]);
  return [...levels, ...ignored.map((node) => [String(node.value), node] as const)]
    .filter(([id]) => id !== EVERY_RULE && !ruleIds.includes(id))
    .map(([id, node]) => ({ origin: node.origin, message: `There is no rule ${code(id)}. ${suggestName(id, ruleIds)}` }));
}

function mapValues<T>(entries: ReadonlyMap<string, Node>, convert: (node: Node) => T): Map<string, T> {
  return new Map(Array.from(entries, ([key, node]) => [key, convert(node)]));
}

function levelsIn(holder: Node): Map<string, Level> {
  return mapValues(entriesAt(holder, "rules"), (node) => textAt(node) as Level);
}

function clusterSettings(cluster: Node): ClusterSettings {
  const [path, sourceRoot] = [scalarAt(cluster, "path"), scalarAt(cluster, "sourceRoot")];
  const nodesFrom = scalarAt(cluster, "nodesFrom");
  const settings: ClusterSettings = {
    path: path && repositoryPath(path),
    sourceRoot: sourceRoot && repositoryPath(sourceRoot),
    kubernetes: textAt(cluster, "kubernetes")?.replace(/^v/, ""),
    flux: textAt(cluster, "flux")?.replace(/^v/, ""),
    nodes: numberAt(cluster, "nodes"),
    pools: usablePools(mapAt(cluster, "pools")),
    nodesFrom: nodesFrom && { path: repositoryPath(nodesFrom), origin: nodesFrom.origin },
    spareCapacity: booleanAt(cluster, "spareCapacity"),
    variables: mapValues(entriesAt(cluster, "variables"), (node) => ({ value: textAt(node) ?? "", origin: node.origin })),
    substituteFrom: presentAt(cluster, "substituteFrom") && itemsAt(cluster, "substituteFrom"),
    rules: presentAt(cluster, "rules") && levelsIn(cluster),
    argocd: mapAt(cluster, "argocd"),
    origin: cluster.origin,
  };
  // Settings are laid over what discovery finds, so one that is not given must not be there at all.
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

function usablePools(pools: MapNode | undefined): MapNode | undefined {
  for (const [name, pool] of entriesAt(pools)) {
    const [count = 0, max] = [numberAt(pool, "count"), scalarAt(pool, "max")];
    if (max && Number(max.value) < count)
      refuse(max.origin, `The ${code("max")} of pool ${code(name)} is below its ${code("count")} of ${count}.`);
  }
  return pools;
}

function ignoreEntry(entry: Node): IgnoreEntry {
  const path = scalarAt(entry, "path");
  const clusters = itemsAt(entry, "clusters").map((name) => usableGlob(textAt(name) ?? "", name.origin));
  const resource = textAt(entry, "resource");
  for (const part of resource?.split("/") ?? []) usableGlob(part, entry.origin);
  const expires = scalarAt(entry, "expires");
  return {
    rule: textAt(entry, "rule") ?? "",
    resource,
    path: path && glob(path),
    clusters: clusters.length > 0 ? clusters : undefined,
    reason: (textAt(entry, "reason") ?? "").trim(),
    expires: expires && date(expires),
    location: locationOf(entry.origin),
    origin: entry.origin,
  };
}

/** As in .gitignore, a leading slash is the root and a trailing one is everything in a folder. */
function glob(node: Node): string {
  const written = (textAt(node) ?? "").trim();
  // It would match every other file, and so switch the review off.
  if (/^!(?!\()/.test(written))
    refuse(node.origin, `${code(written)} is negated, and a glob here cannot be. Name what to leave out.`);
  return usableGlob(written.replace(/^\.?\/+/, "").replace(/\/$/, "/**") || "**", node.origin);
}

function usableGlob(text: string, origin: Origin): string {
  try {
    globMatcher(text);
    return text;
  } catch (error) {
    return refuse(origin, messageOf(error));
  }
}

function date(node: Node): string {
  const written = textAt(node) ?? "";
  // Date takes the 31st of a short month for the first of the next.
  const isReal = (new Date(written).toJSON() as string | null)?.startsWith(written);
  return isReal ? written : refuse(node.origin, `There is no such day as ${code(written)}.`);
}

function repositoryPath(node: Node): string {
  const written = textAt(node) ?? "";
  const path = joinPath(written.replaceAll("\\", "/"));
  if (!leavesRoot(path) && !win32.isAbsolute(written)) return path;
  return refuse(node.origin, `${code(written)} lies outside the repository. Give a path from the repository's root.`);
}

/** Relative to the reviewed folder, unless it climbs out of it or lies beside a configuration file that is itself outside. */
function trustedChartPath(node: Node, configPath: string, root: string): string {
  const written = (textAt(node) ?? "").replaceAll("\\", "/");
  const besideConfig = resolve(root, dirname(configPath), written);
  const staysInside = !isAbsolute(written) && !leavesRoot(joinPath(written));
  if (staysInside && (existsSync(resolve(root, written)) || !existsSync(besideConfig))) return joinPath(written);
  const fromRoot = relative(root, besideConfig).replaceAll("\\", "/");
  return leavesRoot(fromRoot) || isAbsolute(fromRoot) ? besideConfig : fromRoot;
}
