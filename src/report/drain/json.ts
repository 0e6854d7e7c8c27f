import type { DrainReport, Obstacle } from "../../review/types/drain.js";
import { printJson } from "../text-safety.js";

const FORMAT_VERSION = 1;

/** The machine-readable report that docs/reports.md describes. */
export function drainJson({ source, verdict, clusters }: DrainReport): string {
  return printJson({
    version: FORMAT_VERSION,
    source,
    verdict,
    clusters: clusters.map((cluster) => ({
      ...cluster,
      nodes: cluster.nodes.map((node) => ({ ...node, obstacles: node.obstacles.map(obstacleJson), time: node.time ?? null })),
    })),
  });
}

function obstacleJson({ fix, suppressed = false, ...obstacle }: Obstacle): object {
  const edits = fix?.edits.map(({ path, startLine, endLine, text }) => ({ path, startLine, endLine, text }));
  return { ...obstacle, suppressed, fix: fix ? { title: fix.title, note: fix.note, edits } : null };
}
