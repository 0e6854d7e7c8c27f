import type { Resource } from "../../render/core/output.js";
import type { ClusterModel } from "../cluster.js";
import { isInferred } from "../objects.js";
import { OperatorFields } from "../operator-fields.js";
import { asMillis } from "../quantity.js";
import type { ImmutableChange } from "./specs.js";

/** The sizes that a change lowers in custom resources whose operators refuse that. */
export function* shrunkenOperated(
  cluster: ClusterModel,
): Generator<[old: Resource, resource: Resource, change: ImmutableChange]> {
  const { before } = cluster;
  if (!before) return;
  for (const { resource, known, fields } of cluster.operated) {
    if (!known.cannotShrink || fields.holds(known.cannotShrink.when) !== true) continue;
    const old = before.objects.named(resource.group, resource.kind, resource.namespace, resource.name);
    if (!old || old.node === resource.node || isInferred(old) !== isInferred(resource)) continue;
    const earlier = new OperatorFields(old.node, known.defaults);
    for (const field of known.cannotShrink.fields) {
      const [was, now] = [earlier.read(field, asMillis), fields.read(field, asMillis)];
      if ((now.value ?? Infinity) < (was.value ?? 0)) yield [old, resource, { field: field.replace(/\|.*/, ""), node: now.node }];
    }
  }
}
