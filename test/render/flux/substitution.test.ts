import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { expand } from "../../../src/render/flux/expand.js";
import { parseTemplate, SubstitutionError } from "../../../src/render/flux/template.js";
import { sourceTextOf } from "../../../src/yaml/origin.js";
import type { Texts } from "../../support/check.js";
import {
  configMap,
  deployment,
  fieldOf,
  flux,
  namesOf,
  object,
  onlyCluster,
  placeOf,
  valueOf,
  variablesFrom,
} from "./manifests.js";
import { noise, templates, VARIABLES } from "./templates.js";

const CIPHERTEXT = "ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]";
const encrypted = (name: string, ...keys: string[]) =>
  object("v1", "Secret", name, {
    stringData: Object.fromEntries(keys.map((key) => [key, CIPHERTEXT])),
    sops: { mac: CIPHERTEXT },
  });

function clusterWith(value: unknown, spec: Record<string, unknown>, sources = "", more: Texts = {}) {
  return onlyCluster({
    "clusters/prod/app.yaml": flux("app", "./app", spec),
    "clusters/prod/sources.yaml": sources,
    "app/app.yaml": configMap("subject", { value }),
    ...more,
  });
}

const subject = (cluster: Awaited<ReturnType<typeof clusterWith>>) => fieldOf(cluster, "subject", "data", "value");

describe("operators and types", () => {
  test.each<[string, unknown]>([
    ["${N}", 3],
    ["${YES}", true],
    ["${OCTAL}", 493],
    ["${LIST}", ["a", "b"]],
    ["${NOTE}", "a"],
    ["${EMPTY}", null],
    ["${QUOTE}${N}${QUOTE}", "3"],
    ['${UNSET:="3"}', "3"],
    ["x: ${N}", "x: 3"],
    ["one\n${N}\n", "one\n3\n"],
    ["${EMPTY:=d} ${X:+d} ${UNSET:-${N}}", "d aB.c.c 3"],
    ["${X^}/${X^^}/${X,,}/${#X}", "AB.c.c/AB.C.C/ab.c.c/6"],
    ["${X:1}/${X:1:2}", "B.c.c/B."],
    ["${X#*.}/${X##*.}/${X%.*}/${X%%.*}", "c.c/c/aB.c/aB"],
    ["${X/./-} ${X//./-} ${X/#a/z} ${X/%c/z}", "aB-c.c aB-c-c zB.c.c aB.c.z"],
    ["$X $(X) a$$b $${X}", "$X $(X) a$b ${X}"],
  ])("%j gives %j", async (template, expected) => {
    expect(valueOf(await clusterWith(template, { postBuild: { substitute: VARIABLES } }), "subject", "data", "value")).toEqual(
      expected,
    );
  });

  test.each(["${}", "${a.b}", "${X-d}", "${{ X }}", "${X", "${X:1:-1}", "${PAIR}"])(
    "%j fails the build at its line",
    async (template) => {
      const cluster = await clusterWith(template, { postBuild: { substitute: VARIABLES } });
      expect(cluster.failures.map(placeOf)).toEqual(["app/app.yaml:8"]);
      expect(namesOf(cluster, "ConfigMap")).toEqual([]);
    },
  );

  test("a failure that follows from an unset variable names it", async () => {
    const { failures } = await clusterWith("image:${TAG}", { postBuild: { substitute: VARIABLES } });
    expect(failures.map(({ reason }) => reason)).toEqual([expect.stringContaining("It lacks a value for `TAG`.")]);
  });

  test("keys are substituted too", async () => {
    const cluster = await clusterWith({ "${X}-key": 1 }, { postBuild: { substitute: VARIABLES } });
    expect(valueOf(cluster, "subject", "data", "value")).toEqual({ "aB.c.c-key": 1 });
  });

  test("a schema is substituted when it is read, and can fail the build", async () => {
    const definition = (description: string) => ({
      "app/crd.yaml": object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "things", { spec: { description } }),
    });
    const spec = { postBuild: { substitute: VARIABLES } };
    expect(valueOf(await clusterWith("", spec, "", definition("is ${X}")), "things", "spec", "description")).toBe("is aB.c.c");
    expect((await clusterWith("", spec, "", definition("is ${a.b}"))).failures).toHaveLength(1);
  });

  test("any text is expanded or refused", () => {
    const outcome = (text: string) => {
      try {
        return expand(parseTemplate(text), (name) => ({ value: VARIABLES[name] }), false).text;
      } catch (error) {
        return error;
      }
    };
    fc.assert(
      fc.property(
        fc.oneof(noise, templates),
        (text) => typeof outcome(text) === "string" || outcome(text) instanceof SubstitutionError,
      ),
      { seed: 3, numRuns: 3000 },
    );
    fc.assert(
      fc.property(noise, (text) => outcome(text.replaceAll("$", () => "$$")) === text),
      { seed: 3, numRuns: 500 },
    );
    expect(outcome("${X:=".repeat(50_000))).toBeInstanceOf(SubstitutionError);
    expect(outcome(`${"${X//c/".repeat(60)}c${"}".repeat(60)}`)).toBeInstanceOf(SubstitutionError);
  });
});

describe("where values come from", () => {
  test("later sources win, and inline values beat them all", async () => {
    const sources =
      configMap("first", { a: "1", b: "1", c: "1" }) + object("v1", "Secret", "second", { data: { b: btoa("2"), c: btoa("2") } });
    const { postBuild } = variablesFrom("ConfigMap/first", "Secret/second");
    expect(
      subject(await clusterWith("${a}-${b}-${c}", { postBuild: { ...postBuild, substitute: { c: "3" } } }, sources)),
    ).toMatchObject({
      value: "1-2-3",
    });
  });

  test("a scalar keeps its own origin and gains a step for each variable", async () => {
    const { origin } = subject(
      await clusterWith("${a}-${b:=2}", variablesFrom("ConfigMap/vars"), configMap("vars", { a: "one\nline" })),
    )!;
    expect(sourceTextOf(origin)).toBe("${a}-${b:=2}");
    expect(origin.via).toEqual([
      expect.objectContaining({ kind: "variable", name: "a", value: "oneline" }),
      { kind: "variable", name: "b" },
    ]);
    expect(placeOf(origin.via![0]!)).toBe("clusters/prod/sources.yaml:8");
  });

  test("a Secret's value is listed as secret and left out of the step", async () => {
    const cluster = await clusterWith(
      "${token}",
      variablesFrom("Secret/vars"),
      object("v1", "Secret", "vars", { stringData: { token: "hunter2" } }),
    );
    expect(cluster.secrets).toEqual(new Set(["hunter2"]));
    expect(subject(cluster)!.origin.via![0]).toMatchObject({ secret: true, value: undefined });
  });

  test("a bad name fails the build even when it is unused", async () => {
    expect(
      (await clusterWith("x", variablesFrom("ConfigMap/vars"), configMap("vars", { "a-b": "1" }))).failures.map(placeOf),
    ).toEqual(["clusters/prod/sources.yaml:8"]);
  });
});

describe("what cannot be seen", () => {
  test("an encrypted Secret hides only the names that it lists", async () => {
    const cluster = await clusterWith(
      ["${token:=none}", "${replicas:=2}"],
      variablesFrom("Secret/vars"),
      encrypted("vars", "token"),
    );
    expect(subject(cluster)).toMatchObject({
      items: [{ value: "${token:=none}", unknown: expect.stringContaining("encrypted") }, { value: 2 }],
    });
    expect(cluster.gaps.map(({ reason }) => reason)).toEqual([expect.stringContaining("`token` is not known")]);
    expect(cluster.variableSources).toMatchObject([{ name: "Secret flux-system/vars", state: "encrypted" }]);
  });

  test("a source outside Git may hold any name", async () => {
    const cluster = await clusterWith(
      ["${a:=1}", "${b}", "${c}"],
      variablesFrom("ConfigMap/vars", "Secret/elsewhere"),
      configMap("vars", { c: "3" }),
    );
    const unknown = expect.stringContaining("not in Git");
    expect(subject(cluster)).toMatchObject({
      items: [
        { value: "${a:=1}", unknown },
        { value: "${b}", unknown },
        { value: 3, assumed: true },
      ],
    });
    expect(cluster.unresolvedVariables).toEqual([]);
  });

  test("with an optional source outside Git, a default is assumed and a value in Git stands", async () => {
    const cluster = await clusterWith(
      ["${a:=1}", "${b}", "${c}"],
      variablesFrom("ConfigMap/vars", "ConfigMap/elsewhere?"),
      configMap("vars", { c: "3" }),
    );
    expect(subject(cluster)).toMatchObject({
      items: [{ value: 1, assumed: true }, { unknown: expect.any(String) }, expect.not.objectContaining({ assumed: true })],
    });
  });

  test("an ExternalSecret tells which names its Secret has", async () => {
    const maker = object("external-secrets.io/v1", "ExternalSecret", "maker", {
      spec: { target: { name: "vars" }, data: [{ secretKey: "token" }] },
    });
    expect(subject(await clusterWith(["${token}", "${n:=2}"], variablesFrom("Secret/vars"), maker))).toMatchObject({
      items: [{ unknown: expect.any(String) }, { value: 2 }],
    });
  });

  test("the configuration supplies what Git does not, and nothing that it does", async () => {
    const config = { ".unwedge.yaml": 'clusters:\n  prod:\n    variables: { token: "7", region: us }\n' };
    const cluster = await clusterWith(
      ["${token}", "${region}"],
      variablesFrom("Secret/vars", "ConfigMap/plain"),
      encrypted("vars", "token") + configMap("plain", { region: "eu" }),
      config,
    );
    expect(valueOf(cluster, "subject", "data", "value")).toEqual([7, "eu"]);
    expect(cluster.gaps).toEqual([]);
  });

  test("an unknown value stays unknown through a child's variables", async () => {
    const more = {
      "app/child.yaml": flux("child", "./child", { postBuild: { substitute: { count: "${token}" } } }),
      "child/web.yaml": deployment("web", "${count:=1}"),
    };
    expect(
      fieldOf(await clusterWith("", variablesFrom("Secret/vars"), encrypted("vars", "token"), more), "web", "spec", "replicas"),
    ).toMatchObject({
      unknown: expect.any(String),
    });
  });
});

describe("variables with no value", () => {
  const some = { postBuild: { substitute: { other: "x" } } };
  const controller = (version: string, ...args: string[]) =>
    object(
      "apps/v1",
      "Deployment",
      "kustomize-controller",
      { spec: { template: { spec: { containers: [{ args }] } } } },
      { labels: { "app.kubernetes.io/version": version } },
    );
  const instance = (version: string) =>
    object("fluxcd.controlplane.io/v1", "FluxInstance", "flux", { spec: { distribution: { version } } });

  test.each<[string, string, Texts, string]>([
    ["nothing gives a version", "", {}, "empty"],
    ["the controller is 2.8", controller("v2.8.1"), {}, "empty"],
    ["the controller is 2.9", controller("v2.9.0"), {}, "strict"],
    ["the gate is on", controller("v2.4.0", "--feature-gates=StrictPostBuildSubstitutions=true"), {}, "strict"],
    ["the gate is off", controller("v2.9.0", "--feature-gates=StrictPostBuildSubstitutions=false"), {}, "empty"],
    ["the instance is 2.9.x", instance("2.9.x"), {}, "strict"],
    ["the instance is 2.x", instance("2.x"), {}, "empty"],
    ["the configuration says 2.9", "", { ".unwedge.yaml": 'clusters: { prod: { flux: "2.9" } }\n' }, "strict"],
  ])("when %s", async (_, sources, more, outcome) => {
    const cluster = await clusterWith("${missing}", some, sources, more);
    expect(cluster.unresolvedVariables).toMatchObject([
      { name: "missing", path: ["data", "value"], outcome, resource: { name: "subject" } },
    ]);
  });

  test("with no variable at all, even a default stays as written", async () => {
    const cluster = await clusterWith("${count:=2}", { postBuild: {} });
    expect(subject(cluster)).toMatchObject({ value: "${count:=2}" });
    expect(cluster.unresolvedVariables).toMatchObject([{ outcome: "literal", hasDefault: true }]);
  });

  test("a script's own variables are not reported without postBuild", async () => {
    expect((await clusterWith("echo ${HOME}", {})).unresolvedVariables).toEqual([]);
  });
});
