import {
  entriesAt,
  follow,
  isNull,
  nearestNode,
  nodeAt,
  type FieldPath,
  type Json,
  type MapNode,
  type Node,
} from "../../../yaml/node.js";
import type { Key } from "./layout.js";

/** True when the values say nothing of a key, so that the chart's default applies. A null on the way takes the default away. */
export function isUnset(values: MapNode, path: FieldPath): boolean {
  return !nodeAt(values, ...path) && !isNull(nearestNode(values, ...path));
}

/** Templates treat these as not set. */
export function isBlank(node: Node): boolean {
  if (node.kind === "scalar") return node.value === null || node.value === "";
  return node.kind === "list" ? node.items.length === 0 : node.entries.size === 0;
}

/**
 * The part of the values that configures one component. It may be spread over several maps, as with
 * `reloader` and `reloader.deployment`. Names are dotted, and a leading `/` starts from the chart's own top.
 */
export class Section {
  private readonly maps: readonly (Node | undefined)[];

  constructor(
    readonly values: MapNode,
    readonly homes: readonly [FieldPath, ...FieldPath[]],
    private readonly defaults: Readonly<Record<string, Json>> = {},
    private readonly top: FieldPath = [],
  ) {
    this.maps = homes.map((home) => nodeAt(values, ...home));
  }

  get home(): FieldPath {
    return this.homes[0];
  }

  /** Where the name is written, or else where it would go. */
  path(name: string): FieldPath {
    // A parent chart's globals win over its subchart's.
    if (name.startsWith("/global.") && nodeAt(this.values, ...name.slice(1).split("."))) return name.slice(1).split(".");
    if (name.startsWith("/")) return [...this.top, ...name.slice(1).split(".")];
    const tail = name.split(".");
    const home = this.homes[this.maps.findIndex((map) => nodeAt(map, ...tail))] ?? this.home;
    return [...home, ...tail];
  }

  key(name: string, fallback: Json | undefined = this.defaults[name]): Key {
    return { path: this.path(name), fallback };
  }

  node(name: string): Node | undefined {
    const node = this.lookUp(name);
    return isNull(node) ? undefined : node;
  }

  /** True when the key is there, even as a null. */
  mentions(name: string): boolean {
    return this.lookUp(name) !== undefined;
  }

  /** The first of the names that holds something. */
  firstWritten(names: readonly string[], kind?: Node["kind"]): string | undefined {
    return names.find((name) => {
      const node = this.node(name);
      return node && !isBlank(node) && (!kind || node.kind === kind);
    });
  }

  /** A scalar's value or its default. Undefined when it has neither, or cannot be seen. */
  value(name: string): Json | undefined {
    const node = this.lookUp(name);
    if (node) return node.kind === "scalar" && !node.unknown ? (node.value ?? undefined) : undefined;
    const fallback = this.defaults[name];
    return fallback !== undefined && isUnset(this.values, this.path(name)) ? fallback : undefined;
  }

  isOn(name: string): boolean {
    const value = this.value(name);
    return value === true || value === "true";
  }

  /** True when the switch is written and is not plainly on. What hangs on a switch that cannot be seen is left out. */
  isOff(name: string): boolean {
    return this.node(name) !== undefined && !this.isOn(name);
  }

  /** The section of a map below this one. */
  below(...path: FieldPath): Section {
    return new Section(this.values, [[...this.home, ...path]]);
  }

  /** The section of a map that is found by name. */
  within(name: string): Section {
    const inner = Object.entries(this.defaults).filter(([key]) => key.startsWith(`${name}.`));
    return new Section(
      this.values,
      [this.path(name)],
      Object.fromEntries(inner.map(([key, value]) => [key.slice(name.length + 1), value])),
    );
  }

  /** The keys of the maps directly below this one. */
  childNames(): string[] {
    const names: string[] = [];
    entriesAt(this.maps[0]).forEach((node, name) => node.kind === "map" && names.push(name));
    return names;
  }

  /** Every map of the values is asked for many names, so this builds no path. */
  private lookUp(name: string): Node | undefined {
    if (name[0] === "/") return nodeAt(this.values, ...this.path(name));
    const { maps } = this;
    const steps = stepsOf(name);
    for (let index = 0; index < maps.length; index++) {
      const node = follow(maps[index], steps);
      if (node) return node;
    }
    return undefined;
  }
}

const STEPS = new Map<string, readonly string[]>();

function stepsOf(name: string): readonly string[] {
  let steps = STEPS.get(name);
  if (!steps) STEPS.set(name, (steps = name.split(".")));
  return steps;
}
