import { expect } from "@jest/globals";
import fc from "fast-check";
import type { ControlPlane } from "./control-plane.js";
import { budget, workload } from "./manifests.js";
import { Stage } from "./stage.js";
import { verdictOn } from "./verdict.js";

// Generated workloads and budgets, judged by unwedge and by the real Eviction API.

const NAMES = ["web", "api", "db"];
const TIERS = ["front", "back"];

interface Requirement {
  key: string;
  operator: "In" | "NotIn" | "Exists" | "DoesNotExist";
  values?: string[];
}

const requirement = fc.oneof(
  fc.record<Requirement>({
    key: fc.constant("app"),
    operator: fc.constantFrom("In", "NotIn"),
    values: fc.subarray(NAMES, { minLength: 1 }),
  }),
  fc.record<Requirement>({
    key: fc.constant("tier"),
    operator: fc.constantFrom("In", "NotIn"),
    values: fc.subarray(TIERS, { minLength: 1 }),
  }),
  fc.record<Requirement>({ key: fc.constant("tier"), operator: fc.constantFrom("Exists", "DoesNotExist") }),
);
const selector = fc.oneof(
  fc.record({ matchLabels: fc.record({ app: fc.constantFrom("web", ...NAMES) }) }),
  fc.record({
    matchLabels: fc.record({ tier: fc.constantFrom(...TIERS) }),
    matchExpressions: fc.array(requirement, { maxLength: 1 }),
  }),
  fc.record({ matchExpressions: fc.array(requirement, { maxLength: 2 }) }),
);
const percentage = fc
  .oneof(fc.constantFrom(0, 1, 50, 51, 66, 67, 75, 80, 99, 100), fc.integer({ min: 0, max: 100 }))
  .map((number) => `${number}%`);
const limits = fc.oneof(
  { weight: 6, arbitrary: fc.record({ minAvailable: fc.oneof(fc.integer({ min: 0, max: 5 }), percentage) }) },
  { weight: 3, arbitrary: fc.record({ maxUnavailable: fc.oneof(fc.integer({ min: 0, max: 2 }), percentage) }) },
  { weight: 1, arbitrary: fc.constant({}) },
);
const namespace = fc.record({
  workloads: fc.array(
    fc.record({
      kind: fc.constantFrom("Deployment", "StatefulSet"),
      replicas: fc.constantFrom(0, 1, 1, 2, 2, 3, 4),
      tier: fc.constantFrom(undefined, ...TIERS),
    }),
    { minLength: 1, maxLength: NAMES.length },
  ),
  budgets: fc.array(fc.record({ limits, selector: fc.option(selector, { nil: undefined, freq: 12 }) }), {
    minLength: 1,
    maxLength: 2,
  }),
});

type Generated = typeof namespace extends fc.Arbitrary<infer T> ? T : never;
type Selector = { matchLabels?: Record<string, string>; matchExpressions?: Requirement[] };
export type Outcome = "allowed" | "refused" | "overlap";

export function generateNamespaces(seed: number, count: number) {
  return fc.sample(namespace, { seed, numRuns: count, unbiased: true });
}

/** In the syntax of a list request, so that the API server decides what a budget selects. */
function selectorText({ matchLabels = {}, matchExpressions = [] }: Selector) {
  const spell = ({ key, operator, values }: Requirement) =>
    values ? `${key} ${operator.toLowerCase()} (${values.join()})` : `${operator === "Exists" ? "" : "!"}${key}`;
  return [...Object.entries(matchLabels).map(([key, value]) => `${key}=${value}`), ...matchExpressions.map(spell)].join();
}

/** Checks unwedge's verdict on each workload that has pods, and gives the real outcomes. */
export async function compareEvictions(plane: ControlPlane, generated: Generated) {
  const stage = await Stage.open(plane);
  const workloads = generated.workloads.map(({ kind, replicas, tier }, index) =>
    workload(stage, kind, { name: NAMES[index], labels: tier ? { tier } : {}, spec: { replicas } }),
  );
  const budgets = generated.budgets.map(({ limits, selector }, index) =>
    budget(stage, { ...limits, selector }, `budget-${index}`),
  );
  await stage.apply(workloads);
  await stage.settle();
  await stage.apply(budgets);
  const { findings } = await verdictOn([...workloads, ...budgets]);
  const reported = (id: string, name: string) =>
    findings.some(({ rule, severity, resource }) => rule === id && severity === "error" && resource.name === name);

  const blocked = new Set<string | undefined>();
  for (const [index, { selector }] of generated.budgets.entries()) {
    const pods = selector ? await stage.pods(selectorText(selector)) : [];
    await stage.budgetCounts(pods.length, `budget-${index}`);
    if (reported("pdb-blocks-drain", `budget-${index}`)) for (const { metadata } of pods) blocked.add(metadata.labels?.app);
  }

  const real: Record<string, Outcome> = {};
  const predicted: Record<string, Outcome> = {};
  for (const name of NAMES) {
    const [pod] = await stage.pods(`app=${name}`);
    if (!pod) continue;
    const refusal = await stage.evict(pod, { dryRun: true });
    if (refusal && !/disruption ?budget/i.test(refusal.message)) throw refusal;
    real[name] = !refusal ? "allowed" : refusal.code === 429 ? "refused" : "overlap";
    predicted[name] = reported("pdb-overlap", name) ? "overlap" : blocked.has(name) ? "refused" : "allowed";
  }
  expect({ generated, outcomes: predicted }).toEqual({ generated, outcomes: real });
  return Object.values(real);
}
