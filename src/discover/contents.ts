import { distance } from "fastest-levenshtein";
import type { Workspace } from "../source/workspace.js";
import { itemsAt, type Node, presentAt, textAt } from "../yaml/node.js";
import { type ParsedYaml, parseYaml, readYaml } from "../yaml/parse.js";

// What a single file holds, before anything is built. A mistake in a file must not take its cluster out of the review,
// so an object with a misspelt type, and a file that no longer parses, still count as what they were meant to be.

/** A type of object that leads a controller to other files. */
export interface ControllerType {
  readonly group: string;
  readonly kinds: readonly string[];
  /** Found in every file that holds one, whichever of the group and the kind is misspelt. */
  readonly words: RegExp;
}

export const FLUX_KUSTOMIZATION: ControllerType = {
  group: "kustomize.toolkit.fluxcd.io",
  kinds: ["Kustomization"],
  words: /\bKustomization\b|kustomize\.toolkit/,
};
export const ARGO_APPLICATION: ControllerType = {
  group: "argoproj.io",
  kinds: ["Application", "ApplicationSet"],
  words: /\bApplication(Set)?\b|(?<!\.)argoproj\.io/,
};

/** In double quotes, an escape can spell a letter, and an escaped line break can split a word. */
const ESCAPED_LETTER = /\\((x|u00|U000000)([46][1-9a-fA-F]|[57][\daA])|(?<=[a-zA-Z]\\)[\r\n])/;
const DEFINITION = /^(---\r?\n)?(#.*\r?\n)*apiVersion: apiextensions\.k8s\.io\/v1\r?\nkind: CustomResourceDefinition\r?\n/;

export function mentions(workspace: Workspace, file: string, ...words: readonly string[]): boolean {
  const text = workspace.text(file).content ?? "";
  return words.some((word) => text.includes(word));
}

/** False only when no key or value of the file can match, which spares parsing it. */
export function mayHold(workspace: Workspace, file: string, pattern: RegExp): boolean {
  const text = workspace.text(file).content ?? "";
  return pattern.test(text) || (text.includes("\\") && escapesLetters(workspace, file));
}

function escapesLetters(workspace: Workspace, file: string): boolean {
  return workspace.memo(`escapes-letters:${file}`, () => ESCAPED_LETTER.test(workspace.text(file).content ?? ""));
}

/** The documents of a file, with lists opened. */
export function objectsIn(workspace: Workspace, file: string, { documents } = readYaml(workspace, file)): readonly Node[] {
  return documents.flatMap((document) =>
    textAt(document, "kind")?.endsWith("List") && presentAt(document, "items") ? itemsAt(document, "items") : [document],
  );
}

/** The file without its CRDs, for a search for other kinds. CRDs are most of an installation's file, and slow to parse. */
export function withoutDefinitions(workspace: Workspace, file: string): ParsedYaml {
  if (!mentions(workspace, file, "apiVersion: apiextensions.k8s.io/")) return readYaml(workspace, file);
  return workspace.memo(`without-definitions:${file}`, () => {
    const documents = (workspace.text(file).content ?? "").split(/^(?=---)/m);
    return parseYaml(file, documents.filter((text) => !DEFINITION.test(text)).join(""));
  });
}

export function isMeantAs({ group, kinds }: ControllerType, object: Node): boolean {
  const [written, kind] = [textAt(object, "apiVersion") ?? "", textAt(object, "kind") ?? ""];
  const isNear = (typed: string, meant: string): boolean => distance(typed.toLowerCase(), meant.toLowerCase()) <= 2;
  const [writtenGroup = ""] = written.split("/");
  return kinds.includes(kind) ? isNear(writtenGroup, group) : writtenGroup === group && kinds.some((own) => isNear(kind, own));
}

export function holds(workspace: Workspace, file: string, type: ControllerType): boolean {
  return workspace.memo(`holds:${type.group}:${file}`, () => {
    if (!mayHold(workspace, file, type.words)) return false;
    const parsed = withoutDefinitions(workspace, file);
    const { error } = parsed;
    if (!error) return objectsIn(workspace, file, parsed).some((object) => isMeantAs(type, object));
    return error.overLimit
      ? mentions(workspace, file, type.group)
      : !isTemplate(workspace, file) && writes(workspace, file, type);
  });
}

/** The same for text that does not parse as a whole, such as a chart's template. */
export function writes(workspace: Workspace, file: string, { group, kinds }: Omit<ControllerType, "words">): boolean {
  return (
    mentions(workspace, file, group) &&
    valuesOnLines(workspace, file, "apiVersion").some((apiVersion) => apiVersion.startsWith(`${group}/`)) &&
    valuesOnLines(workspace, file, "kind").some((kind) => kinds.includes(kind))
  );
}

/** Does the file hold Kubernetes objects, or did it before it broke? */
export function isManifest(workspace: Workspace, file: string): boolean {
  if (!mayHold(workspace, file, /apiVersion/) || !mayHold(workspace, file, /kind/)) return false;
  const { documents, error } = readYaml(workspace, file);
  if (!error) return documents.some((node) => presentAt(node, "apiVersion") && presentAt(node, "kind"));
  if (error.overLimit) return mentions(workspace, file, "apiVersion");
  const text = `\n${workspace.text(file).content?.trimStart()}`;
  if (text.startsWith("\n{")) return ['"apiVersion"', '"kind"'].some((key) => text.slice(2).trimStart().startsWith(key));
  const isVersion = (apiVersion: string): boolean => /(^|\/)v\d/.test(apiVersion);
  return (
    text.includes("\napiVersion:") && text.includes("\nkind:") && valuesOnLines(workspace, file, "apiVersion").some(isVersion)
  );
}

/** For a file that does not parse: is that because some tool has yet to fill it in? */
export function isTemplate(workspace: Workspace, file: string): boolean {
  const text = `\n${workspace.text(file).content}`;
  return ["{{", "{%", "<%", "#{"].some((mark) => text.includes(mark)) && !text.includes("\n<<<<<<< ");
}

export function isBroken(workspace: Workspace, file: string): boolean {
  const { error } = readYaml(workspace, file);
  return error !== undefined && (error.overLimit || !isTemplate(workspace, file));
}

/** The values of a key in text that does not parse as a whole, from each line that parses by itself. */
export function valuesOnLines(workspace: Workspace, file: string, key: string): readonly string[] {
  return workspace.memo(`values-on-lines:${key}:${file}`, () => {
    const lines = (workspace.text(file).content ?? "").split("\n").filter((line) => line.includes(key));
    const nodes = [...new Set(lines.map((line) => line.trim()))].flatMap((line) => parseYaml(file, line).documents);
    return nodes.flatMap((node) => valuesOfKey(node, key));
  });
}

/** The text under a key, at any depth. */
export function valuesOfKey(node: Node, key: string): string[] {
  if (node.kind === "scalar") return [];
  const own = textAt(node, key);
  const children = node.kind === "list" ? node.items : [...node.entries.values()];
  return [...(own === undefined ? [] : [own]), ...children.flatMap((child) => valuesOfKey(child, key))];
}
