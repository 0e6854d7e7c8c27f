import type { ClusterSettings } from "../../config/config.js";
import { textAt } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { ClusterView } from "../core/expander.js";
import type { Output, Resource } from "../core/output.js";
import type { ServedApis } from "../core/served-apis.js";
import type { CheckoutContext } from "./checkout.js";

/** What an Application's sources are built from. */
export interface SourceContext extends CheckoutContext {
  /** The cluster that holds the Application. */
  readonly cluster: ClusterView;
  /** Those of its destination. */
  readonly settings: ClusterSettings;
  /** Of the cluster that the Application deploys to. */
  readonly servedApis: ServedApis;
  /** The Application descends from a chart that gets some of its values from outside Git. */
  readonly lacksValues?: boolean;
}

export function titleOf(application: Resource): string {
  return `Application ${code(application.name)}`;
}

export function destinationNamespace(application: Resource): string {
  return textAt(application.node, "spec", "destination", "namespace") ?? "";
}

/** The `hides` of a gap in what an Application deploys. */
export function hiddenNamespace(application: Resource): string {
  return destinationNamespace(application) || "*";
}

/** Turns failures into gaps, for a build that differs from the real one. */
export function withoutVerdict(output: Output, application: Resource, why: string): Output {
  if (output.failures.length === 0) return output;
  const hides = hiddenNamespace(application);
  const doubts = output.failures.map(({ origin, reason }) => ({ origin, reason: `${reason} ${why}`, hides }));
  return { ...output, failures: [], gaps: [...output.gaps, ...doubts] };
}
