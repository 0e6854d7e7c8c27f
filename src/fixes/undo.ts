import { addTo } from "../source/groups.js";
import { overlaps } from "../source/line-edits.js";
import type { Edit } from "../yaml/edit/lines.js";
import { code } from "../yaml/prose.js";
import type { VerifiedFix } from "./fixes.js";
import { byRelevance, isCarrier } from "./reach.js";
import { clustersOf, type Fixable, isMended, survives, type Testbed, type TrialResult } from "./trial.js";

/** Setting back the line that caused a finding was tried, and mends it. */
export interface Undo {
  /** What the line was, when it is one line. */
  readonly was?: string;
  /** For a finding that has no other fix. */
  readonly fix?: VerifiedFix;
}

export async function findUndos(
  findings: readonly Fixable[],
  fixes: ReadonlyMap<Fixable, VerifiedFix>,
  testbed: Testbed,
): Promise<Map<Fixable, Undo>> {
  const byCause = new Map<string, Fixable[]>();
  for (const finding of findings) if (finding.cause) addTo(byCause, `${finding.cause.line} ${finding.cause.path}`, finding);
  const offered = [...new Set(fixes.values())];
  const undos = new Map<Fixable, Undo>();
  for (const caused of byCause.values()) {
    const cause = caused[0]?.cause;
    const edits = (cause && testbed.change?.undosAt(cause)) ?? [];
    for (const edit of edits.filter((each) => testbed.mayOffer(each))) {
      // Deleting the new lines is too obvious to mention to a finding that has another fix.
      const open = caused.filter((finding) => !undos.has(finding) && (edit.text !== "" || !fixes.has(finding)));
      const isOffered = open.some((finding) => !fixes.has(finding)) && !offered.some((other) => overlaps(other.edits, edit));
      const trial = open.length > 0 ? await tryUndo(edit, open, isOffered, testbed) : undefined;
      if (!trial) continue;
      const was = [edit.text, edit.replaces].some((text) => text.includes("\n")) ? undefined : edit.text.trim() || undefined;
      const fix = isOffered ? fixOf(edit, was, trial, open) : undefined;
      for (const finding of open.filter((each) => isMended(each, trial))) {
        undos.set(finding, { was, fix: fixes.has(finding) ? undefined : fix });
        if (fix) offered.push(fix);
      }
    }
  }
  return undos;
}

/** An undo that is only mentioned need not be tried beyond the clusters of its findings. */
async function tryUndo(
  edit: Edit,
  findings: readonly Fixable[],
  isOffered: boolean,
  testbed: Testbed,
): Promise<TrialResult | undefined> {
  // An undo may take back what the change gave an object, such as more replicas. It may not delete an object that the change adds.
  const harms = ({ regressions, changed }: TrialResult): boolean =>
    regressions.some(({ isCost }) => !isCost) ||
    (edit.text === "" && changed.some((object) => object.isRemoved && !isCarrier(object)));
  const trial = await testbed.tryEdits([edit], {
    first: clustersOf(findings),
    isDecided: (soFar) =>
      harms(soFar) || findings.every((finding) => survives(finding, soFar) || (!isOffered && isMended(finding, soFar))),
  });
  return harms(trial) ? undefined : trial;
}

function fixOf(edit: Edit, was: string | undefined, trial: TrialResult, findings: readonly Fixable[]): VerifiedFix {
  return {
    title: was ? `Set the change back to ${code(was)}` : "Set the change back",
    note: "No other fix was found.",
    edits: [edit],
    checkedIn: trial.clustersReading([edit.path]),
    reach: byRelevance(trial.changed, findings),
    overrides: [],
  };
}
