// The parts of Kubernetes' objects that the suite reads.

export type Fields = Record<string, unknown>;

export interface Manifest extends Fields {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string } & Fields;
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
}

export interface Stored {
  metadata: {
    name: string;
    namespace: string;
    uid: string;
    generation: number;
    labels?: Record<string, string>;
    deletionTimestamp?: string;
    deletionGracePeriodSeconds?: number;
  };
}

export interface Pod extends Stored {
  spec: {
    nodeName?: string;
    volumes?: { persistentVolumeClaim?: { claimName: string } }[];
    containers: { startupProbe?: { initialDelaySeconds?: number } }[];
  };
  status: { phase: string; conditions?: Condition[] };
}

export interface Node extends Stored {
  spec: { taints?: { key: string; effect: string }[] };
  status: { conditions?: Condition[]; volumesInUse?: string[]; volumesAttached?: { name: string }[] };
}

export interface VolumeAttachment extends Stored {
  status?: { attached?: boolean };
}

/** A Deployment, StatefulSet or DaemonSet. */
export interface Workload extends Stored {
  spec: { replicas: number };
  status: {
    observedGeneration?: number;
    replicas?: number;
    updatedReplicas?: number;
    readyReplicas?: number;
    desiredNumberScheduled?: number;
    updatedNumberScheduled?: number;
    currentNumberScheduled?: number;
    numberReady?: number;
    conditions?: Condition[];
  };
}

export interface Budget extends Stored {
  status: { observedGeneration?: number; currentHealthy: number; expectedPods: number; conditions?: Condition[] };
}

export function conditionOf({ status }: { status: { conditions?: Condition[] } }, type: string) {
  return status.conditions?.find((condition) => condition.type === type);
}

export function isReady(pod: Pod) {
  return conditionOf(pod, "Ready")?.status === "True" && !pod.metadata.deletionTimestamp;
}
