import { expect, test } from "@jest/globals";
import { check } from "../support/check.js";
import { budget, deployment, fleet, raised } from "./manifests.js";

test("a cluster that could not be judged is not called fine, also when another of its gaps is excluded", async () => {
  const files = fleet({ "web.yaml": `${deployment("web", "${replicas}")}---\n${budget("web", "minAvailable: 2")}` });
  delete files["clusters/staging/vars.yaml"];
  files["clusters/staging/vendor.yaml"] = files["clusters/staging/apps.yaml"]!.replace("name: apps", "name: vendor")
    .replace("./apps/staging", "./elsewhere")
    .replace("GitRepository, name: flux-system", "OCIRepository, name: vendor");
  const review = await check({ ...files, ".unwedge.yaml": "exclude: [clusters/staging/vendor.yaml]\n" });
  expect(raised(review)).toMatchObject([{ rule: "pdb-blocks-drain", clusters: ["prod"], fineIn: [] }]);
});
