import { type FieldPath, follow, itemsAt } from "../../../yaml/node.js";
import { asMillis } from "../../quantity.js";
import { CLAIM_FIELDS, isLeftOut } from "../essentials.js";
import type { Constraint } from "./constraint.js";

const SIZE: FieldPath = ["resources", "requests", "storage"];

export const sizeIsPositive: Constraint = (spec, report) => {
  const size = follow(spec, SIZE);
  if (size && asMillis(size) === 0) report({ at: SIZE, demand: "must be more than 0" });
};

/** No apply can add to a template, since the list is replaced as a whole. */
export const claimTemplatesAreWhole: Constraint = (spec, report) =>
  itemsAt(spec, "volumeClaimTemplates").forEach((claim, index) => {
    const missing = CLAIM_FIELDS.map((field) => field.split(".")).find((path) => isLeftOut(claim, path));
    if (missing) report({ at: ["volumeClaimTemplates", index, ...missing], demand: "must be set" });
  });
