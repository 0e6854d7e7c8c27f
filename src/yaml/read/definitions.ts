import { LIMITS } from "../../source/limits.js";
import { deferredMap, listNode, type MapNode, mapAt, mapNode, type Node } from "../node.js";
import type { Origin } from "../origin.js";

/** Shorter texts are read faster than they are looked up. */
const SHORTEST = 4096;

interface Known {
  readonly document: Node;
  readonly offset: number;
}

/** The CustomResourceDefinitions that were read, by their text. Each cluster of a fleet has its own copy of Flux's. */
export class KnownDefinitions {
  private readonly byText = new Map<string, Known>();

  remember(text: string, offset: number, document: Node): void {
    if (text.length >= SHORTEST && mapAt(document, "spec")?.deferred) this.byText.set(text, { document, offset });
  }

  /** The same document, for the same text at an offset of another source. `open` reads its `spec` there. */
  copyAt(text: string, offset: number, source: Origin["source"], open: () => MapNode["entries"]): Node | undefined {
    // A file that could come near the limit has all its values counted.
    const known = text.length >= SHORTEST && source.text.length < LIMITS.valuesPerFile ? this.byText.get(text) : undefined;
    if (!known) return undefined;
    const shift = offset - known.offset;
    const copy = (node: Node): Node => {
      const { start, end, anchor, style } = node.origin;
      const origin = { source, start: start + shift, end: end + shift, anchor: anchor + shift, style, via: undefined };
      if (node.kind === "scalar") return { ...node, origin };
      if (node.kind === "list") return listNode(node.items.map(copy), origin);
      if (node.deferred) return deferredMap(origin, node.unopened, open);
      return mapNode(new Map(Array.from(node.entries, ([key, child]) => [key, copy(child)])), origin);
    };
    return copy(known.document);
  }
}
