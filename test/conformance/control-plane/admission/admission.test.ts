import { setTimeout as pause } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { check } from "../../../support/check.js";
import { type Api, pathOf, refusalOf } from "../api.js";
import { Servers } from "../servers.js";
import { Dice, podWithOwnSize, SECURITY_LABELS, SIZE_POLICIES, sizedPod, twistedPod, TWISTS } from "./seeded.js";

const TIMEOUT_MS = 300_000;
const CACHE_LAG_MS = 2000;

const servers = new Servers();
let api: Api;
let kubernetes: string;
beforeAll(async () => {
  ({ api } = await servers.startApiServer({ "allow-privileged": true }));
  kubernetes = `1.${(await api.get<{ minor: string }>("/version")).minor}`;
}, TIMEOUT_MS);
afterAll(() => servers.stop());

interface Scene {
  labels?: object;
  policies?: (typeof SIZE_POLICIES)[number];
  pods: { metadata: object; spec: object }[];
}

/** Gives each scene a namespace, and tries its pods there as dry runs. */
async function expectAgreement(prefix: string, scenes: Scene[]) {
  const objects: object[] = [];
  const answers = new Map<string, { pod: object; refusal?: string }>();
  for (const [index, { labels, policies = [] }] of scenes.entries()) {
    const namespace = `${prefix}-${index}`;
    const own = { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace, labels } };
    objects.push(own);
    await api.send("POST", pathOf("Namespace"), own);
    for (const { kind, spec } of policies) {
      const policy = { apiVersion: "v1", kind, metadata: { name: "policy", namespace }, spec };
      objects.push(policy);
      await api.send("POST", pathOf(kind, namespace), policy);
      if (!("hard" in spec)) continue;
      // The quota controller does not run here, and admission waits for the status that it would write.
      const used = Object.fromEntries(Object.keys(spec.hard).map((name) => [name, "0"]));
      await api.patch(`${pathOf(kind, namespace, "policy")}/status`, { status: { hard: spec.hard, used } });
    }
  }
  // Admission reads policies from a cache, which nothing outside can see.
  await pause(CACHE_LAG_MS);
  for (const [index, { labels, policies, pods }] of scenes.entries()) {
    const namespace = `${prefix}-${index}`;
    for (const [number, { metadata, spec }] of pods.entries()) {
      const pod = { apiVersion: "v1", kind: "Pod", metadata: { ...metadata, name: `pod-${number}`, namespace }, spec };
      objects.push(pod);
      const refusal = await refusalOf(api.send("POST", `${pathOf("Pod", namespace)}?dryRun=All`, pod));
      if (refusal)
        expect(refusal.message).toMatch(
          /violates PodSecurity|quota|usage per|request ratio per|must be less than or equal to \w+ limit|aggregate container requests/,
        );
      answers.set(`${namespace}/pod-${number}`, { pod: { labels, policies, spec }, refusal: refusal?.message });
    }
  }
  const { findings } = await check({
    ".unwedge.yaml": JSON.stringify({ clusters: { prod: { path: "apps", kubernetes } } }),
    "apps/all.yaml": objects.map((one) => JSON.stringify(one)).join("\n---\n"),
  });
  const errors = findings.filter(({ rule, severity }) => rule === "pod-refused" && severity === "error");
  const flagged = new Set(errors.map(({ resource }) => `${resource.namespace}/${resource.name}`));
  const disagreements = [...answers].filter(([name, { refusal }]) => flagged.has(name) !== (refusal !== undefined));
  expect(disagreements.map((entry) => JSON.stringify(entry))).toEqual([]);
  expect(flagged.size / answers.size).toBeGreaterThan(0.25);
  expect(flagged.size / answers.size).toBeLessThan(0.75);
}

test(
  "agrees with the API server on Pod Security",
  async () => {
    const dice = new Dice(16);
    await expectAgreement(
      "security",
      SECURITY_LABELS.map((labels) => ({ labels, pods: TWISTS.map((twist) => twistedPod(twist, dice)) })),
    );
  },
  TIMEOUT_MS,
);

test(
  "agrees with the API server on quotas and LimitRanges",
  async () => {
    const dice = new Dice(61);
    await expectAgreement(
      "size",
      SIZE_POLICIES.map((policies) => ({ policies, pods: Array.from({ length: 25 }, () => sizedPod(dice)) })),
    );
  },
  TIMEOUT_MS,
);

test(
  "agrees with the API server on pod-level resources",
  async () => {
    const dice = new Dice(34);
    const ranges = [{ kind: "LimitRange", spec: { limits: [{ type: "Container", default: { cpu: "4" } }] } }];
    await expectAgreement(
      "own-size",
      [...SIZE_POLICIES, ranges].map((policies) => ({ policies, pods: Array.from({ length: 20 }, () => podWithOwnSize(dice)) })),
    );
  },
  TIMEOUT_MS,
);
