import { tuneEngine } from "./engine.js";
import { failWith } from "./hosts/github/log.js";

tuneEngine();

// Imported here because @actions/github reads the event file as it loads, and a fault in that must be reported like any other.
void import("./hosts/github/run.js").then(({ runAction }) => runAction()).catch(failWith);
