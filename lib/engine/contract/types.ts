import type { JsonObject, JsonValue } from "../json/value.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";

/** An MCP Tool object plus our optional fields. Fields not named here are kept as they are. */
export type Contract = {
  name: string;
  title?: string;
  description?: string;
  inputSchema: SchemaObject;
  outputSchema?: Schema;
  annotations?: ToolAnnotations;
  _meta?: JsonObject;
  examples?: Example[];
  prompts?: Prompt[];
  errors?: DeclaredError[];
  policy?: Policy;
  deprecated?: Deprecation;
  suppressions?: Suppression[];
};

export type ToolAnnotations = {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
};

/** A call, a result or both. It is expected to pass unless `failsAt` is set. */
export type Example = {
  name: string;
  description?: string;
  arguments?: JsonValue;
  result?: JsonValue;
  /** Where a violation is expected: in `result` if the example has one, else in `arguments`. */
  failsAt?: string;
};

/** A request that should select this tool, or should not when `selects` is false. */
export type Prompt = { text: string; selects?: boolean };

export const ERROR_CLASSES = ["validation", "permission", "business", "transient"] as const;
export type ErrorClass = (typeof ERROR_CLASSES)[number];

export type DeclaredError = {
  code: string;
  message: string;
  class: ErrorClass;
  /** What the agent should do next, in a sentence. */
  next?: string;
};

/** Arguments are named by their key, or by a JSON Pointer when they are nested. */
export type Policy = {
  scopes?: string[];
  tenantArgument?: string;
  idempotencyKeyArgument?: string;
  timeoutMs?: number;
  maxRetries?: number;
  maxCallsPerTask?: number;
  maxCallsPerMinute?: number;
  /** A person must confirm any call whose arguments match this schema. */
  confirmWhen?: Schema;
  neverInvent?: string[];
};

export type Deprecation = {
  successor?: string;
  /** A calendar date, YYYY-MM-DD. */
  sunset?: string;
};

/** Silences one lint rule, at and below `pointer` or else in the whole contract. */
export type Suppression = { rule: string; pointer?: string; reason?: string };

/** The fields that are ours and not MCP's. */
export const OWN_FIELDS = [
  "examples",
  "prompts",
  "errors",
  "policy",
  "deprecated",
  "suppressions",
] as const;

export const TRUST_BOUNDARIES = ["stdio-local", "scoped-remote", "multi-tenant"] as const;
export type TrustBoundary = (typeof TRUST_BOUNDARIES)[number];

export type ServerSettings = {
  description?: string;
  /** Members by email, and teams as "@name". */
  owners?: string[];
  trustBoundary?: TrustBoundary;
  /** The live MCP endpoint, by environment. */
  urls?: Record<string, string>;
};

export type Toolset = {
  description?: string;
  /** `as` renames a tool whose name clashes with another's in the set. */
  tools: { server: string; tool: string; as?: string }[];
};

export type SharedDefinitions = Record<string, Schema>;

/** What a contract is read against. Every library function takes this as its last argument. */
export interface ContractContext {
  /** The contents of `shared.json`, or just its `$defs`. */
  shared?: { $defs: SharedDefinitions } | SharedDefinitions;
  server?: ServerSettings & { name?: string };
}
