import { ACCESS_CONSTRAINTS } from "./access.js";
import type { Constraints } from "./constraint.js";
import { LABEL_CONSTRAINTS } from "./labels.js";
import { NETWORK_CONSTRAINTS } from "./network.js";
import { POD_CONSTRAINTS } from "./pods.js";
import { WORKLOAD_CONSTRAINTS } from "./workloads.js";

/** The part of the API server's validation that people most often run into. A real server proves each one. */
export const CONSTRAINTS: Constraints = {
  ...LABEL_CONSTRAINTS,
  ...POD_CONSTRAINTS,
  ...WORKLOAD_CONSTRAINTS,
  ...NETWORK_CONSTRAINTS,
  ...ACCESS_CONSTRAINTS,
};
