import type { IncomingMessage } from "node:http";
import { Agent, request } from "node:https";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import type { Manifest, Stored } from "./objects.js";

const GROUPS: Record<string, string> = {
  Deployment: "apis/apps/v1",
  StatefulSet: "apis/apps/v1",
  DaemonSet: "apis/apps/v1",
  Job: "apis/batch/v1",
  PodDisruptionBudget: "apis/policy/v1",
  HorizontalPodAutoscaler: "apis/autoscaling/v2",
  PriorityClass: "apis/scheduling.k8s.io/v1",
  CronJob: "apis/batch/v1",
  Ingress: "apis/networking.k8s.io/v1",
  NetworkPolicy: "apis/networking.k8s.io/v1",
  ClusterRole: "apis/rbac.authorization.k8s.io/v1",
  Role: "apis/rbac.authorization.k8s.io/v1",
  RoleBinding: "apis/rbac.authorization.k8s.io/v1",
  ClusterRoleBinding: "apis/rbac.authorization.k8s.io/v1",
  StorageClass: "apis/storage.k8s.io/v1",
  IngressClass: "apis/networking.k8s.io/v1",
  RuntimeClass: "apis/node.k8s.io/v1",
  Lease: "apis/coordination.k8s.io/v1",
  VolumeAttachment: "apis/storage.k8s.io/v1",
  ValidatingWebhookConfiguration: "apis/admissionregistration.k8s.io/v1",
};

export function pathOf(kind: string, namespace?: string, name?: string) {
  return [
    "",
    GROUPS[kind] ?? "api/v1",
    ...(namespace ? ["namespaces", namespace] : []),
    `${kind.toLowerCase().replace(/y$/, "ie")}${kind.endsWith("s") ? "es" : "s"}`,
    ...(name ? [name] : []),
  ].join("/");
}

/** An answer that is not a success. */
export class Refusal extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

/** The refusal, or nothing when the request went through. */
export async function refusalOf(attempt: Promise<unknown>) {
  try {
    await attempt;
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** A client for the API server on a loopback port. */
export class Api {
  private readonly agent: Agent;
  private isClosed = false;

  constructor(
    private readonly port: number,
    certificate: string,
    private readonly token: string,
  ) {
    // Idle connections are dropped here first, so that no request is sent on one that the server is closing.
    this.agent = new Agent({ keepAlive: true, timeout: 30_000, ca: certificate });
  }

  async send<T = Stored>(method: string, path: string, body?: unknown, type = "application/json"): Promise<T> {
    const response = await this.open(method, path, body, type);
    const answer = await text(response);
    if (response.statusCode! >= 300)
      throw new Refusal(response.statusCode!, answer.startsWith("{") ? explain(JSON.parse(answer)) : answer);
    return answer.startsWith("{") ? JSON.parse(answer) : (answer as T);
  }

  get<T>(path: string) {
    return this.send<T>("GET", path);
  }

  /** What the server warns of when it is asked for a path, such as that the API is going away. */
  async warningsAt(path: string) {
    const response = await this.open("GET", path);
    await text(response);
    return response.headers.warning ?? "";
  }

  async list<T>(path: string) {
    return (await this.get<{ items: T[] }>(path)).items;
  }

  patch(path: string, patch: unknown) {
    return this.send("PATCH", path, patch, "application/strategic-merge-patch+json");
  }

  /** Server-side apply, as Flux does it. */
  apply<T = Stored>(manifest: Manifest) {
    const path = pathOf(manifest.kind, manifest.metadata.namespace, manifest.metadata.name);
    return this.send<T>(
      "PATCH",
      `${path}?fieldManager=kustomize-controller&force=true`,
      manifest,
      "application/apply-patch+yaml",
    );
  }

  /** The objects of a kind by their ids, kept up to date until the client is closed. */
  mirror<T extends Stored>(kind: string): ReadonlyMap<string, T> {
    const objects = new Map<string, T>();
    const follow = async () => {
      const { items, metadata } = await this.get<{ items: T[]; metadata: { resourceVersion: string } }>(pathOf(kind));
      objects.clear();
      for (const item of items) objects.set(item.metadata.uid, item);
      const events = await this.open("GET", `${pathOf(kind)}?watch=true&resourceVersion=${metadata.resourceVersion}`);
      for await (const line of createInterface({ input: events })) {
        const { type, object } = JSON.parse(line) as { type: string; object: T };
        if (type === "DELETED") objects.delete(object.metadata.uid);
        else if (type !== "ERROR") objects.set(object.metadata.uid, object);
      }
    };
    void (async () => {
      // The server ends a watch that falls behind.
      while (!this.isClosed) await follow().catch(() => pause(100));
    })();
    return objects;
  }

  close() {
    this.isClosed = true;
    this.agent.destroy();
  }

  private open(method: string, path: string, body?: unknown, type = "application/json") {
    const payload = body === undefined ? "" : JSON.stringify(body);
    const headers = { authorization: `Bearer ${this.token}`, "content-type": type, "content-length": Buffer.byteLength(payload) };
    return new Promise<IncomingMessage>((resolve, reject) => {
      request({ host: "127.0.0.1", port: this.port, agent: this.agent, method, path, headers }, resolve)
        .on("error", reject)
        .end(payload);
    });
  }
}

function explain(status: { message: string; details?: { causes?: { message: string }[] } }) {
  const causes = status.details?.causes?.map(({ message }) => message).filter((message) => !status.message.includes(message));
  return [status.message, ...(causes ?? [])].join(" ");
}
