import { booleanAt, childOf, entriesAt, itemsAt, numberAt, scalarAt } from "../../../yaml/node.js";
import { DNS_LABEL, DNS_SUBDOMAIN, type NameRule } from "../names.js";
import {
  atMostOne,
  between,
  type Constraint,
  type Constraints,
  exactlyOne,
  exclusive,
  isSet,
  isUnset,
  named,
  required,
  settledAt,
  uniqueNames,
} from "./constraint.js";
import { labelsIn } from "./labels.js";
import { HIGHEST_PORT, PORT_NAME, portAt } from "./ports.js";

const HIGHEST_MODE = 0o777;
/** The server lets some references end in a dash, as it does a `generateName`. */
const REFERENCE: NameRule = { ...DNS_SUBDOMAIN, pattern: /^[a-z\d][-a-z\d.]*$/ };
const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"];
const NEVER_OVERCOMMITTED = /^hugepages-|(?<!kubernetes\.io)\//;
const POD_FIELD =
  /^(metadata\.(name|namespace|uid|(labels|annotations)(\['.+'\])?)|spec\.(nodeName|host|serviceAccountName)|status\.(host|pod)IPs?)$/;

const initContainersFit: Constraint = (pod, report) =>
  itemsAt(pod, "initContainers").forEach((container, index) => {
    const name = settledAt(container, "name");
    const twin = name === undefined ? -1 : itemsAt(pod, "containers").findIndex((other) => settledAt(other, "name") === name);
    const at = ["initContainers", index];
    if (twin >= 0)
      report({ at: [...at, "name"], demand: "must differ from the containers' names", given: ["containers", twin, "name"] });
    for (const field of isUnset(container, "restartPolicy") ? [...PROBES, "lifecycle"] : [])
      if (isSet(container, field))
        report({ at: [...at, field], demand: "cannot be set on an init container without `restartPolicy: Always`" });
  });

const oneSuccess: Constraint = (container, report) => {
  for (const probe of ["livenessProbe", "startupProbe"])
    if ((numberAt(container, probe, "successThreshold") ?? 1) > 1)
      report({ at: [probe, "successThreshold"], demand: "must be 1", meant: 1 });
};

const staysInVolume: Constraint = (mount, report) => {
  const path = settledAt(mount, "subPath");
  if (path?.startsWith("/") || path?.split("/").includes(".."))
    report({ at: ["subPath"], demand: "must be a relative path with no `..`" });
};

/** Without its leading 0, a mode such as 755 is a decimal number. */
function modeAt(key: string): Constraint {
  return (map, report) => {
    const mode = numberAt(map, key) ?? 0;
    if (mode <= HIGHEST_MODE) return;
    const meant = /^[0-7]{3}$/.test(String(mode)) ? Number.parseInt(String(mode), 8) : undefined;
    report({ at: [key], demand: `must be at most 0777, which is ${HIGHEST_MODE} as a decimal number`, meant });
  };
}

const mayEscalate: Constraint = (context, report) => {
  if (booleanAt(context, "privileged") && booleanAt(context, "allowPrivilegeEscalation") === false)
    report({ at: ["allowPrivilegeEscalation"], demand: "cannot be false in a privileged container", given: ["privileged"] });
};

const tolerationFits: Constraint = (toleration, report) => {
  const operator = isUnset(toleration, "operator") ? "Equal" : settledAt(toleration, "operator");
  if (operator === "Exists" && isSet(toleration, "value"))
    report({ at: ["value"], demand: "cannot be set for `Exists`", given: ["operator"] });
  if (operator === "Equal" && isUnset(toleration, "key"))
    report({ at: [], demand: "must have a `key`, or `operator: Exists`", given: ["key"] });
};

const hostPortsMatch: Constraint = (pod, report) => {
  if (booleanAt(pod, "hostNetwork") !== true) return;
  itemsAt(pod, "containers").forEach((container, index) =>
    itemsAt(container, "ports").forEach((port, place) => {
      const [outer, inner] = [numberAt(port, "hostPort"), numberAt(port, "containerPort")];
      if (!outer || !inner || outer === inner) return;
      const at = ["containers", index, "ports", place, "hostPort"];
      report({ at, demand: "must equal `containerPort` on the host's network", given: ["hostNetwork"] });
    }),
  );
};

const devicesHaveLimits: Constraint = (resources, report) =>
  entriesAt(resources, "requests").forEach((_, name) => {
    if (!NEVER_OVERCOMMITTED.test(name) || scalarAt(resources, "limits") || childOf(childOf(resources, "limits"), name)) return;
    report({ at: ["requests", name], demand: "must have an equal limit", isMissing: true });
  });

const namesPodField: Constraint = (selector, report) => {
  const path = settledAt(selector, "fieldPath");
  if (path !== undefined && !POD_FIELD.test(path))
    report({ at: ["fieldPath"], demand: "must be a field that a pod can read of itself, such as `spec.nodeName`" });
};

const namesAnObject = [named("name", REFERENCE)];
const withMode = [modeAt("defaultMode")];

export const POD_CONSTRAINTS: Constraints = {
  "core.v1.PodSpec": [initContainersFit, hostPortsMatch, labelsIn("nodeSelector"), named("serviceAccountName", DNS_SUBDOMAIN)],
  "core.v1.Container": [required("name"), named("name", DNS_LABEL), uniqueNames("ports"), oneSuccess],
  "core.v1.ContainerPort": [required("containerPort"), named("name", PORT_NAME), between("containerPort", 1, HIGHEST_PORT)],
  "core.v1.ResourceRequirements": [devicesHaveLimits],
  "core.v1.ObjectFieldSelector": [namesPodField],
  "core.v1.EnvVar": [required("name"), exclusive("value", "valueFrom")],
  "core.v1.EnvVarSource": [atMostOne(() => true)],
  "core.v1.EnvFromSource": [exclusive("configMapRef", "secretRef")],
  "core.v1.ConfigMapKeySelector": namesAnObject,
  "core.v1.SecretKeySelector": namesAnObject,
  "core.v1.ConfigMapEnvSource": namesAnObject,
  "core.v1.SecretEnvSource": namesAnObject,
  "core.v1.VolumeMount": [required("mountPath"), staysInVolume, exclusive("subPath", "subPathExpr")],
  "core.v1.Volume": [named("name", DNS_LABEL), atMostOne((key) => key !== "name")],
  "core.v1.PersistentVolumeClaimVolumeSource": [required("claimName")],
  "core.v1.ConfigMapVolumeSource": withMode,
  "core.v1.SecretVolumeSource": withMode,
  "core.v1.ProjectedVolumeSource": withMode,
  "core.v1.KeyToPath": [modeAt("mode")],
  "core.v1.Probe": [exactlyOne("exec", "httpGet", "tcpSocket", "grpc")],
  "core.v1.HTTPGetAction": [portAt("port")],
  "core.v1.TCPSocketAction": [portAt("port")],
  "core.v1.SecurityContext": [mayEscalate],
  "core.v1.Toleration": [tolerationFits],
  "core.v1.PodAffinityTerm": [required("topologyKey")],
  "core.v1.WeightedPodAffinityTerm": [between("weight", 1, 100)],
  "core.v1.PreferredSchedulingTerm": [between("weight", 1, 100)],
  "core.v1.TopologySpreadConstraint": [required("maxSkew", "topologyKey", "whenUnsatisfiable")],
};
