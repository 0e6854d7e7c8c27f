import { once } from "node:events";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { pathOf, type Api } from "./api.js";
import { isReady, type Manifest, type Pod } from "./objects.js";

interface Webhook {
  clientConfig: { service: { namespace: string; name: string } };
}

/** Stands in, on loopback, for the Services behind webhooks: it approves everything while the Service has a Ready pod, and hangs up otherwise. */
export class WebhookServices {
  /** The names of the objects that it approved. */
  readonly approved = new Set<string>();
  private readonly server;

  constructor(
    private readonly api: Api,
    private readonly tls: { cert: string; key: string },
  ) {
    this.server = createServer(tls, (request, response) => {
      this.review(request.url!, json(request)).then(
        (answer) => response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer)),
        () => response.destroy(),
      );
    });
  }

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /** The configuration with each Service replaced by its address here. */
  route(configuration: Manifest): Manifest {
    const { port } = this.server.address() as AddressInfo;
    const caBundle = Buffer.from(this.tls.cert).toString("base64");
    const webhooks = (configuration.webhooks as Webhook[]).map((webhook) => {
      const { namespace, name } = webhook.clientConfig.service;
      return { ...webhook, clientConfig: { url: `https://127.0.0.1:${port}/${namespace}/${name}`, caBundle } };
    });
    return { ...configuration, webhooks };
  }

  private async review(url: string, body: Promise<unknown>) {
    const { request } = (await body) as { request: { uid: string; name: string } };
    const [, namespace, name] = url.split(/[/?]/);
    const service = await this.api.get<{ spec: { selector: Record<string, string> } }>(pathOf("Service", namespace, name));
    const selector = Object.entries(service.spec.selector).map(([key, value]) => `${key}=${value}`);
    const pods = await this.api.list<Pod>(`${pathOf("Pod", namespace)}?labelSelector=${selector.join()}`);
    if (!pods.some(isReady)) throw new Error("The Service has no Ready pod.");
    this.approved.add(request.name);
    return { apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", response: { uid: request.uid, allowed: true } };
  }
}
