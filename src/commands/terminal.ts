import { inert } from "../report/text-safety.js";
import { type TextStyle, textStyle } from "../report/text-style.js";
import type { ReviewRequest } from "../review/types/request.js";

export const EXIT = { passed: 0, failed: 1, couldNotRun: 2 } as const;

const WIDEST_TEXT = 120;
/** A run that ends sooner shows no progress at all. */
const QUIET_MS = 400;
const FRAME_MS = 100;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\u001b[K";

function isInteractive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

export function outputStyle(): TextStyle {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const color = !NO_COLOR && (FORCE_COLOR ? !/^(0|false)$/.test(FORCE_COLOR) : isInteractive(process.stdout));
  return textStyle({
    color,
    width: process.stdout.isTTY ? Math.min(process.stdout.columns || WIDEST_TEXT, WIDEST_TEXT) : undefined,
  });
}

/** Writes lines that may hold repository text to standard error. */
export function printToStderr(lines: readonly string[]): void {
  if (lines.length > 0) process.stderr.write(`${lines.map(inert).join("\n")}\n`);
}

/** Shows what a long run is doing, on a terminal, and leaves no trace of it. */
export async function withProgress<T>(request: ReviewRequest, work: (request: ReviewRequest) => Promise<T>): Promise<T> {
  if (!isInteractive(process.stderr)) return work(request);
  let activity = "Reading the repository";
  let nextFrameAt = performance.now() + QUIET_MS;
  let frames = 0;
  const draw = (): void => {
    if (performance.now() < nextFrameAt) return;
    nextFrameAt = performance.now() + FRAME_MS;
    process.stderr.write(
      CLEAR_LINE +
        `${SPINNER[frames++ % SPINNER.length]} ${inert(activity)}`.slice(0, (process.stderr.columns || WIDEST_TEXT) - 1),
    );
  };
  // Rendering blocks the event loop, so the timer only covers the waits for helm.
  const timer = setInterval(draw, FRAME_MS);
  const onProgress = (current: string): void => {
    activity = current;
    draw();
  };
  try {
    return await work({ ...request, onProgress });
  } finally {
    clearInterval(timer);
    if (frames > 0) process.stderr.write(CLEAR_LINE);
  }
}
