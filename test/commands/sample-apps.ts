export const workload = (name: string) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: 1
  selector:
    matchLabels: { app: ${name} }
  template:
    metadata:
      labels: { app: ${name} }
    spec:
      containers:
        - { name: main, image: "web:1" }
`;

/** One replica under a budget that keeps one, on line 21. */
export const blockedApp = (name: string) => `${workload(name)}---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ${name}
spec:
  minAvailable: 1
  selector:
    matchLabels: { app: ${name} }
`;

export const REMOTE_BASE = {
  "kustomization.yaml": "resources:\n  - web.yaml\n  - https://git.example.com/team/base\n",
  "web.yaml": workload("web"),
};
