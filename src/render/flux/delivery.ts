import { digestOf } from "../../source/digest.js";
import { isWithin } from "../../source/paths.js";
import { itemsAt, mapAt, nearestNode, type Node, textAt, toJson } from "../../yaml/node.js";
import { code } from "../../yaml/prose.js";
import type { Artifact } from "../core/artifact.js";
import type { ClusterView } from "../core/expander.js";
import { fluxSourceOf } from "../core/flux-source.js";
import { problemsOf, revisionOf, unverifiedCopyGap } from "../core/other-sources.js";
import type { Gap, Problem, Resource } from "../core/output.js";
import type { ObjectName } from "../core/resources.js";
import { copiedArtifact, generatedArtifact } from "./generated-artifact.js";
import type { Flux } from "./installation.js";
import { referenceKey } from "./objects.js";
import { artifactPath, includedFolder, type SourceRoot, sourceFiles, withSourceIgnore } from "./source-root.js";
import { referenceIn } from "./sources.js";
import { importSource } from "../core/imports.js";
import { titleOf } from "./apply.js";

/** The files that a Flux source delivers. */
export interface Delivered {
  readonly artifact: Artifact;
  /** False when it may be another revision or layout, so that a path which is missing here proves nothing. */
  readonly certain: boolean;
}

/** Gets the files of a Kustomization's or HelmRelease's source, and collects the problems on the way. */
export class Delivery {
  readonly gaps: Gap[] = [];
  readonly failures: Problem[] = [];
  /** Null while it is being worked out, as sources may include each other. */
  private readonly known = new Map<string, Delivered | string | null>();

  constructor(
    private readonly flux: Flux,
    private readonly cluster: ClusterView,
    private readonly reader: Resource,
  ) {}

  /** The source's files, or a clause that says why they are out of reach. */
  of(reference: ObjectName): Delivered | string {
    const key = referenceKey(reference);
    if (!this.known.has(key)) {
      this.known.set(key, null);
      const generated = reference.kind === "ExternalArtifact" ? this.generated(reference) : undefined;
      this.known.set(key, generated ?? this.declared(reference));
    }
    return this.known.get(key) ?? "includes itself";
  }

  private declared(reference: ObjectName): Delivered | string {
    const { flux, cluster } = this;
    const source = flux.find(cluster, reference);
    const own = flux.ownSource(cluster, reference);
    const opened = source && (!own || own.pin !== undefined) ? this.open(source) : undefined;
    if (typeof opened === "object")
      return { artifact: this.artifactOf(reference, source, opened.place, true), certain: opened.certain };
    if (!own && !source) return "is not declared in this cluster, and does not seem to be this repository";
    if (!own) return `is not this repository${opened === undefined ? "" : `, and cannot be had: ${opened}`}`;
    if (own.pin !== undefined && this.gaps.length + this.failures.length === 0) {
      const reason = `${titleOf(this.reader)} reads this repository at ${code(own.pin)}, which was not read: ${opened}. It is reviewed as if these files were released.`;
      this.gaps.push({ origin: nearestNode(this.reader.node, "spec", "sourceRef").origin, reason, contents: own.pin });
    }
    return { artifact: this.artifactOf(reference, source, flux.placeIn(cluster, reference), false), certain: own.certain };
  }

  /** A string says why it cannot be had. Undefined for a kind that is never fetched. */
  private open(source: Resource): { place: SourceRoot; certain: boolean } | string | undefined {
    const wanted = fluxSourceOf(source.node);
    if (!wanted) return undefined;
    const subject = `The ${source.kind} ${code(source.name)}`;
    const { origin } = nearestNode(source.node, "spec", "ref");
    const opened = importSource(this.flux.context, wanted, origin);
    if (!("error" in opened)) {
      if (opened.isUnverified) this.gaps.push(unverifiedCopyGap(subject, origin, revisionOf(wanted)));
      return { place: { root: opened.root, mount: "" }, certain: !opened.isUnverified };
    }
    if (opened.kind !== "out-of-reach") {
      const { gaps, failures } = problemsOf(opened, `${subject}, which ${titleOf(this.reader)} reads,`, {
        origin,
        hides: "*",
        contents: this.contents,
      });
      this.gaps.push(...gaps);
      this.failures.push(...failures);
    }
    return opened.error;
  }

  /** A digest of the reader and its sources, for a gap that stands for what they would give. */
  get contents(): string {
    return digestOf([this.reader.node, ...this.cluster.inputs].map((node) => toJson(nearestNode(node, "spec"))));
  }

  private artifactOf(
    { kind, namespace }: ObjectName,
    source: Resource | undefined,
    place: SourceRoot,
    isFetched: boolean,
  ): Artifact {
    const { workspace } = this.flux.context;
    const spec = mapAt(source?.node, "spec");
    // An image or a bucket of this repository is filled by a tool that we do not know, and that may follow symlinks.
    const files = sourceFiles(workspace, place, kind !== "GitRepository" && !isFetched);
    const copies = itemsAt(spec, "include").map((include) => {
      const name = textAt(include, "repository", "name") ?? "";
      const included = this.of({ kind: "GitRepository", namespace, name });
      const to = includedFolder(include);
      if (typeof included === "object") return { source: included.artifact, from: artifactPath(textAt(include, "fromPath")), to };
      // A scan of the folder around it would pass over it in silence.
      if (this.reader.kind === "Kustomization" && isWithin(artifactPath(textAt(this.reader.node, "spec", "path")), to))
        this.gaps.push({
          origin: include.origin,
          reason: `${code(to)} is included from ${code(name)}, which ${included}.`,
          hides: "*",
        });
      return { from: "", to };
    });
    const whole = copies.length === 0 ? files : copiedArtifact("included", [{ source: files, from: "", to: "" }, ...copies]);
    return withSourceIgnore(workspace, whole, place, spec);
  }

  /** Undefined when no ArtifactGenerator makes it. */
  private generated(reference: ObjectName): Delivered | string | undefined {
    const definitionIn = ({ node, namespace }: Resource): Node | undefined =>
      itemsAt(node, "spec", "artifacts").find(
        (item) => referenceKey({ kind: reference.kind, namespace, name: textAt(item, "name") ?? "" }) === referenceKey(reference),
      );
    const generator = this.cluster.findBy((objects) => objects.ofKind("ArtifactGenerator").findLast(definitionIn));
    const definition = generator && definitionIn(generator);
    if (!generator || !definition) return undefined;
    const artifact = generatedArtifact(definition, (alias) => {
      const source = itemsAt(generator.node, "spec", "sources").find((item) => textAt(item, "alias") === alias);
      if (!source && !alias.includes("${")) {
        const reason = `${titleOf(generator)} copies from ${code(`@${alias}`)}, and none of its ${code("sources")} has that alias. Correct one of the two.`;
        this.failures.push({ origin: definition.origin, reason });
      }
      const found = source && this.of(referenceIn(source, generator));
      return typeof found === "object" ? found.artifact : undefined;
    });
    return typeof artifact === "string" ? artifact : { artifact, certain: true };
  }
}
