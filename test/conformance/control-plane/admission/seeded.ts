// Namespaces and pods drawn from a seed. Every pod is valid, so only admission can refuse it.

type Fields = Record<string, unknown>;

export class Dice {
  constructor(private state: number) {}

  next() {
    this.state = (this.state * 48271) % 2147483647;
    return this.state / 2147483647;
  }

  pick<T>(...choices: T[]) {
    return choices[Math.floor(this.next() * choices.length)]!;
  }

  sometimes<T>(chance: number, value: T) {
    return this.next() < chance ? value : undefined;
  }
}

const ENFORCE = "pod-security.kubernetes.io/enforce";
const VERSIONS = ["latest", "v1.7", "v1.18", "v1.21", "v1.22", "v1.24", "v1.26", "v1.28", "v1.30", "v1.31", "v1.33"];
export const SECURITY_LABELS = ["baseline", "restricted"].flatMap((level) =>
  VERSIONS.map((version) => ({ [ENFORCE]: level, [`${ENFORCE}-version`]: version })),
);

const sysctl = (name: string) => ({ context: { sysctls: [{ name, value: "1" }] } });
const volume = (source: Fields) => ({ spec: { volumes: [{ name: "v", ...source }] } });
const BOTH = [
  { runAsUser: 0 },
  { runAsUser: 1000 },
  { runAsNonRoot: false },
  { runAsNonRoot: undefined },
  { seccompProfile: undefined },
  { seccompProfile: { type: "Unconfined" } },
  { seccompProfile: { type: "Localhost", localhostProfile: "p.json" } },
  { appArmorProfile: { type: "Unconfined" } },
  { appArmorProfile: { type: "RuntimeDefault" } },
  ...["spc_t", "container_t", "container_engine_t"].map((type) => ({ seLinuxOptions: { type } })),
  { seLinuxOptions: { user: "root" } },
  { seLinuxOptions: { role: "admin" } },
  { seLinuxOptions: { level: "s0" } },
];

/** Each is one step away from a pod that `restricted` takes. */
export const TWISTS: { spec?: Fields; context?: Fields; container?: Fields; own?: Fields; annotations?: Fields }[] = [
  {},
  ...["hostNetwork", "hostPID", "hostIPC"].map((field) => ({ spec: { [field]: true } })),
  ...[
    "kernel.msgmax",
    "net.ipv4.tcp_syncookies",
    "net.ipv4.ip_local_reserved_ports",
    "net.ipv4.tcp_keepalive_time",
    "net.ipv4.tcp_rmem",
  ].map(sysctl),
  ...[
    { hostPath: { path: "/" } },
    { nfs: { server: "nas", path: "/" } },
    { emptyDir: {} },
    { csi: { driver: "example.com" } },
    {},
  ].map(volume),
  ...BOTH.flatMap((fields) => [{ context: fields }, { own: fields }]),
  {
    context: { runAsNonRoot: undefined, seccompProfile: undefined },
    own: { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } },
  },
  { own: { privileged: true, allowPrivilegeEscalation: undefined } },
  { own: { allowPrivilegeEscalation: true } },
  { own: { allowPrivilegeEscalation: undefined } },
  { own: { capabilities: { drop: ["all"] } } },
  ...["NET_BIND_SERVICE", "CHOWN", "NET_RAW"].map((name) => ({ own: { capabilities: { drop: ["ALL"], add: [name] } } })),
  { spec: { hostUsers: false }, own: { procMount: "Unmasked" } },
  { spec: { hostUsers: false }, own: { runAsUser: 0 } },
  {
    spec: { os: { name: "windows" } },
    context: { seccompProfile: undefined },
    own: { allowPrivilegeEscalation: undefined, capabilities: undefined },
  },
  { spec: { hostNetwork: true }, context: { windowsOptions: { hostProcess: true } } },
  ...[0, 8080].map((hostPort) => ({ container: { ports: [{ containerPort: 8080, hostPort }] } })),
  { container: { readinessProbe: { httpGet: { host: "db", port: 80 } } } },
  { container: { lifecycle: { preStop: { httpGet: { host: "db", port: 80 } } } } },
  ...["unconfined", "runtime/default"].map((profile) => ({
    annotations: { "container.apparmor.security.beta.kubernetes.io/main": profile },
  })),
  { context: { seccompProfile: undefined }, annotations: { "seccomp.security.alpha.kubernetes.io/pod": "unconfined" } },
];

export function twistedPod(twist: (typeof TWISTS)[number], dice: Dice) {
  const securityContext = { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } };
  const main = { name: "main", image: "app:1", ...twist.container, securityContext: { ...securityContext, ...twist.own } };
  const isSidecar = !twist.spec?.os && dice.next() < 0.3;
  return {
    metadata: { annotations: twist.annotations },
    spec: {
      securityContext: { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" }, ...twist.context },
      containers: [isSidecar ? { name: "other", image: "app:1", securityContext } : main],
      initContainers: isSidecar ? [{ ...main, restartPolicy: "Always" }] : undefined,
      ...twist.spec,
    },
  };
}

const quota = (hard: Fields, spec = {}) => ({ kind: "ResourceQuota", spec: { hard, ...spec } });
const range = (...limits: Fields[]) => ({
  kind: "LimitRange",
  spec: { limits: limits.map((entry) => ({ type: "Container", ...entry })) },
});
const priority = (operator: string) => ({
  scopeSelector: { matchExpressions: [{ scopeName: "PriorityClass", operator, values: ["system-node-critical"] }] },
});

export const SIZE_POLICIES = [
  [quota({ cpu: "2" })],
  [quota({ "requests.memory": "8Gi", "limits.cpu": "8" })],
  [quota({ pods: "5", "requests.ephemeral-storage": "1Gi" })],
  ...["Terminating", "NotTerminating", "NotBestEffort"].map((scope) => [quota({ "limits.memory": "8Gi" }, { scopes: [scope] })]),
  [quota({ pods: "0" }, { scopes: ["BestEffort"] })],
  ...["In", "NotIn"].map((operator) => [quota({ memory: "8Gi" }, priority(operator))]),
  [range({ default: { cpu: "500m" } })],
  [range({ min: { cpu: "200m" }, max: { memory: "1Gi" } })],
  [range({ maxLimitRequestRatio: { cpu: "2" } })],
  [range({ defaultRequest: { memory: "256Mi" }, default: { memory: "1Gi" }, maxLimitRequestRatio: { memory: "4" } })],
  [range({ type: "Pod", max: { cpu: "2" } })],
  [range({ type: "Pod", min: { memory: "512Mi" } }, { defaultRequest: { memory: "128Mi" } })],
  [range({ type: "Pod", maxLimitRequestRatio: { cpu: "2" } })],
  [quota({ cpu: "8", "limits.memory": "2Gi" }), range({ min: { cpu: "50m" }, max: { memory: "2Gi" } })],
  [quota({ "limits.cpu": "8" }), range({ defaultRequest: { cpu: "100m" } })],
];

export function sizedPod(dice: Dice) {
  const chance = dice.pick(0, 0.6, 0.9, 1);
  const container = (name: string, fields = {}) => {
    const pair = (amounts: string[]) =>
      [dice.pick(...amounts), dice.pick(...amounts)].sort((a, b) => amounts.indexOf(a) - amounts.indexOf(b));
    const [cpu, memory] = [pair(["100m", "250m", "500m", "1", "2"]), pair(["128Mi", "256Mi", "1Gi", "2Gi"])];
    const side = (index: number) => ({ cpu: dice.sometimes(chance, cpu[index]), memory: dice.sometimes(chance, memory[index]) });
    return { name, image: "app:1", resources: { requests: side(0), limits: side(1) }, ...fields };
  };
  return {
    metadata: {},
    spec: {
      activeDeadlineSeconds: dice.sometimes(0.4, 60),
      priorityClassName: dice.sometimes(0.4, "system-node-critical"),
      initContainers: [
        dice.sometimes(0.25, container("sidecar", { restartPolicy: "Always" })),
        dice.sometimes(0.25, container("init")),
      ].filter(Boolean),
      containers: [container("main"), dice.sometimes(0.3, container("other"))].filter(Boolean),
    },
  };
}

/** A valid pod with resources of its own: its one container asks for no more than it does. */
export function podWithOwnSize(dice: Dice) {
  const side = (chance: number, cpus: string[], memories: string[]) => ({
    cpu: dice.sometimes(chance, dice.pick(...cpus)),
    memory: dice.sometimes(chance, dice.pick(...memories)),
  });
  const chance = dice.pick(0, 0.5, 1);
  const own = { requests: side(chance, ["100m", "250m"], ["64Mi", "256Mi"]), limits: side(chance, ["250m"], ["256Mi"]) };
  const resources = {
    requests: side(0.5, ["250m", "1", "3"], ["256Mi", "1Gi", "9Gi"]),
    limits: side(0.5, ["3", "9"], ["9Gi", "12Gi"]),
  };
  // To 1.34, a pod whose `resources` are there but empty is BestEffort, whatever its containers ask for. The rule does not follow that.
  if (!Object.values(resources).some(({ cpu, memory }) => cpu ?? memory)) resources.requests.cpu = "250m";
  return { metadata: {}, spec: { resources, containers: [{ name: "main", image: "app:1", resources: own }] } };
}
