import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { Ajv } from "ajv";
import schema from "../../docs/unwedge.schema.json" with { type: "json" };
import { EMPTY_CONFIG } from "../../src/config/config.js";
import { type ConfigOptions, configOf, readConfig } from "../../src/config/load.js";
import { UserError } from "../../src/source/errors.js";
import { locationOf } from "../../src/yaml/origin.js";
import { temporaryFolder } from "../support/repository.js";

const ruleIds = ["pdb-blocks-drain", "pdb-holds-unready-pods", "surge-has-no-room"];
const parseConfig = (path: string, text: string, options: ConfigOptions) =>
  configOf(path, readConfig(path, text, options), options);
const load = (text: string) => parseConfig(".unwedge.yaml", text, { ruleIds, allowOutsidePaths: false });

const FULL = `version: 1
clusters:
  prod:
    path: ./k8s/clusters/prod/
    sourceRoot: k8s
    kubernetes: 1.30
    flux: v2.9.1
    nodes: 3
    spareCapacity: false
    variables: { region: eu, replicas: 2, ratio: 1.10, enabled: true }
  local:
charts: { grafana: vendor\\grafana }
rules: { pdb-holds-unready-pods: off, surge-has-no-room: error }
exclude: ["./archive/**", old/]
ignore:
  - { rule: pdb-blocks-drain, resource: PodDisruptionBudget/db/primary, clusters: [prod], reason: switched over by hand }
`;

describe("a valid file", () => {
  test.each([
    ["LF", FULL],
    ["CRLF and a BOM", `\uFEFF${FULL.replaceAll("\n", "\r\n")}`],
  ])("is read with %s", (_name, text) => {
    const config = load(text);
    const prod = config.clusters.get("prod")!;
    expect(prod).toMatchObject({
      path: "k8s/clusters/prod",
      sourceRoot: "k8s",
      kubernetes: "1.30",
      flux: "2.9.1",
      nodes: 3,
      spareCapacity: false,
    });
    expect([...prod.variables!].map(([name, { value }]) => `${name}=${value}`)).toEqual([
      "region=eu",
      "replicas=2",
      "ratio=1.10",
      "enabled=true",
    ]);
    expect(locationOf(prod.variables!.get("region")!.origin)).toEqual({ path: ".unwedge.yaml", line: 10 });
    expect(config.clusters.get("local")).not.toHaveProperty("path");
    expect(Object.fromEntries(config.charts)).toEqual({ grafana: "vendor/grafana" });
    expect(Object.fromEntries(config.rules)).toEqual({ "pdb-holds-unready-pods": "off", "surge-has-no-room": "error" });
    expect(config.exclude).toEqual(["archive/**", "old/**"]);
    expect(config.ignore).toMatchObject([
      {
        rule: "pdb-blocks-drain",
        resource: "PodDisruptionBudget/db/primary",
        clusters: ["prod"],
        reason: "switched over by hand",
        location: { path: ".unwedge.yaml", line: 16 },
      },
    ]);
  });

  test.each(["", "# nothing yet\n", "---\n", "clusters:\nrules:\nignore:\nexclude:\ncharts:\n"])("%j sets nothing", (text) => {
    expect(load(text)).toEqual({ ...EMPTY_CONFIG, path: ".unwedge.yaml" });
  });

  test("may use __proto__ as a name", () => {
    expect(load("clusters: { __proto__: { nodes: 2 } }").clusters.get("__proto__")?.nodes).toBe(2);
  });
});

test("the published schema is a valid JSON Schema", () => {
  expect(new Ajv().validateSchema(schema)).toBe(true);
});

test.each([
  ["\nclustres: {}", ":2: `clustres` is not a setting. Did you mean `clusters`?"],
  ["clusters:\n  prod:\n    sourceroot: k8s", ":3: `sourceroot` is not a setting of `clusters.prod`. Did you mean `sourceRoot`?"],
  [
    "zzzzzzzz: 1",
    ":1: `zzzzzzzz` is not a setting. Use one of `version`, `clusters`, `charts`, `sources`, `private`, `rules`, `profiles`, `operators`, `exclude`, `ignore`.",
  ],
  ["rules:\n  pdb-block-drain: off", ":2: There is no rule `pdb-block-drain`. Did you mean `pdb-blocks-drain`?"],
  ["rules:\n  pdb-blocks-drain: warn", ":2: `rules.pdb-blocks-drain` cannot be `warn`. Did you mean `warning`?"],
  [
    "rules:\n  pdb-blocks-drain: false",
    ":2: `rules.pdb-blocks-drain` cannot be `false`. Use one of `error`, `warning`, `notice`, `off`.",
  ],
  ["ignore:\n  - reason: x\n    rule: surge", ":3: There is no rule `surge`. Did you mean `surge-has-no-room`?"],
  ["exclude:\n  - old\n  - '!old/keep'", ":3: `!old/keep` is negated, and a glob here cannot be. Name what to leave out."],
  ["ignore:\n  - rule: pdb-blocks-drain", ":2: `ignore[0]` needs a `reason`."],
  ["ignore:\n  - rule: pdb-blocks-drain\n    reason: ' '", ":3: `ignore[0].reason` must be text that is not empty."],
  ["ignore:\n  - rule: pdb-blocks-drain\n    reasn: x", ":3: `reasn` is not a setting of `ignore[0]`. Did you mean `reason`?"],
  [
    "ignore:\n  - { rule: pdb-blocks-drain, reason: x, resource: web }",
    ":2: `ignore[0].resource` must be Kind/namespace/name or Kind/name.",
  ],
  ["clusters:\n  a/b: { nodes: three }", ":2: `clusters.a/b.nodes` must be a whole number."],
  ["clusters:\n  prod: { nodes: 0 }", ":2: `clusters.prod.nodes` must be at least 1."],
  ["clusters:\n  prod: { kubernetes: 1 }", ":2: `clusters.prod.kubernetes` must be a version such as 1.34."],
  ['clusters:\n  prod: { nodes: "3" }', ":2: `clusters.prod.nodes` must be a whole number. Remove the quotes."],
  ["ignore:\n  - rule: pdb-blocks-drain\n    reason:", ":3: `ignore[0].reason` must be text. It is empty."],
  ["exclude: archive", ":1: `exclude` must be a list."],
  ["- a", ":1: The configuration must be a map."],
  [
    "version: 2\nfuture: true",
    ":1: This is version 2 of the configuration format, and this unwedge reads version 1. Upgrade unwedge.",
  ],
  ["version: 0", ":1: `version` must be `1`."],
  ["rules: {}\n---\nrules: {}", ":3: The configuration must be one YAML document, and a second starts here."],
  ["rules: {}\nrules: {}", ':2: This is not valid YAML: the key "rules" appears twice in one map.'],
  [
    "clusters:\n  prod: { path: a/../../b }",
    ":2: `a/../../b` lies outside the repository. Give a path from the repository's root.",
  ],
  ["charts:\n  web: /srv/web", ":2: `/srv/web` lies outside the repository. Give a path from the repository's root."],
])("%j is refused", (text, message) => {
  expect(() => load(text)).toThrow(new UserError(`.unwedge.yaml${message}`));
});

test.each([
  ["```yaml\nrules: {}\nexclude: []\n```\n", "Remove the Markdown fence"],
  ["version:\u00a01\nrules: {}\n", "Line 1 has a no-break space"],
])("the cause of pasted %j is named", (text, hint) => {
  expect(() => load(text)).toThrow(hint);
});

test("several mistakes are all told, in the file's order", () => {
  expect(() => load("rules: { nope: off }\nexclud: []")).toThrow(
    /^\.unwedge\.yaml:1: There is no rule.*\n\.unwedge\.yaml:2: `exclud`/,
  );
});

test("a file that the user named may map charts outside the repository", () => {
  const top = temporaryFolder({ "repo/vendor/a/Chart.yaml": "", "settings/beside/Chart.yaml": "" });
  const root = join(top, "repo");
  const chartsOf = (path: string, text: string) =>
    Object.fromEntries(parseConfig(path, text, { ruleIds, allowOutsidePaths: true, root }).charts);
  expect(
    chartsOf(join(top, "settings/u.yaml"), `charts: { a: vendor/a, b: beside, c: ../other, d: ${top}/d, e: ${root}/vendor/a }`),
  ).toEqual({
    a: "vendor/a",
    b: join(top, "settings/beside"),
    c: join(top, "other"),
    d: join(top, "d"),
    e: "vendor/a",
  });
  expect(chartsOf(".unwedge.yaml", "charts: { up: ../other }")).toEqual({ up: join(top, "other") });
});
