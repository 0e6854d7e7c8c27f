import { createHash } from "node:crypto";
import { clusterList } from "../../config/cluster-list.js";
import { objectsOfHazard } from "../../fixes/trial.js";
import { isInferred, keyOf } from "../../model/objects.js";
import { cached } from "../../source/cached.js";
import { groupedBy } from "../../source/groups.js";
import { nodeAt } from "../../yaml/node.js";
import { locationOf, type Origin, type Step } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import type { ChangedLines } from "../compare/changed-lines.js";
import { findingKey, type Judgement, type Occurrence } from "../judge/judge.js";
import { type Evidence, type Finding, rankOf } from "../types/result.js";
import type { Secrecy } from "./secrecy.js";
import { importOf } from "../../render/core/imports.js";

/** The same hazard on the same line, in one or more clusters. It is reported as one finding. */
export type Occurrences = readonly [Occurrence, ...Occurrence[]];

type Subject = NonNullable<Occurrence["hazard"]["subject"]>;

const EXCERPT_CONTEXT = 1;
const MOST_EVIDENCE = 12;
const IF_DEPLOYED = "That is, if this folder is deployed as it stands: nothing in the repository says that it is.";

/** Errors first, then by file and line. */
export function groupOccurrences(occurrences: Iterable<Occurrence>): Occurrences[] {
  const order = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return [...groupedBy(occurrences, findingKey).values()].sort(
    ([a], [b]) =>
      rankOf(b.severity) - rankOf(a.severity) ||
      order(a.hazard.at.source.path, b.hazard.at.source.path) ||
      a.hazard.at.anchor - b.hazard.at.anchor ||
      order(a.key, b.key),
  );
}

/** The finding of each group, without its fix and cause. */
export function describeFindings(
  groups: readonly Occurrences[],
  judgements: readonly Judgement[],
  secrecy: Secrecy,
  changed?: ChangedLines,
): Finding[] {
  const byKey = groupedBy(groups, ([{ key }]) => key);
  return groups.map((group) => {
    const [{ rule, hazard, severity, key }] = group;
    const { subject } = hazard;
    const location = locationOf(hazard.at);
    const clusters = group.map(({ cluster }) => cluster).filter(Boolean);
    // Unrelated folders can hold objects of one name. Only then does the cluster help to say which finding this is.
    const identity = byKey.get(key)?.length === 1 ? key : `${key} ${clusters[0] ?? location.line}`;
    const startLine = Math.max(1, location.line - EXCERPT_CONTEXT);
    const lines = secrecy.linesOf(location.path, startLine, location.line + EXCERPT_CONTEXT);
    const isFine = (judgement: Judgement): boolean =>
      subject !== undefined &&
      !judgement.occurrences.has(key) &&
      objectsIn(judgement).has(keyWithFile(subject)) &&
      !isInDoubt(judgement, key, hazard.at);
    return {
      fingerprint: fingerprintOf(identity),
      aliases: changed ? [key, ...clusters.map((cluster) => `${key} ${cluster}`)].map(fingerprintOf) : [],
      rule: rule.id,
      impact: rule.impact,
      severity,
      basis: objectsOfHazard(hazard).some(isInferred) ? "inferred" : "rendered",
      clusters,
      fineIn: judgements
        .filter((judgement) => !judgement.plan.unclaimed && isFine(judgement))
        .map(({ rendered }) => rendered.name),
      resource: resourceOf(group[0], secrecy),
      title: secrecy.mask(clusters[0] ? `${hazard.title} in ${clusterList(clusters)}` : hazard.title, location.path),
      message: secrecy.mask(group[0].unclaimed ? `${hazard.message} ${IF_DEPLOYED}` : hazard.message, location.path),
      location,
      excerpt: lines && { startLine, lines },
      evidence: evidenceOf(group, secrecy, changed),
      fix: null,
    };
  });
}

function fingerprintOf(identity: string): string {
  return createHash("sha256").update(identity).digest("hex").slice(0, 16);
}

/** Unrelated folders can hold objects of one name, so the file tells which is meant. */
function keyWithFile(object: Subject): string {
  return `${keyOf(object)} ${object.node.origin.source.path}`;
}

const objectsIn = cached(({ rendered }: Judgement) => new Set(rendered.resources.map(keyWithFile)));

/** A cluster where the hazard is suppressed, or could not be judged, is not known to be fine. */
function isInDoubt({ hidden, gaps }: Judgement, key: string, at: Origin): boolean {
  const undecided = gaps.some(({ impact, origin }) => impact !== undefined && origin.source.path === at.source.path);
  return undecided || hidden.has(key);
}

function resourceOf({ hazard: { subject, at } }: Occurrence, secrecy: Secrecy): Finding["resource"] {
  if (!subject) return { kind: "File", namespace: "", name: at.source.path };
  return shownName(reportedAs(subject), secrecy, at.source.path);
}

/** An inferred object is a guess at a chart's output, so its release stands for it. */
export function reportedAs(object: Subject): Subject {
  return object.chart?.basis === "inferred" ? object.chart.release.owner : object;
}

/** A variable can put a secret into a name. */
export function shownName(
  { kind, namespace, name, node }: Subject,
  secrecy: Secrecy,
  beside = node.origin.source.path,
): Finding["resource"] {
  const shown = (field: string, text: string): string =>
    nodeAt(node, "metadata", field)?.origin.via ? secrecy.mask(text, beside) : text;
  return { kind, namespace: shown("namespace", namespace), name: shown("name", name) };
}

interface Clue {
  readonly origin: Origin;
  readonly note: string;
  readonly clusters: Set<string>;
  readonly suppliers: Map<string, Clue>;
}

/** Each line once, however many clusters share it, followed by the lines that supply its value. */
function evidenceOf(group: Occurrences, secrecy: Secrecy, changed: ChangedLines | undefined): Evidence[] {
  const clues = new Map<string, Clue>();
  const add = (into: Map<string, Clue>, origin: Origin, note: string, cluster: string): Clue => {
    const key = `${origin.source.path}:${origin.anchor} ${note}`;
    const clue = into.get(key) ?? { origin, note, clusters: new Set<string>(), suppliers: new Map<string, Clue>() };
    into.set(key, clue);
    clue.clusters.add(cluster);
    return clue;
  };
  const addSteps = (clue: Clue, origin: Origin, cluster: string, depth = 0): void => {
    for (const step of depth < 4 ? (origin.via ?? []) : []) {
      if (!step.origin) continue;
      add(clue.suppliers, step.origin, noteOn(step), cluster);
      addSteps(clue, step.origin, cluster, depth + 1);
    }
  };
  for (const { hazard, cluster } of group) {
    const own =
      hazard.at.via && !hazard.evidence.some(({ origin }) => origin === hazard.at)
        ? [{ origin: hazard.at, note: "the value is not written here" }]
        : [];
    // Quiet evidence is shown only when the change touched it and left the finding's own line alone.
    const telling = hazard.evidence.filter(
      ({ quiet, origin }) => !quiet || (changed?.firstIn(origin, true) && !changed.firstIn(hazard.at, false)),
    );
    for (const { origin, note } of [...own, ...telling]) addSteps(add(clues, origin, note, cluster), origin, cluster);
  }
  const imports = group.flatMap((occurrence) => occurrence.imports ?? []);
  const entry = ({ origin, note, clusters }: Clue, supplies: boolean): Evidence => {
    const { path, line } = locationOf(origin);
    const where = supplies || clusters.size < group.length ? ` in ${clusterList([...clusters])}` : "";
    const from = importOf(imports, path);
    return {
      path: from?.nameOf(path) ?? path,
      line,
      ...(from && { elsewhere: { url: from.linkTo(path, line) } }),
      note: secrecy.mask(note + where, path),
      text: secrecy.linesOf(path, line, line)?.[0]?.trim(),
      ...(supplies && { supplies }),
    };
  };
  return [...clues.values()]
    .flatMap((clue) => [entry(clue, false), ...[...clue.suppliers.values()].slice(0, 4).map((supplier) => entry(supplier, true))])
    .slice(0, MOST_EVIDENCE);
}

function noteOn({ kind, name, value }: Step): string {
  if (kind === "replacement") return `a replacement copies ${code(name)}`;
  if (kind === "parameter") return `a template reads ${code(name)}`;
  if (kind === "values") return `the chart reads ${code(name)}`;
  return value === undefined ? `${code(name)} is set here` : `${code(name)} is ${code(value)}`;
}
