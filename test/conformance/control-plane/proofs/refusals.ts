import { budget, claim, daemonSet, deployment, rolling, workload, type Shape } from "../manifests.js";
import type { Fields, Manifest } from "../objects.js";
import type { Proof } from "../proof.js";
import type { Place } from "../stage.js";

type Build<T> = (place: Place, variant: T) => Manifest[];

function invalid<T>(title: string, refusal: RegExp, build: Build<T>, flagged: T, quiet: T): Proof {
  return {
    rule: "rejected-by-api",
    title,
    severity: "error",
    refusal,
    flagged: (place) => build(place, flagged),
    quiet: (place) => build(place, quiet),
  };
}

function immutable<T>(title: string, refusal: RegExp, build: Build<T>, base: T, flagged: T, quiet: T): Proof {
  return {
    ...invalid(title, refusal, build, flagged, quiet),
    rule: "immutable-field-changed",
    hasNoFix: true,
    base: (place) => build(place, base),
  };
}

const guarded: Build<Fields> = (place, limits) => [deployment(place, { spec: { replicas: 2 } }), budget(place, limits)];
const web: Build<Shape> = (place, shape) => [deployment(place, shape)];
const webSpec: Build<Fields> = (place, spec) => web(place, { spec });
const agent: Build<object> = (place, rollingUpdate) => [daemonSet(place, { spec: { updateStrategy: { rollingUpdate } } })];
const tolerating: Build<Fields> = (place, fields) =>
  web(place, { pod: { tolerations: [{ key: "spot", operator: "Exists", tolerationSeconds: 60, ...fields }] } });
const database: Build<Fields> = (place, spec) => [
  workload(place, "StatefulSet", { spec: { replicas: 0, serviceName: "web", ...spec } }),
];
const data: Build<Fields> = (place, spec) => [claim(place, "ReadWriteOnce", spec)];

const RECREATE = { strategy: { type: "Recreate" } };
const FRONT = { tier: "front" };
const STATEFUL = /updates to statefulset spec for fields other than/;
const templates = (storage: string) => [
  { metadata: { name: "data" }, spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage } } } },
];

export const REFUSAL_PROOFS: Proof[] = [
  invalid("both budget fields", /cannot be both set/, guarded, { minAvailable: 1, maxUnavailable: 1 }, { maxUnavailable: 1 }),
  invalid("a quoted budget", /valid percent string/, guarded, { maxUnavailable: "1" }, { maxUnavailable: "1%" }),
  invalid("quoted replicas", /expected numeric/, webSpec, { replicas: "2" }, { replicas: 2 }),
  invalid(
    "Recreate with rollingUpdate",
    /may not be specified/,
    webSpec,
    { strategy: { ...rolling(1, 1), type: "Recreate" } },
    RECREATE,
  ),
  invalid(
    "no surge and nothing unavailable",
    /may not be 0/,
    webSpec,
    { strategy: rolling(0, "0%") },
    { strategy: rolling(0, "1%") },
  ),
  invalid(
    "minReadySeconds at the default deadline",
    /greater than minReadySeconds/,
    webSpec,
    { minReadySeconds: 600 },
    { minReadySeconds: 599 },
  ),
  invalid("tolerationSeconds without NoExecute", /must be 'NoExecute'/, tolerating, {}, { effect: "NoExecute" }),
  invalid("a DaemonSet's surge beside its default", /maxSurge/, agent, { maxSurge: 1 }, { maxSurge: 1, maxUnavailable: 0 }),
  {
    rule: "recreate-rejected",
    title: "from the defaulted strategy",
    severity: "error",
    refusal: /may not be specified when strategy `type` is 'Recreate'/,
    base: (place) => [deployment(place), deployment(place, { name: "api", spec: { strategy: rolling(0, 1) } })],
    flagged: (place) => [
      deployment(place, { spec: RECREATE }),
      deployment(place, { name: "api", spec: { strategy: rolling(0, 1) } }),
    ],
    quiet: (place) => [deployment(place), deployment(place, { name: "api", spec: RECREATE })],
  },
  immutable(
    "a selector",
    /field is immutable/,
    web,
    {},
    { labels: FRONT, spec: { selector: { matchLabels: { app: "web", ...FRONT } } } },
    { labels: FRONT },
  ),
  immutable("a StatefulSet's service", STATEFUL, database, {}, { serviceName: "other" }, { minReadySeconds: 5 }),
  immutable(
    "a StatefulSet's pod management",
    STATEFUL,
    database,
    {},
    { podManagementPolicy: "Parallel" },
    { podManagementPolicy: "OrderedReady" },
  ),
  immutable(
    "a claim template's size",
    STATEFUL,
    database,
    { volumeClaimTemplates: templates("1Gi") },
    { volumeClaimTemplates: templates("2Gi") },
    { volumeClaimTemplates: templates("1024Mi") },
  ),
  immutable("a claim's class", /immutable after creation/, data, {}, { storageClassName: "fast" }, { volumeMode: "Filesystem" }),
  immutable(
    "a claim's modes",
    /immutable after creation/,
    data,
    {},
    { accessModes: ["ReadWriteMany"] },
    { volumeMode: "Filesystem" },
  ),
  immutable(
    "a claim that shrinks",
    /can not be less than|immutable after creation/,
    data,
    {},
    { resources: { requests: { storage: "1Gi" } } },
    { resources: { requests: { storage: "2048Mi" } } },
  ),
];
