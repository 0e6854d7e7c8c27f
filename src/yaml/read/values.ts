import { LIMITS } from "../../source/limits.js";
import { entriesAt, type MapNode, mapNode, type Node, type ScalarNode, scalarNode, textAt } from "../node.js";
import type { Origin, Style, YamlSource } from "../origin.js";
import type { Dialect } from "../scalars.js";
import { YamlProblem } from "./problem.js";
import { type Properties, typedValue } from "./properties.js";
import type { ScalarText } from "./scalar-text.js";

export interface ValueOptions {
  readonly dialect?: Dialect;
  /** Helm lets the last of two equal keys win; kustomize and the API server refuse them. */
  readonly allowDuplicateKeys?: boolean;
  /** Keep aliases and `<<` as the text has them, for editing. Anchored values that have an alias are added to the set. */
  readonly asWritten?: Set<Node>;
}

/** kustomize gathers an object's annotations and writes them anew before it looks for duplicate keys, so it accepts them there. */
export type Role = "root" | "metadata" | "annotations";

export interface Key {
  readonly text: string;
  readonly start: number;
  /** It is a bare `<<`. */
  readonly merges: boolean;
}

/** A map whose entries are still being read. */
export interface OpenMap {
  readonly entries: Map<string, Node>;
  readonly role: Role | undefined;
  defaults?: readonly MapNode[];
}

/** A repository uses few keys, many times over. One string for each saves memory, and is compared by its address. */
const KNOWN_KEYS = Object.create(null) as Record<string, string>;

export function roleOf(parent: Role | undefined, key: string): Role | undefined {
  return (parent === "root" && key === "metadata") || (parent === "metadata" && key === "annotations") ? key : undefined;
}

/** Makes the values of one file: gives them origins and types, resolves anchors and merge keys, and keeps to the limits. */
export class ValueBuilder {
  /** Where the last value ends. */
  end = 0;
  /** The values so far, with aliases expanded. */
  count = 0;
  private offset = 0;
  private depth = 0;
  private deepest = 0;
  private readonly anchors = new Map<string, { node: Node; size: number; height: number }>();

  constructor(
    private readonly source: YamlSource,
    private readonly options: ValueOptions,
  ) {}

  /** Offsets count from here on. The Go tools read each document on its own, so no anchor carries over. */
  startDocument(offset: number): void {
    this.offset = offset;
    this.anchors.clear();
  }

  origin(start: number, end: number, anchor: number | undefined, style: Style): Origin {
    const { source, offset } = this;
    this.end = end;
    return { source, start: offset + start, end: offset + end, anchor: offset + (anchor ?? start), style, via: undefined };
  }

  scalar(written: ScalarText, properties: Properties | undefined, anchor: number | undefined): ScalarNode {
    this.add(1, 0, written.start);
    const origin = this.origin(written.start, written.end, anchor, written.style);
    const value = typedValue(written, properties?.tag, this.options.dialect ?? "kustomize");
    const node: ScalarNode =
      typeof value === "string" ? scalarNode(value, origin) : { kind: "scalar", value, origin, spelling: written.text };
    if (properties?.anchor !== undefined) this.anchors.set(properties.anchor, { node, size: 1, height: 0 });
    return node;
  }

  /** Reads a map or a list that starts at `start`. */
  collection<T extends Node>(start: number, properties: Properties | undefined, read: () => T): T {
    const { count, deepest } = this;
    this.deepest = 0;
    this.add(1, 1, start);
    this.depth++;
    const node = read();
    this.depth--;
    if (properties?.anchor !== undefined)
      this.anchors.set(properties.anchor, { node, size: this.count - count, height: this.deepest - this.depth });
    this.deepest = Math.max(this.deepest, deepest);
    return node;
  }

  alias(name: string, start: number, anchor: number | undefined): Node {
    const node = this.aliased(name, start);
    const origin = this.origin(start, start + name.length + 1, anchor, "derived");
    return this.options.asWritten ? scalarNode(`*${name}`, origin) : node;
  }

  aliased(name: string, start: number): Node {
    const target = this.anchors.get(name);
    if (!target) throw new YamlProblem("an alias has no anchor before it (text that starts with * needs quotes)", start);
    this.add(target.size, target.height, start);
    this.options.asWritten?.add(target.node);
    return target.node;
  }

  key(node: Node, start: number): Key {
    if (node.kind !== "scalar") throw new YamlProblem("a key is a map or a list, as in an unrendered {{ template }}", start);
    const text = textAt(node) ?? node.spelling ?? "";
    return { text, start, merges: text === "<<" && node.origin.style === "plain" };
  }

  plainKey(text: string, start: number): Key {
    return { text: (KNOWN_KEYS[text] ??= text), start, merges: text === "<<" };
  }

  set(map: OpenMap, key: Key, value: Node): void {
    const { entries, role } = map;
    if (key.merges && !this.options.asWritten) this.merge(map, key, value);
    else if (this.options.allowDuplicateKeys || role === "annotations" || !entries.has(key.text)) entries.set(key.text, value);
    else if (roleOf(role, key.text) === "annotations")
      entries.set(key.text, mapNode(new Map([...entriesAt(value), ...entriesAt(entries.get(key.text))]), value.origin));
    else throw duplicate(key);
  }

  close({ entries, defaults }: OpenMap, origin: Origin): MapNode {
    if (defaults)
      for (const map of defaults) for (const [key, value] of map.entries) if (!entries.has(key)) entries.set(key, value);
    return mapNode(entries, origin);
  }

  private merge(map: OpenMap, key: Key, value: Node): void {
    const maps = value.kind === "list" ? value.items : [value];
    if (!maps.every((item) => item.kind === "map")) throw new YamlProblem("<< must be given a map or a list of maps", key.start);
    // go-yaml 2 merges on the spot, so what it merges replaces the keys above it.
    if (this.options.dialect === "helm") {
      for (const { entries } of maps.toReversed()) for (const [name, item] of entries) map.entries.set(name, item);
    } else if (map.defaults && !this.options.allowDuplicateKeys) throw duplicate(key);
    else map.defaults = [...(map.defaults ?? []), ...maps];
  }

  private add(values: number, levels: number, at: number): void {
    this.count += values;
    this.deepest = Math.max(this.deepest, this.depth + levels);
    if (this.deepest > LIMITS.nesting)
      throw new YamlProblem(`it nests deeper than the limit of ${LIMITS.nesting} levels`, at, true);
    if (this.count > LIMITS.valuesPerFile) {
      const limit = LIMITS.valuesPerFile.toLocaleString("en");
      throw new YamlProblem(`it holds more than the limit of ${limit} values, counting what its aliases stand for`, at, true);
    }
  }
}

function duplicate({ text, start }: Key): YamlProblem {
  return new YamlProblem(`the key "${text}" appears twice in one map`, start);
}
