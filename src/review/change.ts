import { RULES } from "../rules/index.js";
import { Workspace } from "../source/workspace.js";
import { presentAt } from "../yaml/node.js";
import { readYaml } from "../yaml/parse.js";
import { ChangedLines } from "./compare/changed-lines.js";
import { judgeBothSides } from "./compare/compare.js";
import { copiedHazards } from "./compare/copied.js";
import { classify } from "./compare/difference.js";
import { judgeEmptiedRoots } from "./compare/emptied-roots.js";
import { judgeLostFiles } from "./compare/lost-files.js";
import { knownFixed } from "./compare/lost-sight.js";
import { withoutMoves } from "./compare/moved.js";
import { changesOutOfSight } from "./compare/out-of-sight.js";
import { gapsOfChange, gapsOfDiscovery } from "./compare/touched-gaps.js";
import { causeOf } from "./describe/cause.js";
import { describeFindings, groupOccurrences } from "./describe/findings.js";
import { describeGaps } from "./describe/gaps.js";
import { Secrecy } from "./describe/secrecy.js";
import { effectsOf } from "./effects/effects.js";
import { clusterNames, coversAll, MANIFEST_FILE, requireClusters } from "./judge/coverage.js";
import { countMatches, judgeIgnores } from "./judge/ignore-findings.js";
import type { Occurrence } from "./judge/judge.js";
import { Side } from "./judge/side.js";
import { Slice } from "./judge/slice.js";
import { withoutEchoes } from "./judge/unclaimed.js";
import { type Terms } from "./settings/terms.js";
import { HeadTestbed } from "./trial/testbed.js";
import { withFixes } from "./trial/with-fixes.js";
import type { ReviewRequest } from "./types/request.js";
import type { Finding, Review } from "./types/result.js";

/** What the head has and the base lacks. */
export async function reviewChange(head: Side, { changes, base: baseConfig }: Terms, request: ReviewRequest): Promise<Review> {
  const { workspace, suppressions } = head;
  const baseWorkspace = workspace.withChanges(changes);
  const baseContext = { ...head.context, workspace: baseWorkspace, config: baseConfig };
  const entryIsNew = request.entry !== undefined && baseWorkspace.kind(request.entry) === "missing";
  const base = entryIsNew ? new Side(baseContext, []) : await Side.open(baseContext, request.entry);
  // A whole repository may have no manifests yet. A folder that has none was named by mistake.
  if (head.plans.length === 0 && request.repository?.().folder) requireClusters(base);
  const slice = new Slice(request);
  const changed = new ChangedLines(baseWorkspace, workspace, [...changes.keys()]);
  const plans = head.select(request.cluster);
  const renders = await head.render(plans);

  const pairs = await judgeBothSides(base, head, plans);
  const judgements = pairs.flatMap((pair) => pair.head ?? []);
  const rendered = [...judgements, ...pairs.flatMap((pair) => pair.base ?? [])].map((judgement) => judgement.rendered);
  const secrecy = new Secrecy(workspace, rendered);
  const { added: gained, older, fixed } = withoutMoves(classify(pairs, changed), pairs);
  const copied = await copiedHazards(gained, pairs, base, head);
  const added = gained.filter((occurrence) => !copied.has(occurrence));

  const manifests = changed.paths.filter((path) => MANIFEST_FILE.test(path) && !suppressions.isExcluded(path));
  const used = new Set(await head.used(manifests));
  const unusedFiles = manifests.filter((path) => request.entry === undefined && !used.has(path) && holdsObjects(workspace, path));
  const ignores = suppressions.declaredIn([...used]);
  const earlierIgnores = base.suppressions.declaredIn(manifests).map(({ identity }) => identity);
  const addedIgnores = ignores.filter(({ identity }) => !takeOut(earlierIgnores, identity));
  const olderIgnores = ignores.filter((ignore) => !addedIgnores.includes(ignore));

  const lost = [...(await judgeLostFiles(base, head, manifests, request)), ...(await judgeEmptiedRoots(pairs, head))];
  const groups = groupOccurrences(
    slice.keep([
      ...lost,
      ...(await withoutEchoes(added, head)),
      ...judgeIgnores(addedIgnores, judgements, head, coversAll(request)),
    ]),
  );
  const live = new Map(
    pairs.flatMap((pair) => (pair.head ? [[pair.head.plan.name, pair.sameCluster ? pair.base?.model : undefined] as const] : [])),
  );
  const findings = await withFixes(
    slice.withOwners(describeFindings(groups, judgements, secrecy, changed)).map((finding, index) => ({
      ...finding,
      cause: groups[index] && causeOf(groups[index], changed, renders, workspace),
    })),
    groups,
    new HeadTestbed(head, judgements, secrecy, { lines: changed, live }),
    request,
  );
  // What lies behind a limit is not known to be applied, so discovery may take it for unclaimed.
  const claimed = used.size > 0 ? (await head.render()).filter(({ plan }) => !plan.unclaimed) : [];
  const unclaimedFiles = [...used].filter((path) => !claimed.some(({ reads }) => reads.files.has(path)));
  const gaps = pairs.flatMap((pair) => gapsOfChange(pair, changed, [...unusedFiles, ...unclaimedFiles]));
  gaps.push(...gapsOfDiscovery(base.gaps, head.gaps, changed), ...slice.gapsOf([...lost, ...added]));
  const listed = (occurrences: readonly Occurrence[], shown = secrecy): Finding[] =>
    slice.withOwners(describeFindings(groupOccurrences(slice.keep(occurrences)), [], shown));
  const inherited = await withoutEchoes([...copied], head);
  return {
    clusters: clusterNames(renders),
    findings,
    gaps: [...describeGaps(slice.marked(gaps, judgements), secrecy), ...changesOutOfSight(renders, changes)],
    suppressions: ignores.filter(({ fault }) => !fault).map((ignore) => countMatches(ignore, judgements)),
    rules: RULES,
    comparison: {
      affectedClusters: [...new Set([...clusterNames(judgements), ...lost.flatMap((one) => (one.unclaimed ? [] : one.cluster))])],
      removedClusters: clusterNames(pairs.flatMap((pair) => (pair.head ? [] : (pair.base ?? [])))),
      fixed: listed(
        lost.length > 0 ? [] : await withoutEchoes(knownFixed(fixed, pairs), base),
        new Secrecy(baseWorkspace, rendered),
      ),
      older: listed([
        ...(await withoutEchoes(older, head)),
        ...inherited,
        ...judgeIgnores(olderIgnores, judgements, head, false),
      ]),
      copied: listed(inherited),
      unusedFiles,
      effects: () => effectsOf(pairs),
      addedSuppressions: addedIgnores.filter(({ fault }) => !fault).map((ignore) => countMatches(ignore, judgements)),
      configChanges: [],
      waitingForMerge: [],
    },
  };
}

function takeOut(items: string[], item: string): boolean {
  const index = items.indexOf(item);
  if (index >= 0) items.splice(index, 1);
  return index >= 0;
}

function holdsObjects(workspace: Workspace, path: string): boolean {
  return readYaml(workspace, path).documents.some((node) => presentAt(node, "apiVersion") && presentAt(node, "kind"));
}
