import { clusterSettings } from "../config/clusters.js";
import type { ClusterSettings } from "../config/config.js";
import type { Applied } from "../render/core/applied.js";
import { HOME } from "../render/core/expander.js";
import { deploy, type Deployed } from "../render/deploy.js";
import { type Entry, loadEntry } from "../render/entry.js";
import type { RenderContext } from "../render/core/context.js";
import { identityOf } from "../source/workspace.js";

/** What the controllers make of an entry, and what that was made from. */
export interface TracedEntry extends Deployed {
  /** What is applied, to whichever cluster. */
  readonly applied: readonly Applied[];
  /** The files that were opened. A build that fails opens all that it would have included. */
  readonly files: ReadonlySet<string>;
}

/**
 * Renders an entry once: discovery learns from the very result that is judged later, and the base of a change shares it unless
 * the change reaches it. Each destination has the settings of its own name, unless `given` has others.
 */
export function traceEntry(context: RenderContext, entry: Entry, given: ReadonlyMap<string, ClusterSettings>): TracedEntry {
  const { workspace, config, jobs } = context;
  const byName = (destination: string): ClusterSettings => clusterSettings(config, destination === HOME ? [] : [destination]);
  const special = [...given].flatMap(([at, settings]) => (settings === byName(at) ? [] : [at, identityOf(settings)]));
  return workspace.memo(`traced-entry:${JSON.stringify([identityOf(config), identityOf(jobs), entry, special])}`, () => {
    const home = given.get(HOME) ?? byName(HOME);
    // A chart for a cluster of unknown version is rendered for the version of the hub that sends it.
    const settingsOf = (at: string): ClusterSettings => {
      const own = given.get(at) ?? byName(at);
      return own.kubernetes === undefined && home.kubernetes !== undefined ? { ...own, kubernetes: home.kubernetes } : own;
    };
    const { value, reads } = workspace.trace(() => deploy(context, entry, settingsOf));
    return {
      ...value,
      applied: [...value.destinations.values()].flat(),
      get files() {
        return reads.files;
      },
    };
  });
}

/** The files that an entry is built from, before any controller acts on it. */
export function filesOfEntry(context: RenderContext, entry: Entry): ReadonlySet<string> {
  return context.workspace.trace(() => loadEntry(context, entry, {})).reads.files;
}
