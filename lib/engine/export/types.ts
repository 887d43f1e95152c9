import type { ContractContext } from "../contract/types.ts";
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

export interface ExportOptions extends ContractContext {
  /** Asks for the provider's strict mode, where the target has one. */
  strict?: boolean;
  /** Put before the tool's name, as clients do with the server's. */
  prefix?: string;
}

export interface ExportedTool {
  tool: JsonObject;
  /** The name that the model will call. */
  name: string;
  /** False when strict mode was not asked for, or when the tool cannot have it. */
  strict: boolean;
  losses: Loss[];
  /** Maps the arguments that a model wrote for `tool` back to the contract's. */
  restore: (modelArguments: JsonValue) => JsonValue;
}

export interface ExportedTools {
  /** The list that a request to the provider carries. */
  tools: JsonObject[];
  /** One for each contract, in order. */
  exports: ExportedTool[];
  /** Maps a model's call back to a contract's name and arguments. Undefined for an unknown name. */
  restore: (
    name: string,
    modelArguments: JsonValue,
  ) => { name: string; arguments: JsonValue } | undefined;
}

/** Something for which a provider would reject a request that held the contract as it is. */
export type Refusal = Loss & { provider: "OpenAI" | "Anthropic" | "Gemini" | "Bedrock" };
