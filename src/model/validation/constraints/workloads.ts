import { mapAt, numberAt } from "../../../yaml/node.js";
import { claimTemplatesAreWhole, sizeIsPositive } from "./claims.js";
import { type Constraint, type Constraints, isUnset, settledAt } from "./constraint.js";

const RESTART_POLICY = ["template", "spec", "restartPolicy"];
const DESCRIPTOR = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every .+)$/;
const CRON_FIELDS = [
  ["minute", 0, 59],
  ["hour", 0, 23],
  ["day", 1, 31],
  ["month", 1, 12],
  ["weekday", 0, 6],
] as const;

const restartsAlways: Constraint = (spec, report) => {
  const policy = settledAt(mapAt(spec, "template", "spec"), "restartPolicy");
  if (policy === "Never" || policy === "OnFailure") report({ at: RESTART_POLICY, demand: "must be `Always`" });
};

const mayFinish: Constraint = (spec, report) => {
  const pod = mapAt(spec, "template", "spec");
  const isMissing = pod !== undefined && isUnset(pod, "restartPolicy");
  if (isMissing || settledAt(pod, "restartPolicy") === "Always")
    report({ at: RESTART_POLICY, demand: "must be `Never` or `OnFailure`", isMissing });
};

/** Only the number of fields and their bounds are judged. The cron libraries for JavaScript take 7 for Sunday, and seconds. */
const scheduleFits: Constraint = (spec, report) => {
  const schedule = settledAt(spec, "schedule")?.replace(/^(CRON_)?TZ=\S+\s+/, "");
  if (schedule === undefined || DESCRIPTOR.test(schedule)) return;
  const fields = schedule.trim().split(/\s+/);
  if (fields.length !== CRON_FIELDS.length)
    return report({ at: ["schedule"], demand: "must have five fields, or be a word such as `@daily`" });
  const fault = CRON_FIELDS.find(([, least, most], index) =>
    fields[index]?.match(/(?<![/\d])\d+/g)?.some((number) => Number(number) < least || Number(number) > most),
  );
  if (fault) report({ at: ["schedule"], demand: `must have a ${fault[0]} field from ${fault[1]} to ${fault[2]}` });
};

const boundsInOrder: Constraint = (spec, report) => {
  if ((numberAt(spec, "minReplicas") ?? 1) > (numberAt(spec, "maxReplicas") ?? Infinity))
    report({ at: ["maxReplicas"], demand: "must be at least `minReplicas`, and at least 1", given: ["minReplicas"] });
};

export const WORKLOAD_CONSTRAINTS: Constraints = {
  "apps.v1.DeploymentSpec": [restartsAlways],
  "apps.v1.StatefulSetSpec": [restartsAlways, claimTemplatesAreWhole],
  "core.v1.PersistentVolumeClaimSpec": [sizeIsPositive],
  "apps.v1.DaemonSetSpec": [restartsAlways],
  "batch.v1.JobSpec": [mayFinish],
  "batch.v1.CronJobSpec": [scheduleFits],
  "autoscaling.v1.HorizontalPodAutoscalerSpec": [boundsInOrder],
  "autoscaling.v2.HorizontalPodAutoscalerSpec": [boundsInOrder],
};
