/** Each is far above any real tool, and low enough that reaching it takes under a second. */
export const LIMITS = {
  /** Characters in a schema's JSON, shared types included. */
  schemaCharacters: 2_000_000,
  /** Levels of objects and arrays in a schema's JSON. */
  schemaDepth: 256,
  /** Subschemas, once references are resolved and `unevaluated*` is rewritten. */
  schemaNodes: 50_000,
  /** Subschemas that apply to one value through a chain of references and combinators. */
  referenceDepth: 256,
  /** Subschemas that apply to one value, counting a definition each time that it is referenced. */
  expandedReferences: 1_000_000,
  /** Conditional `patternProperties` or `contains` that one `unevaluated*` keyword depends on. */
  conditionalEvaluators: 8,
  patternCharacters: 10_000,
  /** Levels of objects and arrays in a payload or a file. */
  valueDepth: 256,
  /** Duplicate keys and rounded numbers in one text, and the characters that noting them takes. */
  textFaults: 10_000,
  textFaultCharacters: 5_000_000,
  /** Work on one payload. A step is about one subschema applied to one value. */
  steps: 8_000_000,
  violations: 20,
  messageCharacters: 500,
} as const;
