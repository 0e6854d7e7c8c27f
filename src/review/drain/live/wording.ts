import type { LivePod } from "../../../model/live/pods.js";
import { keyOf } from "../../../model/objects.js";
import { addTo } from "../../../source/groups.js";
import { code, listOf } from "../../../yaml/prose.js";
import type { ObjectId, Obstacle } from "../../types/drain.js";

export type Pods = readonly [LivePod, ...LivePod[]];

interface Words extends Pick<Obstacle, "effect" | "rule" | "title" | "message"> {
  readonly fix: string;
}

export function obstacle({ kind, namespace, name }: ObjectId, pods: readonly LivePod[], { fix, ...words }: Words): Obstacle {
  return {
    ...words,
    resource: { kind, namespace, name },
    fix: { title: fix, edits: [] },
    pods: pods.map(({ resource }) => resource.name),
  };
}

export function byOwner(pods: Iterable<LivePod>): Pods[] {
  const groups = new Map<string, LivePod[]>();
  for (const pod of pods) addTo(groups, keyOf(pod.owner), pod);
  return [...groups.values()].flatMap(([first, ...others]) => (first ? [[first, ...others] as const] : []));
}

export function podNames(pods: readonly LivePod[]): string {
  return listOf(
    pods.map(({ resource }) => code(resource.name)),
    3,
  );
}
