import type { Review } from "../../src/review/types/result.js";
import type { Texts } from "../support/check.js";

export const raised = (review: Review) => review.findings.filter(({ severity }) => severity !== "notice");

export const kustomization = (...resources: string[]) => `resources:\n${resources.map((path) => `  - ${path}\n`).join("")}`;

export const deployment = (name: string, replicas: number | string) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: ${replicas}
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      containers:
        - name: app
          image: app:1
`;

export const withClaim = (text: string) => `${text}          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: data
`;

export const claim =
  "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: data\nspec:\n  accessModes: [ReadWriteOnce]\n  resources: { requests: { storage: 1Gi } }\n";

export const budget = (name: string, limit: string) => `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ${name}
spec:
  ${limit}
  selector:
    matchLabels:
      app: ${name}
`;

/** Two Flux clusters that run these files from one base, each with the variable `replicas` at 2. */
export function fleet(base: Texts): Texts {
  const files: Texts = { "apps/base/kustomization.yaml": kustomization(...Object.keys(base)) };
  for (const [name, text] of Object.entries(base)) files[`apps/base/${name}`] = text;
  const target = Object.values(base).some((text) => text.includes("namespace:")) ? "" : "\n  targetNamespace: default";
  for (const cluster of ["prod", "staging"]) {
    files[`apps/${cluster}/kustomization.yaml`] = kustomization("../base");
    files[`clusters/${cluster}/vars.yaml`] =
      'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: vars\n  namespace: flux-system\ndata:\n  replicas: "2"\n';
    files[`clusters/${cluster}/apps.yaml`] = `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec:
  path: ./apps/${cluster}${target}
  sourceRef: {kind: GitRepository, name: flux-system}
  interval: 10m
  prune: false
  postBuild:
    substituteFrom:
      - {kind: ConfigMap, name: vars}
`;
  }
  return files;
}
