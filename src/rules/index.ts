import { buildFails } from "./build-fails.js";
import { helmValueIgnored } from "./helm-value-ignored.js";
import { immutableFieldChanged } from "./immutable-field-changed.js";
import { pdbBlocksDrain } from "./pdb-blocks-drain.js";
import { pdbHoldsUnreadyPods } from "./pdb-holds-unready-pods.js";
import { pdbOverlap } from "./pdb-overlap.js";
import { pdbSelectsNothing } from "./pdb-selects-nothing.js";
import { pdbUnscalablePods } from "./pdb-unscalable-pods.js";
import { progressDeadlineTooShort } from "./progress-deadline-too-short.js";
import { recreateRejected } from "./recreate-rejected.js";
import { rejectedByApi } from "./rejected-by-api.js";
import { releaseTimeoutTooShort } from "./release-timeout-too-short.js";
import { replicasFightAutoscaler } from "./replicas-fight-autoscaler.js";
import { returnsToDrainedNode } from "./returns-to-drained-node.js";
import type { Rule } from "./rule.js";
import { rwoSharedClaim } from "./rwo-shared-claim.js";
import { rwoSurgeDeadlock } from "./rwo-surge-deadlock.js";
import { singlePointOfFailure } from "./single-point-of-failure.js";
import { staysOnDeadNode } from "./stays-on-dead-node.js";
import { surgeHasNoRoom } from "./surge-has-no-room.js";
import { unresolvedVariable } from "./unresolved-variable.js";
import { webhookBlocksItself } from "./webhook-blocks-itself.js";

export const RULES: readonly Rule[] = [
  rwoSurgeDeadlock,
  pdbBlocksDrain,
  surgeHasNoRoom,
  progressDeadlineTooShort,
  pdbHoldsUnreadyPods,
  staysOnDeadNode,
  singlePointOfFailure,
  immutableFieldChanged,
  recreateRejected,
  rejectedByApi,
  unresolvedVariable,
  pdbUnscalablePods,
  replicasFightAutoscaler,
  webhookBlocksItself,
  rwoSharedClaim,
  releaseTimeoutTooShort,
  returnsToDrainedNode,
  pdbSelectsNothing,
  pdbOverlap,
  helmValueIgnored,
  buildFails,
];

/** Every id that a finding can have. The last two are raised about suppressions, so they have no check. */
export const RULE_SUMMARIES: readonly { readonly id: string; readonly summary: string }[] = [
  ...RULES.map(({ id, summary }) => ({ id, summary })),
  { id: "unused-ignore", summary: "A suppression matches no finding" },
  { id: "invalid-ignore", summary: "An ignore comment has no reason or names no known rule, so it hides nothing" },
];
