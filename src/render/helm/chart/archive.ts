import { gunzipSync } from "node:zlib";
import { Parser } from "tar/parse";
import { joinPath, leavesRoot } from "../../../source/paths.js";
import { CHART_LIMITS, type ChartFile, type ChartFiles, ChartProblem, checkChartSize, filesUnder } from "./chart.js";

const PACKED_SUBCHART = /^(charts\/[^/]+\/)*charts\/[^/_.][^/]*\.tgz$/;

/** Counts what the archives of one chart unpack to, however they nest. */
interface Tally {
  files: number;
  bytes: number;
}

/** The files of a packaged chart, without the folder that holds them. */
export function unpackChart(archive: Uint8Array, tally: Tally = { files: 0, bytes: 0 }, depth = 0): ChartFiles {
  if (depth > CHART_LIMITS.depth) throw new ChartProblem("its subcharts nest too deeply");
  const tar = inflate(archive);
  checkChartSize(tally.files, (tally.bytes += tar.length));
  const files = new Map<string, ChartFile>();
  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      const name = joinPath(entry.path.replaceAll("\\", "/").replace(/^[^/]*\/*/, ""));
      const chunks: Buffer[] = [];
      checkChartSize(++tally.files, tally.bytes);
      if (leavesRoot(name)) throw new ChartProblem("its archive has a path that leaves the chart");
      // A package's own .helmignore has done its work already.
      const wanted = entry.type === "File" && name !== "" && name !== ".helmignore";
      if (wanted) entry.on("end", () => files.set(name, { bytes: Buffer.concat(chunks) }));
      entry.on("data", (chunk) => chunks.push(chunk));
    },
  });
  parser.on("error", () => {
    throw new ChartProblem("its archive is corrupt");
  });
  parser.end(tar);
  return withSubchartsUnpacked(files, tally, depth + 1);
}

function inflate(archive: Uint8Array): Buffer {
  try {
    const tar = gunzipSync(archive, { maxOutputLength: CHART_LIMITS.bytes });
    // The tar parser would go on to inflate a second layer, with no limit.
    if (tar.readUInt16BE(0) !== 0x1f8b && tar.readUInt32BE(0) !== 0x28b52ffd) return tar;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") checkChartSize(0, Infinity);
  }
  throw new ChartProblem("its archive is corrupt");
}

export function withSubchartsUnpacked(files: ChartFiles, tally: Tally = { files: 0, bytes: 0 }, depth = 0): ChartFiles {
  const unpack = ([name, file]: [string, ChartFile]): [string, ChartFile][] =>
    PACKED_SUBCHART.test(name) ? filesUnder(`${name}.unpacked`, unpackChart(file.bytes, tally, depth)) : [[name, file]];
  return new Map([...files].flatMap(unpack));
}
