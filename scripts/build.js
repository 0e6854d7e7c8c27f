// Bundles the Action and the CLI, so that both run with no install.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

// Node 20 gives an object literal that starts with a spread a new hidden class on every call. js-yaml keeps its parser's
// state in one, which halves its speed over many small files. Starting with a plain key changes nothing else.
const steadyParserState = {
  name: "steady-parser-state",
  setup(bundler) {
    bundler.onLoad({ filter: /js-yaml\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/(const state = \{)(\s+\.\.\.DEFAULT_PARSER_OPTIONS,)/, '$1 filename: "",$2'),
    }));
  },
};

const outdir = process.argv[2] ?? "dist";
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: { index: "src/action.ts", cli: "src/cli.ts" },
  outdir,
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  loader: { ".md": "text" },
  plugins: [steadyParserState],
  legalComments: "linked",
  logLevel: "warning",
  // write-file-atomic hashes its own file name into its temporary names.
  define: { __filename: "import.meta.url" },
  // Bundled CommonJS dependencies call require() for Node's own modules.
  banner: { js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);' },
});
// A copy of dist/ alone has no other package.json to say that it is ESM.
writeFileSync(`${outdir}/package.json`, '{ "type": "module" }\n');
