import { setFlagsFromString } from "node:v8";

const LONG_RUN_MS = 2000;

/** Sets V8 up for one review. */
export function tuneEngine(): void {
  // A run is over in seconds, before Node 20 has won back the time that it spends optimising all but the hottest code.
  // Later versions have a quicker compiler for that.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--no-turbo-inlining --interrupt-budget=500000");
  // Much of what a review makes is kept, so the space for new objects is soon at its largest. Each step there copies them all.
  setFlagsFromString("--semi-space-growth-factor=16");
  // Where there is much memory, V8 lets garbage grow to several times what is in use. A short run is over before that matters.
  setTimeout(() => setFlagsFromString("--heap-growing-percent=30"), LONG_RUN_MS).unref();
}
