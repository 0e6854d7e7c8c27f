import { deployment } from "./manifests.js";
import { testRule } from "./tester.js";

const objects = [deployment()];

testRule("build-fails", {
  flagged: {
    "a missing file": {
      objects,
      files: { "apps/kustomization.yaml": "resources:\n  - objects.yaml\n  - gone.yaml\n" },
      severity: "error",
      at: "- gone.yaml",
    },
    "broken YAML": {
      objects,
      flux: {},
      files: { "apps/broken.yaml": "kind: ConfigMap\nkind: Secret\n" },
      severity: "error",
      at: "kind: Secret",
    },
  },
  quiet: {
    "a broken file that no cluster uses": {
      objects,
      files: { "apps/kustomization.yaml": "resources: [objects.yaml]\n", "apps/draft.yaml": "a: [\n" },
    },
  },
  undecided: {
    "a remote base": {
      objects,
      files: { "apps/kustomization.yaml": "resources: [objects.yaml, https://example.com/base.yaml]\n" },
      gap: /example\.com/,
    },
  },
});
