import { argoExpanders } from "./argocd/index.js";
import type { Applied } from "./core/applied.js";
import { HOME, type SettingsOf } from "./core/expander.js";
import type { FluxInstance } from "./core/output.js";
import { expandAll } from "./core/worklist.js";
import { type Entry, loadEntry } from "./entry.js";
import { Flux } from "./flux/installation.js";
import { kustomizationExpander, startWithRoot } from "./flux/kustomizations.js";
import { releaseExpander } from "./flux/releases.js";
import { resourceSetExpander } from "./flux/resource-set/index.js";
import type { SourceRoot } from "./flux/source-root.js";
import type { RenderContext } from "./core/context.js";

/** What the controllers make of an entry. */
export interface Deployed {
  /** What the entry itself holds. */
  readonly entry: readonly Applied[];
  /** What is applied to each cluster, with `HOME` first. */
  readonly destinations: ReadonlyMap<string, readonly Applied[]>;
  readonly sourceRoot: SourceRoot;
  readonly fluxInstance: FluxInstance | undefined;
}

export function deploy(context: RenderContext, entry: Entry, settingsOf: SettingsOf): Deployed {
  const loaded = loadEntry(context, entry, settingsOf(HOME));
  const flux = new Flux(context, settingsOf, entry);
  const destinations = expandAll(context.workspace, startWithRoot(flux, loaded), [
    kustomizationExpander(flux),
    resourceSetExpander(flux),
    releaseExpander(flux),
    ...argoExpanders(context, loaded, settingsOf, () => flux.provenUrl),
  ]);
  return { entry: loaded, destinations, sourceRoot: flux.sourceRoot, fluxInstance: flux.instance };
}
