import { expect, test } from "@jest/globals";
import { deployment, fleet, raised } from "../review/manifests.js";
import { applyFix, check, type Texts } from "../support/check.js";

const WEB = "apps/base/web.yaml";

/** `replicas` is 3 in production and 1 in staging. */
function withWeb(text: string): Texts {
  const files = fleet({ "web.yaml": text });
  const set = (cluster: string, count: number) => files[`clusters/${cluster}/vars.yaml`]!.replace('"2"', `"${count}"`);
  return { ...files, "clusters/prod/vars.yaml": set("prod", 3), "clusters/staging/vars.yaml": set("staging", 1) };
}

async function fixed(files: Texts, base?: Texts) {
  const [finding] = raised(await check(files, { base })).filter(({ rule }) => rule === "rejected-by-api");
  return applyFix(files, finding?.fix ?? finding?.undo?.fix);
}

const inPod = (lines: string) => deployment("web", 2).replace("      containers:", `      ${lines}\n      containers:`);

test.each([
  ["a variable", deployment("web", "${replicas:=1} # by cluster"), "replicas:", "replica:"],
  [
    "a map that holds one",
    inPod("nodeSelector:\n        # by cluster\n        pool: 'p${replicas}'"),
    "nodeSelector",
    "nodeselector",
  ],
])("a misspelt key over %s is renamed where it stands", async (_, right, key, typo) => {
  const [good, bad] = [withWeb(right), withWeb(right.replace(key, typo))];
  expect(await fixed(bad)).toEqual(good);
  expect(await fixed(bad, good)).toEqual(good);
  expect(await fixed(bad, withWeb(deployment("web", 4)))).toEqual(good);
});

test("pods get the selector's label as it is written", async () => {
  const text = deployment("web", 2).replace("matchLabels:\n", "matchLabels:\n      size: s${replicas}\n");
  expect((await fixed(withWeb(text)))[WEB]?.match(/size: .*/g)).toEqual(["size: s${replicas}", "size: s${replicas}"]);
});

test("patches that differ by cluster never go into an overlay that the clusters share", async () => {
  const signed = `${deployment("web", 2).replace("replicas:", "replica:")}---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a: "ENC[AES256_GCM,data:x]"}\nsops: {mac: "ENC[AES256_GCM,data:x]", version: 3.9.0}\n`;
  const files = withWeb(signed);
  for (const [cluster, count] of Object.entries({ prod: 3, staging: 1 })) {
    const patch = JSON.stringify([{ op: "replace", path: "/spec/replica", value: count }]);
    const sync = files[`clusters/${cluster}/apps.yaml`]!.replace(`./apps/${cluster}`, "./apps/base");
    files[`clusters/${cluster}/apps.yaml`] = `${sync}  patches:\n    - {target: {name: web}, patch: '${patch}'}\n`;
  }
  expect((await fixed(files))["apps/base/kustomization.yaml"]).toBe(files["apps/base/kustomization.yaml"]);
});
