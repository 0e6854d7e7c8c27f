import { type Import, importOf } from "../../render/core/imports.js";
import type { Problem, RenderedCluster } from "../../render/core/output.js";
import type { Hazard } from "../../rules/rule.js";
import type { Origin } from "../../yaml/origin.js";
import { code } from "../../yaml/prose.js";

// Nobody can edit another repository from here. So what lies there is reported on the line here that pulls it in.

/** The lines that lead to an origin, from the one in this repository down to the origin itself. */
function trailTo(origin: Origin, imports: readonly Import[]): Origin[] {
  const trail = [origin];
  let from = importOf(imports, origin.source.path);
  while (from && !trail.includes(from.at)) {
    trail.unshift(from.at);
    from = importOf(imports, from.at.source.path);
  }
  return trail;
}

export function localLine(origin: Origin, imports: readonly Import[]): Origin {
  return trailTo(origin, imports)[0] ?? origin;
}

export function withLocalProblems(cluster: RenderedCluster, imports: readonly Import[]): RenderedCluster {
  const local = <T extends Problem>(problem: T): T => {
    const { path } = problem.origin.source;
    const from = importOf(imports, path);
    const reason = problem.reason.replace(/`\.git\/[^`]*`/g, (span) => code(readable(span.slice(1, -1), imports)));
    if (!from) return reason === problem.reason ? problem : { ...problem, reason };
    return { ...problem, origin: localLine(problem.origin, imports), reason: `In ${code(from.nameOf(path))}: ${reason}` };
  };
  return imports.length === 0 ? cluster : { ...cluster, gaps: cluster.gaps.map(local), failures: cluster.failures.map(local) };
}

/** A build's own path for a remote file starts with that file's place in the workspace. */
function readable(path: string, imports: readonly Import[]): string {
  const located = path.includes("\\") ? path.slice(".git/".length).replaceAll("\\", "/") : path;
  return importOf(imports, located)?.nameOf(located) ?? located;
}

export function withLocalLine(hazard: Hazard, imports: readonly Import[]): Hazard {
  const [at = hazard.at, ...there] = imports.length === 0 ? [] : trailTo(hazard.at, imports);
  const subjectFrom = hazard.subject && importOf(imports, hazard.subject.node.origin.source.path);
  if (there.length === 0 && !subjectFrom) return hazard;
  const steps = there.map((origin) => ({
    origin,
    note: origin === hazard.at ? "it is written in another repository" : "that pulls in another",
  }));
  // A change of the revision can bring the hazard in, also where the value at fault is set here.
  const puller = subjectFrom && localLine(subjectFrom.at, imports);
  const quiet = puller && puller !== at ? [{ origin: puller, note: "this pulls it in", quiet: true }] : [];
  return { ...hazard, at, evidence: [...steps, ...hazard.evidence, ...quiet] };
}
