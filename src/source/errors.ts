/** A reason why the run cannot go on that the user can act on. It is printed without a stack trace. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return typeof error === "object" && error !== null && "message" in error ? String(error.message) : String(error);
}
