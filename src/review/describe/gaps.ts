import { hidesObjects } from "../../render/core/output.js";
import { locationOf } from "../../yaml/origin.js";
import { type ClusterGap, gapKey } from "../judge/judge.js";
import type { ReviewGap } from "../types/result.js";
import type { Secrecy } from "./secrecy.js";

/** Each gap once, with the clusters that have it. Those that fail the check come first. */
export function describeGaps(gaps: readonly ClusterGap[], secrecy: Secrecy): ReviewGap[] {
  const merged = new Map<string, ReviewGap>();
  for (const { cluster, gap, touched, outsideSlice } of gaps) {
    const { path, line } = locationOf(gap.origin);
    const key = `${line} ${gapKey(gap)}`;
    const known = merged.get(key);
    const failsCheck = (touched && gap.failedToLook === true) || known?.failsCheck === true;
    merged.set(key, {
      path,
      line,
      reason: known?.reason ?? secrecy.mask(gap.reason, path),
      clusters:
        cluster === "" || known?.clusters.at(-1) === cluster ? (known?.clusters ?? []) : [...(known?.clusters ?? []), cluster],
      leavesUnknown: gap.impact ?? (hidesObjects(gap) ? "everything" : known?.leavesUnknown),
      standing: gap.standing,
      touchesChange: touched || known?.touchesChange === true,
      failsCheck,
      outsideSlice: outsideSlice && !failsCheck && !gap.standing && (!known || known.outsideSlice) ? true : undefined,
    });
  }
  return [...merged.values()].sort(
    (a, b) => Number(b.failsCheck) - Number(a.failsCheck) || Number(a.path > b.path) - Number(a.path < b.path) || a.line - b.line,
  );
}
