// Rewrites src/knowledge/schemas/{kubernetes,flux}.json from real API servers and the real flux.
// Usage: npm run schemas [-- FOLDER], where FOLDER keeps the servers that are downloaded.
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Api, apisOfDefinition, type Schema, schemaOf } from "../src/knowledge/schemas/schema.js";
import { childOf, fromJson, type Json, textAt } from "../src/yaml/node.js";
import { fileOrigin } from "../src/yaml/origin.js";
import { parseYaml } from "../src/yaml/parse.js";
import type { Api as Client } from "../test/conformance/control-plane/api.js";
import { Servers } from "../test/conformance/control-plane/servers.js";
import { toolPath } from "../test/conformance/tools.js";

/** Oldest first. conda-forge has no 1.26 to 1.28, but a server announces the version in which each of its old APIs goes. */
const VERSIONS = ["1.21.2", "1.23.6", "1.25.3", "1.29.4", "1.30.3", "1.31.4", "1.32.3", "1.33.4", "1.34.3"];
const FIRST_WITH_CHOICES = 29;
const OPERATOR_KINDS = ["FluxInstance", "ResourceSet", "ResourceSetInputProvider"];
const FLUX_EXTRAS = "image-reflector-controller,image-automation-controller,source-watcher";

// What the server's validation asks and its OpenAPI document does not say.
const COUNTS =
  /^(replicas|m(in|ax)Replicas|parallelism|(minReady|progressDeadline|initialDelay|period)Seconds|failureThreshold|(host|container)Port)$/;
const AMOUNTS = /^(minAvailable|maxUnavailable|maxSurge)$/;
const INLINE: Record<string, Schema> = {
  "util.intstr.IntOrString": { type: ["integer", "string"] },
  "api.resource.Quantity": { type: ["number", "string"], format: "quantity" },
  "meta.v1.Time": { type: "string" },
  "meta.v1.MicroTime": { type: "string" },
  "runtime.RawExtension": {},
  "meta.v1.FieldsV1": {},
  "apiextensions.v1.CustomResourceDefinitionSpec": {},
  "apiextensions.v1beta1.CustomResourceDefinitionSpec": {},
};

type Type = Pick<Api, "group" | "version" | "kind">;
interface Field {
  properties?: Record<string, Field>;
  items?: Field;
  enum?: string[];
}
interface OpenApi {
  paths: Record<string, { post?: { "x-kubernetes-group-version-kind"?: Type } }>;
  definitions: Record<string, Field & { "x-kubernetes-group-version-kind"?: Type[] }>;
}

const folder = resolve(process.argv[2] ?? ".tools/api-servers");
const idOf = ({ group, version, kind }: Type): string => `${group}/${version}/${kind}`;
const minorOf = (version: string): number => Number(version.split(".")[1]);
const shortName = (name: string): string => name.replace(/^(#\/definitions\/)?io\.k8s\.(api\.|[\w-]+\.pkg\.(apis\.)?)/, "");

function install(version: string): string {
  const prefix = join(folder, version);
  const program = join(prefix, "bin", "kube-apiserver");
  const flags = ["--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge"];
  if (!existsSync(program))
    execFileSync("micromamba", ["create", ...flags, `kubernetes-server=${version}`], { stdio: "inherit" });
  return program;
}

/** The server's document, and each kind that can be created, with the version in which the server says that it goes. */
async function ask(version: string): Promise<{ document: OpenApi; served: Map<string, number | undefined> }> {
  const servers = new Servers();
  try {
    const flags = { "runtime-config": "api/all=true", "feature-gates": "AllAlpha=true,AllBeta=true" };
    const { api } = await servers.startApiServer(flags, install(version));
    const document = await api.get<OpenApi>("/openapi/v2");
    if (minorOf(version) >= FIRST_WITH_CHOICES) await addChoices(api, document);
    const served = new Map<string, number | undefined>();
    for (const [path, { post }] of Object.entries(document.paths)) {
      const type = post?.["x-kubernetes-group-version-kind"];
      if (!type || path.includes("{name}")) continue;
      const removal = /unavailable in v1\.(\d+)/.exec(await api.warningsAt(path.replace("{namespace}", "default")));
      served.set(idOf(type), removal ? Number(removal[1]) : undefined);
    }
    return { document, served };
  } finally {
    await servers.stop();
  }
}

/** Only the third version of the document lists a field's choices. */
async function addChoices(client: Client, { definitions }: OpenApi): Promise<void> {
  const { paths } = await client.get<{ paths: object }>("/openapi/v3");
  for (const path of Object.keys(paths)) {
    const { components } = await client.get<{ components?: { schemas?: Record<string, Field> } }>(`/openapi/v3/${path}`);
    for (const [name, { properties = {} }] of Object.entries(components?.schemas ?? {})) {
      for (const [key, field] of Object.entries(properties)) {
        const known = definitions[name]?.properties?.[key];
        // The server takes an empty text for a field that is not set.
        if (known && field.enum) known.enum = [...new Set(["", ...field.enum])];
        if (known?.items && field.items?.enum) known.items.enum = field.items.enum;
      }
    }
  }
}

/** The server goes by `required` only for a custom kind. */
function trimmed(schema: Schema, isCustom: boolean, name = ""): Schema {
  if (schema.$ref !== undefined) {
    const $ref = shortName(schema.$ref);
    return AMOUNTS.test(name) ? { ...INLINE[$ref], format: "amount", minimum: 0 } : (INLINE[$ref] ?? { $ref });
  }
  const fields = Object.entries(schema.properties ?? {}).map(([key, field]) => [
    key,
    key === "status" ? {} : trimmed(field, isCustom, key),
  ]);
  return {
    ...schema,
    required: isCustom ? schema.required : undefined,
    minimum: schema.type === "integer" && COUNTS.test(name) ? 0 : schema.minimum,
    properties: fields.length > 0 ? Object.fromEntries(fields) : undefined,
    additionalProperties: schema.additionalProperties && trimmed(schema.additionalProperties, isCustom),
    items: schema.items && trimmed(schema.items, isCustom),
  };
}

/** The newer definition, with the fields of both. */
function merged(older: Schema | undefined, newer: Schema, olderMinor: number | undefined): Schema {
  if (!older?.properties) return newer;
  const known = older.properties;
  const fields = Object.entries(newer.properties ?? {}).map(([name, field]) => [
    name,
    { ...field, enum: choicesOf(known[name], field), absentIn: known[name] ? known[name].absentIn : olderMinor },
  ]);
  return { ...newer, properties: { ...known, ...Object.fromEntries(fields) } };
}

function choicesOf(older: Schema | undefined, newer: Schema): Schema["enum"] {
  return newer.enum && [...new Set([...newer.enum, ...(older?.enum ?? [])])];
}

function reachable(definitions: ReadonlyMap<string, Schema>, apis: readonly Api[]): [string, Schema][] {
  const schemas = new Set(apis.map(({ schema }) => schema));
  for (const { $ref = "", properties = {}, additionalProperties, items } of schemas)
    for (const schema of [definitions.get($ref), ...Object.values(properties), additionalProperties, items])
      if (schema) schemas.add(schema);
  return [...definitions].filter(([, schema]) => schemas.has(schema)).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** One line for each API and definition, so that a diff shows what a new version brings. */
function write(name: string, version: string, apis: readonly Api[], definitions: readonly [string, Schema][]): void {
  const lines = [
    `{"version":${JSON.stringify(version.replace(/\.\d+$/, ""))},"apis":[`,
    apis.map((api) => JSON.stringify(api)).join(",\n"),
    '],"definitions":{',
    definitions.map(([key, schema]) => `${JSON.stringify(key)}:${JSON.stringify(schema)}`).join(",\n"),
    "}}\n",
  ];
  writeFileSync(new URL(`../src/knowledge/schemas/${name}.json`, import.meta.url), lines.filter(Boolean).join("\n"));
}

async function writeKubernetes(): Promise<void> {
  const apis = new Map<string, Api>();
  const definitions = new Map<string, Schema>();
  let previous: number | undefined;
  for (const version of VERSIONS) {
    console.log(`Asking kube-apiserver ${version}`);
    const { document, served } = await ask(version);
    const minor = minorOf(version);
    for (const [id, api] of apis)
      if (!served.has(id)) apis.set(id, { ...api, removedIn: Math.min(api.removedIn ?? minor, minor) });
    for (const [name, definition] of Object.entries(document.definitions)) {
      const $ref = shortName(name);
      const schema = trimmed(schemaOf(fromJson(definition as Json, fileOrigin(name))), false);
      definitions.set($ref, merged(definitions.get($ref), schema, previous));
      for (const type of definition["x-kubernetes-group-version-kind"] ?? []) {
        const id = idOf(type);
        const absentIn = apis.has(id) ? apis.get(id)?.absentIn : previous;
        if (served.has(id)) apis.set(id, { ...type, absentIn, removedIn: served.get(id), schema: { $ref } });
      }
    }
    previous = minor;
  }
  const sorted = [...apis.values()].sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
  write("kubernetes", VERSIONS.at(-1) ?? "", sorted, reachable(definitions, sorted));
}

function writeFlux(): void {
  const flux = (...args: string[]): string => execFileSync(toolPath("flux"), args, { encoding: "utf8", maxBuffer: 2 ** 26 });
  // The Flux Operator adds its own kinds to those that alerts and receivers may name.
  const manifests = flux("install", "--export", `--components-extra=${FLUX_EXTRAS}`).replace(
    /^( +- )ImageUpdateAutomation\n/gm,
    (line, dash: string) => line + OPERATOR_KINDS.map((kind) => `${dash}${kind}\n`).join(""),
  );
  const apis = parseYaml("flux", manifests)
    .documents.filter((document) => textAt(document, "kind") === "CustomResourceDefinition")
    .flatMap((document) => apisOfDefinition(childOf(document, "spec")))
    .map((api) => ({ ...api, scope: undefined, schema: trimmed(api.schema, true) }));
  write("flux", /\d+\.\d+\.\d+/.exec(flux("--version"))?.[0] ?? "", apis, []);
}

await writeKubernetes();
writeFlux();
