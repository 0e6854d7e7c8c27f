import type { Resource } from "../../render/core/output.js";
import type { VariableUse } from "../../render/core/variable-source.js";
import type { Node } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { Remedy } from "../rule.js";

/** Past this, a suggestion is too long to review. */
const MOST_READERS_RENAMED = 20;

/** How many objects hold `${name}` as plain text. Something out of sight, such as a webhook, may have them substituted too. */
export function literalReaders(name: string, resources: readonly Resource[]): number {
  const reference = new RegExp(`\\$\\{#?${name}(?!\\w)`);
  const holds = (node: Node): boolean => {
    if (node.kind === "scalar") return node.unknown === undefined && !node.origin.via && reference.test(String(node.value));
    return node.kind === "list" ? node.items.some(holds) : !node.deferred && [...node.entries.values()].some(holds);
  };
  return resources.filter(({ node, applier }) => applier.tool === "flux" && holds(node)).length;
}

/** Finishes a rename. Verification turns it down where another cluster shares a reader and still has the old name. */
export function renameReaders(name: string, renamedTo: string, readers: readonly VariableUse[]): Remedy[] {
  if (readers.length > MOST_READERS_RENAMED || readers.some(({ template }) => template.includes("\n"))) return [];
  const reference = new RegExp(`(?<=(?<!\\$)\\$\\{#?)${name}(?!\\w)`, "g");
  const targets = readers.map(({ object, path, template }) => ({
    root: object,
    renamesVariables: true,
    changes: [{ op: "set", path, value: template.replace(reference, () => renamedTo) } as const],
  }));
  return [{ title: `Read ${code(renamedTo)} in place of ${code(name)}`, changes: [], placement: { targets } }];
}
