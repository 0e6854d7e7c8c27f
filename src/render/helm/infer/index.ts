import { textAt } from "../../../yaml/node.js";
import type { Manifest, ReleaseReport } from "../../output.js";
import type { Release } from "../release.js";
import { draftCompanions } from "./companions.js";
import { findComponents } from "./components.js";
import type { Draft } from "./draft.js";
import { knownLabels, labelMatcher, type LabelMatcher } from "./labels.js";
import { placeInValues } from "./place.js";
import { Reader } from "./reader.js";
import { draftWorkload } from "./workload.js";

/** What a release runs, as far as its values tell without the chart. The objects are partial, and their fields keep the values' origins. */
export function inferManifests(release: Release, report: ReleaseReport): readonly Manifest[] {
  // Components that mount one claim each describe it.
  const manifests = new Map<string, Manifest>();
  for (const layout of findComponents(release)) {
    const reader = new Reader(release, layout);
    const labels = knownLabels(release, layout);
    const add = ({ node, bindings }: Draft, matchesLabels?: LabelMatcher): void => {
      manifests.set(`${textAt(node, "kind")}/${textAt(node, "metadata", "name")}`, {
        node,
        chart: {
          release: report,
          basis: "inferred",
          component: layout.component,
          matchesLabels,
          place: (object, changes) => placeInValues(release, bindings, object, changes),
        },
      });
    };
    add(draftWorkload(reader, labels), labelMatcher(release, layout, labels));
    for (const draft of draftCompanions(reader)) add(draft);
  }
  return [...manifests.values()];
}
