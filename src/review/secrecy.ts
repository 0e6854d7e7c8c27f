import type { RenderedCluster } from "../render/output.js";
import type { Workspace } from "../source/workspace.js";
import { entriesAt } from "../yaml/node.js";

const MASK = "***";
/** Shorter values, such as `1` or `true`, turn up in ordinary words and numbers. They are never quoted as a variable's value either. */
const SHORTEST_MASKED = 4;
const SECRET_KIND = /\bkind["']?\s*:\s*["']?Secret\b/;
const SECRET_DATA = /^[\s{,-]*["']?(stringData|data)["']?\s*:/m;

/** Decides which repository text may be shown. Reports are read by more people than the repository is, and logs are kept. */
export class Secrecy {
  private readonly values: readonly string[];
  /** Files that a generator reads a Secret's content from. */
  private readonly files = new Set<string>();
  private readonly hiddenLines = new Map<string, { lines: readonly string[]; hidden: readonly boolean[] }>();

  constructor(
    private readonly workspace: Workspace,
    clusters: readonly RenderedCluster[],
  ) {
    const values = new Set(clusters.flatMap(({ secrets }) => [...secrets]));
    this.values = [...values].filter((value) => value.length >= SHORTEST_MASKED && !/^(true|false)$/.test(value)).sort((a, b) => b.length - a.length);
    for (const { kind, node } of clusters.flatMap(({ resources }) => resources)) {
      if (kind !== "Secret") continue;
      for (const { origin } of [...entriesAt(node, "data").values(), ...entriesAt(node, "stringData").values()]) {
        if (origin.source.path !== node.origin.source.path) this.files.add(origin.source.path);
      }
    }
  }

  /** Masks secret values. One that is also part of `beside`, a path that is shown anyway, is just a common word. */
  mask(text: string, beside: string): string {
    return this.values.reduce((masked, value) => (masked.includes(value) && !beside.includes(value) ? masked.replaceAll(value, MASK) : masked), text);
  }

  /** The file's lines in a range, or undefined when one of them may hold a secret. */
  linesOf(path: string, first: number, last: number): readonly string[] | undefined {
    if (this.files.has(path)) return undefined;
    const { lines, hidden } = this.read(path);
    const shown = lines.slice(first - 1, last);
    if (shown.length === 0 || hidden.slice(first - 1, last).includes(true)) return undefined;
    return shown.every((line) => this.mask(line, path) === line) ? shown : undefined;
  }

  /** Goes by the text, since a Secret that does not parse is still secret. */
  private read(path: string): { lines: readonly string[]; hidden: readonly boolean[] } {
    let file = this.hiddenLines.get(path);
    if (!file) {
      const documents = (this.workspace.text(path).content ?? "").replace(/\r?\n$/, "").split(/\r?\n(?=---)/);
      const parts = documents.map((text) => ({ lines: text.split(/\r?\n/), hidden: holdsSecret(path, text) }));
      file = { lines: parts.flatMap(({ lines }) => lines), hidden: parts.flatMap(({ lines, hidden }) => lines.map(() => hidden)) };
      this.hiddenLines.set(path, file);
    }
    return file;
  }
}

function holdsSecret(path: string, document: string): boolean {
  if (/^kind:\s*["']?Secret\b/m.test(document) || (SECRET_KIND.test(document) && SECRET_DATA.test(document))) return true;
  return (/\b(secretGenerator|SecretGenerator)\b/.test(document) && /\bliterals\b/.test(document)) || path.endsWith(".env");
}
