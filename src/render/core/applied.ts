import type { MapNode } from "../../yaml/node.js";
import type { Applier, Build, Output, Resource, Substitutions, UnresolvedVariable } from "./output.js";
import { toResource } from "./resources.js";
import type { UnreadVariable, VariableSource } from "./variable-source.js";

/** What one applier, such as a Flux Kustomization or a Helm release, puts in a cluster. */
export interface Applied extends Build {
  readonly unresolved?: readonly UnresolvedVariable[];
  readonly substitutions?: Substitutions;
  readonly variableSources?: readonly VariableSource[];
  readonly unread?: readonly UnreadVariable[];
  readonly secrets?: readonly string[];
  /** The CRDs of an API group that it installs beside its resources, as Helm does from a chart's `crds` folder. */
  readonly definitionsOf?: (group: string) => readonly MapNode[];
  /** Its cluster is only presumed, and may get much else that is not in sight. */
  readonly partial?: boolean;
  /** The cluster that it goes to, when that is not the one that holds the applier. */
  readonly destination?: string;
  readonly leads?: readonly Lead[];
}

/** An object that could not be followed, and where its files may be. */
export interface Lead {
  readonly by: Resource;
  readonly folder?: string;
  readonly name?: string;
}

export const NO_OUTPUT: Output = { manifests: [], gaps: [], failures: [], releases: [] };
export const NOTHING_APPLIED: Applied = { resources: [], gaps: [], failures: [], releases: [] };

export function applyOutput({ manifests, gaps, failures, releases }: Output, applier: Applier, defaultNamespace = ""): Applied {
  return { resources: manifests.map((manifest) => toResource(manifest, applier, defaultNamespace)), gaps, failures, releases };
}

/** Such as "Kustomization flux-system/apps". */
export function applierName(owner: Resource): string {
  return `${owner.kind} ${qualifiedName(owner)}`;
}

export function qualifiedName({ namespace, name }: Resource): string {
  return namespace ? `${namespace}/${name}` : name;
}
