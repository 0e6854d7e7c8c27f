import type { Resource } from "../../render/core/output.js";
import { booleanAt } from "../../yaml/node.js";

/** What a kind asks of its objects' names. */
export interface NameRule {
  readonly pattern: RegExp;
  readonly longest: number;
  /** Ends the sentence "Its name must ...". */
  readonly demand: string;
}

const LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const ENDS = "with a letter or digit at each end";

export const DNS_LABEL: NameRule = {
  pattern: new RegExp(`^${LABEL}$`),
  longest: 63,
  demand: `have only lower-case letters, digits and \`-\`, ${ENDS}`,
};
export const DNS_SUBDOMAIN: NameRule = {
  pattern: new RegExp(`^${LABEL}(\\.${LABEL})*$`),
  longest: 253,
  demand: `have only lower-case letters, digits, \`-\` and \`.\`, ${ENDS} and beside each dot`,
};
/** All that is asked of the kinds that have no rule of their own, such as a Role. */
const PATH_SEGMENT: NameRule = { pattern: /^(?!\.\.?$)[^/%]*$/, longest: Infinity, demand: "have no `/` or `%`" };

const SUBDOMAIN_KINDS =
  `ConfigMap CronJob DaemonSet Deployment Endpoints EndpointSlice HorizontalPodAutoscaler Ingress IngressClass Job
  Lease LimitRange MutatingWebhookConfiguration NetworkPolicy PersistentVolume PersistentVolumeClaim Pod PriorityClass ReplicaSet
  ReplicationController ResourceQuota RuntimeClass Secret ServiceAccount StorageClass ValidatingWebhookConfiguration`.split(
    /\s+/,
  );

/** Every kind takes such a name, and nearly every object has one. */
export const PLAIN_NAME = /^[a-z](?:[-a-z0-9]{0,50}[a-z0-9])?$/;

export function builtInNameRule({ kind, node }: Resource): NameRule {
  if (kind === "Namespace" || kind === "Service" || kind === "StatefulSet") return DNS_LABEL;
  // A Job's name goes into a label of its pods, and a CronJob adds 11 characters to name its Jobs.
  if (kind === "Job" && booleanAt(node, "spec", "manualSelector") !== true) return { ...DNS_SUBDOMAIN, longest: 63 };
  if (kind === "CronJob") return { ...DNS_SUBDOMAIN, longest: 52 };
  return SUBDOMAIN_KINDS.includes(kind) ? DNS_SUBDOMAIN : PATH_SEGMENT;
}

export function follows(name: string, { pattern, longest }: NameRule): boolean {
  return name.length <= longest && pattern.test(name);
}

export function demandOn(text: string, rule: NameRule): string {
  return text.length > rule.longest ? `have at most ${rule.longest} characters` : rule.demand;
}
