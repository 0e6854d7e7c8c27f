import { deployment, HIDDEN_VARIABLES } from "./manifests.js";
import { testRule } from "./tester.js";

const flux = { postBuild: { substitute: { region: "eu" } } };
const tagged = (tag: string) => deployment({ container: { image: `web:v${tag}` } });

testRule("unresolved-variable", {
  flagged: {
    "a field that a rule reads": {
      objects: [deployment({ replicas: "${count}" })],
      flux,
      severity: "error",
      at: "replicas: ${count}",
    },
    "any other field": { objects: [tagged("${tag}")], flux, severity: "warning", at: "image: web:v${tag}", says: /empty string/ },
    "a line that many objects are made from, once": {
      objects: ["a", "b", "c", "d"].map((name) => deployment({ name })),
      flux,
      files: { "apps/kustomization.yaml": "resources: [objects.yaml]\ncommonAnnotations:\n  owner: team-${team}\n" },
      severity: "warning",
      at: "owner: team-${team}",
      says: /of 4 objects/,
    },
    "strict substitution": {
      objects: [tagged("${tag}")],
      flux,
      settings: { flux: "2.9" },
      severity: "error",
      at: "image: web:v${tag}",
      says: /strict/,
    },
    "a default that stays literal": {
      objects: [deployment({ replicas: "${count:=2}" })],
      flux: {},
      severity: "error",
      at: "replicas: ${count:=2}",
      says: /not even the default/,
    },
  },
  quiet: {
    "a defined variable": { objects: [tagged("${region}")], flux },
    "a default": { objects: [tagged("${tag:=1}")], flux },
    "no braces": { objects: [tagged("$tag")], flux },
    "an escape": { objects: [tagged("$${tag}")], flux },
    "substitution disabled": {
      objects: [
        deployment({ annotations: { "kustomize.toolkit.fluxcd.io/substitute": "disabled" }, container: { image: "${image}" } }),
      ],
      flux,
    },
    "a name that a hidden source may hold": { objects: [tagged("${tag}")], flux: HIDDEN_VARIABLES },
    "a shell's own default where Flux substitutes nothing": {
      objects: [deployment({ container: { args: ["${PORT:-80}"] } })],
      flux: {},
    },
  },
});
