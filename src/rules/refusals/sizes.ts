import { annotationOf } from "../../model/objects.js";
import { SYNC_OPTIONS } from "../../model/sync/waves.js";
import { dataBytes, lastAppliedBytes, MOST_BYTES } from "../../model/validation/sizes.js";
import type { Resource } from "../../render/core/output.js";
import { nearestNode } from "../../yaml/node.js";
import { because, type Hazard } from "../rule.js";
import { nameOf } from "../wording.js";
import { edit, refused } from "./refusal.js";

const SERVER_SIDE = "ServerSideApply=true";

const inKiB = (bytes: number): string => `${Math.ceil(bytes / 1024).toLocaleString("en")} KiB`;

export function refusedForSize(resource: Resource): Hazard | undefined {
  const { node, kind, applier } = resource;
  const bytes = dataBytes(resource);
  if (bytes > MOST_BYTES.data) {
    const why = `Its data has ${inKiB(bytes)}, and a ${kind} holds at most ${inKiB(MOST_BYTES.data)}.`;
    return refused(resource, "size", nearestNode(node, "metadata", "name"), why);
  }
  if (applier.tool !== "argocd" || applier.serverSide || applier.replaces || !applier.owner) return undefined;
  const copied = lastAppliedBytes(node);
  if (copied <= MOST_BYTES.annotations) return undefined;
  const why = `Without \`${SERVER_SIDE}\`, Argo CD copies all ${inKiB(copied)} of it into an annotation, and those hold at most ${inKiB(MOST_BYTES.annotations)}.`;
  const value = [annotationOf(resource, SYNC_OPTIONS), SERVER_SIDE].filter(Boolean).join(",");
  const remedy = edit(resource, "Apply it on the server", { op: "set", path: ["metadata", "annotations", SYNC_OPTIONS], value });
  const options = nearestNode(applier.owner.node, "spec", "syncPolicy", "syncOptions");
  const evidence = [because(options, `the Application ${nameOf(applier.owner)} applies it on the client`)];
  return refused(resource, "size", nearestNode(node, "metadata", "name"), why, [remedy], evidence);
}
