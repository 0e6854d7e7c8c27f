import js from "@eslint/js";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import { importX } from "eslint-plugin-import-x";
import tseslint from "typescript-eslint";

// Each folder's parts in order. A part may import only from those before it, and never from a file that lies beside the parts.
const layers = {
  src: "source yaml knowledge config render discover model simulate rules fixes review report publish hosts commands",
  "src/render": "core kustomize helm flux argocd",
  "src/review": "types settings judge compare describe effects trial drain",
};

const zones = Object.entries(layers).flatMap(([folder, names]) =>
  names.split(" ").map((part, index, parts) => ({
    target: `${folder}/${part}`,
    from: folder,
    except: parts.slice(0, index + 1),
    message: `${part}/ may import only from: ${parts.slice(0, index + 1).join(", ")}.`,
  })),
);

export default tseslint.config(
  { ignores: ["dist", ".tools", "coverage"] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ["src/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { "import-x": importX },
    settings: { "import-x/extensions": [".ts"], "import-x/resolver-next": [createTypeScriptImportResolver()] },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      eqeqeq: "error",
      "import-x/no-cycle": ["error", { ignoreExternal: true, includeTypes: true }],
      "import-x/no-restricted-paths": ["error", { basePath: import.meta.dirname, zones }],
    },
  },
  { files: ["**/*.{js,cjs}"], languageOptions: { globals: { process: "readonly", console: "readonly", URL: "readonly" } } },
  { files: ["test/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
);
