import { hostOf, IN_CLUSTER } from "../render/argocd/clusters.js";
import { sourcesWrittenIn } from "../render/argocd/repository.js";
import type { Applied } from "../render/core/applied.js";
import { addressOf } from "../source/address.js";
import { baseName } from "../source/paths.js";
import type { Workspace } from "../source/workspace.js";
import { type Node, nodeAt, textAt } from "../yaml/node.js";
import { instanceSpecIn } from "../render/flux/instance.js";
import { valuesOnLines } from "./contents.js";
import { isRole, isSetAside } from "./layout.js";
import { appliedIn, type Group, type Part, registeredBy, resourcesOf } from "./target.js";

const NAME_VARIABLE = /^cluster([-_]?name)?$/i;
const TALOS_FILE = /(^|\/)(talconfig\.ya?ml|talos\/[^/]+\.ya?ml(\.j2)?)$/;

/** What a repository calls a cluster whose folders say only what they hold, best first. A kind of evidence that gives two names gives none. */
export function ownNames({ parts }: Group, workspace: Workspace): string[] {
  const applied = parts.flatMap(appliedIn);
  const registered = parts
    .flatMap(registeredBy)
    .flatMap(({ name, server }) => (name.unknown || hostOf(String(server.value)) ? [] : String(name.value)));
  const variables = applied
    .flatMap(({ variableSources = [] }) => variableSources.flatMap(({ definitions }) => [...definitions]))
    .flatMap(([name, { value, secret }]) => (NAME_VARIABLE.test(name) && !secret ? [value] : []));
  const talos = workspace
    .files()
    .filter((file) => TALOS_FILE.test(file) && !isSetAside(file))
    .flatMap((file) => valuesOnLines(workspace, file, "clusterName"));

  const everywhere = parts.flatMap(({ target }) => target.traced?.applied ?? []);
  const fluxUrls = parts
    .flatMap(resourcesOf)
    .map(({ kind, name, node }) =>
      kind === "GitRepository" && name === "flux-system"
        ? textAt(node, "spec", "url")
        : textAt(instanceSpecIn(node), "sync", "url"),
    );
  const argoUrls = everywhere
    .flatMap((part) => (part.folders?.length ? sourcesWrittenIn(specOfOwner(part)) : []))
    .map((source) => textAt(source, "path") && textAt(source, "repoURL"));
  const repositories = [...fluxUrls, ...argoUrls].flatMap((url) => (url ? baseName(addressOf(url)) : []));

  return [registered.filter((name) => name !== IN_CLUSTER.name), variables, talos, repositories].flatMap((values) => {
    const [name, second] = new Set(values.filter((value) => value !== undefined && /^\w[\w.-]*$/.test(value)));
    return name === undefined || second !== undefined || (isRole(name) && values !== repositories) ? [] : [name];
  });
}

/** What the Applications of a part call their destination, which for one cluster may be both a name and a host. */
export function destinationNames(part: Part): string[] {
  return appliedIn(part).flatMap((applied) => {
    const destination = nodeAt(specOfOwner(applied), "destination");
    return textAt(destination, "name") ?? hostOf(textAt(destination, "server") ?? "") ?? [];
  });
}

function specOfOwner({ resources }: Applied): Node | undefined {
  return nodeAt(resources[0]?.applier.owner?.node, "spec");
}
