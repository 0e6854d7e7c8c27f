import { afterEach } from "@jest/globals";
import type { Finding } from "../../src/review/types/result.js";
import { deployment } from "../review/manifests.js";
import type { Files } from "../support/github/repository.js";
import { StandIn } from "../support/github/server.js";

const started: StandIn[] = [];
afterEach(() => {
  for (const github of started.splice(0)) github.stop();
});

/** A stand-in that is stopped after the test. */
export async function hosting(files: Files = SITE) {
  started.push(await StandIn.start(files));
  return started.at(-1)!;
}

export const workload = (name: string, replicas: number | string = 1) => deployment(name, replicas);

export const budget = (name: string, rule = "minAvailable: 1") => `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ${name}
spec:
  selector:
    matchLabels:
      app: ${name}
  unhealthyPodEvictionPolicy: AlwaysAllow
  ${rule}
`;

/** One error, on the last line. */
export const blocked = (name: string) => `${workload(name)}---\n${budget(name)}`;

/** One warning. */
export const holdsUnready = (name: string) =>
  `${workload(name)}---\n${budget(name, "maxUnavailable: 1").replace(/ {2}unhealthy.*\n/, "")}`;

export const cluster = (name: string, replicas: number) => ({
  [`clusters/${name}/apps.yaml`]: `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: apps
  namespace: flux-system
spec:
  interval: 10m
  path: ./apps
  targetNamespace: default
  prune: true
  sourceRef:
    kind: GitRepository
    name: flux-system
  postBuild:
    substituteFrom:
      - kind: ConfigMap
        name: settings
`,
  [`clusters/${name}/settings.yaml`]: `apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: flux-system
data:
  web_replicas: "${replicas}"
`,
});

/** Two clusters and one app, with nothing wrong. */
export const SITE = {
  ...cluster("prod", 2),
  ...cluster("staging", 2),
  "apps/web.yaml": workload("web", "${web_replicas:=2}"),
  "apps/web-budget.yaml": budget("web"),
};

export const ONE_ERROR = { "apps/cart.yaml": blocked("cart") };
export const TWO_ERRORS = { ...ONE_ERROR, "apps/till.yaml": blocked("till") };

export const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

export const lineOf = (text: string, part: string) => text.split("\n").findIndex((line) => line.includes(part)) + 1;

export const finding = (fields: Partial<Finding> = {}): Finding => ({
  fingerprint: "0123456789abcdef",
  aliases: [],
  rule: "pdb-blocks-drain",
  impact: "drain",
  severity: "error",
  basis: "rendered",
  clusters: ["prod"],
  fineIn: [],
  resource: { kind: "PodDisruptionBudget", namespace: "shop", name: "cart" },
  title: "Nodes running `cart` cannot be drained in `prod`",
  message: "No pod may be evicted.",
  location: { path: "a.yaml", line: 2 },
  evidence: [],
  fix: null,
  ...fields,
});
