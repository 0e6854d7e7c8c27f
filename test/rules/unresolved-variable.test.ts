import { describe, expect, test } from "@jest/globals";
import { stringify } from "yaml";
import { applyFix, check } from "../support/check.js";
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

describe("a change that takes a variable away", () => {
  const API: Record<string, string> = {
    Kustomization: "kustomize.toolkit.fluxcd.io/v1",
    GitRepository: "source.toolkit.fluxcd.io/v1",
    PodDisruptionBudget: "policy/v1",
    Deployment: "apps/v1",
  };
  const object = (kind: string, name: string, rest: object, namespace = "flux-system") =>
    `---\n${stringify({ apiVersion: API[kind] ?? "v1", kind, metadata: { name, namespace }, ...rest })}`;
  const kustomization = (name: string, path: string, postBuild?: object) =>
    object("Kustomization", name, {
      spec: { interval: "1m", path, prune: true, sourceRef: { kind: "GitRepository", name: "flux-system" }, postBuild },
    });
  const VARS = { kind: "ConfigMap", name: "vars" };
  const cluster = (name: string, data: object, postBuild: object = { substituteFrom: [VARS] }) => ({
    [`clusters/${name}/flux-system/gotk-sync.yaml`]:
      object("GitRepository", "flux-system", { spec: { interval: "1m", url: "https://git.example.com/fleet" } }) +
      kustomization("flux-system", `./clusters/${name}`),
    [`clusters/${name}/apps.yaml`]: kustomization("apps", "./apps", postBuild),
    [`clusters/${name}/vars.yaml`]: object("ConfigMap", "vars", { data }),
  });
  const reader = (name: string, host: string) => ({
    [`apps/${name}.yaml`]: object("ConfigMap", name, { data: { host } }, "default"),
  });
  const pods = (replicas: string, budget: object) => {
    const selector = { matchLabels: { app: "web" } };
    const template = { metadata: { labels: { app: "web" } }, spec: { containers: [{ name: "web", image: "web:1" }] } };
    return {
      "apps/web.yaml":
        object("Deployment", "web", { spec: { replicas, selector, template } }, "default") +
        object(
          "PodDisruptionBudget",
          "web",
          { spec: { selector, unhealthyPodEvictionPolicy: "AlwaysAllow", ...budget } },
          "default",
        ),
    };
  };
  const READERS = { ...reader("cart", "cart.${domain}"), ...reader("mail", "mail.${domain}") };
  const BEFORE = { region: "eu", domain: "example.com", size: "3" };
  const RENAMED = { region: "eu", base_domain: "example.com", size: "3" };
  const review = async (after: Record<string, string>, apps: Record<string, string> = READERS) => {
    const base = { ...cluster("prod", BEFORE), ...apps };
    const files = { ...base, ...after };
    const { findings } = await check(files, { base });
    return { files, findings, told: findings.map(({ severity, title }) => `${severity}: ${title}`) };
  };

  test("is one error, on the new name, with the readers as evidence and a fix that renames them", async () => {
    const { files, findings, told } = await review(cluster("prod", RENAMED));
    expect(told).toEqual(["error: The variable `domain` is renamed to `base_domain` but still read in `prod`"]);
    expect(findings[0]!.location).toEqual({ path: "clusters/prod/vars.yaml", line: 9 });
    expect(findings[0]!.evidence.map(({ path }) => path)).toEqual(["apps/cart.yaml", "apps/mail.yaml"]);
    expect(applyFix(files, findings[0]!.fix)["apps/mail.yaml"]).toContain("mail.${base_domain}");
  });

  test.each([
    ["would break", READERS, RENAMED],
    [
      "would fall to its default",
      pods("${size:=1}", { maxUnavailable: 1 }),
      { region: "eu", domain: "example.com", web_size: "3" },
    ],
  ])("does not rename a reader that %s in another cluster", async (_, apps, after) => {
    const { findings } = await review(cluster("prod", after), { ...apps, ...cluster("test", BEFORE) });
    expect(findings).toMatchObject([{ clusters: ["prod"], fix: null }]);
  });

  test.each([
    ["its key", cluster("prod", { region: "eu" }), "clusters/prod/vars.yaml", "empty string"],
    ["the last key", cluster("prod", {}), "clusters/prod/vars.yaml", "substitutes nothing"],
    [
      "its source",
      cluster("prod", BEFORE, { substitute: { region: "eu" } }),
      "clusters/prod/apps.yaml",
      "no longer gets `ConfigMap flux-system/vars`",
    ],
  ])("by removing %s is one error", async (_, after, path, says) => {
    const { findings } = await review(after);
    expect(findings).toMatchObject([
      { severity: "error", location: { path }, message: expect.stringContaining(says), fix: null },
    ]);
  });

  test.each([
    ["deleted", object("ConfigMap", "other", { data: { a: "b" } })],
    ["renamed", object("ConfigMap", "vars-v2", { data: BEFORE })],
  ])("with a source that is %s and still asked for is one error", async (_, vars) => {
    // It names the source and changes with its variables, but is no more applied than the other readers.
    const containers = [{ name: "seed", image: "seed:1", args: ["copy", "vars", "${domain}"] }];
    const job = object("Job", "seed", { spec: { template: { spec: { restartPolicy: "Never", containers } } } });
    const { told } = await review({ "clusters/prod/vars.yaml": vars }, { ...READERS, "apps/job.yaml": job });
    expect(told).toEqual(["error: `flux-system/apps` needs a missing ConfigMap, `flux-system/vars` in `prod`"]);
  });

  test("is a warning when the reader takes a name that nothing defines, and falls to its default", async () => {
    const reading = (name: string) => pods(`\${${name}:=2}`, { maxUnavailable: 1 });
    expect((await review(reading("sise"), reading("size"))).told).toEqual([
      "warning: The variable `sise` falls to its default, and `size` is no longer read in `prod`",
    ]);
    const renamed = cluster("prod", { ...BEFORE, count: "3" });
    expect((await review({ ...reading("count"), ...renamed }, reading("size"))).told).toEqual([]);
  });

  test("stands for the build that fails because of it", async () => {
    const nested = {
      "apps/nested.yaml": kustomization("nested", "./regions/r-${region}"),
      "regions/r-eu/a.yaml": object("ConfigMap", "a", {}),
    };
    expect((await review(cluster("prod", { domain: "example.com" }), nested)).told).toEqual([
      "error: The variable `region` is taken away but still read in `prod`",
    ]);
  });

  test("is a warning when a source outside Git may supply it", async () => {
    const postBuild = { substituteFrom: [{ kind: "Secret", name: "outside" }, VARS] };
    const { findings } = await review(cluster("prod", RENAMED, postBuild), { ...READERS, ...cluster("prod", BEFORE, postBuild) });
    expect(findings).toMatchObject([
      { severity: "warning", message: expect.stringContaining("Unless `Secret flux-system/outside` supplies it") },
    ]);
  });

  test("is a warning when its readers fall to a default and nothing reads the new name, and hides no error", async () => {
    const after = cluster("prod", { region: "eu", domain: "example.com", web_size: "3" });
    expect((await review(after, pods("${size:=1}", { maxUnavailable: 1 }))).told).toEqual([
      "warning: The variable `size` is renamed to `web_size` but still read in `prod`",
    ]);
    const { findings } = await review(after, pods("${size:=1}", { minAvailable: 1 }));
    expect(findings.map(({ rule }) => rule)).toEqual(["pdb-blocks-drain", "unresolved-variable"]);
  });

  test("shows its readers again when it is ignored", async () => {
    const config = stringify({
      ignore: [{ rule: "unresolved-variable", resource: "ConfigMap/flux-system/vars", reason: "on purpose" }],
    });
    const { findings } = await review(cluster("prod", RENAMED), { ...READERS, ".unwedge.yaml": config });
    expect(findings.map(({ location }) => location.path)).toEqual(["apps/cart.yaml", "apps/mail.yaml"]);
  });

  test.each([
    [
      "the readers are renamed too",
      { ...cluster("prod", RENAMED), ...reader("cart", "${base_domain}"), ...reader("mail", "$${domain}") },
    ],
    [
      "it moves to another source",
      cluster("prod", { region: "eu" }, { substitute: { domain: "example.com" }, substituteFrom: [VARS] }),
    ],
    [
      "the readers get a default",
      { ...cluster("prod", { region: "eu" }), ...reader("cart", "${domain:=a}"), ...reader("mail", "${domain:-b}") },
    ],
    ["nothing reads it", cluster("prod", { domain: "example.com" })],
  ])("is quiet when %s", async (_, after) => {
    expect((await review(after)).told).toEqual([]);
  });
});
