import { isIPv4 } from "node:net";
import { itemsAt } from "../../../yaml/node.js";
import { code } from "../../../yaml/prose.js";
import { DNS_LABEL, DNS_SUBDOMAIN, follows } from "../names.js";
import {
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
  settledText,
  uniqueNames,
} from "./constraint.js";
import { labelsIn } from "./labels.js";
import { HIGHEST_PORT, PORT_NAME, portAt } from "./ports.js";

const portsHaveNames: Constraint = (spec, report) => {
  const ports = itemsAt(spec, "ports");
  const index = ports.length < 2 ? -1 : ports.findIndex((port) => port.kind === "map" && isUnset(port, "name"));
  if (index >= 0)
    report({
      at: ["ports", index, "name"],
      demand: "must be set when there are several ports",
      given: ["ports"],
      isMissing: true,
    });
};

const fitsType: Constraint = (spec, report) => {
  const isMissing = isUnset(spec, "type");
  const type = isMissing ? "ClusterIP" : (settledAt(spec, "type") ?? "");
  const refuse = (what: string, ...at: (string | number)[]): void =>
    report({ at, demand: `cannot be ${what} in a Service of type ${code(type)}`, given: ["type"], isMissing });
  if ((type === "NodePort" || type === "LoadBalancer") && settledAt(spec, "clusterIP") === "None") refuse("`None`", "clusterIP");
  if (type !== "ClusterIP") return;
  if (isSet(spec, "externalTrafficPolicy") && isUnset(spec, "externalIPs")) refuse("set", "externalTrafficPolicy");
  itemsAt(spec, "ports").forEach((port, index) => isSet(port, "nodePort") && refuse("set", "ports", index, "nodePort"));
};

const HOST_DEMAND = "must be a lower-case DNS name, which may start with `*.`";

function isHost(text: string | undefined): boolean {
  return text === undefined || follows(text.replace(/^\*\./, ""), DNS_SUBDOMAIN);
}

const hostFits: Constraint = (rule, report) => {
  const host = settledAt(rule, "host");
  if (!isHost(host) || isIPv4(host ?? "")) report({ at: ["host"], demand: HOST_DEMAND });
};

const securedHostsFit: Constraint = (tls, report) =>
  itemsAt(tls, "hosts").forEach(
    (host, index) => isHost(settledText(host)) || report({ at: ["hosts", index], demand: HOST_DEMAND }),
  );

const pathFits: Constraint = (path, report) => {
  const isLiteral = ["Exact", "Prefix"].includes(settledAt(path, "pathType") ?? "");
  if (isLiteral && (isUnset(path, "path") || settledAt(path, "path")?.startsWith("/") === false))
    report({ at: ["path"], demand: "must start with `/`", given: ["pathType"] });
};

const cidrFits: Constraint = (block, report) => {
  if (settledAt(block, "cidr")?.includes("/") === false)
    report({ at: ["cidr"], demand: "must have a prefix length, such as `/32`" });
};

export const NETWORK_CONSTRAINTS: Constraints = {
  "core.v1.ServiceSpec": [portsHaveNames, uniqueNames("ports"), fitsType, labelsIn("selector")],
  "core.v1.ServicePort": [required("port"), named("name", DNS_LABEL), between("port", 0, HIGHEST_PORT), portAt("targetPort", 0)],
  "networking.v1.IngressRule": [hostFits],
  "networking.v1.IngressTLS": [securedHostsFit],
  "networking.v1.HTTPIngressPath": [required("pathType"), pathFits],
  "networking.v1.ServiceBackendPort": [exactlyOne("name", "number"), named("name", PORT_NAME)],
  "networking.v1.NetworkPolicyPort": [portAt("port")],
  "networking.v1.NetworkPolicyPeer": [exclusive("ipBlock", "podSelector"), exclusive("ipBlock", "namespaceSelector")],
  "networking.v1.IPBlock": [cidrFits],
};
