import type { Ajv } from "ajv";

export declare function loadAjv(): typeof Ajv;
