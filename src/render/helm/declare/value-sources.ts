import { digestOf } from "../../../source/digest.js";
import type { Workspace } from "../../../source/workspace.js";
import type { FieldChange, NodeChanges } from "../../../yaml/change.js";
import { parseEmbedded } from "../../../yaml/embedded.js";
import {
  childOf,
  type FieldPath,
  fromJson,
  isNull,
  type Json,
  type MapNode,
  type Node,
  nodeAt,
  type ScalarNode,
  toJson,
  withValue,
} from "../../../yaml/node.js";
import { derivedFrom, type Origin } from "../../../yaml/origin.js";
import { HELM_YAML, type ParsedYaml, readYaml } from "../../../yaml/parse.js";
import { code } from "../../../yaml/prose.js";
import type { Gap, Placement, Problem } from "../../core/output.js";
import { mergeValues, noValues, scalarsOf } from "../values.js";
import type { DeclaredRelease } from "./declared-release.js";
import { parseSetPath, setAt } from "./set-syntax.js";

/** A field of the declaring object that holds values or could: a HelmRelease's `spec.values`. */
export interface InlineValues {
  readonly root: Node;
  readonly path: FieldPath;
}

/** A string that one value was read from, in `--set` syntax. */
interface Assignment {
  readonly root: MapNode;
  readonly path: FieldPath;
}

/** Gathers a release's values from its sources, lowest precedence first. */
export class ValueSources {
  readonly gaps: Gap[] = [];
  readonly failures: Problem[] = [];
  private readonly secrets: string[] = [];
  private readonly assignments = new Map<Node, Assignment>();
  private values: MapNode;
  private own: MapNode | undefined;
  private complete = true;

  constructor(
    private readonly workspace: Workspace,
    at: Origin,
  ) {
    this.values = noValues(at);
  }

  has(path: FieldPath): boolean {
    return nodeAt(this.values, ...path) !== undefined;
  }

  /** What is added from here on also goes to other charts, so no new key is written there. */
  shareTheRest(): void {
    this.own = this.values;
  }

  get hasText(): boolean {
    return this.values.origin.style !== "derived";
  }

  add(node: Node | undefined, name: string): void {
    if (node?.kind === "map") this.values = mergeValues(this.values, node);
    else if (!node || (node.kind === "scalar" && node.value === null)) return;
    else if (node.kind === "scalar" && node.unknown !== undefined) this.cannotRead(node.origin, name, "its value is not known");
    else this.failures.push({ origin: node.origin, reason: `Helm values must be a map, and ${name} is not one.` });
  }

  dropIfNull(path: FieldPath): void {
    if (isNull(nodeAt(this.values, ...path))) this.values = withValue(this.values, path, undefined);
  }

  addFile(path: string, askedAt: Origin): void {
    const kind = this.workspace.kind(path);
    if (kind === "file") this.addParsed(readYaml(this.workspace, path, HELM_YAML), code(path));
    else if (kind === "outside") this.cannotRead(askedAt, code(path), "it lies outside the repository");
    else this.failures.push({ origin: askedAt, reason: `The values file ${code(path)} does not exist.` });
  }

  /** Adds values that are YAML inside a string, and returns them. */
  addText(holder: ScalarNode, name: string): Node | undefined {
    const parsed = parseEmbedded(holder, HELM_YAML);
    if (parsed.error && holder.unknown !== undefined) this.cannotRead(holder.origin, name, "it holds a value that is not known");
    else this.addParsed(parsed, name);
    return parsed.documents[0];
  }

  private addParsed({ documents, error }: ParsedYaml, name: string): void {
    if (error) {
      const contents = digestOf(error.origin.source.text);
      if (error.overLimit)
        this.cannotRead(error.origin, name, `${error.reason}; split them up`, { contents, failedToLook: true });
      else
        this.failures.push({
          origin: error.origin,
          reason: `The Helm values in ${name} are not valid YAML: ${error.reason}.`,
          contents,
        });
    }
    for (const document of documents) {
      if (childOf(childOf(document, "sops"), "mac"))
        this.cannotRead(document.origin, name, "it is encrypted", { contents: digestOf(toJson(document)) });
      else this.add(document, name);
    }
  }

  /** Sets one key, named in `--set` syntax. `holder` is the string that the value was read from. */
  assign(target: ScalarNode, value: Json, holder: Pick<ScalarNode, "origin" | "unknown">, editable?: Assignment): void {
    const path = parseSetPath(String(target.value));
    if (!path || target.unknown !== undefined) {
      this.cannotRead(target.origin, code(String(target.value)), "it does not name one key");
      return;
    }
    const parsed = fromJson(value, holder.origin);
    const node = parsed.kind === "scalar" && holder.unknown !== undefined ? { ...parsed, unknown: holder.unknown } : parsed;
    if (editable) this.assignments.set(node, editable);
    this.values = setAt(this.values, path, node) as MapNode;
  }

  keepSecret(node: Node | undefined): void {
    if (!node) return;
    for (const { scalar } of scalarsOf(node))
      if (typeof scalar.value === "number" || (typeof scalar.value === "string" && scalar.value !== ""))
        this.secrets.push(String(scalar.value));
  }

  cannotRead(origin: Origin, name: string, why: string, more?: Pick<Gap, "contents" | "failedToLook">): void {
    this.complete = false;
    this.gaps.push({ origin: derivedFrom(origin), reason: `The Helm values in ${name} cannot be read: ${why}.`, ...more });
  }

  /** `inline` is where a value can be written so that it beats the sources that cannot be edited. */
  finish(
    inline?: InlineValues,
  ): Pick<DeclaredRelease, "values" | "valuesComplete" | "placeValues" | "secrets" | "gaps" | "failures"> {
    const { values, own, assignments, secrets, gaps, failures } = this;
    return {
      values,
      valuesComplete: this.complete,
      secrets,
      gaps,
      failures,
      placeValues: (changes) => placeValues(values, own, assignments, inline, changes),
    };
  }
}

function* placeValues(
  values: MapNode,
  own: MapNode | undefined,
  assignments: ReadonlyMap<Node, Assignment>,
  inline: InlineValues | undefined,
  changes: readonly FieldChange[],
): Generator<Placement> {
  const assigned: NodeChanges[] = [];
  const rest: FieldChange[] = [];
  for (const change of changes) {
    const node = nodeAt(values, ...change.path);
    const assignment = node && assignments.get(node);
    const value = change.op === "remove" ? null : change.value;
    // The holder has to stay a string, whatever type helm then gives it.
    if (!assignment || (value !== null && typeof value === "object")) rest.push(change);
    else assigned.push({ root: assignment.root, changes: [{ op: "set", path: assignment.path, value: String(value) }] });
  }
  if (rest.length === 0) {
    yield { targets: assigned };
    return;
  }
  const root = own && rest.every(({ path }) => nodeAt(own, ...path) === nodeAt(values, ...path)) ? own : values;
  if (root.origin.style !== "derived") yield { targets: [...assigned, { root, changes: rest }] };
  // Lists do not merge, so only whole keys can be overridden.
  if (
    !inline ||
    own ||
    nodeAt(inline.root, ...inline.path) === values ||
    rest.some(({ path }) => path.some((key) => typeof key === "number"))
  )
    return;
  const overrides = rest.map((change): FieldChange => ({
    op: "set",
    path: [...inline.path, ...change.path],
    value: change.op === "remove" ? null : change.value,
  }));
  yield { targets: [...assigned, { root: inline.root, changes: overrides }] };
}
