import { barePod, claim, clusterObject, cronJob, daemonSet, deployment, job, object, statefulSet } from "./manifests.js";

type Fields = Record<string, unknown>;
type Manifest = ReturnType<typeof clusterObject>;

const NEVER = { restartPolicy: "Never" };
const RBAC = "rbac.authorization.k8s.io/v1";
const HTTP = { httpGet: { port: 80 } };
const FROM_SECRET = { secretKeyRef: { name: "keys", key: "a" } };
const ACCOUNT = { kind: "ServiceAccount", name: "web", namespace: "shop" };
const GPU = { "nvidia.com/gpu": 1 };
const SETUP = { name: "setup", image: "example/setup:1" };

const labelled = (metadata: Fields): Manifest => {
  const one = object("v1", "ConfigMap", "settings", {});
  return { ...one, metadata: { ...one.metadata, ...metadata } };
};
export const inPod = (pod: Fields) => deployment({ pod });
export const inContainer = (container: Fields) => deployment({ container });
const mounting = (...mounts: Fields[]) =>
  deployment({
    container: { volumeMounts: mounts.map((mount) => ({ name: "data", mountPath: "/data", ...mount })) },
    pod: { volumes: [{ name: "data", emptyDir: {} }] },
  });
export const volume = (fields: Fields) => inPod({ volumes: [{ name: "data", ...fields }] });
const secret = (type: string, stringData: Fields) => object("v1", "Secret", "a", { type: `kubernetes.io/${type}`, stringData });
const onHost = (hostPort: number) =>
  deployment({ pod: { hostNetwork: true }, container: { ports: [{ containerPort: 80, hostPort }] } });
const reading = (...paths: string[]) =>
  inContainer({ env: paths.map((fieldPath, index) => ({ name: `A${index}`, valueFrom: { fieldRef: { fieldPath } } })) });
const scheduled = (schedule: string) => {
  const one = cronJob({ pod: NEVER }) as Manifest & { spec: Fields };
  return { ...one, spec: { ...one.spec, schedule } };
};
const autoscaler = (minReplicas: number, maxReplicas: number) =>
  object("autoscaling/v2", "HorizontalPodAutoscaler", "web", {
    spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, minReplicas, maxReplicas },
  });
export const serving = (port: Fields, spec: Fields = {}) =>
  object("v1", "Service", "web", { spec: { ports: [{ port: 80, ...port }], ...spec } });
const onNodePorts = (protocol: string) =>
  object("v1", "Service", "web", {
    spec: {
      type: "NodePort",
      ports: [
        { name: "a", port: 53, nodePort: 30_053 },
        { name: "b", port: protocol === "TCP" ? 54 : 53, nodePort: 30_053, protocol },
      ],
    },
  });
const claiming = (spec: Fields) => statefulSet({ volumeClaimTemplates: [{ metadata: { name: "data" }, spec }] });
const routing = (path: Fields, host = "example.com", port: Fields = { number: 80 }) =>
  object("networking.k8s.io/v1", "Ingress", "web", {
    spec: {
      rules: [
        { host, http: { paths: [{ path: "/", pathType: "Prefix", backend: { service: { name: "web", port } }, ...path }] } },
      ],
    },
  });
const admitting = (rule: Fields) =>
  object("networking.k8s.io/v1", "NetworkPolicy", "web", { spec: { podSelector: {}, ingress: [rule] } });
const selecting = (requirement: Fields) =>
  admitting({ from: [{ podSelector: { matchExpressions: [{ key: "app", ...requirement }] } }] });
const binding = (subject: Fields, kind = "ClusterRole") =>
  clusterObject(RBAC, "ClusterRoleBinding", "web", { roleRef: { kind, name: "view" }, subjects: [{ ...ACCOUNT, ...subject }] });
const allowing = (rule: Fields) => clusterObject(RBAC, "ClusterRole", "web", { rules: [rule] });
const preferring = (kind: string, term: Fields) =>
  inPod({ affinity: { [kind]: { preferredDuringSchedulingIgnoredDuringExecution: [term] } } });
const spreading = (fields: Fields) =>
  inPod({ topologySpreadConstraints: [{ maxSkew: 1, topologyKey: "zone", whenUnsatisfiable: "ScheduleAnyway", ...fields }] });

/** Each with what unwedge says, and what the API server says in the control-plane suite. */
export const BROKEN_CONSTRAINTS: Record<string, [Manifest, says: RegExp, server: RegExp]> = {
  "a slash in a label": [labelled({ labels: { team: "a/b" } }), /labels.team` must have only/, /valid label/],
  "a label of 64": [deployment({ labels: { sum: "a".repeat(64) } }), /at most 63/, /no more than 63/],
  "a space in a label's key": [labelled({ labels: { "my team": "a" } }), /has a key that/, /name part/],
  "a capital in a label's prefix": [labelled({ labels: { "Example.com/a": "a" } }), /DNS name before/, /prefix part/],
  "two slashes in an annotation's key": [labelled({ annotations: { "a.io/b/c": "a" } }), /after its prefix/, /qualified name/],
  "a label on a StatefulSet's pods": [statefulSet({ labels: { version: "1+2" } }), /no pod can be created/, /valid label/],
  "a selector's label": [admitting({ from: [{ podSelector: { matchLabels: { app: "*" } } }] }), /matchLabels.app/, /valid label/],
  "a node's label": [inPod({ nodeSelector: { pool: "a b" } }), /nodeSelector.pool/, /valid label/],
  "a Service's selector": [serving({}, { selector: { app: "web:1" } }), /selector.app/, /valid label/],
  "an operator that is not one": [
    selecting({ operator: "Equals", values: ["a"] }),
    /one of `In`/,
    /not a valid selector operator/,
  ],
  "`In` with no values": [selecting({ operator: "In" }), /must be set for `In`/, /values: Required/],
  "`Exists` with values": [selecting({ operator: "Exists", values: ["a"] }), /cannot be set for/, /values: Forbidden/],
  "a node's `In` with no values": [
    preferring("nodeAffinity", { weight: 1, preference: { matchExpressions: [{ key: "a", operator: "In", values: [] }] } }),
    /must be set for `In`/,
    /values: Required/,
  ],
  "a path for a key": [object("v1", "ConfigMap", "a", { data: { "conf/a": "a" } }), /has a key that/, /valid config key/],
  "a Secret's key": [object("v1", "Secret", "a", { stringData: { "a b": "a" } }), /has a key that/, /valid config key/],
  "a pull policy": [inContainer({ imagePullPolicy: "IfNotExists" }), /one of `Always`/, /imagePullPolicy: Unsupported/],
  "a protocol": [serving({ protocol: "HTTP" }), /one of `SCTP`/, /protocol: Unsupported/],
  "an access mode": [claim({ accessModes: ["RWO"] }), /one of `ReadOnlyMany`/, /accessModes: Unsupported/],
  "a Service's type": [serving({}, { type: "Headless" }), /one of `ClusterIP`/, /type: Unsupported/],
  "a container's name": [inContainer({ name: "my_app" }), /name` must have only/, /containers\[0].name: Invalid/],
  "a container with no name": [inContainer({ name: undefined }), /name` must be set/, /name: Required/],
  "an account's name": [inPod({ serviceAccountName: "Web" }), /serviceAccountName/, /serviceAccountName: Invalid/],
  "an init container's name twice": [inPod({ initContainers: [{ ...SETUP, name: "web" }] }), /must differ/, /Duplicate/],
  "a probe on an init container": [inPod({ initContainers: [{ ...SETUP, livenessProbe: HTTP }] }), /on an init/, /Forbidden/],
  "a port's name of 16": [inContainer({ ports: [{ containerPort: 80, name: "a".repeat(16) }] }), /at most 15/, /15 char/],
  "a port's name twice": [
    inContainer({ ports: [80, 81].map((containerPort) => ({ containerPort, name: "http" })) }),
    /must differ/,
    /name: Duplicate/,
  ],
  "a port that is too high": [inContainer({ ports: [{ containerPort: 80_800 }] }), /to 65535/, /containerPort: Invalid/],
  "a port with no number": [inContainer({ ports: [{ name: "http" }] }), /must be set/, /containerPort: Required/],
  "a value and its source": [
    inContainer({ env: [{ name: "A", value: "a", valueFrom: FROM_SECRET }] }),
    /beside `value`/,
    /valueFrom/,
  ],
  "a variable with no name": [inContainer({ env: [{ value: "a" }] }), /name` must be set/, /name: Required/],
  "two sources of a value": [
    inContainer({ env: [{ name: "A", valueFrom: { ...FROM_SECRET, fieldRef: { fieldPath: "metadata.name" } } }] }),
    /beside `secretKeyRef`/,
    /more than one field/,
  ],
  "two sources of variables": [
    inContainer({ envFrom: [{ configMapRef: { name: "a" }, secretRef: { name: "a" } }] }),
    /beside `configMapRef`/,
    /more than one field/,
  ],
  ...Object.fromEntries(
    ["configMap", "secret"].flatMap((kind) => [
      [
        `the name of a ${kind} with a key`,
        [
          inContainer({ env: [{ name: "A", valueFrom: { [`${kind}KeyRef`]: { name: "my_keys", key: "a" } } }] }),
          /lower-case/,
          /name: Invalid/,
        ],
      ],
      [
        `the name of a ${kind}`,
        [inContainer({ envFrom: [{ [`${kind}Ref`]: { name: "Keys" } }] }), /lower-case/, /name: Invalid/],
      ],
    ]),
  ),
  "an absolute `subPath`": [mounting({ subPath: "/a" }), /relative path/, /relative path/],
  "a `subPath` that climbs": [mounting({ subPath: "a/../b" }), /no `..`/, /must not contain/],
  "both kinds of `subPath`": [mounting({ subPath: "a", subPathExpr: "b" }), /beside `subPath`/, /mutually exclusive/],
  "a mount with no path": [mounting({ mountPath: undefined }), /must be set/, /mountPath: Required/],
  "two mounts on one path": [mounting({}, { readOnly: true }), /the API does not allow/, /must be unique/],
  "two sources of a volume": [volume({ emptyDir: {}, configMap: { name: "a" } }), /beside `emptyDir`/, /more than 1 volume type/],
  "a dot in a volume's name": [volume({ name: "app.conf", emptyDir: {} }), /name` must have only/, /volumes\[0].name: Invalid/],
  "a volume with no claim": [volume({ persistentVolumeClaim: {} }), /claimName` must be set/, /claimName: Required/],
  "a decimal mode": [volume({ configMap: { name: "a", defaultMode: 755 } }), /at most 0777/, /0777/],
  "a decimal mode of a Secret": [volume({ secret: { secretName: "a", defaultMode: 600 } }), /at most 0777/, /0777/],
  "a decimal mode of a projection": [volume({ projected: { sources: [], defaultMode: 644 } }), /at most 0777/, /0777/],
  "a decimal mode of a key": [volume({ configMap: { name: "a", items: [{ key: "a", path: "a", mode: 755 }] } }), /0777/, /0777/],
  "a probe with two handlers": [inContainer({ readinessProbe: { ...HTTP, tcpSocket: { port: 80 } } }), /beside/, /1 handler/],
  "a probe with no handler": [inContainer({ readinessProbe: { periodSeconds: 5 } }), /must have one of/, /handler type/],
  "two successes for liveness": [inContainer({ livenessProbe: { ...HTTP, successThreshold: 2 } }), /must be 1/, /must be 1/],
  "a probe's port in quotes": [inContainer({ livenessProbe: { httpGet: { port: "80" } } }), /in quotes/, /one letter/],
  "a socket's port of 0": [inContainer({ livenessProbe: { tcpSocket: { port: 0 } } }), /from 1/, /between 1/],
  "privilege with no escalation": [
    inContainer({ securityContext: { privileged: true, allowPrivilegeEscalation: false } }),
    /privileged container/,
    /cannot set/,
  ],
  "a value for `Exists`": [
    inPod({ tolerations: [{ key: "a", operator: "Exists", value: "a" }] }),
    /for `Exists`/,
    /must be empty/,
  ],
  "a toleration with no key": [inPod({ tolerations: [{ effect: "NoSchedule" }] }), /must have a `key`/, /must be Exists/],
  "a term with no topology": [preferring("podAffinity", { weight: 1, podAffinityTerm: {} }), /topologyKey/, /topologyKey/],
  "a weight of 200": [preferring("podAffinity", { weight: 200, podAffinityTerm: { topologyKey: "a" } }), /to 100/, /1-100/],
  "a node's weight of 0": [preferring("nodeAffinity", { weight: 0, preference: {} }), /from 1/, /1-100/],
  "a skew of 0": [spreading({ maxSkew: 0 }), /maxSkew/, /maxSkew/],
  "a spread with no topology": [spreading({ topologyKey: undefined }), /topologyKey/, /topologyKey/],
  "a spread with no choice": [spreading({ whenUnsatisfiable: undefined }), /whenUnsatisfiable/, /whenUnsatisfiable/],
  "a Deployment that does not restart": [inPod(NEVER), /must be `Always`/, /restartPolicy: Unsupported/],
  "a DaemonSet that does not restart": [daemonSet({ pod: NEVER }), /must be `Always`/, /restartPolicy: Unsupported/],
  "a StatefulSet that does not restart": [statefulSet({ pod: NEVER }), /must be `Always`/, /restartPolicy: Unsupported/],
  "a Job with no restart policy": [job(), /`Never` or `OnFailure`/, /restartPolicy: Required/],
  "a CronJob that always restarts": [cronJob({ pod: { restartPolicy: "Always" } }), /`Never` or/, /restartPolicy/],
  "a schedule with seconds": [scheduled("0 0 3 * * *"), /five fields/, /exactly 5 fields/],
  "a schedule at reboot": [scheduled("@reboot"), /five fields/, /unrecognized descriptor/],
  "a 7 for Sunday": [scheduled("0 3 * * 1-7"), /weekday field from 0 to 6/, /above maximum/],
  "an hour of 24": [scheduled("0 24 * * *"), /hour field/, /above maximum/],
  "a floor over the ceiling": [autoscaler(3, 2), /at least `minReplicas`/, /maxReplicas: Invalid/],
  "two ports with one name": [serving({}, { ports: [{ port: 80, name: "a" }, { port: 81 }] }), /several ports/, /name: Required/],
  "a Service's port name twice": [serving({}, { ports: [80, 81].map((port) => ({ port, name: "a" })) }), /differ/, /Duplicate/],
  "a Service's port twice": [serving({}, { ports: ["a", "b"].map((name) => ({ port: 80, name })) }), /API does not/, /Duplicate/],
  "a Service's port name": [serving({ name: "HTTP" }), /lower-case/, /name: Invalid/],
  "a Service's port with no number": [serving({ port: undefined, targetPort: 80 }), /must be set/, /port: Invalid/],
  "a Service's port that is too high": [serving({ port: 70_000 }), /to 65535/, /port: Invalid/],
  "a target in quotes": [serving({ targetPort: "8080" }), /in quotes/, /one letter/],
  "a node port with no type": [serving({ nodePort: 30_080 }), /type `ClusterIP`/, /nodePort: Forbidden/],
  "a traffic policy inside": [
    serving({}, { type: "ClusterIP", externalTrafficPolicy: "Local" }),
    /type `ClusterIP`/,
    /externally/,
  ],
  "a headless balancer": [serving({}, { type: "LoadBalancer", clusterIP: "None" }), /cannot be `None`/, /'None'/],
  "a path with no type": [routing({ pathType: undefined }), /pathType` must be set/, /pathType: Required/],
  "a relative path": [routing({ path: "api" }), /start with `\/`/, /absolute path/],
  "a prefix with no path": [routing({ path: undefined }), /start with `\/`/, /absolute path/],
  "an address for a host": [routing({}, "10.0.0.1"), /DNS name/, /not an IP/],
  "a scheme in a host": [routing({}, "https://example.com"), /DNS name/, /host: Invalid/],
  "a placeholder that Flux does not fill in": [routing({}, "web.<domain>"), /DNS name/, /host: Invalid/],
  "a secured host": [
    object("networking.k8s.io/v1", "Ingress", "web", { spec: { tls: [{ hosts: ["Example.com"] }], rules: [{ host: "a.com" }] } }),
    /hosts\[0]` must be/,
    /hosts\[0]: Invalid/,
  ],
  "a backend's name and number": [routing({}, "a.com", { name: "http", number: 80 }), /beside `name`/, /both port name/],
  "a backend with no port": [routing({}, "a.com", {}), /must have one of/, /port name or number/],
  "a backend's port name": [routing({}, "a.com", { name: "80" }), /have a letter/, /one letter/],
  "a policy's port in quotes": [admitting({ ports: [{ port: "53" }] }), /in quotes/, /one letter/],
  "a block beside a selector": [
    admitting({ from: [{ ipBlock: { cidr: "10.0.0.0/8" }, podSelector: {} }] }),
    /beside/,
    /both ipBlock/,
  ],
  "a block with no length": [admitting({ from: [{ ipBlock: { cidr: "10.0.0.1" } }] }), /prefix length/, /cidr: Invalid/],
  "an account with no namespace": [binding({ namespace: undefined }), /for a service account/, /namespace: Required/],
  "an account with a group": [binding({ apiGroup: "rbac.authorization.k8s.io" }), /must be empty/, /apiGroup: Unsupported/],
  "a Role for the whole cluster": [binding({}, "Role"), /must be `ClusterRole`/, /roleRef.kind: Unsupported/],
  "a rule with no verbs": [allowing({ apiGroups: [""], resources: ["pods"] }), /verbs/, /verbs: Required/],
  "a rule with no groups": [allowing({ resources: ["pods"], verbs: ["get"] }), /apiGroups/, /apiGroups: Required/],
  "a certificate with no key": [secret("tls", { "tls.crt": "a" }), /`tls.key`/, /tls.key\]: Required/],
  "a login under another key": [secret("dockerconfigjson", { "config.json": "{}" }), /`.dockerconfigjson`/, /json\]: Required/],
  "an old login under another key": [secret("dockercfg", { a: "{}" }), /`.dockercfg`/, /cfg\]: Required/],
  "a private key under another key": [secret("ssh-auth", { identity: "a" }), /`ssh-privatekey`/, /key\]: Required/],
  "a device with no limit": [inContainer({ resources: { requests: GPU } }), /equal limit/, /Limit must be set/],
  "huge pages with no limit": [
    inContainer({ resources: { requests: { memory: "1Gi", "hugepages-2Mi": "2Mi" } } }),
    /equal limit/,
    /Limit must be set/,
  ],
  "another port on the host's network": [onHost(81), /must equal `containerPort`/, /must match/],
  "a field that a pod cannot read": [reading("metadata.nodeName"), /can read of itself/, /fieldPath: Invalid/],
  "a claim of no size": [claim({ resources: { requests: { storage: "0Gi" } } }), /more than 0/, /greater than zero/],
  "a claim template with no size": [claiming({ accessModes: ["ReadWriteOnce"] }), /storage` must be set/, /storage\]: Required/],
  "a claim template with no mode": [
    claiming({ resources: { requests: { storage: "1Gi" } } }),
    /accessModes` must/,
    /accessModes: Required/,
  ],
  "a node port twice in a Service": [onNodePorts("TCP"), /taken by another of its ports/, /already allocated|Duplicate/],
  "data over 1 MiB": [object("v1", "ConfigMap", "a", { data: { a: "é".repeat(2 ** 19 + 1) } }), /1,025 KiB/, /Too long/],
};

export const KEPT_CONSTRAINTS: Record<string, Manifest> = {
  "an empty certificate": secret("tls", { "tls.crt": "", "tls.key": "" }),
  "a device with its limit": inContainer({ resources: { requests: GPU, limits: GPU } }),
  "a native resource with no limit": inContainer({ resources: { requests: { "kubernetes.io/batch-cpu": 1 } } }),
  "the same port on the host's network": onHost(80),
  "the fields that a pod can read": reading(
    ...["name", "namespace", "uid", "labels['a.io/b']", "annotations['a']"].map((field) => `metadata.${field}`),
    ...[
      "spec.nodeName",
      "spec.host",
      "spec.serviceAccountName",
      "status.hostIP",
      "status.hostIPs",
      "status.podIP",
      "status.podIPs",
    ],
  ),
  "labels at their limits": labelled({ labels: { "example.com/A_b.c": "a".repeat(63), empty: "" } }),
  "a capital in an annotation's prefix": labelled({ annotations: { "Example.com/a": "any text/at all" } }),
  "a hidden file for a key": object("v1", "ConfigMap", "a", { data: { ".env": "a", "A_b-1": "a" } }),
  "data of 1 MiB": object("v1", "Secret", "a", { data: { a: Buffer.alloc(2 ** 20).toString("base64") } }),
  "an empty choice": inContainer({ imagePullPolicy: "" }),
  "an empty value and its source": inContainer({ env: [{ name: "A", value: "", valueFrom: FROM_SECRET }] }),
  "a source that is null": volume({ emptyDir: null, configMap: { name: "a", defaultMode: 0o755 } }),
  "a volume with no source": volume({}),
  "a `subPath` with dots": mounting({ subPath: "a..b/..c" }),
  "a probe on a sidecar": inPod({ initContainers: [{ ...SETUP, restartPolicy: "Always", livenessProbe: HTTP }] }),
  "two successes for readiness": inContainer({ readinessProbe: { httpGet: { port: "h2c-1" }, successThreshold: 2 } }),
  "a toleration of all": inPod({ tolerations: [{ operator: "Exists" }, { key: "a", operator: "Exists", value: "" }] }),
  "a spread": spreading({}),
  "a pod that does not restart": barePod({ pod: NEVER }),
  "a schedule with steps and names": scheduled("*/90 0-23/2 ? jan,12 MON-FRI"),
  "a schedule by a period": scheduled("@every 90m"),
  "a floor at the ceiling": autoscaler(2, 2),
  "a long name for a Service's port": serving({ name: "a".repeat(20), targetPort: 0, nodePort: 0 }),
  "a traffic policy with an outside address": serving({}, { externalTrafficPolicy: "Local", externalIPs: ["192.0.2.1"] }),
  "a node port": serving({ nodePort: 30_080 }, { type: "NodePort", externalTrafficPolicy: "Local" }),
  "a node port for two protocols": onNodePorts("UDP"),
  "a wildcard host": routing({}, "*.example.com"),
  "no path for the controller to read": routing({ path: undefined, pathType: "ImplementationSpecific" }),
  "two selectors in a peer": admitting({ from: [{ podSelector: {}, namespaceSelector: {} }], ports: [{ port: "dns" }] }),
  "`Exists` with no values": selecting({ operator: "Exists", values: [] }),
  "an account": binding({ apiGroup: "" }),
  "a rule for addresses": allowing({ nonResourceURLs: ["/metrics"], verbs: ["get"] }),
};
