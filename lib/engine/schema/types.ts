import type { JsonObject } from "../json/value.ts";

/** A schema as its author wrote it. Keyword values are unchecked until it is compiled. */
export type Schema = boolean | SchemaObject;
export type SchemaObject = JsonObject;
