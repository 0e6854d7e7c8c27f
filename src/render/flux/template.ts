import { LIMITS } from "../../source/limits.js";

// The syntax of Flux's `${variable}` expressions, which is close to bash's but not the same.

export type Operator =
  "" | "default" | "length" | "substring" | "^" | "^^" | "," | ",," | "#" | "##" | "%" | "%%" | "/" | "//" | "/#" | "/%";

export interface Expression {
  readonly name: string;
  readonly operator: Operator;
  readonly operands: readonly Part[];
  /** As written, with its braces. */
  readonly text: string;
}

export type Part = string | Expression;

/** What Flux would refuse. The message is a phrase that quotes nothing. */
export class SubstitutionError extends Error {}

export function mayHoldVariables(text: string): boolean {
  return text.includes("$") && (text.includes("${") || text.includes("$$"));
}

export function parseTemplate(text: string): Part[] {
  return new TemplateParser(text).parts();
}

const NAME = /[\p{L}\p{Nd}_]+/uy;
const DEFAULT_SIGN = /:[-=?+]|=/y;
const CASE_SIGN = /[,^]{1,2}/y;
const TRIM_SIGN = /##?|%%?/y;
const REPLACE_SIGN = /\/[/#%]?/y;
const COLONS = /:+/y;
const SLASHES = /\/+/y;

class TemplateParser {
  private at = 0;

  constructor(private readonly text: string) {}

  parts(): Part[] {
    const parts: Part[] = [];
    while (this.at < this.text.length) parts.push(this.opens() ? this.expression(0) : this.literal("", ["$$"]));
    return parts;
  }

  private opens(): boolean {
    return this.text.startsWith("${", this.at);
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  /** Text up to the next expression or stop character. Each escape stands for its second character. */
  private literal(stops: string, escapes: readonly string[]): string {
    let result = "";
    let from = this.at;
    while (this.at < this.text.length) {
      // Outside an expression only a dollar sign matters, and scripts and schemas are long.
      if (stops === "" && (this.at = this.text.indexOf("$", this.at)) < 0) this.at = this.text.length;
      if (this.at === this.text.length) break;
      const character = this.text.charAt(this.at);
      if (character === "$" || character === "\\") {
        if (this.opens()) break;
        if (escapes.includes(this.text.slice(this.at, this.at + 2))) {
          result += this.text.slice(from, this.at);
          from = ++this.at;
        }
      } else if (stops.includes(character)) break;
      this.at++;
    }
    return result + this.text.slice(from, this.at);
  }

  private operand(depth: number, stops: string, escapes: readonly string[] = []): Part {
    if (this.opens()) return this.expression(depth + 1);
    const literal = this.literal(stops, escapes);
    if (literal === "") throw new SubstitutionError("an expression is incomplete");
    return literal;
  }

  private expression(depth: number): Expression {
    if (depth > LIMITS.nesting) throw new SubstitutionError("expressions are nested too deeply");
    const start = this.at;
    this.at += 2;
    const isLength = this.text[this.at] === "#";
    if (isLength) this.at++;
    const name = this.take(NAME);
    if (name === undefined) throw new SubstitutionError("an expression has no variable name");
    const operands: Part[] = [];
    const operator = isLength ? "length" : this.operation(depth, operands);
    if (this.text[this.at++] !== "}") throw new SubstitutionError("an expression has no closing brace where Flux expects one");
    return { name, operator, operands, text: this.text.slice(start, this.at) };
  }

  private operation(depth: number, operands: Part[]): Operator {
    if (this.take(DEFAULT_SIGN)) {
      while (this.text[this.at] !== "}") operands.push(this.operand(depth, "}"));
      return "default";
    }
    if (this.text[this.at] === ":") {
      this.at++;
      operands.push(this.operand(depth, ":}"));
      if (this.take(COLONS)) operands.push(this.operand(depth, "}"));
      return "substring";
    }
    const trim = this.take(TRIM_SIGN);
    if (trim) {
      operands.push(this.operand(depth, "}"));
      return trim as Operator;
    }
    const replace = this.take(REPLACE_SIGN);
    if (replace) {
      const escapes = ["$$", "\\/", "\\\\"];
      operands.push(this.operand(depth, "/", escapes));
      if (!this.take(SLASHES)) throw new SubstitutionError("a replacement has no second slash");
      if (this.text[this.at] !== "}") operands.push(this.operand(depth, "}", escapes));
      return replace as Operator;
    }
    const casing = this.take(CASE_SIGN) ?? "";
    // Flux takes a mixed pair for an operator that does nothing.
    return casing === ",^" || casing === "^," ? "" : (casing as Operator);
  }
}
