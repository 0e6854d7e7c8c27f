#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { runProgram } from "./commands/program.js";

// A run is over in seconds, before Node 20 has won back the time that it spends inlining. Later versions need no such help.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--no-turbo-inlining");

await runProgram(process.argv.slice(2));
