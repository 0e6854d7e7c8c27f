import type { Finding } from "../review/types/result.js";
import { addTo } from "../source/groups.js";
import { listOf, plural } from "../yaml/prose.js";

export type Findings = readonly [Finding, ...Finding[]];

export function groupedBy(findings: readonly Finding[], keyOf: (finding: Finding) => unknown): Findings[] {
  const groups = new Map<unknown, Finding[]>();
  for (const finding of findings) addTo(groups, keyOf(finding), finding);
  return [...groups.values()].flatMap(([first, ...others]) => (first ? [[first, ...others] as const] : []));
}

/** The same for findings that one changed line brought about. */
export function causeKey({ cause }: Finding): string | undefined {
  return cause && `${cause.line} ${cause.path}`;
}

/** Such as "3 errors and 1 warning". */
export function severityCounts(findings: readonly Finding[]): string {
  return listOf(groupedBy(findings, ({ severity }) => severity).map((alike) => plural(alike.length, alike[0].severity)));
}
