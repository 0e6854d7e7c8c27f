import { LIMITS } from "../../source/limits.js";
import { listNode, type MapNode, type Node, textAt } from "../node.js";
import type { Origin } from "../origin.js";
import type { Cursor, Token } from "./cursor.js";
import { FlowReader, type Slot } from "./flow.js";
import { type Properties, readName, readProperty } from "./properties.js";
import { readBlock, readQuoted, takeWords } from "./scalar-text.js";
import { skimMap } from "./skim.js";
import { type OpenMap, roleOf, type ValueBuilder } from "./values.js";

/** Nearly every key is of this form, which needs no second look. */
const SIMPLE_KEY = /[A-Za-z][\w./-]{0,200}(?=:[ \n])/y;
/** Most lines are such a key and some plain words of ASCII. The match ends at the first token of the next line. */
const SIMPLE_ENTRY =
  /([A-Za-z][\w./-]{0,200}): ([\w/$][!-9;-~]*(?:(?::(?=[!-~])| (?=[!"$-9;-~]))[!-9;-~]*){0,200})\n *(?=[A-Za-z-])/y;
const BEFORE_COLON = /[ \t]*(?=:)/y;

/** Reads one document, whose maps and lists nest by indentation. */
export class BlockReader {
  private readonly flow: FlowReader;

  constructor(
    private readonly cursor: Cursor,
    private readonly values: ValueBuilder,
    /** Stands in for a CustomResourceDefinition's `spec`, which is most of the bytes in real trees, and is seldom asked for. */
    private readonly defer?: (origin: Origin) => MapNode,
  ) {
    this.flow = new FlowReader(cursor, values);
  }

  document(): Node {
    const { cursor } = this;
    const root = this.value({ indent: -1, role: "root" }, false);
    const token = cursor.peek();
    // Go stops at the end of the first value, and minds only what cannot be a token there.
    const isMisplaced = !cursor.opensBlock && (token === ":" || token === "-" || token === "?");
    if (isMisplaced || (token !== "end" && cursor.syntax === "standard")) throw this.unexpected(token);
    return root;
  }

  private value(slot: Slot, isInMap: boolean): Node {
    const { cursor, flow, values } = this;
    let properties: Properties | undefined;
    for (;;) {
      const emptyAt = cursor.position;
      const token = cursor.peek();
      const { column, opensBlock, position } = cursor;
      const mayAlign = token === "block" || (token === "-" && isInMap);
      if (column < slot.indent + (mayAlign ? 0 : 1)) return flow.content("end", slot, properties, emptyAt);
      if (token === "block") return values.scalar(readBlock(cursor, slot.indent), properties, slot.anchor);
      if (opensBlock && token === "-") return values.collection(position, properties, () => this.list(slot));
      if (opensBlock && (token === "?" || this.isAtKey())) return values.collection(position, properties, () => this.map(slot));
      if (token === "&" || token === "!") properties = readProperty(cursor, properties);
      else {
        const node = flow.content(token, slot, properties, emptyAt);
        if (opensBlock && (token === "[" || token === "{") && flow.isAtColonOf(position)) values.key(node, position);
        return node;
      }
    }
  }

  /** Looks ahead for a scalar or an alias with a colon after it. */
  private isAtKey(): boolean {
    const { cursor } = this;
    if (cursor.isAt(SIMPLE_KEY)) return true;
    const { position, lineStart } = cursor;
    let properties: Properties | undefined;
    let token = cursor.peek();
    for (; (token === "&" || token === "!") && cursor.lineStart === lineStart; token = cursor.peek())
      properties = readProperty(cursor, properties);
    if (cursor.lineStart === lineStart) {
      if (token === "plain") takeWords(cursor);
      else if (token === "quoted") readQuoted(cursor);
      else if (token === "*") readName(cursor);
    }
    const isKey =
      cursor.lineStart === lineStart &&
      cursor.position > position &&
      cursor.match(BEFORE_COLON) !== null &&
      this.flow.isAtColonOf(position);
    cursor.position = position;
    cursor.lineStart = lineStart;
    cursor.opensBlock = true;
    return isKey;
  }

  private list({ indent, anchor }: Slot): Node {
    const { cursor, values } = this;
    const { column, position } = cursor;
    const slot = { indent: column };
    const items: Node[] = [];
    for (let token: Token | undefined = "-"; token; token = this.nextEntry(column)) {
      // A list at its key's own column ends at the next key.
      if (token !== "-" && column === indent) break;
      if (token !== "-") throw cursor.problem("this line stands among the items of a list, but has no dash");
      cursor.take(true);
      items.push(this.value(slot, false));
    }
    return listNode(items, values.origin(position, values.end, anchor, "block"));
  }

  private map({ anchor, role }: Slot): Node {
    const { cursor, flow, values } = this;
    const { column, position } = cursor;
    const map: OpenMap = { entries: new Map(), role };
    for (let token: Token | undefined = cursor.peek(); token; token = this.nextEntry(column)) {
      if (token === "plain" && this.takeSimpleEntry(map, column)) continue;
      const start = cursor.position;
      const isExplicit = token === "?";
      if (token === "-" || token === ":") throw this.unexpected(token);
      if (isExplicit) cursor.take(true);
      const simple =
        token === "plain" && cursor.skip(SIMPLE_KEY)
          ? values.plainKey(cursor.text.slice(start, cursor.position), start)
          : undefined;
      const key = simple ?? (isExplicit ? values.key(this.value({ indent: column }, true), start) : flow.key(token, column));
      const hasColon = simple !== undefined || (isExplicit ? this.nextEntry(column) === ":" : flow.isAtColonOf(start));
      if (hasColon) cursor.take(isExplicit);
      else if (!isExplicit) throw cursor.problem("this line stands among the keys of a map, but has no colon and space", start);
      const slot = { indent: column, anchor: start, role: roleOf(role, key.text) };
      if (!hasColon) values.set(map, key, flow.content("end", slot, undefined, values.end));
      else if (role === "root" && key.text === "spec" && textAt(map.entries.get("kind")) === "CustomResourceDefinition")
        values.set(map, key, this.definitionSpec(slot));
      else values.set(map, key, this.value(slot, true));
    }
    return values.close(map, values.origin(position, values.end, anchor, "block"));
  }

  /** Takes a whole line in one step, unless its value may go on in the next. */
  private takeSimpleEntry(map: OpenMap, column: number): boolean {
    const { cursor, values } = this;
    const { position } = cursor;
    const line = cursor.match(SIMPLE_ENTRY);
    if (!line) return false;
    const key = line[1] ?? "";
    const text = line[2] ?? "";
    const start = position + key.length + 2;
    const end = start + text.length;
    if (cursor.position - end - 1 > column) {
      cursor.position = position;
      return false;
    }
    cursor.lineStart = end + 1;
    cursor.opensBlock = true;
    values.set(map, values.plainKey(key, position), values.scalar({ text, start, end, style: "plain" }, undefined, position));
    return true;
  }

  private definitionSpec(slot: Slot): Node {
    const { cursor, values, defer } = this;
    const { count } = values;
    // A value takes two characters at least, so a text this short is within the limit.
    const maySkim =
      slot.indent === 0 && cursor.text[cursor.position] === "\n" && count + cursor.text.length / 2 < LIMITS.valuesPerFile;
    const skimmed = defer && maySkim ? skimMap(cursor.text, cursor.position + 1) : undefined;
    if (defer && skimmed) {
      cursor.position = cursor.lineStart = skimmed.next;
      cursor.opensBlock = true;
      return defer(values.origin(skimmed.start, skimmed.end, slot.anchor, "block"));
    }
    const spec = this.value(slot, true);
    if (!defer || spec.kind !== "map") return spec;
    values.count = count;
    return defer(spec.origin);
  }

  /** The first token of the next entry of the map or list at this column. Undefined at its end. */
  private nextEntry(column: number): Token | undefined {
    const { cursor } = this;
    const token = cursor.peek();
    if (token === "end" || (cursor.opensBlock && cursor.column < column)) return undefined;
    if (!cursor.opensBlock || cursor.column > column) throw this.unexpected(token);
    return token;
  }

  private unexpected(token: Token): Error {
    const { cursor } = this;
    if (token === ":") return cursor.problem("a colon is out of place (check the indentation, or put the text in quotes)");
    if (cursor.opensBlock) return cursor.problem("this line's indentation does not match the lines above it");
    return cursor.problem("there is more on this line than one value (put the whole text in quotes)");
  }
}
