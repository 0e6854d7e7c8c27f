import { listNode, type Node } from "../node.js";
import type { Cursor, Token } from "./cursor.js";
import { type Properties, readName, readProperty } from "./properties.js";
import { readPlain, readQuoted } from "./scalar-text.js";
import { type Key, type OpenMap, type Role, roleOf, type ValueBuilder } from "./values.js";

/** Go looks no further than this for the colon after a key. */
const LONGEST_KEY = 1024;

/** Where a value stands. */
export interface Slot {
  /** The column of the nearest block map or list around it, or -1. */
  readonly indent: number;
  /** Where its key starts. */
  readonly anchor?: number;
  readonly role?: Role;
}

/** Reads the values whose extent does not depend on indentation: aliases, most scalars, and whatever is in brackets. */
export class FlowReader {
  constructor(
    private readonly cursor: Cursor,
    private readonly values: ValueBuilder,
  ) {}

  /** The value that starts with this token. When none does, the value is empty and stands at `emptyAt`. */
  content(token: Token, slot: Slot, properties: Properties | undefined, emptyAt: number): Node {
    const { cursor, values } = this;
    const start = cursor.position;
    if (token === "plain") return values.scalar(readPlain(cursor, slot.indent), properties, slot.anchor);
    if (token === "quoted") return values.scalar(readQuoted(cursor), properties, slot.anchor);
    if (token === "[") return values.collection(start, properties, () => this.list(slot));
    if (token === "{") return values.collection(start, properties, () => this.map(slot));
    if (token !== "*") return values.scalar({ text: "", start: emptyAt, end: emptyAt, style: "plain" }, properties, slot.anchor);
    if (properties) throw cursor.problem("an alias cannot have an anchor or a tag");
    return values.alias(readName(cursor), start, slot.anchor);
  }

  /** The key that starts with this token, up to its colon. */
  key(token: Token, indent: number): Key {
    const { cursor, values } = this;
    const start = cursor.position;
    if (token === "*") return values.key(values.aliased(readName(cursor), start), start);
    if (token !== "plain") return values.key(this.value({ indent }), start);
    return values.plainKey(readPlain(cursor, indent).text, start);
  }

  /** Whether a colon is next that belongs to the key at `start`. It must be on the key's line. */
  isAtColonOf(start: number): boolean {
    const { cursor } = this;
    return cursor.peek() === ":" && cursor.lineStart <= start && cursor.position - start <= LONGEST_KEY;
  }

  private value(slot: Slot): Node {
    const { cursor } = this;
    let properties: Properties | undefined;
    for (;;) {
      const emptyAt = cursor.position;
      const token = cursor.peek();
      if (token !== "&" && token !== "!") return this.content(token, slot, properties, emptyAt);
      properties = readProperty(cursor, properties);
    }
  }

  private list({ indent, anchor }: Slot): Node {
    const { cursor, values } = this;
    const start = cursor.position;
    const items: Node[] = [];
    this.eachItem("]", (token) => {
      const itemStart = cursor.position;
      const item = token === "?" ? undefined : this.value({ indent });
      if (item && !this.isAtColonOf(itemStart)) return void items.push(item);
      // `[a: b]` holds a map that has no brackets of its own.
      const pair: OpenMap = { entries: new Map(), role: undefined };
      if (item) this.entryValue(pair, values.key(item, itemStart), true, indent);
      else this.entry(pair, token, indent);
      items.push(values.close(pair, values.origin(itemStart, values.end, undefined, "flow")));
    });
    return listNode(items, values.origin(start, cursor.position, anchor, "flow"));
  }

  private map({ indent, anchor, role }: Slot): Node {
    const start = this.cursor.position;
    const map: OpenMap = { entries: new Map(), role };
    this.eachItem("}", (token) => this.entry(map, token, indent));
    return this.values.close(map, this.values.origin(start, this.cursor.position, anchor, "flow"));
  }

  private entry(map: OpenMap, token: Token, indent: number): void {
    const { cursor } = this;
    if (token === "?") cursor.take();
    const key = this.key(cursor.peek(), indent);
    const mayWait = token === "?" || cursor.syntax === "standard";
    this.entryValue(map, key, mayWait ? cursor.peek() === ":" : this.isAtColonOf(key.start), indent);
  }

  private entryValue(map: OpenMap, key: Key, hasColon: boolean, indent: number): void {
    const slot = { indent, anchor: key.start, role: roleOf(map.role, key.text) };
    if (hasColon) this.cursor.take();
    this.values.set(map, key, hasColon ? this.value(slot) : this.content("end", slot, undefined, this.cursor.position));
  }

  private eachItem(closer: Token, read: (token: Token) => void): void {
    const { cursor } = this;
    const start = cursor.position;
    cursor.take();
    cursor.brackets++;
    for (let token = cursor.peek(); token !== closer; token = cursor.peek()) {
      if (token === "," || token === ":") throw cursor.problem(`inside brackets, text that starts with "${token}" needs quotes`);
      read(token);
      const next = cursor.peek();
      if (next === ",") cursor.take();
      else if (next === "?" || next === "[" || next === "{")
        throw cursor.problem(`inside brackets, text that holds "${next}" needs quotes`);
      else if (next !== closer) throw cursor.problem("a bracket is not closed, or a comma is missing inside it", start);
    }
    cursor.brackets--;
    cursor.take();
  }
}
