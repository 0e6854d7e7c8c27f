import { fromJson, listNode, mapAt, mapNode, withValue, type FieldPath, type MapNode, type Node } from "../../../yaml/node.js";
import { derivedFrom } from "../../../yaml/origin.js";
import { draftClaim } from "./companions.js";
import { Draft } from "./draft.js";
import { ownSelector } from "./labels.js";
import type { ClaimLayout, ContainerLayout } from "./layout.js";
import type { Reader } from "./reader.js";

export function draftWorkload(reader: Reader, labels: ReadonlyMap<string, string>): Draft {
  const { release, layout } = reader;
  const isBatch = layout.kind === "Job" || layout.kind === "CronJob";
  const draft = new Draft(
    isBatch ? "batch/v1" : "apps/v1",
    layout.kind,
    { name: layout.objectName, namespace: release.namespace },
    reader.originAt(),
  );
  const template = layout.kind === "CronJob" ? ["spec", "jobTemplate", "spec", "template"] : ["spec", "template"];
  if (!isBatch) draft.put(["spec", "selector", "matchLabels"], ownSelector(release, layout));
  draft.put([...template, "metadata", "labels"], Object.fromEntries(labels));
  if (layout.kind === "Deployment" || layout.kind === "StatefulSet") setReplicas(draft, reader);
  if (layout.kind === "Deployment") setStrategy(draft, reader);
  for (const [name, key] of layout.specFields) draft.set(["spec", name], reader.count(key), key);
  const pod = [...template, "spec"];
  for (const [name, key] of layout.podFields)
    draft.set([...pod, name], name.endsWith("Seconds") ? reader.count(key) : reader.read(key), key);
  draft.set(
    [...pod, "containers"],
    listNode(
      layout.containers.map((container) => containerNode(reader, container)),
      draft.origin,
    ),
  );
  const volumes = layout.claims.flatMap((claim, index) => volumeNode(reader, claim, index) ?? []);
  if (volumes.length > 0) draft.set([...pod, "volumes"], listNode(volumes, draft.origin));
  const templates = (layout.claimTemplates ?? []).map((claim) => draftClaim(reader, claim).node);
  if (templates.length > 0 || layout.hasNoOtherTemplates)
    draft.set(["spec", "volumeClaimTemplates"], listNode(templates, draft.origin));
  return draft;
}

function setReplicas(draft: Draft, reader: Reader): void {
  const { replicas, autoscaler, mostReplicas } = reader.layout;
  // Charts leave the count out when they make an autoscaler.
  if (autoscaler) return;
  const count = reader.count(replicas) ?? (replicas.path ? undefined : reader.unknown());
  if (count && mostReplicas !== undefined && (count.unknown || Number(count.value) > mostReplicas)) {
    draft.set(["spec", "replicas"], fromJson(mostReplicas, count.origin));
  } else draft.set(["spec", "replicas"], count, replicas);
}

function setStrategy(draft: Draft, reader: Reader): void {
  const { strategy } = reader.layout;
  const field = ["spec", "strategy", "type"];
  if (!strategy) {
    draft.set(field, reader.unknown());
    return;
  }
  const { rolling } = strategy;
  const type = reader.read(strategy.type) ?? reader.read({ ...strategy.type, path: undefined }, strategy.type.path);
  const name = type?.kind === "scalar" ? type.value : undefined;
  const isKnown = name === "Recreate" || name === "RollingUpdate";
  draft.set(
    field,
    isKnown ? type : reader.unknown(strategy.type.path),
    strategy.type,
    rolling && { key: rolling.whole, whenSetTo: "Recreate" },
  );
  if (!rolling) return;
  draft.set(["spec", "strategy", "rollingUpdate"], undefined, rolling.whole);
  for (const limit of ["maxSurge", "maxUnavailable"] as const) {
    draft.set(
      ["spec", "strategy", "rollingUpdate", limit],
      name === "RollingUpdate" ? reader.amount(rolling[limit]) : undefined,
      rolling[limit],
    );
  }
}

function containerNode(reader: Reader, container: ContainerLayout): MapNode {
  const written = (path: FieldPath | undefined): MapNode | undefined => path && mapAt(reader.release.values, ...path);
  const origin = reader.originAt();
  const ports = container.hostPorts.flatMap((path) => {
    const port = reader.count({ path });
    return port
      ? [
          mapNode(
            new Map([
              ["containerPort", port],
              ["hostPort", port],
            ]),
            derivedFrom(port.origin),
          ),
        ]
      : [];
  });
  let node = mapNode(new Map([["name", fromJson(container.name, origin)]]), origin);
  node = withValue(node, ["resources"], written(container.resources));
  node = withValue(node, ["startupProbe"], written(container.startupProbe));
  return ports.length > 0 ? withValue(node, ["ports"], listNode(ports, origin)) : node;
}

function volumeNode(reader: Reader, claim: ClaimLayout, index: number): Node | undefined {
  const claimName = "existing" in claim ? reader.name({ path: claim.existing }) : fromJson(claim.name, reader.originAt(claim.at));
  if (!claimName) return undefined;
  const origin = derivedFrom(claimName.origin);
  return withValue(
    mapNode(new Map([["name", fromJson(`claim-${index}`, origin)]]), origin),
    ["persistentVolumeClaim", "claimName"],
    claimName,
  );
}
