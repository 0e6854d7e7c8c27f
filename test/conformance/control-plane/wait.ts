import { setTimeout as pause } from "node:timers/promises";

const POLL_MS = 250;
/** Far above what any step takes, so that a busy machine is slow and not wrong. */
const PATIENCE_SECONDS = 180;

/** Polls until the probe gives something. It fails only when time runs out. */
export async function until<T>(
  what: string,
  probe: () => Promise<T | false | undefined> | T | false | undefined,
  seconds = PATIENCE_SECONDS,
): Promise<T> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const result = await probe();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Waited ${seconds} s in vain until ${what}.`);
    await pause(POLL_MS);
  }
}
