import type { MapNode } from "../../../yaml/node.js";
import type { OtherSource } from "../../core/other-sources.js";
import type { Gap, Placement, Problem } from "../../core/output.js";
import type { ChartReference, Release } from "../release.js";

export interface ChartSource extends ChartReference {
  /** What an OCI chart is pulled by, whatever its `version` says. */
  readonly digest?: string;
  /** The registry is declared `insecure`. */
  readonly plainHttp?: boolean;
  /** The cluster logs in to its repository. */
  readonly hasLogin?: boolean;
  /** For a chart in another git repository: that repository, and the chart's folder in it. */
  readonly within?: { readonly source: OtherSource; readonly path: string };
  /** Files of the chart that take the place of its `values.yaml`, merged in order. */
  readonly defaultsFrom?: readonly string[];
  readonly defaultsMayBeMissing?: boolean;
}

/** A release, with all that is needed to render it as the tool that declares it would. */
export interface DeclaredRelease extends Release {
  readonly chart: ChartSource;
  /** False for a chart that stands alone, which may be given any values when it is installed. */
  readonly deployed: boolean;
  /** It has no file of values but the chart's own `values.yaml`, which is thus the place to set one. */
  readonly ownsDefaults?: boolean;
  /** It is written by another chart, whose own values may be given only when that is installed. */
  readonly generated?: boolean;
  /** Strings that came out of a Secret. */
  readonly secrets: readonly string[];
  readonly kubeVersion?: string;
  readonly apiVersions?: readonly string[];
  readonly includeCrds?: boolean;
  readonly skipHooks?: boolean;
  readonly skipSchema?: boolean;
  /** Its tool runs `helm template` and keeps no release, so the revision is always 1. */
  readonly onlyTemplated?: boolean;
  /** Kustomizations that act on the chart's output, in order. */
  readonly postRenderers?: readonly MapNode[];
  /** For a `helmCharts` entry, the folder of the kustomization that goes on to transform the output. */
  readonly inflatedIn?: string;
  /** Adds what it takes for the controller to pick up a change, where that is more than the change itself. */
  deliver?(placement: Placement): Placement;
  readonly gaps: readonly Gap[];
  readonly failures: readonly Problem[];
}
