// Loading ajv takes longer than reviewing a small repository, and most runs have no configuration.
// A require() in a function is the one synchronous import that stays lazy in the bundle.
/* global module, require */
// eslint-disable-next-line @typescript-eslint/no-require-imports
module.exports.loadAjv = () => require("ajv").Ajv;
