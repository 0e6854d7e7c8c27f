import { type Config, EMPTY_CONFIG } from "../../config/config.js";
import { type ConfigOptions, configOf, readConfig } from "../../config/load.js";
import { RULE_IDS } from "../../rules/index.js";
import { UserError } from "../../source/errors.js";
import { isSlipFor } from "../../source/slips.js";
import type { Workspace } from "../../source/workspace.js";
import { type MapNode, type Node, textAt } from "../../yaml/node.js";
import type { ReviewRequest } from "../types/request.js";
import { documentOf, type Statement, statementsOf } from "./statements.js";

const DEFAULT_FILES = [".unwedge.yaml", ".unwedge.yml"];

export function loadConfig(workspace: Workspace, request: ReviewRequest): Config {
  const file = findFile(workspace, request, request.configFile?.text);
  return file ? configOf(file.path, documentIn(file, request), optionsOf(request)) : EMPTY_CONFIG;
}

export function loadStatements(workspace: Workspace, request: ReviewRequest): Statement[] {
  const file = findFile(workspace, request, request.configFile?.text);
  return file ? statementsOf(documentIn(file, request)) : [];
}

/**
 * What the base says. When its file is broken, it is taken to say those of the head's statements whose words are in the broken text.
 * So a change that mends the file counts at once, and cannot use the occasion to loosen the review.
 */
export function loadBaseStatements(workspace: Workspace, request: ReviewRequest, head: readonly Statement[]): Statement[] {
  let file: ConfigFile | undefined;
  try {
    file = findFile(workspace, request, request.configFile?.baseText ?? request.configFile?.text);
    if (!file) return [];
    const document = documentIn(file, request);
    configOf(file.path, document, optionsOf(request));
    return statementsOf(document);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const words = wordsOf(file?.text.replace(/(^|\s)#.*/g, "") ?? "");
    return head.filter(({ keys, node, isItem }) => isWrittenIn(words, isItem ? "" : (keys.at(-1) ?? ""), node));
  }
}

export function configFrom(statements: readonly Statement[], request: ReviewRequest): Config {
  const path = statements[0]?.node.origin.source.path;
  return path === undefined ? EMPTY_CONFIG : configOf(path, documentOf(statements, path), optionsOf(request));
}

interface ConfigFile {
  readonly path: string;
  readonly text: string;
}

function findFile(workspace: Workspace, { configPath, configFile }: ReviewRequest, givenText = ""): ConfigFile | undefined {
  if (configFile && configPath === undefined) return { path: configFile.path, text: givenText };
  const path = configPath ?? DEFAULT_FILES.find((name) => workspace.kind(name) !== "missing");
  if (path === undefined) return undefined;
  const file = workspace.text(path);
  if (file.error !== undefined) throw new UserError(`Cannot read the configuration file ${path}: ${file.error}.`);
  return { path, text: file.content };
}

function documentIn({ path, text }: ConfigFile, request: ReviewRequest): MapNode {
  return readConfig(path, text, optionsOf(request));
}

function optionsOf({ configFile }: ReviewRequest): ConfigOptions {
  return {
    ruleIds: RULE_IDS,
    allowOutsidePaths: configFile !== undefined && (configFile.mayLeaveFolder ?? configFile.baseText === undefined),
    root: configFile?.root,
  };
}

function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s{}[\],:"']+/)
    .filter(Boolean);
}

/** Each value follows its key somewhere in the words. A name may be mistyped there, but a path or a glob may not. */
function isWrittenIn(words: readonly string[], key: string, node: Node): boolean {
  if (node.kind === "list") return node.items.every((item) => isWrittenIn(words, "", item));
  if (node.kind === "map")
    return [...node.entries].every(([field, value]) => field === "reason" || isWrittenIn(words, field, value));
  const wanted = wordsOf(`${key} ${textAt(node) ?? ""}`);
  const isMeant = (typed = "", word: string): boolean =>
    typed === word || (/^[a-z][a-z-]+$/.test(word) && isSlipFor(typed, word));
  return words.some((_, start) => wanted.every((word, index) => isMeant(words[start + index], word)));
}
