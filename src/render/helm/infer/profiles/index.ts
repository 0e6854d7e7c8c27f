import { APPLICATION_PROFILES } from "./applications.js";
import { CONTROLLER_PROFILES } from "./controllers.js";
import type { ChartProfile } from "./schema.js";

export const PROFILES: readonly ChartProfile[] = [...APPLICATION_PROFILES, ...CONTROLLER_PROFILES];
