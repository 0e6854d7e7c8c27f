/** What a comparison of two audits needs of a finding. The JSON report and a review in memory both have it. */
export interface Comparable {
  readonly rule: string;
  readonly severity: string;
  readonly clusters: readonly string[];
  readonly resource: { readonly kind: string; readonly namespace: string; readonly name: string };
  readonly title: string;
  readonly message: string;
}

/** How a review and the difference of two audits disagree, as a line for each finding in each of its clusters. */
export interface Inequality {
  readonly onlyInReview: string[];
  readonly onlyInAudits: string[];
  /** The lines on which they agree. */
  readonly inBoth: string[];
}

interface Line {
  readonly what: string;
  readonly rank: number;
  readonly finding: Comparable;
}

const SEVERITIES = ["notice", "warning", "error"];

/** No audit can raise these, since they compare two revisions. */
const OF_TWO_REVISIONS = ["immutable-field-changed", "recreate-rejected", "prune-deletes-data"];

/** A review may rate these higher than an audit, since it knows what a change takes away or brings for the first time. */
export const SURER_WITH_A_BASE: readonly string[] = [
  "missing-dependency",
  "missing-reference",
  "dependency-cycle",
  "kind-not-installed",
];

/** Such a finding is about what is missing. Its resource is only the first of those that need it. */
const MISSING = /a missing [^`]*`[^`]*`(, `[^`]*`)?/;

/** An audit takes a Secret that Git lacks to come from elsewhere. Only a review sees that Git had it. */
const TAKEN_AWAY = /This change (takes|replaces) /;

export function compareWithAudits(
  review: readonly Comparable[],
  base: readonly Comparable[],
  head: readonly Comparable[],
): Inequality {
  const [earlier, later, reviewed] = [linesOf(base), linesOf(head), linesOf(review)];
  const changed = without(later, earlier, (line, old) => old.rank === line.rank);
  const gone = without(earlier, later, (old, line) => old.rank === line.rank);
  const gained = without(changed, gone, (line, old) => old.rank > line.rank);

  const agree = (audited: Line, told: Line): boolean =>
    told.rank === audited.rank || (told.rank > audited.rank && SURER_WITH_A_BASE.includes(told.finding.rule));
  const missed = without(gained, reviewed, agree);
  const extra = without(reviewed, gained, (told, audited) => agree(audited, told));
  const isRemoval = ({ what, finding }: Line): boolean =>
    SURER_WITH_A_BASE.includes(finding.rule) && TAKEN_AWAY.test(finding.message) && !earlier.some((old) => old.what === what);
  // A fault that is certain is news again for an object that the change adds to it.
  const hasSpread = ({ what, finding }: Line): boolean => {
    const [was, is] = [earlier, later].map((lines) => lines.find((line) => line.what === what)?.finding);
    return MISSING.test(finding.title) && is?.severity === "error" && was !== undefined && was.title !== is.title;
  };
  return {
    onlyInReview: extra.filter((line) => !isRemoval(line) && !hasSpread(line)).map(print),
    onlyInAudits: missed.map(print),
    inBoth: gained.filter((line) => !missed.includes(line)).map(print),
  };
}

function linesOf(findings: readonly Comparable[]): Line[] {
  return findings
    .filter(({ rule }) => !OF_TWO_REVISIONS.includes(rule))
    .flatMap((finding) => {
      const { rule, severity, clusters } = finding;
      const subject = subjectOf(finding);
      return clusters.map((cluster) => ({ what: `${cluster} ${rule} ${subject}`, rank: SEVERITIES.indexOf(severity), finding }));
    });
}

function subjectOf({ title, message, resource }: Comparable): string {
  const [missing, key] = MISSING.exec(title) ?? [];
  if (missing === undefined) return `${resource.kind}/${resource.namespace}/${resource.name}`;
  // Only the message says which kind of object lacks a key.
  return key === undefined ? missing : `${missing} in a ${/ConfigMap|Secret/.exec(message)?.[0]}`;
}

/** The lines that are left when each of the others cancels one that is about the same thing and fits it. */
function without(lines: readonly Line[], others: readonly Line[], fits: (line: Line, other: Line) => boolean): Line[] {
  const free = [...others];
  return lines.filter((line) => {
    const index = free.findIndex((other) => other.what === line.what && fits(line, other));
    if (index >= 0) free.splice(index, 1);
    return index < 0;
  });
}

function print({ what, finding }: Line): string {
  return `${what} ${finding.severity}`;
}
