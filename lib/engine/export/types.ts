import type { JsonObject, JsonValue } from "../json/value.ts";

export const EXPORT_TARGETS = [
  "mcp",
  "mcp-compat",
  "openai-chat",
  "openai-responses",
  "anthropic",
  "gemini",
  "bedrock",
] as const;
export type ExportTarget = (typeof EXPORT_TARGETS)[number];

/** Something in the contract that the target cannot carry. */
export type Loss = {
  /** The place in the contract. */
  pointer: string;
  code: string;
  message: string;
};

export interface ExportedTool {
  tool: JsonObject;
  losses: Loss[];
  /** Maps the arguments that a model wrote for `tool` back to the contract's. */
  restore: (modelArguments: JsonValue) => JsonValue;
}
