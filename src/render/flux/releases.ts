import { itemsAt, textAt } from "../../yaml/node.js";
import { applyOutput } from "../core/applied.js";
import type { Expander } from "../core/expander.js";
import { resourceKey } from "../core/resources.js";
import { servedApis } from "../core/served-apis.js";
import { isHelmRelease, renderFluxRelease } from "../helm/index.js";
import { Delivery } from "./delivery.js";
import type { Flux } from "./installation.js";
import { remoteClusterOf } from "./objects.js";

export function releaseExpander(flux: Flux): Expander {
  return {
    kind: "HelmRelease",
    keyOf: (object) => (isHelmRelease(object.node) ? resourceKey(object) : undefined),
    expand(first, cluster) {
      // Of two with one name, the cluster has the later.
      const last = cluster.find(first.kind, first.namespace, first.name);
      const release = last?.group === first.group ? last : first;
      const destination = remoteClusterOf(release);
      const delivery = new Delivery(flux, cluster, release);
      const output = renderFluxRelease(flux.context, release, {
        settings: flux.settingsOf(destination ?? cluster.destination),
        servedApis: servedApis(cluster, destination ?? cluster.destination, release),
        find: (kind, namespace, name) => flux.find(cluster, { kind, namespace, name }),
        artifactOf(kind, namespace, name) {
          const reference = { kind, namespace, name };
          // A chart that is simply in another repository is fetched as a chart, so that a copy under `charts:` can stand in.
          const isComposed =
            kind === "ExternalArtifact" || itemsAt(flux.find(cluster, reference)?.node, "spec", "include").length > 0;
          const source = isComposed || flux.ownSource(cluster, reference) ? delivery.of(reference) : "";
          return typeof source === "string" ? undefined : source.artifact;
        },
      });
      const namespace = textAt(release.node, "spec", "targetNamespace") || release.namespace;
      const problems = { gaps: [...output.gaps, ...delivery.gaps], failures: [...output.failures, ...delivery.failures] };
      const applied = applyOutput({ ...output, ...problems }, { ...output.applier, owner: release }, namespace);
      const definitionsOf = textAt(release.node, "spec", "install", "crds") === "Skip" ? undefined : output.definitionsOf;
      return { ...applied, secrets: output.secrets, destination, definitionsOf };
    },
  };
}
