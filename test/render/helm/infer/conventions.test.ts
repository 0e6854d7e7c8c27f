import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { locationOf } from "../../../../src/yaml/origin.js";
import { infer } from "./release.js";

const BUDGET = "PodDisruptionBudget";

describe("replicas", () => {
  test.each([
    ["replicaCount: 3", 3],
    ['replicas: "2"', 2],
    ["deployment: {replicas: 2}", 2],
    ["shop: {deployment: {replicas: 4}}", 4],
    ["controller: {replicaCount: 0}", 0],
    ["image: x", "assumed 1"],
    ["replicas: '{{ .Values.count }}'", "unknown"],
    ["replicas: 50%", "unknown"],
    ["config: {replicas: 5}", "assumed 1"],
  ])("%s", (values, replicas) => {
    const inferred = infer(values);
    expect(inferred.names("Deployment")).toHaveLength(1);
    expect(inferred.field("Deployment", "spec.replicas")).toBe(replicas);
  });

  test("keep the line that they were written on", () => {
    expect(locationOf(infer("image: x\nreplicaCount: '1'").node("Deployment", "spec", "replicas")!.origin)).toEqual({
      path: "values.yaml",
      line: 2,
    });
  });

  test("are not guessed when some values cannot be read", () => {
    expect(infer("image: x", { complete: false }).field("Deployment", "spec.replicas")).toBe("unknown");
  });

  test("give way to an autoscaler", () => {
    const inferred = infer("replicaCount: 1\nautoscaling: {enabled: true, minReplicas: 3}");
    expect(inferred.field("Deployment", "spec.replicas")).toBeUndefined();
    expect(inferred.field("HorizontalPodAutoscaler", "spec")).toMatchObject({
      minReplicas: 3,
      scaleTargetRef: { name: "web-shop" },
    });
    expect(inferred.field("HorizontalPodAutoscaler", "spec.maxReplicas")).toBe("unknown");
    expect(infer("replicaCount: 1\nautoscaling: {enabled: false, minReplicas: 3}").names("HorizontalPodAutoscaler")).toEqual([]);
  });

  test("are found at any depth, but not below `enabled: false`", () => {
    const values =
      "replicas: 1\nhubble: {relay: {replicas: 2}}\nui: {enabled: false, proxy: {replicas: 2}}\nprometheus: {prometheusSpec: {replicas: 2}}";
    expect(infer(values).names("Deployment")).toEqual(["web-shop", "web-shop-hubble-relay", "web-shop-prometheus"]);
  });
});

describe("budgets", () => {
  test.each([
    ["beside its replicas", "webhook: {replicaCount: 1, pdb: {create: true, minAvailable: 1}}", "web-shop-webhook"],
    ["above grouped replicas", "shop: {podDisruptionBudget: {minAvailable: 1}, deployment: {replicas: 1}}", "web-shop"],
    ["above the chief component", "podDisruptionBudget: {minAvailable: 1}\ncontroller: {replicas: 1}", "web-shop-controller"],
    ["above a lesser component", "podDisruptionBudget: {minAvailable: 1}\nwebhook: {replicas: 1}", "web-shop"],
    [
      "keyed by component",
      "podDisruptionBudget: {metrics: {minAvailable: 1}}\nmetrics: {replicas: 1}\napi: {replicas: 1}",
      "web-shop-metrics",
    ],
  ])("one %s selects the right pods", (_, values, name) => {
    const inferred = infer(values);
    expect(inferred.names(BUDGET)).toEqual([name]);
    expect(inferred.field(`Deployment/${name}`, "spec.template.metadata.labels")).toMatchObject(
      inferred.field(BUDGET, "spec.selector.matchLabels") as Record<string, string>,
    );
  });

  test.each([
    ["{enabled: true, minAvailable: '50%'}", "50%", undefined],
    ["{enabled: true}", "assumed 1", undefined],
    ["{minAvailable: 1, maxUnavailable: 1}", undefined, 1],
    ["{minAvailable: 1, maxUnavailable: ''}", 1, undefined],
    ["{enabled: true, minAvailable: null}", "unknown", undefined],
    ["{enabled: false, minAvailable: 1}", undefined, undefined],
  ])("%s", (budget, min, max) => {
    const inferred = infer(`replicas: 1\npodDisruptionBudget: ${budget}`);
    expect([inferred.field(BUDGET, "spec.minAvailable"), inferred.field(BUDGET, "spec.maxUnavailable")]).toEqual([min, max]);
  });

  test("a guessed budget is not judged over a guessed count", () => {
    expect(infer("podDisruptionBudget: {enabled: true}").field("Deployment", "spec.replicas")).toBe("unknown");
  });
});

describe("strategies and claims", () => {
  test.each([
    ["image: x", "unknown", undefined],
    ["updateStrategy: {type: RollingUpdate}", "unknown", undefined],
    ["strategy: {type: RollingUpdate}", "assumed RollingUpdate", "assumed ReadWriteOnce"],
    ["strategy: Recreate", "Recreate", "ReadWriteOnce"],
    ["strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}", "RollingUpdate", "ReadWriteOnce"],
    ["kind: StatefulSet\nstrategy: {type: RollingUpdate}", undefined, undefined],
  ])("%s", (values, type, mode) => {
    const inferred = infer(`replicas: 1\npersistence: {enabled: true, accessMode: ReadWriteOnce}\n${values}`);
    expect(inferred.field("Deployment", "spec.strategy.type")).toBe(type);
    expect(inferred.field("PersistentVolumeClaim", "spec.accessModes.0")).toBe(mode);
  });

  test("an existing claim is mounted and not made", () => {
    const inferred = infer(
      "persistence: {existingClaim: '{{ .Release.Name }}-data', cache: {enabled: false, existingClaim: cache}}",
    );
    expect(inferred.claimsOf("web-shop")).toEqual(["web-data"]);
    expect(inferred.names("PersistentVolumeClaim")).toEqual([]);
  });

  test("a named volume is a claim only if it looks like one", () => {
    const inferred = infer(
      "strategy: Recreate\npersistence: {data: {enabled: true, size: 1Gi}, scratch: {enabled: true, spec: {emptyDir: {}}}}",
    );
    expect(inferred.names("PersistentVolumeClaim")).toEqual(["web-shop-data"]);
  });

  test("Recreate leaves rolling limits behind", () => {
    expect(infer("strategy: {type: Recreate, rollingUpdate: {maxSurge: 1}}").field("Deployment", "spec.strategy")).toEqual({
      type: "Recreate",
    });
  });
});

describe("pods", () => {
  test("tolerations count only where the values show a replicated workload", () => {
    const tolerations = "tolerations: [{operator: Exists}]";
    const path = "spec.template.spec.tolerations";
    expect(infer(`replicas: 1\n${tolerations}`).field("Deployment", path)).toEqual([{ operator: "Exists" }]);
    expect(infer(tolerations).field("Deployment", path)).toBeUndefined();
    expect(infer(`mode: daemonset\nreplicas: 1\n${tolerations}`).names("Deployment")).toEqual([]);
  });

  test("host ports and resources reach the container", () => {
    const container = infer("replicas: 1\nports: {dns: {hostPort: 53}}\nresources: {requests: {cpu: 4}}").field(
      "Deployment",
      "spec.template.spec.containers.0",
    );
    expect(container).toMatchObject({ ports: [{ hostPort: 53 }], resources: { requests: { cpu: 4 } } });
  });
});

describe("a hand-written selector", () => {
  const name = "app.kubernetes.io/name";
  const instance = "app.kubernetes.io/instance";
  const component = "app.kubernetes.io/component";
  test.each<[Record<string, string>, string[]]>([
    [{ [name]: "shop", [instance]: "web" }, [""]],
    [{ app: "web-shop" }, [""]],
    [{ "k8s-app": "web" }, [""]],
    [{ [name]: "shop", [component]: "controller" }, [""]],
    [{ [name]: "shop", [component]: "cert-controller" }, ["cert-controller"]],
    [{ [name]: "shop-cert-controller" }, ["cert-controller"]],
    [{ [name]: "certcontroller", release: "web" }, ["cert-controller"]],
    [{ tier: "front" }, [""]],
    [{ [instance]: "web" }, ["", "cert-controller"]],
    [{ [name]: "shop", [instance]: "other" }, []],
    [{ [name]: "redis", [instance]: "web" }, []],
    [{ [name]: "shop", [component]: "worker" }, []],
    [{ [component]: "cert-controller" }, []],
    [{ app: "shop", "cnpg.io/cluster": "shop" }, []],
    [{ "app.kubernetes.io/managed-by": "Helm" }, []],
  ])("%j picks %j", (labels, components) => {
    expect(infer("replicas: 1\npodLabels: {tier: front}\ncertController: {replicas: 1}").selectedBy(labels)).toEqual(components);
  });
});

test("values of any shape give objects, never an exception", () => {
  const key = fc.constantFrom(
    ...[
      "replicas",
      "enabled",
      "pdb",
      "minAvailable",
      "strategy",
      "type",
      "rollingUpdate",
      "persistence",
      "existingClaim",
      "controllers",
      "containers",
    ],
    ...[
      "affinity",
      "ports",
      "autoscaling",
      "deployment",
      "grafana",
      "advancedMounts",
      "podLabels",
      "__proto__",
      "constructor",
      "webhook",
      "pod",
    ],
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, 0, 2, "", "RollingUpdate"),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value")),
    ),
  }));
  const chart = fc.constantFrom("shop", "app-template", "grafana", "cert-manager", "istiod");
  fc.assert(
    fc.property(fc.dictionary(key, value), chart, (values, name) => {
      for (const manifest of infer(JSON.stringify(values), { chart: name }).manifests)
        expect(manifest.chart?.basis).toBe("inferred");
    }),
    { seed: 1, numRuns: 300 },
  );
});
