import type { Anchor } from "./anchors.js";

/** The fence that opens a suggestion. */
export const SUGGESTION = /^(`{3,})suggestion(?=\r?$)/m;

/** A comment that the pull request should have. */
export interface Draft {
  /** The findings that it tells of. */
  readonly keys: readonly string[];
  readonly anchor: Anchor;
  readonly hasSuggestion: boolean;
  readonly body: string;
}

/** A comment that this job posted about findings, with what became of it. */
export interface Thread {
  readonly id: number;
  readonly keys: readonly string[];
  /** Where GitHub shows it now. Absent when it is outdated. */
  readonly anchor?: Anchor;
  readonly body: string;
  readonly replied: boolean;
  readonly resolved: boolean;
}

export interface Plan<D extends Draft> {
  readonly create: readonly D[];
  /** Threads that go on serving. `stale` ones need the draft's body. */
  readonly keep: readonly { readonly thread: Thread; readonly draft: D; readonly stale: boolean }[];
  /** Drafts whose thread a person resolved. */
  readonly dismissed: readonly D[];
  readonly remove: readonly Thread[];
  /** Threads that are done with, but hold someone's reply. */
  readonly close: readonly { readonly thread: Thread; readonly as: "fixed" | "replaced" }[];
}

export interface Situation {
  /** Every finding that still stands, with a comment or not. */
  readonly standing: ReadonlySet<string>;
  /** A build fails or a part was not reviewed, so a finding that is missing may only be hidden. */
  readonly partial: boolean;
  readonly maxComments: number;
}

/** What turns the threads into the drafts, which come worst first. Carrying it out and planning again gives nothing to do. */
export function planComments<D extends Draft>(
  drafts: readonly D[],
  threads: readonly Thread[],
  { standing, partial, maxComments }: Situation,
): Plan<D> {
  const stands = ({ keys }: Thread): boolean => keys.some((key) => standing.has(key));
  // GitHub resolves a thread whose suggestion is committed. That dismisses none of the findings which the suggestion left.
  const wasCommitted = ({ body, anchor, keys }: Thread): boolean =>
    SUGGESTION.test(body) && anchor === undefined && keys.some((key) => !standing.has(key));
  const dismissing = new Set(threads.filter((thread) => thread.resolved && !wasCommitted(thread)));
  const resolvedKeys = new Set([...dismissing].flatMap(({ keys }) => keys));
  const isDismissed = ({ keys }: Draft): boolean => keys.every((key) => resolvedKeys.has(key));
  const spare = new Set(threads.filter((thread) => !(thread.resolved && stands(thread))));
  const create: D[] = [];
  const keep: Plan<D>["keep"][number][] = [];
  for (const draft of drafts.filter((other) => !isDismissed(other)).slice(0, maxComments)) {
    const fitting = [...spare].filter((thread) => canServe(thread, draft));
    const thread = fitting.find(({ replied }) => replied) ?? fitting[0];
    if (thread) {
      spare.delete(thread);
      keep.push({ thread, draft, stale: !saysTheSame(thread.body, draft.body) });
    } else {
      create.push(draft);
    }
  }
  // What a person did to a thread is not thrown away while its finding may come back.
  const done = [...spare].filter((thread) => !partial || stands(thread) || !(thread.replied || thread.resolved));
  return {
    create,
    keep,
    dismissed: drafts.filter(isDismissed),
    remove: done.filter(({ replied }) => !replied),
    close: done.filter(({ replied }) => replied).map((thread) => ({ thread, as: stands(thread) ? "replaced" : "fixed" })),
  };
}

/** A comment cannot be moved. A suggestion needs its exact lines; other text can stay where it is still seen or discussed. */
function canServe({ keys, anchor, replied }: Thread, draft: Draft): boolean {
  if (!keys.some((key) => draft.keys.includes(key))) return false;
  if (!draft.hasSuggestion) return anchor !== undefined || replied;
  return anchor?.path === draft.anchor.path && anchor.startLine === draft.anchor.startLine && anchor.line === draft.anchor.line;
}

/** A permalink to an earlier commit still shows the same line, so it is no reason to edit a comment on every push. */
export function saysTheSame(posted: string, wanted: string): boolean {
  const essence = (body: string): string =>
    body
      .replaceAll("\r\n", "\n")
      .replace(/\/blob\/[0-9a-f]{40,64}\//g, "/blob/")
      .trim();
  return essence(posted) === essence(wanted);
}
