import type { Placement, Resource } from "../render/core/output.js";
import type { FieldChange } from "../yaml/change.js";
import { overwritesVariable } from "../yaml/edit/locate.js";
import { writtenPlaceOf } from "../yaml/edit/written.js";
import { type Node, nodeAt, textAt } from "../yaml/node.js";
import type { Testbed } from "./trial.js";

/** The changes in each document that the object is merged from and that the change under review edits, such as a patch. */
export function* changedDocuments(
  { node, kind }: Resource,
  fields: readonly FieldChange[],
  testbed: Testbed,
): Generator<Placement> {
  // A list's items have other positions in a patch.
  if (fields.some(({ path }) => path.some((key) => typeof key === "number")) || overwritesVariable(node, fields)) return;
  const documents = new Set<Node>();
  const visit = (part: Node): void => {
    if (part.kind === "list") part.items.forEach(visit);
    else if (part.kind === "map" && !part.deferred) part.entries.forEach(visit);
    const document = testbed.change?.includes(part.origin.source.path) ? writtenPlaceOf(part)?.document : undefined;
    if (document && textAt(document, "kind") === kind) documents.add(document);
  };
  visit(node);
  for (const root of documents) {
    // Null in a patch removes what another document sets.
    const changes = fields.map((field): FieldChange =>
      field.op === "remove" && !nodeAt(root, ...field.path) ? { ...field, op: "set", value: null } : field,
    );
    yield { targets: [{ root, changes }] };
  }
}
