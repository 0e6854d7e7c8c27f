import type { Json, ListNode, MapNode } from "../node.js";
import type { Layout, Slot, Splice } from "./layout.js";

export type Collection = Exclude<Json, string | number | boolean | null>;

/** Entries or items that leave and join one map or list. */
export interface Membership {
  readonly removed: ReadonlySet<number>;
  /** By the index that they go before. */
  readonly added: ReadonlyMap<number, Collection>;
}

export function spliceBlock(layout: Layout, node: MapNode | ListNode, { removed, added }: Membership): Splice[] {
  const slots = layout.slots(node);
  const column = layout.column(slots[0]?.start ?? node.origin.start);
  const newLine = `\n${" ".repeat(column)}`;
  const splices: Splice[] = [];
  const insert = (at: number, text: string): number => splices.push({ start: at, end: at, text });
  // The first key of a list item shares its line with the dash. When it goes, the first key that stays moves up.
  const dashLine = slots[0] && !layout.startsLine(slots[0].start) ? slots[0] : undefined;
  let first = 0;
  while (dashLine && removed.has(first) && !added.has(first)) first++;
  if (dashLine && first > 0) {
    const end = slots[first]?.start ?? slots.at(-1)?.end ?? dashLine.end;
    splices.push({
      start: dashLine.start,
      end,
      text: commentsIn(layout, dashLine.start, end)
        .map((comment) => comment + newLine)
        .join(""),
    });
  }
  for (let index = first; index <= slots.length; index++) {
    const [previous, slot] = [index > first ? slots[index - 1] : undefined, slots[index]];
    const addition = added.get(index);
    const text = addition && layout.block(addition, column);
    if (slot && removed.has(index)) {
      if (text === undefined) splices.push(blockRemoval(layout, slot, newLine));
      else splices.push(...blockReplacement(layout, slot, text, newLine));
    } else if (text !== undefined && previous) {
      insert(layout.lineEnd(previous.end), newLine + text);
    } else if (text !== undefined && slot) {
      if (dashLine) insert(slot.start, text + newLine);
      else insert(startOfCommentsAbove(layout, slot.start), `${newLine.slice(1)}${text}\n`);
    } else if (text !== undefined) {
      insert(slots.at(-1)?.end ?? node.origin.end, text);
    }
  }
  return splices;
}

/** A comment at the end of the old text stays on the first line of the new. */
function blockReplacement(layout: Layout, slot: Slot, text: string, newLine: string): Splice[] {
  const lineEnd = layout.lineEnd(slot.end);
  const kept = layout.startsLine(slot.start) ? commentsIn(layout, slot.start, slot.end).map((comment) => comment + newLine) : [];
  const firstEnd = text.includes("\n") ? text.indexOf("\n") : text.length;
  return [
    { ...slot, text: kept.join("") + text.slice(0, firstEnd) },
    { start: lineEnd, end: lineEnd, text: text.slice(firstEnd) },
  ];
}

function blockRemoval(layout: Layout, slot: Slot, newLine: string): Splice {
  const end = layout.lineEnd(slot.end);
  const comments = commentsIn(layout, slot.start, end);
  if (comments.length > 0) return { start: slot.start, end, text: comments.join(newLine) };
  const lineStart = layout.lineStart(slot.start);
  if (lineStart === 0) return { start: 0, end: layout.text.indexOf("\n", end) + 1, text: "" };
  return { start: layout.lineEnd(lineStart - 1), end, text: "" };
}

function commentsIn(layout: Layout, start: number, end: number): string[] {
  const unquoted = layout.text.slice(start, end).replace(/(?<=[:[{,-]\s*)("(?:[^"\\\n]|\\.)*"|'[^'\n]*')/g, "");
  return Array.from(unquoted.matchAll(/(?<=\s)#.*/g), (match) => match[0]);
}

/** A comment above an item belongs to it, so nothing may come between them. */
function startOfCommentsAbove(layout: Layout, offset: number): number {
  let start = layout.lineStart(offset);
  while (
    start > 0 &&
    layout.text
      .slice(layout.lineStart(start - 1), start)
      .trimStart()
      .startsWith("#")
  )
    start = layout.lineStart(start - 1);
  return start;
}

export function spliceFlow(layout: Layout, node: MapNode | ListNode, { removed, added }: Membership): Splice[] {
  const slots = layout.slots(node);
  const first = slots[0];
  const newLine = first && layout.startsLine(first.start) ? `\n${" ".repeat(layout.column(first.start))}` : " ";
  const stays = (index: number): boolean => !removed.has(index) || added.has(index);
  const lastStaying = slots.findLastIndex((_, index) => stays(index));
  const splices: Splice[] = [];
  for (let index = 0; index <= slots.length; index++) {
    const [previous, slot, next] = [slots[index - 1], slots[index], slots[index + 1]];
    const addition = added.get(index);
    const text = addition && layout.flowItems(addition).join(`,${newLine}`);
    if (slot && text !== undefined) {
      splices.push(removed.has(index) ? { ...slot, text } : { start: slot.start, end: slot.start, text: `${text},${newLine}` });
    } else if (text !== undefined) {
      const at = previous?.end ?? node.origin.start + 1;
      splices.push({ start: at, end: at, text: lastStaying < 0 ? text : `,${newLine}${text}` });
    } else if (slot && !stays(index)) {
      const [start, end] =
        index < lastStaying || !previous
          ? [slot.start, index < lastStaying && next ? next.start : slot.end]
          : [previous.end, slot.end];
      const comments = commentsIn(layout, start, end).map((comment) => ` ${comment}\n${" ".repeat(layout.column(slot.start))}`);
      splices.push({ start, end, text: comments.join("") });
    }
  }
  return splices;
}
