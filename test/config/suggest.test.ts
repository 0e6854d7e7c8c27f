import { expect, test } from "@jest/globals";
import { suggestName } from "../../src/config/suggest.js";

test.each([
  ["prod", ["dev/00", "prod/00", "prod/01"], "prod/*"],
  ["prod", ["dev/00", "prod/00"], "prod/00"],
  ["pay", ["qa", "payments-team"], "payments-team"],
  ["shop", ["shop-admins", "shoq"], "shoq"],
])("for %s among %j it offers %s", (wrong, names, offered) => {
  expect(suggestName(wrong, names)).toBe(`Did you mean \`${offered}\`?`);
});
