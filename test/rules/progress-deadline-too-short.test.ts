import { deployment, rolling, statefulSet } from "./manifests.js";
import { testRule } from "./tester.js";

const slowStop = (seconds: number, fields = {}) =>
  deployment({ strategy: rolling(0, 1), pod: { terminationGracePeriodSeconds: seconds }, ...fields });
const probe = (failureThreshold: number) => ({ startupProbe: { tcpSocket: { port: 80 }, failureThreshold } });

testRule("progress-deadline-too-short", {
  flagged: {
    "a grace period equal to the default deadline": {
      objects: [slowStop(600)],
      severity: "warning",
      at: "spec:",
      fix: ["+progressDeadlineSeconds: 800"],
    },
    "a deadline below the grace period": {
      objects: [slowStop(3600, { progressDeadlineSeconds: 900 })],
      severity: "warning",
      at: "progressDeadlineSeconds: 900",
      cites: ["terminationGracePeriodSeconds: 3600", "maxSurge: 0"],
      fix: ["-progressDeadlineSeconds: 900", "+progressDeadlineSeconds: 4800"],
    },
    "a startup probe's allowance": {
      objects: [deployment({ container: probe(90) })],
      severity: "warning",
      at: "spec:",
      fix: ["+progressDeadlineSeconds: 1200"],
    },
  },
  quiet: {
    "a longer deadline": [slowStop(600, { progressDeadlineSeconds: 601 })],
    "a rollout with surge": [slowStop(3600, { strategy: undefined })],
    "Recreate's wait": [slowStop(3600, { strategy: { type: "Recreate" } })],
    "spare capacity": { objects: [slowStop(3600)], settings: { spareCapacity: true } },
    "a short startup probe": [deployment({ container: probe(30) })],
    "a StatefulSet": [statefulSet({ container: probe(90) })],
  },
});
