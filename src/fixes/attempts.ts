import type { Remedy } from "../rules/rule.js";
import { type Edit, lineEditsFor } from "../yaml/edit/lines.js";
import { type PlacedRemedy, placedRemedies } from "./placing.js";
import { type Fixable, type Testbed, unitsBehind } from "./trial.js";

/** Text to try, and the findings that ask for exactly that text. `remedies` are in the order of `findings`. */
export interface Attempt {
  readonly findings: readonly Fixable[];
  readonly remedies: readonly PlacedRemedy[];
  readonly edits: readonly Edit[];
}

export function editsOf(attempts: readonly Attempt[], testbed: Testbed): Edit[] | undefined {
  return lineEditsFor(
    attempts.flatMap(({ remedies }) => remedies.flatMap(({ changes }) => changes)),
    testbed,
  );
}

export function mayBeFix(edits: readonly Edit[], testbed: Testbed): boolean {
  return edits.every((edit) => testbed.mayOffer(edit) && !testbed.change?.isUndoneBy(edit));
}

export function objectsOf({ findings }: Attempt): string[] {
  return findings.flatMap(({ instances }) => instances.flatMap(({ hazard }) => unitsBehind(hazard)));
}

/** What to try for a finding, best first. Of equally good ways, one that can be a suggestion in the diff comes first. */
export function* attemptsFor(finding: Fixable, testbed: Testbed): Generator<Attempt> {
  const seen = new Set<string>();
  const undoing = new Set<Remedy>();
  const isNew = ({ remedy }: PlacedRemedy, edits: readonly Edit[]): boolean => {
    // Written as a patch or with a null, the same remedy would still only undo the change, which is offered as such.
    if (edits.every((edit) => testbed.change?.isUndoneBy(edit))) undoing.add(remedy);
    if (undoing.has(remedy) || !mayBeFix(edits, testbed)) return false;
    // A remedy may bring the warnings that it `uncovers`, so text that failed for one remedy can pass for another.
    const key = JSON.stringify([edits, remedy.uncovers]);
    if (seen.has(key)) return false;
    seen.add(key);
    return true;
  };
  let inDiff: readonly Written[] | undefined;
  for (const placed of placedRemedies(finding, testbed)) {
    const edits = undoing.has(placed.remedy) ? undefined : lineEditsFor(placed.changes, testbed);
    if (!edits?.length || !isNew(placed, edits)) continue;
    if (finding.cause && !isInDiff(edits, testbed)) {
      inDiff ??= waysInDiff(finding, testbed);
      for (const way of inDiff) {
        if (undoing.has(way.placed.remedy)) continue;
        const equal = asGoodAs(placed.remedy, way.placed);
        if (equal && isNew(equal, way.edits)) yield { findings: [finding], remedies: [equal], edits: way.edits };
      }
    }
    yield { findings: [finding], remedies: [placed], edits };
  }
}

interface Written {
  readonly placed: PlacedRemedy;
  readonly edits: readonly Edit[];
}

function waysInDiff(finding: Fixable, testbed: Testbed): Written[] {
  return [...placedRemedies(finding, testbed)].flatMap((placed) => {
    const isInChangedFiles = placed.changes.every(({ document }) => testbed.change?.includes(document.origin.source.path));
    const edits = isInChangedFiles ? lineEditsFor(placed.changes, testbed) : undefined;
    return edits && isInDiff(edits, testbed) ? [{ placed, edits }] : [];
  });
}

/** A suggestion is one range of lines, all of which the diff shows. */
function isInDiff([edit, ...others]: readonly Edit[], testbed: Testbed): boolean {
  if (!edit || others.length > 0) return false;
  for (let line = edit.startLine; line <= edit.endLine; line++) if (!testbed.prefersLine?.(edit.path, line)) return false;
  return true;
}

/** `other`, if it is the best remedy or makes a part of its changes. A part may not bring the warnings that it `uncovers`. */
function asGoodAs(best: Remedy, other: PlacedRemedy): PlacedRemedy | undefined {
  if (other.remedy.title === best.title) return other;
  const [whole, part] = [best, other.remedy].map(({ changes }) => changes.flatMap(({ fields }) => fields));
  const isPart = part?.length && part.every((field) => whole?.includes(field));
  return isPart ? { ...other, remedy: { ...other.remedy, uncovers: undefined } } : undefined;
}
