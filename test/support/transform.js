import { transformSync } from "esbuild";

// Jest runs the TypeScript through the compiler that also builds dist/; `tsc` checks the types separately.
export default {
  process(source, path) {
    const loader = path.endsWith(".md") ? "text" : "ts";
    return transformSync(source, { loader, format: "esm", target: "node20.19", sourcefile: path, sourcemap: "inline" });
  },
};
