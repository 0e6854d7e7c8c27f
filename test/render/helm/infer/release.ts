import { inferManifests } from "../../../../src/render/helm/infer/index.js";
import type { Release } from "../../../../src/render/helm/release.js";
import type { FieldChange } from "../../../../src/yaml/change.js";
import { mapAt, nodeAt, textAt, toJson, type FieldPath } from "../../../../src/yaml/node.js";
import { HELM_YAML, parseYaml } from "../../../../src/yaml/parse.js";

export interface Options {
  chart?: string;
  version?: string;
  url?: string;
  complete?: boolean;
}

/** The objects inferred for a release named `web`. */
export function infer(text: string, { chart = "shop", version, url, complete = true }: Options = {}) {
  const values = mapAt(parseYaml("values.yaml", text, HELM_YAML).documents[0])!;
  const owner = { kind: "HelmRelease", namespace: "apps", name: "web", node: values };
  const release: Release = {
    owner,
    name: "web",
    namespace: "apps",
    chart: { name: chart, version, url, origin: values.origin },
    values,
    valuesComplete: complete,
    placeValues: (changes) => [{ targets: [{ root: values, changes }] }],
  };
  const manifests = inferManifests(release, {
    owner,
    name: "web",
    namespace: "apps",
    chartName: chart,
    basis: "inferred",
    ignoredValues: [],
  });
  const all = (kind: string) => manifests.filter(({ node }) => textAt(node, "kind") === kind);
  const named = (kind: string, name?: string) =>
    all(kind).find(({ node }) => name === undefined || textAt(node, "metadata", "name") === name);
  return {
    manifests,
    names: (kind: string) => all(kind).map(({ node }) => textAt(node, "metadata", "name")),
    node: (kind: string, ...path: FieldPath) => nodeAt(named(kind)?.node, ...path),
    /** A field of `Kind` or `Kind/name`, with "unknown" and "assumed" spelled out. */
    field(object: string, path: string) {
      const [kind = "", name] = object.split("/");
      const node = nodeAt(named(kind, name)?.node, ...path.split(".").map((key) => (/^\d+$/.test(key) ? Number(key) : key)));
      if (node?.kind !== "scalar") return node && toJson(node);
      return node.unknown ? "unknown" : node.assumed ? `assumed ${node.value}` : node.value;
    },
    claimsOf(name: string) {
      const volumes = nodeAt(
        manifests.find(({ node }) => textAt(node, "metadata", "name") === name)?.node,
        "spec",
        "template",
        "spec",
        "volumes",
      );
      return volumes?.kind === "list" ? volumes.items.map((volume) => textAt(volume, "persistentVolumeClaim", "claimName")) : [];
    },
    selectedBy: (labels: Record<string, string>) =>
      manifests
        .filter(({ chart }) => chart?.matchesLabels?.(new Map(Object.entries(labels))))
        .map(({ chart }) => chart?.component),
    place(kind: string, ...changes: FieldChange[]) {
      const { node, chart } = named(kind)!;
      const [placement] = chart!.place(node, changes);
      const inValues = placement?.targets[0]?.changes.map(
        (change) => `${change.op} ${change.path.join(".")}${"value" in change ? ` ${JSON.stringify(change.value)}` : ""}`,
      );
      return { changes: inValues, note: placement?.note };
    },
  };
}
