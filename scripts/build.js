// Bundles the Action and the CLI, so that both run with no install.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname } from "node:path";
import { build } from "esbuild";

/** Most runs use few of these, and loading them all takes as long as reviewing a small repository. Each gets a file in lib/. */
const LOADED_ON_USE = [
  ...["@eslint-community/regexpp", "ajv", "diff", "js-yaml", "picomatch", "re2js", "semver", "tar/parse"],
  ...["write-file-atomic", "yaml"],
];
const BUILT_IN_LOADED_ON_USE = ["node:fs/promises", "node:http", "node:https", "node:tls", "node:zlib"];

const fileOf = (name) => `lib/${name.replace("@", "").replace("/", "-")}`;

/** Stands in for such a module with one that loads it when it is called or an export is read. esbuild keeps an import's prototype. */
const loadOnUse = {
  name: "load-on-use",
  setup({ onResolve, onLoad }) {
    const filter = new RegExp(`^(${[...LOADED_ON_USE, ...BUILT_IN_LOADED_ON_USE].join("|")})$`);
    onResolve({ filter }, ({ path, importer }) => (importer.endsWith(".ts") ? { path, namespace: "on-use" } : undefined));
    onResolve({ filter: /./, namespace: "on-use" }, () => ({ external: true }));
    onLoad({ filter, namespace: "on-use" }, ({ path }) => {
      const contents = `let loaded;
        const load = () => (loaded ??= require("${isBuiltin(path) ? path : `./${fileOf(path)}.js`}"));
        module.exports = Object.setPrototypeOf((...args) => load()(...args), new Proxy({}, { get: (_, name) => load()[name] }));`;
      return { contents };
    });
  },
};

const outdir = process.argv[2] ?? "dist";

// Node reads a table much faster as JSON than as source code, and a large one faster still from a file of its own.
const LARGE_TABLE = 20_000;
const jsonAsText = {
  name: "json-as-text",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\/lib\/.*\.json$/ }, () => ({ external: true }));
    onLoad({ filter: /[\\/]knowledge[\\/].*\.json$/ }, ({ path }) => {
      const compact = JSON.stringify(JSON.parse(readFileSync(path, "utf8")));
      if (compact.length < LARGE_TABLE)
        return { contents: `export default JSON.parse(${JSON.stringify(compact)});`, loader: "js" };
      const file = `lib/${basename(dirname(path))}-${basename(path)}`;
      writeFileSync(`${outdir}/${file}`, `${compact}\n`);
      return { contents: `export default require("./${file}");`, loader: "js" };
    });
  },
};

const common = {
  outdir,
  bundle: true,
  platform: "node",
  // Node starts CommonJS sooner than ESM.
  format: "cjs",
  target: "node20",
  // Node scans all of the text at each start. Our own names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  legalComments: "linked",
  logLevel: "warning",
};
rmSync(outdir, { recursive: true, force: true });
await build({
  ...common,
  minify: true,
  entryPoints: LOADED_ON_USE.map((name) => ({ in: name, out: fileOf(name) })),
  // The same code as ES modules, which are joined into one scope and load in half the time.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
});
await build({
  ...common,
  entryPoints: { index: "src/action.ts", cli: "src/cli.ts" },
  loader: { ".md": "text" },
  plugins: [loadOnUse, jsonAsText],
});
writeFileSync(`${outdir}/package.json`, '{ "type": "commonjs" }\n');
