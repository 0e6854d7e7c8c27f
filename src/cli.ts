#!/usr/bin/env node
import { runProgram } from "./commands/program.js";
import { tuneEngine } from "./engine.js";

tuneEngine();
void runProgram(process.argv.slice(2));
