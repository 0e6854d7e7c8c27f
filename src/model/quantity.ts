import type { Node } from "../yaml/node.js";

const DECIMAL_POWERS: Readonly<Record<string, number>> = { n: -3, u: -2, m: -1, k: 1, M: 2, G: 3, T: 4, P: 5, E: 6 };
const QUANTITY = /^(\+?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)(?:([KMGTPE])i|([numkMGTPE]))?$/;
const SECONDS_IN: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60, h: 3600 };

/** A Kubernetes quantity in thousandths, so that sums of CPU are exact. */
export function asMillis(node: Node): number | undefined {
  if (node.kind !== "scalar" || node.unknown !== undefined) return undefined;
  const [, digits, binary, decimal] = QUANTITY.exec(String(node.value)) ?? [];
  if (digits === undefined) return undefined;
  const scale = binary ? 1024 ** ("KMGTPE".indexOf(binary) + 1) : 1000 ** (DECIMAL_POWERS[decimal ?? ""] ?? 0);
  return Math.round(Number(digits) * scale * 1000);
}

/** A Go duration, such as `1h30m`, in seconds. */
export function asSeconds(node: Node): number | undefined {
  if (node.kind !== "scalar" || typeof node.value !== "string" || !/^(\d+(\.\d+)?(ms|s|m|h))+$/.test(node.value))
    return undefined;
  return [...node.value.matchAll(/([\d.]+)(ms|s|m|h)/g)].reduce(
    (sum, [, number, unit]) => sum + Number(number) * (SECONDS_IN[unit ?? ""] ?? 0),
    0,
  );
}
