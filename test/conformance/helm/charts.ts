import { dirname } from "node:path";
import { describe } from "@jest/globals";
import { useEnvironment } from "../../render/helm/releases.js";
import { temporaryFolder } from "../../support/repository.js";
import { toolPath } from "../tools.js";

/** Runs a block of tests with Helm 3 and again with Helm 4, each with an empty cache. */
export function withEachHelm(tests: () => void) {
  describe.each(["helm3", "helm"] as const)("%s", (tool) => {
    useEnvironment(() => ({ PATH: dirname(toolPath(tool)), XDG_CACHE_HOME: temporaryFolder(), NO_PROXY: "127.0.0.1" }));
    tests();
  });
}

interface Parts {
  version?: string;
  /** The chart's values.yaml. */
  defaults?: string;
  /** Lines of the Deployment's spec, of its pod's, and of the budget's. */
  spec?: string;
  pod?: string;
  budget?: string;
}

export const PASSED_STRATEGY = "  {{- with .Values.strategy }}\n  strategy:\n    {{- toYaml . | nindent 4 }}\n  {{- end }}\n";

/** A chart in the manner of `helm create`, with a claim that is off by default. */
export function webChart({ version = "1.0.0", defaults = "", spec = "", pod = "", budget }: Parts = {}): Record<string, string> {
  return {
    "Chart.yaml": `apiVersion: v2\nname: web\nversion: ${version}\n`,
    "values.yaml": `replicaCount: 1\nautoscaling: { enabled: false }\npersistence: { enabled: false, accessMode: ReadWriteOnce }\n${defaults}`,
    "templates/_helpers.tpl": '{{- define "web.labels" -}}\napp: {{ .Release.Name }}\n{{- end }}\n',
    "templates/deployment.yaml": `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicaCount }}
  {{- end }}
${spec}  selector:
    matchLabels:
      {{- include "web.labels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "web.labels" . | nindent 8 }}
    spec:
${pod}      containers:
        - name: web
          image: "web:{{ .Chart.Version }}"
      {{- if .Values.persistence.enabled }}
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: {{ .Release.Name }}
      {{- end }}
`,
    "templates/claim.yaml": `{{- if .Values.persistence.enabled }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ .Release.Name }}
spec:
  accessModes:
    - {{ .Values.persistence.accessMode | quote }}
  resources: { requests: { storage: 1Gi } }
{{- end }}
`,
    "templates/budget.yaml":
      budget === undefined
        ? ""
        : `apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ .Release.Name }}
spec:
${budget}  selector:
    matchLabels:
      {{- include "web.labels" . | nindent 6 }}
`,
  };
}

/** Template lines that write each key of a map of values when it is set. */
export const optionalKeys = (map: string, ...keys: string[]) =>
  keys.map((key) => `  {{- with .Values.${map}.${key} }}\n  ${key}: {{ . }}\n  {{- end }}\n`).join("");
