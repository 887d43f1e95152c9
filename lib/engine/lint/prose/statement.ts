import type { SchemaObject } from "../../schema/types.ts";

/** A parameter or a nested field, with its schema flattened. */
export interface Field {
  name: string;
  schema: SchemaObject;
}

/** A rule read from a description. */
export interface Statement {
  /** A range or choices constrain one value. A condition constrains the object that holds it. */
  kind: "range" | "choices" | "condition";
  /** The sentence that states it. */
  quote: string;
  /** The keywords that would enforce it. */
  rule: SchemaObject;
}
