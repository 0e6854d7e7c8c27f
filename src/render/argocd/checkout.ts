import { digestOf } from "../../source/digest.js";
import type { Setback } from "../../source/remote/setback.js";
import { type MapNode, nearestNode, scalarAt, textAt, toJson } from "../../yaml/node.js";
import {
  type OpenedSource,
  type OtherSource,
  problemsOf,
  revisionOf,
  UNKNOWN_ADDRESS,
  unverifiedCopyGap,
} from "../core/other-sources.js";
import type { RenderContext } from "../core/context.js";
import type { ThisRepository } from "./repository.js";
import { joinPath } from "../../source/paths.js";
import { NO_OUTPUT } from "../core/applied.js";
import { importSource } from "../core/imports.js";
import type { Problems } from "../core/output.js";

/** The files that a source or a git generator reads. */
export interface Checkout extends OpenedSource {
  /** What they are, as a phrase, when they are not the files under review. */
  readonly elsewhere?: string;
}

export interface MissingCheckout extends Setback {
  readonly elsewhere: string;
}

export interface CheckoutContext extends RenderContext {
  readonly repository: ThisRepository;
}

/** Argo CD's logins for git are seldom in Git, so it may have one for any repository. */
export function otherSourceOf(source: MapNode): OtherSource {
  const url = textAt(source, "repoURL") ?? "";
  const revision = textAt(source, "targetRevision") || textAt(source, "revision") || "HEAD";
  if (!url.startsWith("oci://")) return { kind: "git", url, ...(revision !== "HEAD" && { revision }), hasLogin: true };
  const field = revision.startsWith("sha256:") ? "digest" : /[*^~<>= ]|\.x$/.test(revision) ? "semver" : "tag";
  return { kind: "oci", url, ...(revision !== "HEAD" && { [field]: revision }), hasLogin: true };
}

export function checkOut(context: CheckoutContext, source: MapNode): Checkout | MissingCheckout {
  const elsewhere = context.repository.whyElsewhere(source);
  if (elsewhere === undefined) return { root: "" };
  const isUnknown = ["repoURL", "targetRevision", "revision"].some((field) => isFilledElsewhere(source, field));
  const { origin } = nearestNode(source, "targetRevision");
  const folder = joinPath(textAt(source, "path") ?? "");
  return { ...(isUnknown ? UNKNOWN_ADDRESS : importSource(context, otherSourceOf(source), origin, folder)), elsewhere };
}

export function isFilledElsewhere(source: MapNode, field: string): boolean {
  return scalarAt(source, field)?.unknown !== undefined || /\$\{|\{\{/.test(textAt(source, field) ?? "");
}

/** What to say of a checkout that cannot be had, or whose revision is not known. `reader` is such as "Application `web`". */
export function checkoutProblems(
  checkout: Checkout | MissingCheckout,
  source: MapNode,
  reader: string,
  hides?: string,
): Problems {
  const revisionField = source.entries.has("revision") ? "revision" : "targetRevision";
  if ("error" in checkout) {
    const isAboutRevision = checkout.kind === "absent" || checkout.elsewhere.startsWith("another revision");
    const { origin } = nearestNode(source, isAboutRevision ? revisionField : "repoURL");
    return problemsOf(checkout, `${reader} reads ${checkout.elsewhere}, and its files`, {
      origin,
      hides,
      contents: digestOf(toJson(source)),
    });
  }
  if (!checkout.isUnverified) return NO_OUTPUT;
  const { origin } = nearestNode(source, revisionField);
  return { gaps: [unverifiedCopyGap(`The source of ${reader}`, origin, revisionOf(otherSourceOf(source)))], failures: [] };
}
