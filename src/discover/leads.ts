import { type Matcher, pathMatcher } from "../config/globs.js";
import { sourcesWrittenIn } from "../render/argocd/repository.js";
import type { Applied, Lead } from "../render/core/applied.js";
import { joinPath } from "../source/paths.js";
import { nodeAt, textAt } from "../yaml/node.js";
import { listsClusters } from "./layout.js";
import type { Survey } from "./survey.js";
import { type DeployedTarget, isController } from "./target.js";

const PLACEHOLDER = /\{\{.*?\}\}|\$\{.*?\}/g;
/** Characters that a glob might take for its own. */
const NOT_PLAIN = /[^\w./*-]/g;
/** A longer path is no use as a glob, and is taken to lead anywhere. */
const LONGEST_PATH = 1000;

/** Where the files may be that a controller applies although it could not be followed to them. */
export interface Leads {
  /** Some controller could not be followed. */
  readonly exist: boolean;
  /** May one of them apply this folder? */
  readonly mayReach: (folder: string) => boolean;
  /** Does one of them point at this folder, by its path or by its name? */
  readonly pointAt: (folder: string) => boolean;
}

/** Was a controller followed to files of this repository, or stopped on the way at a failure or at a chart that was not rendered? */
export function isFollowed(root: DeployedTarget): boolean {
  const { applied, entry } = root.traced;
  const stops = (part: Applied): boolean => part.failures.length > 0 && (isController(root) || !entry.includes(part));
  return isUnrendered(root) || applied.some((part) => (part.folders ?? []).length > 0 || stops(part));
}

/** A chart of Applications that helm did not render may deploy anything. */
function isUnrendered({ entry, joins, traced }: DeployedTarget): boolean {
  const releases = entry.tool === "helm" && joins === "its Argo CD" ? traced.entry.flatMap((part) => part.releases) : [];
  return releases.some(({ basis }) => basis === "inferred");
}

export function leadsOf(survey: Survey, roots: readonly DeployedTarget[], platforms: readonly string[]): Leads {
  const applied = roots.flatMap(({ traced }) => traced.applied);
  const leads = applied.flatMap((part) => part.leads ?? []);
  const unseen = platforms.length > 0 || roots.some(isUnrendered);
  const partly = new Set(applied.flatMap(({ leads = [], generated = [] }) => (generated.length > 0 ? leads : [])));
  const globs = leads.flatMap(globsOf);
  // A glob is only a hint when it starts with a wildcard, or when its set did make some Applications.
  // One that passes through a folder such as `clusters` is firm all the same.
  const isFirm = (lead: Lead, glob: string): boolean =>
    glob.split("/").some(listsClusters) || !(partly.has(lead) || glob.startsWith("*"));
  const firm = leads.flatMap((lead) => globsOf(lead).filter((glob) => isFirm(lead, glob)));
  const [mayMatch, matches] = [matcherOf(globs), matcherOf(firm)];
  const anywhere = unseen || globs.some(isVague);
  // A source is often named for its folder and its kind, as `apps-oci` is.
  const names = new Set(leads.flatMap(({ name }) => [name, name?.replace(/^oci-|-oci$/, "")]));
  const around = new Set(leads.flatMap(({ folder }) => (folder ? survey.topsOf(folder) : [])));
  const pointAt = (folder: string): boolean =>
    around.has(folder) || matches(folder) || folder.split("/").some((name) => names.has(name));
  return { exist: leads.length > 0 || unseen, mayReach: (folder) => anywhere || mayMatch(folder) || pointAt(folder), pointAt };
}

function matcherOf(globs: readonly string[]): Matcher {
  return pathMatcher([...new Set(globs)].filter((glob) => !isVague(glob)).map((glob) => glob.replace(NOT_PLAIN, "?")));
}

/** An Application's path is a glob once each placeholder is left open. One at its start may stand for several folders. */
function globsOf({ by, folder }: Lead): string[] {
  if (by.group !== "argoproj.io") return folder === undefined ? [] : [folder];
  const sources = sourcesWrittenIn(nodeAt(by.node, "spec", "template", "spec") ?? nodeAt(by.node, "spec"));
  const paths = sources.flatMap((source) => textAt(source, "path") ?? []);
  return (sources.length > 0 ? paths : [""]).map((path) => joinPath(path.replace(PLACEHOLDER, "*")).replace(/^\*\//, "**/"));
}

function isVague(glob: string): boolean {
  return glob.length > LONGEST_PATH || /^[*/]*$/.test(glob);
}
