import { groupedBy } from "../../source/groups.js";
import { applyLineEdits, type LineEdit } from "../../source/line-edits.js";
import { textFile } from "../../source/snapshot.js";
import { Workspace } from "../../source/workspace.js";

/** Each edited file's new text. */
export function editedTexts(
  workspace: Workspace,
  fixes: readonly { readonly edits: readonly LineEdit[] }[],
): Map<string, string> {
  const edits = fixes.flatMap((fix) => fix.edits);
  const byPath = groupedBy(edits, ({ path }) => path);
  return new Map([...byPath].map(([path, own]) => [path, applyLineEdits(workspace.text(path).content ?? "", own)]));
}

export function withTexts(workspace: Workspace, texts: ReadonlyMap<string, string>): Workspace {
  return workspace.withChanges(new Map([...texts].map(([path, text]) => [path, textFile(text)])));
}
