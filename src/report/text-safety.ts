// Reports reach terminals and CI logs, and repository text must not be able to drive either.

/** Controls other than tab and line feed, line and paragraph separators, and what reorders text. */
const CONTROLS = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line in which controls are spelt out. GitHub's runner obeys `::` at the start of a line, and `##[` anywhere. */
export function inert(text: string): string {
  return text
    .replace(/\r?\n/g, " ")
    .replace(CONTROLS, unicodeEscape)
    .replace(/##(?=\[|vso\[)/g, "# #")
    .replace(/^(\s*):(?=:)/, "$1\\:");
}

/** JSON that reads back as the same value, with the same characters escaped. */
export function printJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)
    .replace(CONTROLS, unicodeEscape)
    .replace(/#(?=#(\[|vso\[))/g, unicodeEscape)}\n`;
}
