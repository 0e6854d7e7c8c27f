import js from "@eslint/js";
import tseslint from "typescript-eslint";

// The pipeline, in order, with what each stage may import besides itself.
const stages = {
  source: [],
  yaml: ["source"],
  config: ["source", "yaml"],
  render: ["source", "yaml", "config"],
  model: ["source", "yaml", "config", "render"],
  rules: ["yaml", "render", "model"],
  fixes: ["source", "yaml", "render", "model", "rules"],
  review: ["source", "yaml", "config", "render", "model", "rules", "fixes"],
  report: ["yaml", "review"],
  github: ["source", "yaml", "review", "report"],
  commands: ["source", "yaml", "config", "render", "rules", "review", "report"],
};

const importDirection = Object.entries(stages).map(([stage, allowed]) => {
  const forbidden = Object.keys(stages).filter((other) => other !== stage && !allowed.includes(other));
  const message = `${stage}/ may import only from: ${allowed.join(", ") || "itself"}.`;
  return {
    files: [`src/${stage}/**/*.ts`],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex: `^(\\.\\./)+(${forbidden.join("|")})/`, message }] }] },
  };
});

export default tseslint.config(
  { ignores: ["dist", ".tools", "coverage"] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ["src/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error", eqeqeq: "error" },
  },
  { files: ["**/*.js", "**/*.cjs"], languageOptions: { globals: { process: "readonly", console: "readonly", URL: "readonly" } } },
  { files: ["test/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  importDirection,
);
