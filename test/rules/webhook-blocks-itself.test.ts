import { deployment, service, webhook } from "./manifests.js";
import { testRule } from "./tester.js";

const EXCLUSION = ["+- key: kubernetes.io/metadata.name", "+operator: NotIn", "+values:", "+- shop"];
const backend = [deployment({ replicas: 2 }), service()];
const optOut = webhook({ namespaceSelector: { matchExpressions: [{ key: "exempt", operator: "DoesNotExist" }] } });
const namespace = (labels: object) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name: "shop", labels } });

testRule("webhook-blocks-itself", {
  flagged: {
    "a webhook on every pod": {
      objects: [...backend, webhook()],
      severity: "error",
      at: "- name: check.example.com",
      fix: ["+namespaceSelector:", "+matchExpressions:", ...EXCLUSION],
    },
    "a webhook for its own namespace alone, which excluding that would switch off": {
      objects: [...backend, webhook({ namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "shop" } } })],
      severity: "error",
      at: "namespaceSelector:",
      says: /objectSelector/,
    },
    "an opt-out label that its Namespace lacks": {
      objects: [...backend, namespace({}), optOut],
      severity: "error",
      at: "namespaceSelector:",
      fix: EXCLUSION,
    },
    "an opt-out label on a Namespace outside the repository": {
      objects: [...backend, optOut],
      severity: "warning",
      at: "namespaceSelector:",
      fix: EXCLUSION,
    },
  },
  quiet: {
    "its namespace excluded by name": [
      ...backend,
      webhook({
        namespaceSelector: { matchExpressions: [{ key: "kubernetes.io/metadata.name", operator: "NotIn", values: ["shop"] }] },
      }),
    ],
    "its namespace excluded by label": [...backend, namespace({ exempt: "yes" }), optOut],
    "pods that must opt in": [...backend, webhook({ objectSelector: { matchLabels: { inject: "yes" } } })],
    Ignore: [...backend, webhook({ failurePolicy: "Ignore" })],
    "an external URL": [...backend, webhook({ clientConfig: { url: "https://policy.example.com" } })],
    "only subresources of pods": [
      ...backend,
      webhook({ rules: [{ operations: ["*"], apiGroups: [""], apiVersions: ["*"], resources: ["pods/exec"] }] }),
    ],
  },
  undecided: {
    "match conditions": {
      objects: [...backend, webhook({ matchConditions: [{ name: "some", expression: "true" }] })],
      gap: /`matchConditions` are not evaluated/,
    },
  },
});
