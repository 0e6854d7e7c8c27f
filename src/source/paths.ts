import { posix } from "node:path";

// Paths in a snapshot are relative to its root, use forward slashes, and the root itself is "".

const NEEDS_NORMALISING = /(^|\/)\.{0,2}(\/|$)/;
const LEADING_SLASH = /^\.?\//;

/** Joins and normalises. The result starts with `..` when it leaves the root. */
export function joinPath(...parts: string[]): string {
  const plain = parts.join("/").replace(LEADING_SLASH, "");
  if (!NEEDS_NORMALISING.test(plain)) return plain;
  const joined = posix.normalize(`./${plain}`).replace(/\/$/, "");
  return joined === "." ? "" : joined;
}

export function childPath(directory: string, name: string): string {
  return directory === "" ? name : `${directory}/${name}`;
}

export function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function leavesRoot(path: string): boolean {
  return path === ".." || path.startsWith("../") || path.startsWith("/");
}

/** True for the directory itself and for everything below it. */
export function isWithin(directory: string, path: string): boolean {
  return directory === "" || path === directory || (path.startsWith(directory) && path[directory.length] === "/");
}

export function relativePath(from: string, to: string): string {
  const plain = to.replace(LEADING_SLASH, "");
  return from === "" && !NEEDS_NORMALISING.test(plain) ? plain : posix.relative(`/${from}`, `/${to}`);
}
