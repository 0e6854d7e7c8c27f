import { cached } from "../source/cached.js";
import { childOf, listNode, mapNode, type Node, type ScalarNode } from "./node.js";
import { derivedFrom, type Origin, sourceTextOf, withSteps, type YamlSource } from "./origin.js";
import { type ParsedYaml, type ParseOptions, parseSource, parseYaml } from "./parse.js";

/**
 * Parses YAML that is held in a string: an inline patch, Helm values in a ConfigMap.
 * The values come from the string as it is now, after any substitution, and the origins from the text in the file.
 */
export function parseEmbedded(holder: ScalarNode, options?: ParseOptions): ParsedYaml {
  const { origin } = holder;
  const inPlace = origin.style === "literal" || origin.style === "file";
  const written = inPlace ? parseInPlace(origin, options) : undefined;
  if (written && isAsWritten(holder)) return written;
  const actual = parseYaml(origin.source.path, String(holder.value ?? ""), options);
  if (actual.error) return { documents: [], error: { ...actual.error, origin: written?.error?.origin ?? derivedFrom(origin) } };
  const around = { ...derivedFrom(origin), via: undefined };
  return { documents: actual.documents.map((document, index) => graft(document, written?.documents[index], around, holder)) };
}

const parsedIn = cached<YamlSource, Map<string, ParsedYaml>>(() => new Map());

/** Each cluster fills its own variables into a string, but the text in the file is the same for all. */
function parseInPlace({ source, start, end }: Origin, options: ParseOptions = {}): ParsedYaml {
  const parse = (): ParsedYaml => parseSource({ ...source, start, end }, options);
  if (options.asWritten) return parse();
  const key = `${start}:${end}:${JSON.stringify(options)}`;
  const parsed = parsedIn(source).get(key) ?? parse();
  parsedIn(source).set(key, parsed);
  return parsed;
}

/** True when nothing has changed the string since it was read. A `|-` block may have lost a final line end that matters inside it. */
function isAsWritten({ origin, value }: ScalarNode): boolean {
  const text = sourceTextOf(origin);
  if (origin.style === "file") return text === value;
  const unindented = (body: string): string => body.replace(/^ +/gm, "").trimEnd();
  return !/[|>][-+\d]*\s*$/m.test(text) && unindented(text) === unindented(String(value));
}

function graft(actual: Node, written: Node | undefined, around: Origin, holder: ScalarNode): Node {
  const origin = written?.kind === actual.kind ? written.origin : derivedFrom(written?.origin ?? around);
  if (actual.kind === "list")
    return listNode(
      actual.items.map((item, index) => graft(item, childOf(written, index), origin, holder)),
      origin,
    );
  if (actual.kind === "map")
    return mapNode(
      new Map([...actual.entries].map(([key, value]) => [key, graft(value, childOf(written, key), origin, holder)])),
      origin,
    );
  const template = written?.kind === "scalar" && written.value !== actual.value ? String(written.value) : "";
  const names = new Set(Array.from(template.matchAll(/\$\{#?(\w+)/g), (match) => match[1]));
  const steps = holder.origin.via?.filter((step) => step.kind === "variable" && names.has(step.name)) ?? [];
  const unresolved = holder.unknown !== undefined && String(actual.value).includes("${");
  return {
    kind: "scalar",
    value: actual.value,
    origin: withSteps(origin, steps),
    spelling: actual.spelling,
    unknown: unresolved ? holder.unknown : undefined,
  };
}
