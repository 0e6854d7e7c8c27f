// The least that a reviewer built on `yaml` could do: read each file named on standard input, and parse it once.
import { readFileSync } from "node:fs";
import { parseAllDocuments } from "yaml";

for (const path of readFileSync(0, "utf8").split("\n").filter(Boolean)) parseAllDocuments(readFileSync(path, "utf8"));
