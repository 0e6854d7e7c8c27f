import {
  COLLECTION_STYLE,
  type Event,
  EVENT_ID,
  getScalarValue,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
import { LIMITS } from "../source/limits.js";
import { type EventStream, YamlProblem } from "./events.js";
import {
  entriesAt,
  type ListNode,
  listNode,
  type MapNode,
  mapNode,
  type Node,
  type ScalarNode,
  scalarNode,
  textAt,
} from "./node.js";
import type { Origin, Style, YamlSource } from "./origin.js";
import { type Dialect, typePlainScalar } from "./scalars.js";

export interface TreeOptions {
  readonly dialect?: Dialect;
  /** Helm lets the last of two equal keys win; kustomize and the API server refuse them. */
  readonly allowDuplicateKeys?: boolean;
  /** Keep aliases and `<<` as the text has them, for editing. Anchored values that have an alias are added to the set. */
  readonly asWritten?: Set<Node>;
  /** Builds the part of a CustomResourceDefinition that was put off. Without it, nothing is put off. */
  readonly rebuild?: (document: number) => Node | undefined;
}

/** kustomize gathers an object's annotations and writes them anew before it looks for duplicate keys, so it accepts them there. */
type Role = "root" | "metadata" | "annotations";

const SCALAR_STYLES: Record<ScalarEvent["style"], Style> = {
  [SCALAR_STYLE.PLAIN]: "plain",
  [SCALAR_STYLE.SINGLE_QUOTED]: "quoted",
  [SCALAR_STYLE.DOUBLE_QUOTED]: "quoted",
  [SCALAR_STYLE.LITERAL_BLOCK]: "literal",
  [SCALAR_STYLE.FOLDED_BLOCK]: "folded",
};
const GAP_BEFORE_TOKEN = /(?:[\s,:]|#.*)*/y;
const VALUE_INDICATOR = /(?:\s*(?:#.*\s*)*[:-])?/y;

/** Turns parser events into values with origins, resolving anchors and merge keys. */
export class TreeBuilder {
  private index = 0;
  /** How far the text has been read. Events give no position for an empty value or a closing bracket. */
  private position = 0;
  private values = 0;
  private readonly anchors = new Map<string, { node: Node; size: number }>();
  private readonly documents: Node[] = [];

  constructor(
    private readonly source: YamlSource,
    private readonly stream: EventStream,
    private readonly options: TreeOptions,
  ) {}

  build(): Node[] {
    while (this.index < this.stream.events.length) {
      this.index++;
      if (!this.closes()) this.documents.push(this.node(undefined, "root"));
      this.index++;
    }
    return this.documents;
  }

  private closes(): boolean {
    return (this.stream.events[this.index]?.type ?? EVENT_ID.POP) === EVENT_ID.POP;
  }

  private node(anchor: number | undefined, role?: Role): Node {
    const event = this.stream.events[this.index++] as Exclude<Event, { type: typeof EVENT_ID.POP | typeof EVENT_ID.DOCUMENT }>;
    const name = event.anchorStart < 0 ? undefined : this.stream.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.alias(name ?? "", event.anchorStart - 1, anchor);
    const before = this.values;
    this.count(1);
    const node =
      event.type === EVENT_ID.SCALAR
        ? this.scalar(event, anchor)
        : event.type === EVENT_ID.MAPPING
          ? this.map(event, anchor, role)
          : this.list(event, anchor);
    if (name !== undefined) this.anchors.set(name, { node, size: this.values - before });
    return node;
  }

  private count(values: number): void {
    this.values += values;
    if (this.values > LIMITS.valuesPerFile) {
      throw this.problem(
        `it holds more than the limit of ${LIMITS.valuesPerFile.toLocaleString("en")} values, counting what its aliases stand for`,
        this.position,
        true,
      );
    }
  }

  private alias(name: string, start: number, anchor: number | undefined): Node {
    const target = this.anchors.get(name);
    if (!target) throw this.problem("an alias has no anchor before it (text that starts with * needs quotes)", start);
    this.position = start + name.length + 1;
    this.count(target.size);
    if (!this.options.asWritten) return target.node;
    this.options.asWritten.add(target.node);
    return scalarNode(`*${name}`, this.origin(start, this.position, anchor, "derived"));
  }

  private scalar(event: ScalarEvent, anchor: number | undefined): ScalarNode {
    const style = SCALAR_STYLES[event.style];
    const quote = style === "quoted" ? 1 : 0;
    const empty = event.valueStart < 0;
    const start = empty ? Math.max(event.anchorEnd, event.tagEnd, this.skip(VALUE_INDICATOR)) : event.valueStart - quote;
    this.position = empty ? start : event.valueEnd + quote;
    const origin = this.origin(start, this.position, anchor, style);
    const text = empty ? "" : getScalarValue(this.stream.text, event);
    const tag = event.tagStart < 0 ? undefined : this.stream.text.slice(event.tagStart, event.tagEnd);
    const typed = tag === undefined ? style === "plain" : /^!!(int|float|bool|null)$/.test(tag);
    const value = typed ? typePlainScalar(text, this.options.dialect ?? "kustomize") : text;
    return typeof value === "string" ? scalarNode(value, origin) : { kind: "scalar", value, origin, spelling: text };
  }

  private list(event: SequenceEvent, anchor: number | undefined): ListNode {
    const items: Node[] = [];
    this.open(event);
    while (!this.closes()) items.push(this.node(undefined));
    return listNode(items, this.close(event, anchor));
  }

  private map(event: MappingEvent, anchor: number | undefined, role: Role | undefined): MapNode {
    const entries = new Map<string, Node>();
    const merged: Node[] = [];
    this.open(event);
    while (!this.closes()) {
      const keyEvent = this.stream.events[this.index];
      let key: string;
      let keyStart: number;
      let merges = false;
      if (
        keyEvent?.type === EVENT_ID.SCALAR &&
        keyEvent.style === SCALAR_STYLE.PLAIN &&
        keyEvent.valueStart >= 0 &&
        keyEvent.anchorStart < 0
      ) {
        this.index++;
        key = getScalarValue(this.stream.text, keyEvent);
        keyStart = keyEvent.valueStart;
        this.position = keyEvent.valueEnd;
        merges = key === "<<" && !this.options.asWritten;
      } else {
        keyStart = keyEvent ? startOf(keyEvent, this.position) : this.position;
        const keyNode = this.node(undefined);
        if (keyNode.kind !== "scalar")
          throw this.problem("a key is a map or a list, as in an unrendered {{ template }}", keyStart);
        key = textAt(keyNode) ?? "null";
      }
      const deferrable = role === "root" && key === "spec" && textAt(entries.get("kind")) === "CustomResourceDefinition";
      const value = (deferrable ? this.defer(keyStart) : undefined) ?? this.node(keyStart, roleOf(role, key));
      if (merges) merged.push(...(value.kind === "list" ? value.items : [value]));
      else if (!entries.has(key) || this.options.allowDuplicateKeys || role === "annotations") entries.set(key, value);
      else if (role === "metadata" && key === "annotations")
        entries.set(key, mapNode(new Map([...entriesAt(value), ...entriesAt(entries.get(key))]), value.origin));
      else throw this.problem(`the key "${key}" appears twice in one map`, keyStart);
    }
    for (const defaults of merged) {
      if (defaults.kind !== "map") throw this.problem("<< must be given a map or a list of maps", event.start);
      for (const [key, value] of defaults.entries) if (!entries.has(key)) entries.set(key, value);
    }
    return mapNode(entries, this.close(event, anchor));
  }

  /** Schemas are most of the bytes in real trees and no rule reads them. Their syntax has been checked by now. */
  private defer(anchor: number): MapNode | undefined {
    const { events } = this.stream;
    const { rebuild } = this.options;
    const first = events[this.index];
    if (!rebuild || first?.type !== EVENT_ID.MAPPING || first.style !== COLLECTION_STYLE.BLOCK) return undefined;
    let [index, depth, end] = [this.index, 0, first.start];
    do {
      const event = events[index++];
      if (!event || ("anchorStart" in event && event.anchorStart >= 0)) return undefined;
      if (event.type === EVENT_ID.SCALAR) end = Math.max(end, event.valueEnd);
      else depth += event.type === EVENT_ID.POP ? -1 : 1;
    } while (depth > 0);
    this.index = index;
    this.position = end;
    return deferredSpec(this.origin(first.start, end, anchor, "block"), rebuild, this.documents.length);
  }

  private open(event: MappingEvent | SequenceEvent): void {
    this.position =
      event.start + (/[[{]/.test(this.stream.text.charAt(event.start)) && event.style === COLLECTION_STYLE.FLOW ? 1 : 0);
  }

  private close(event: MappingEvent | SequenceEvent, anchor: number | undefined): Origin {
    this.index++;
    const flow = event.style === COLLECTION_STYLE.FLOW;
    // `[a: b]` holds a map that has no brackets of its own.
    if (flow && /[[{]/.test(this.stream.text.charAt(event.start))) this.position = this.skip(GAP_BEFORE_TOKEN) + 1;
    return this.origin(event.start, this.position, anchor, flow ? "flow" : "block");
  }

  private skip(pattern: RegExp): number {
    pattern.lastIndex = this.position;
    return pattern.test(this.stream.text) ? pattern.lastIndex : this.position;
  }

  private origin(start: number, end: number, anchor: number | undefined, style: Style): Origin {
    const { source, stream } = this;
    return {
      source,
      start: source.start + stream.inputOffset(start),
      end: source.start + stream.inputOffset(end),
      anchor: source.start + stream.inputOffset(anchor ?? start),
      style,
      via: undefined,
    };
  }

  private problem(message: string, offset: number, overLimit = false): YamlProblem {
    return new YamlProblem(message, this.stream.inputOffset(offset), overLimit);
  }
}

function roleOf(parent: Role | undefined, key: string): Role | undefined {
  return (parent === "root" && key === "metadata") || (parent === "metadata" && key === "annotations") ? key : undefined;
}

function startOf(event: Event, otherwise: number): number {
  if ("anchorStart" in event && event.anchorStart >= 0) return event.anchorStart - 1;
  if (event.type === EVENT_ID.SCALAR && event.valueStart >= 0)
    return event.valueStart - (SCALAR_STYLES[event.style] === "quoted" ? 1 : 0);
  return "start" in event ? event.start : otherwise;
}

// A function of its own, so that the closure does not keep the builder's events alive.
function deferredSpec(origin: Origin, rebuild: (document: number) => Node | undefined, document: number): MapNode {
  return {
    kind: "map",
    origin,
    deferred: true,
    get entries(): ReadonlyMap<string, Node> {
      const root = rebuild(document);
      const spec = root?.kind === "map" ? root.entries.get("spec") : undefined;
      return spec?.kind === "map" ? spec.entries : new Map();
    },
  };
}
