import { groupedBy } from "../source/groups.js";
import { baseName } from "../source/paths.js";
import { environmentIn, namesFor } from "./layout.js";

export interface KeyedFile {
  readonly path: string;
  /** What it defines that cannot be in one cluster twice. */
  readonly keys: readonly string[];
}

export interface Alternative<File> {
  /** Absent when the folder's files all go together. */
  readonly variant?: string;
  readonly files: readonly File[];
}

export function repeatedKeys(files: readonly KeyedFile[]): Set<string> {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const key of files.flatMap((file) => [...new Set(file.keys)])) (seen.has(key) ? repeated : seen).add(key);
  return repeated;
}

/** Files of one folder that define the same thing are alternatives. Each goes with its environment's files and with those that all share. */
export function alternativesAmong<File extends KeyedFile>(files: readonly File[]): Alternative<File>[] {
  const repeated = repeatedKeys(files);
  if (repeated.size === 0) return files.length > 0 ? [{ files }] : [];
  const variantOf = ({ path, keys }: File): string | undefined =>
    environmentIn(baseName(path)) ?? (keys.some((key) => repeated.has(key)) ? baseName(path).replace(/\.\w+$/, "") : undefined);
  const variants = groupedBy(files, variantOf);
  const shared = variants.get(undefined) ?? [];
  return [...variants].flatMap(([variant, own]) => (variant === undefined ? [] : [{ files: [...own, ...shared], variant }]));
}

export function namesOfAlternative(folder: string, variant: string | undefined): string[] {
  if (variant === undefined) return namesFor(folder);
  return [...(environmentIn(variant) === variant ? [variant] : []), ...namesFor(folder).map((name) => `${name}/${variant}`)];
}
