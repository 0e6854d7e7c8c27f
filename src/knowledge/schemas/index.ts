import flux from "./flux.json" with { type: "json" };
import kubernetes from "./kubernetes.json" with { type: "json" };
import type { Api, Schema } from "./schema.js";

// `npm run schemas` writes both files from the real programs.

interface SchemaFile {
  /** The newest version that was asked, such as "1.34". */
  readonly version: string;
  readonly apis: readonly Api[];
  readonly definitions: Readonly<Record<string, Schema>>;
}

export const KUBERNETES = kubernetes as unknown as SchemaFile;
export const FLUX = flux as unknown as SchemaFile;

/** The groups of Kubernetes and of Flux. */
export const BUILT_IN_GROUPS: ReadonlySet<string> = new Set([...KUBERNETES.apis, ...FLUX.apis].map(({ group }) => group));

/** A cluster whose version is not stated is taken to run this minor version of Kubernetes, or a later one. */
export const OLDEST_SUPPORTED = 29;

export function resolved(schema: Schema): Schema {
  return schema.$ref === undefined ? schema : (KUBERNETES.definitions[schema.$ref] ?? {});
}

/** The 34 of "1.34". */
export function minorOf(version: string | undefined): number | undefined {
  const minor = version === undefined ? undefined : /^v?1\.(\d+)/.exec(version)?.[1];
  return minor === undefined ? undefined : Number(minor);
}
