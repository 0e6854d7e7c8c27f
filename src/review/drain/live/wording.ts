import type { LivePod } from "../../../model/live/pods.js";
import { keyOf } from "../../../model/objects.js";
import { groupedBy } from "../../../source/groups.js";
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
  return [...groupedBy(pods, ({ owner }) => keyOf(owner)).values()];
}

export function podNames(pods: readonly LivePod[]): string {
  return listOf(
    pods.map(({ resource }) => code(resource.name)),
    3,
  );
}
