import { textFile, withPaths } from "../source/snapshot.js";
import { Workspace } from "../source/workspace.js";
import { withJobs } from "../render/core/jobs.js";
import type { ReviewRequest } from "./types/request.js";
import { type Finding, type Fix, offeredFix, type Review } from "./types/result.js";
import { reviewWorkspace } from "./review.js";
import { editedTexts, withTexts } from "./trial/edited-texts.js";

export interface FixedFiles {
  readonly files: readonly { readonly path: string; readonly before: string; readonly after: string }[];
  readonly fixed: readonly Finding[];
  /** Errors and warnings that are left, at their lines in the fixed files. */
  readonly remaining: readonly Finding[];
  /** The limit of passes, when it was reached with fixes still to apply. */
  readonly stoppedAfter?: number;
}

/** One fix can uncover another finding, which takes another pass. */
const MOST_PASSES = 10;

/** Applies every verified fix in memory, until none is left, so that a second run changes nothing. */
export async function fixFiles(request: ReviewRequest, mayEdit: (path: string) => boolean = () => true): Promise<FixedFiles> {
  return withJobs(request, async (jobs) => {
    const original = new Workspace(request.head);
    const texts = new Map<string, string>();
    const fixed: Finding[] = [];
    for (let pass = 1; ; pass++) {
      const workspace = withTexts(original, texts);
      const { findings } = await reviewWorkspace(workspace, jobs, beforeTexts(request, original, texts));
      const fixable = findings.filter(({ fix }) => fix?.edits.every(({ path }) => mayEdit(path)));
      const fixes = new Set(fixable.flatMap(({ fix }) => fix ?? []));
      if (fixes.size === 0 || pass > MOST_PASSES) {
        const remaining = findings.filter(({ severity }) => severity !== "notice");
        return {
          fixed,
          remaining,
          stoppedAfter: fixes.size > 0 ? MOST_PASSES : undefined,
          files: [...texts].map(([path, after]) => ({ path, after, before: original.text(path).content ?? "" })),
        };
      }
      fixed.push(...fixable);
      for (const [path, text] of editedTexts(workspace, [...fixes])) texts.set(path, text);
    }
  });
}

/** Whether some of a review's fixes, applied together, mend their findings and bring no error, warning or failing gap. */
export async function mendTogether(request: ReviewRequest, review: Review, fixes: readonly Fix[]): Promise<boolean> {
  const original = new Workspace(request.head);
  const texts = editedTexts(original, fixes);
  const after = await withJobs(request, (jobs) =>
    reviewWorkspace(withTexts(original, texts), jobs, { ...beforeTexts(request, original, texts), fixesFor: "never" }),
  );
  const applied = new Set<Fix | null>(fixes);
  const left = new Set(review.findings.flatMap((finding) => (applied.has(offeredFix(finding)) ? [] : finding.fingerprint)));
  const isLeft = ({ fingerprint, aliases }: Finding): boolean => [fingerprint, ...aliases].some((key) => left.has(key));
  const failingGaps = ({ gaps }: Review): number => gaps.filter(({ failsCheck }) => failsCheck).length;
  return (
    after.findings.every((finding) => finding.severity === "notice" || isLeft(finding)) &&
    failingGaps(after) <= failingGaps(review)
  );
}

/** A base is given as its differences from the head, so each file that a fix edits must be listed there as it was. */
function beforeTexts(request: ReviewRequest, original: Workspace, texts: ReadonlyMap<string, string>): ReviewRequest {
  const unfixed = [...texts.keys()].map((path) => [path, textFile(original.text(path).content ?? "")] as const);
  return { ...request, base: request.base && withPaths(request.base, [...unfixed, ...request.base]) };
}
