import { RE2JS, RE2JSException } from "re2js";
import type { Origin } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";
import { refuse } from "./refusal.js";

export type TextTest = (text: string) => boolean;

/** True for a pattern whose only special character is the dot, as in nearly every name, group and image. */
export function isSimplePattern(pattern: string): boolean {
  return !/[\\^$|?*+()[\]{}]/.test(pattern);
}

export function isLiteralPattern(pattern: string): boolean {
  return isSimplePattern(pattern) && !pattern.includes(".");
}

export function startsWithSimplePattern(text: string, pattern: string): boolean {
  if (text.length < pattern.length) return false;
  for (let index = pattern.length - 1; index >= 0; index--)
    if (pattern[index] !== text[index] && pattern[index] !== ".") return false;
  return true;
}

/** Tests for a Go regular expression anywhere in a text, in linear time. */
export function searchFor(pattern: string, origin: Origin, shown = pattern): TextTest {
  if (isLiteralPattern(pattern)) return (text) => text.includes(pattern);
  try {
    const compiled = RE2JS.compile(pattern);
    return (text) => compiled.matcher(text).find();
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return refuse(origin, `kustomize reads ${code(shown)} as a regular expression, and it is not a valid one.`);
  }
}

export function matchWhole(pattern: string, origin: Origin): TextTest {
  const choices = pattern.replace(/^\((.*)\)$/, "$1").split("|");
  if (!choices.every(isSimplePattern)) return searchFor(`^(?:${pattern})$`, origin, pattern);
  return (text) => choices.some((choice) => text.length === choice.length && startsWithSimplePattern(text, choice));
}
